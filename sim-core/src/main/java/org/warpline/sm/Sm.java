package org.warpline.sm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.warpline.counting.Ledger;
import org.warpline.hierarchy.SmPort;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;
import org.warpline.replay.IssueOperation;
import org.warpline.statistics.Counter;
import org.warpline.statistics.UnitStatistics;
import org.warpline.trace.Completion;

/**
 * One streaming multiprocessor. It advances alone through a window, visiting only the cycles in
 * which a scheduler or the memory path has something to do.
 */
public final class Sm {

  final int index;
  final ExposureLog exposure = new ExposureLog();
  final WarpFeeder feeder;
  final ControlUnit control;
  final FetchUnit fetch;
  final GlobalPath globalPath;
  final BlockTable blocks;

  /** The cycle being simulated; between windows, the last one that was. */
  long now = -1;

  int worker;
  long issued;
  long launchLastServed;

  /** Grows whenever something happens here that may let a waiting warp go on. */
  long progress;

  private final SmPort port;
  private final LoadStoreUnit loadStore;
  private final SubCore[] subCores;
  private final ExpectedWarps expected;
  private final @Nullable TimedWarp[] warps;
  private final Events events = new Events();
  private Ledger ledger = new Ledger();
  private long nextService = Long.MAX_VALUE;

  /** No sub-core has anything to do before this. */
  private long nextIssue = IssuePort.NEVER;

  private int completionsDue;
  private long issuedBefore;

  /** See {@link org.warpline.locality.Touch}. */
  long touched;

  public Sm(int index, SmParameters parameters, SmPort port) {
    this.index = index;
    this.port = port;
    SmConfig config = parameters.sm();
    warps = new TimedWarp[config.warpSlots()];
    subCores = new SubCore[config.schedulers()];
    expected = new ExpectedWarps(2 * warps.length);
    int slots = (warps.length + subCores.length - 1) / subCores.length;
    SubCore following = null;
    for (int i = subCores.length - 1; i >= 0; i--) {
      following = new SubCore(config, slots, following);
      subCores[i] = following;
    }
    feeder = new WarpFeeder(this, config, parameters.costs());
    control = new ControlUnit(this, parameters);
    globalPath = new GlobalPath(this, port, config);
    fetch = new FetchUnit(parameters.fetch(), globalPath);
    loadStore = new LoadStoreUnit(this, port, parameters);
    blocks = new BlockTable(this, port, config.warpStartInterval());
    port.listen(globalPath::complete);
  }

  public BlockTable blocks() {
    return blocks;
  }

  TimedWarp warp(int slot) {
    TimedWarp warp = warps[slot];
    if (warp == null) {
      SubCore subCore = subCores[slot % subCores.length];
      warp = new TimedWarp(slot, subCore, slot / subCores.length);
      warps[slot] = warp;
      subCore.warps[warp.subCoreSlot] = warp;
    }
    return warp;
  }

  /** The first cycle in which there is anything to do. */
  public long nextCycle() {
    return Math.min(
        Math.min(nextService, globalPath.nextCycle()),
        nextIssue < IssuePort.NEVER ? nextIssue : Long.MAX_VALUE);
  }

  /** Simulates the cycles from {@code start} up to {@code end}, counting for a host worker. */
  public void advance(long start, long end, int hostWorker, Ledger workerLedger) {
    countWith(hostWorker, workerLedger);
    touched = touch(end);
    nextService = Math.min(nextService, globalPath.nextCycle());
    for (long cycle = Math.max(start, Math.min(nextService, nextIssue)); cycle < end; ) {
      now = cycle;
      if (nextService <= cycle) {
        service(cycle);
      }
      if (nextIssue <= cycle) {
        visitSubCores(cycle);
      }
      cycle = Math.max(Math.min(nextService, nextIssue), cycle + 1);
    }
    now = end - 1;
    exposure.endWindow(end, ledger);
  }

  private long touch(long end) {
    long sum = exposure.touch() + port.touch(end) + globalPath.touch(expected);
    for (SubCore subCore : subCores) {
      sum += subCore.touch(expected);
    }
    return sum + expected.touch();
  }

  /** Lets each sub-core that is due issue. */
  private void visitSubCores(long cycle) {
    nextIssue = IssuePort.NEVER;
    long next = IssuePort.NEVER;
    for (SubCore subCore = subCores[0]; subCore != null; subCore = subCore.following) {
      if (subCore.nextCycle <= cycle) {
        TimedWarp warp = subCore.select(cycle);
        if (warp != null) {
          issue(subCore, warp, cycle);
        }
      }
      next = Math.min(next, subCore.nextCycle);
    }
    subCoreWakes(next);
  }

  void subCoreWakes(long cycle) {
    nextIssue = Math.min(nextIssue, cycle);
  }

