package org.warpline.sm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.warpline.machine.CostConfig;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.replay.Cursor;
import org.warpline.replay.IssueOperation;
import org.warpline.replay.IssueRegion;
import org.warpline.statistics.Counter;
import org.warpline.trace.Records;

/**
 * Brings each warp from one issue to the next: takes its next operation, fetches it, waits for its
 * operands, and hands it to its scheduler. Each delay is charged as soon as its end is known, so a
 * stalled warp costs the host nothing.
 */
final class WarpFeeder {
  private static final Counter[] OPERAND_REASONS = {
    Counter.STALL_WAIT, Counter.STALL_SHORT_SCOREBOARD, Counter.STALL_LONG_SCOREBOARD
  };

  private final Sm sm;
  private final SmConfig config;
  private final long guardDelay;
  private final List<TimedWarp> fetching = new ArrayList<>();

  WarpFeeder(Sm sm, SmConfig config, CostConfig costs) {
    this.sm = sm;
    this.config = config;
    guardDelay = TimedWarp.entry(costs.guardDelay(), 0);
  }

  /** Moves a warp on from a plain operation, by a short way if its gap covers the next. */
  void proceedFromPlain(TimedWarp warp, IssueOperation issued, long now) {
    IssueOperation operation = issued.next;
    long cycle = now + issued.gap;
    if (!issued.coversNext
        || operation == null
        || warp.fetchesSettled[operation.fetchSite] != sm.fetch.epoch()) {
      proceed(warp, cycle, Counter.STALL_WAIT);
      return;
    }
    warp.operation = operation;
    warp.upcoming = operation.next;
    warp.charge(issued.gap - 1, Counter.STALL_WAIT);
    warp.accounted = cycle;
    warp.subCore.enqueue(warp, warp.subCore.ports[operation.pipe], now);
  }

  /** Moves a warp on to its next operation, which for {@code reason} waits until {@code cycle}. */
  void proceed(TimedWarp warp, long cycle, Counter reason) {
    IssueOperation operation = warp.upcoming;
    if (operation == null && (operation = enterRegion(warp, cycle, reason)) == null) {
      return;
    }
    warp.operation = operation;
    warp.upcoming = operation.next;
    warp.stallUntil(cycle, reason);
    if (warp.fetchesSettled[operation.fetchSite] == sm.fetch.epoch() || fetch(warp)) {
      awaitOperands(warp);
    }
  }

  /** Returns the first operation of the warp's next region, if it has one yet. */
  private @Nullable IssueOperation enterRegion(TimedWarp warp, long cycle, Counter reason) {
    Cursor cursor = warp.cursor;
    int splits = warp.hasBegun ? cursor.splits() : 0;
    boolean jumped = false;
    sm.launchLastServed = warp.launch.serial();
    IssueRegion region;
    do {
      IssueRegion previous = warp.region;
      region = cursor.next(warp.paths);
      if (region == null) {
        sm.control.traceEnded(warp, cycle, reason);
        return null;
      }
      jumped |= previous != null && !previous.fallsThroughTo(region);
      warp.region = region;
      sm.issued += cursor.splits();
    } while (region.first == null);

    // Until a branch has resolved, it is still the warp's place, as a profiler sees it.
    if (jumped && warp.hasBegun && warp.operation.kind == OperationKind.BRANCH) {
      warp.stallUntil(
          warp.branchCycle + config.branchLatency(warp.operation.operation),
          Counter.STALL_BRANCH_RESOLVING);
    }
    if (splits > 0) {
      // The warp splits, and later turns to the other side, unless that only waits at the join.
      boolean oneSided = warp.operation.operation.isBranchWith(Operation.ONE_SIDED);
      warp.stallUntil(
          warp.accounted + (oneSided ? 1L : 2L) * splits * config.divergenceLatency(),
          Counter.STALL_BRANCH_RESOLVING);
      warp.accounted += splits;
    }
    warp.hasBegun = true;
    return region.first;
  }

  /** Looks up the code and the constants of the warp's operation; false if it must wait for L2. */
  private boolean fetch(TimedWarp warp) {
    IssueOperation operation = warp.operation;
    int epoch = sm.fetch.epoch();
    long code =
        operation.codeLine == IssueOperation.NONE
            ? 0
            : sm.fetch.instruction(warp, sm.now, warp.accounted);
    if (!fetched(warp, code, Counter.STALL_NO_INSTRUCTION)) {
      return false;
    }
    long constant = 0;
    boolean repeats = true;
    if (operation.constantOffset != IssueOperation.NONE) {
      constant = sm.fetch.constantOperand(warp, operation.constantOffset, sm.now, warp.accounted);
      if (!fetched(warp, constant, Counter.STALL_IMC_MISS)) {
        return false;
      }
    } else if (operation.kind == OperationKind.CONSTANT_LOAD) {
      if (!fetchForConstantLoad(warp)) {
        return false;
      }
      constant = warp.constantReady;
      repeats = !operation.hasRecords();
    }
    if (repeats && Math.max(code, constant) <= sm.now) {
      warp.fetchesSettled[operation.fetchSite] = epoch;
    }
    return true;
  }