  private void countWith(int hostWorker, Ledger workerLedger) {
    ledger = workerLedger;
    port.beginWindow(ledger);
    if (worker != hostWorker) {
      worker = hostWorker;
      for (TimedWarp warp : warps) {
        if (warp != null && warp.wait != TimedWarp.Wait.FREE) {
          warp.countWith(worker);
        }
      }
    }
  }

  private void service(long cycle) {
    events.runDue(cycle);
    globalPath.advance(cycle);
    nextService = Math.min(events.nextCycle(), globalPath.nextCycle());
  }

  private void issue(SubCore subCore, TimedWarp warp, long cycle) {
    IssueOperation operation = warp.operation;
    issued++;
    exposure.issue(cycle, ledger);
    if (operation.plain) {
      if (warp.watcher != null) {
        warp.watcher.issued(warp, cycle);
        warp.watcher.completed(cycle + operation.latency);
      }
      subCore.issuePlain(warp, operation, cycle);
      feeder.proceedFromPlain(warp, operation, cycle);
    } else {
      issueVariable(subCore, warp, cycle);
    }
  }

  private void issueVariable(SubCore subCore, TimedWarp warp, long cycle) {
    IssueOperation operation = warp.operation;
    Completion completion = null;
    if (operation.stop && warp.cursor.endsAtStop()) {
      launchLastServed = warp.launch.serial();
      completion = warp.cursor.executeStop(Objects.requireNonNull(warp.region), cycle, warp.paths);
      warp.stopsPassed++;
      progress += warp.execution.isSpinning() ? 0 : 1;
    }
    if (warp.watcher != null) {
      warp.watcher.issued(warp, cycle);
    }
    Pipe pipe = operation.kind.pipe();
    if (pipe == Pipe.MEMORY) {
      loadStore.issue(warp, cycle, completion);
      if (operation.kind == OperationKind.MBARRIER) {
        control.sleepOrProceed(warp, cycle, cycle + operation.gap);
      } else {
        feeder.proceed(warp, cycle + operation.gap, Counter.STALL_WAIT);
      }
      return;
    }
    fireAt(cycle + operation.latency, completion);
    if (operation.kind == OperationKind.DEVICE_FENCE) {
      port.invalidate();
    }
    if (pipe == Pipe.CONTROL) {
      control.issue(warp, cycle);
      return;
    }
    if (pipe == Pipe.SPECIAL) {
      QueuedUnits.issueSpecial(warp, cycle);
    } else if (pipe == Pipe.TENSOR) {
      QueuedUnits.issueWarpGroupMultiply(warp, cycle, port);
    } else {
      subCore.hold(warp.port, cycle, cycle + operation.interval);
      warp.complete(cycle, cycle + operation.latency, TimedWarp.FIXED);
    }
    feeder.proceed(warp, cycle + operation.gap, Counter.STALL_WAIT);
  }

  void schedule(long cycle, Events.Action action) {
    events.add(cycle, action);
    serviceAt(cycle);
  }

  void serviceAt(long cycle) {
    nextService = Math.min(nextService, cycle);
  }

  void fireAt(long cycle, @Nullable Completion completion) {
    if (completion != null) {
      completionsDue++;
      schedule(
          cycle,
          unused -> {
            completionsDue--;
            progress++;
            completion.fire();
          });
    }
  }

  /** Empties the instruction and constant caches. */
  public void flushCaches() {
    fetch.flush();
  }

  /** The launch whose execution ran here last, which is the one to blame for a fault. */
  public long launchLastServed() {
    return launchLastServed;
  }

  public long issued() {
    return issued;
  }

  /**
   * Counts the time that warps still here have been resident, when their launches are cut short.
   */
  public void abandon(long cycle) {
    for (TimedWarp warp : residentWarps()) {
      TimedLaunch.Share share = warp.share;
      share.warpCycles += Math.max(0, cycle - warp.startCycle);
      share.activeCycles += Math.max(0, cycle - share.activeSince);
      share.activeSince = cycle;
    }
  }

  /** Whether a copy or another effect that may wake a warp is still on its way. */
  boolean awaitsCompletions() {
    return completionsDue > 0 || globalPath.awaitsCompletions();
  }

  List<TimedWarp> residentWarps() {
    List<TimedWarp> resident = new ArrayList<>();
    for (TimedWarp warp : warps) {
      if (warp != null && warp.wait != TimedWarp.Wait.FREE) {
        resident.add(warp);
      }
    }
    return resident;
  }

  /** Its counters since the last call, with its part in the launch that has just ended. */
  public UnitStatistics takeStatistics(TimedLaunch launch) {
    Map<String, Long> counters = new LinkedHashMap<>();
    counters.put("started_blocks", blocks.blocksStarted);
    counters.put("machine_instructions", issued - issuedBefore);
    counters.put("active_cycles", launch.shares()[index].activeCycles());
    counters.put("resident_warp_cycles", launch.shares()[index].warpCycles());
    blocks.blocksStarted = 0;
    issuedBefore = issued;
    return new UnitStatistics("sm", index, counters);
  }
}