  /** A miss that must go to L2 holds the load back; a nearer one only lengthens it. */
  private boolean fetchForConstantLoad(TimedWarp warp) {
    IssueOperation operation = warp.operation;
    int first = warp.cursor.firstRecord(operation);
    long[] words = warp.cursor.words();
    int offset = operation.operation.constantOffset();
    if (first < warp.cursor.recordsEnd(operation)
        && Records.space(words, first) == Records.CONSTANT) {
      warp.constantReady = sm.fetch.constantLines(warp, words, first, sm.now, warp.accounted);
    } else {
      warp.constantReady =
          offset == Operation.NONE
              ? 0
              : sm.fetch.constantOperand(warp, offset, sm.now, warp.accounted);
    }
    return warp.constantReady != TimedWarp.PENDING
        || fetched(warp, TimedWarp.PENDING, Counter.STALL_SHORT_SCOREBOARD);
  }

  private boolean fetched(TimedWarp warp, long ready, Counter reason) {
    if (ready == TimedWarp.PENDING) {
      suspend(warp, TimedWarp.Wait.FETCH, reason);
      fetching.add(warp);
      return false;
    }
    warp.stallUntil(ready, reason);
    return true;
  }

  /** Lets the warps that wait for a fetch look again. */
  void retryFetches() {
    int waiting = fetching.size();
    for (int i = 0; i < waiting; i++) {
      TimedWarp warp = fetching.get(i);
      warp.wait = TimedWarp.Wait.NOTHING;
      warp.stallUntil(sm.now + 1, warp.waitReason);
      if (fetch(warp)) {
        awaitOperands(warp);
      }
    }
    fetching.subList(0, waiting).clear();
  }

  private void awaitOperands(TimedWarp warp) {
    IssueOperation operation = warp.operation;
    if ((warp.barrierOpens & operation.awaitsBarrier) > warp.accounted) {
      if (warp.barrierOpens == TimedWarp.PENDING) {
        suspend(warp, TimedWarp.Wait.BLOCK_BARRIER, Counter.STALL_BARRIER);
        return;
      }
      warp.stallUntil(warp.barrierOpens, Counter.STALL_BARRIER);
    }
    long latest = warp.latestOperand(operation, guardDelay);
    if (latest == TimedWarp.PENDING) {
      suspend(warp, TimedWarp.Wait.OPERANDS, Counter.STALL_LONG_SCOREBOARD);
    } else {
      schedule(warp, latest >> 2, OPERAND_REASONS[(int) latest & 3]);
    }
  }

  private void retryOperands(TimedWarp warp) {
    long latest = warp.latestOperand(warp.operation, guardDelay);
    if (latest != TimedWarp.PENDING) {
      warp.wait = TimedWarp.Wait.NOTHING;
      schedule(warp, Math.max(latest >> 2, sm.now + 1), OPERAND_REASONS[(int) latest & 3]);
    }
  }

  private void schedule(TimedWarp warp, long operandsReady, Counter reason) {
    warp.stallUntil(operandsReady, reason);
    IssueOperation operation = warp.operation;
    SubCore subCore = warp.subCore;
    boolean global = operation.accesses && warp.cursor.reachesL1(operation);
    subCore.enqueue(warp, global ? subCore.globalPort : subCore.ports[operation.pipe], sm.now);
    subCore.active |= 1L << warp.subCoreSlot;
    sm.subCoreWakes(subCore.nextCycle);
  }

  /** Lets a warp that may have waited for one of its requests go on. */
  void requestEnded(TimedWarp warp) {
    switch (warp.wait) {
      case OPERANDS -> retryOperands(warp);
      case GROUP -> sm.control.awaitGroups(warp, warp.notBefore);
      case DRAIN -> sm.control.drain(warp);
      default -> {}
    }
  }

  void barrierOpened(TimedWarp warp) {
    if (warp.wait == TimedWarp.Wait.BLOCK_BARRIER) {
      warp.wait = TimedWarp.Wait.NOTHING;
      warp.stallUntil(sm.now + 1, Counter.STALL_BARRIER);
      awaitOperands(warp);
    } else if (warp.wait == TimedWarp.Wait.BARRIER_AND_TRACE) {
      resume(warp, warp.barrierOpens);
    }
  }

  void suspend(TimedWarp warp, TimedWarp.Wait wait, Counter reason) {
    warp.wait = wait;
    warp.waitReason = reason;
    if (wait != TimedWarp.Wait.BLOCK_BARRIER) {
      warp.subCore.active &= ~(1L << warp.subCoreSlot);
    }
    warp.subCore.scheduler.suspended(warp.subCoreSlot);
  }

  /** Ends a wait between two operations. */
  void resume(TimedWarp warp, long cycle) {
    warp.wait = TimedWarp.Wait.NOTHING;
    proceed(warp, Math.max(Math.max(cycle, warp.notBefore), sm.now + 1), warp.waitReason);
  }
}
