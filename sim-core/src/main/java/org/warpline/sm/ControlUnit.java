package org.warpline.sm;

import java.util.Iterator;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.replay.IssueOperation;
import org.warpline.statistics.Counter;
import org.warpline.trace.Completion;
import org.warpline.trace.Records;
import org.warpline.trace.WarpExecution;

/** Whatever makes a warp wait between two operations: barriers, fences, groups, sleeps and exit. */
final class ControlUnit {
  private final Sm sm;
  private final SmConfig config;
  private final double cyclesPerNanosecond;
  private final int barrierLatency;
  private final int clusterLatency;
  private long barrierUnitFree;

  ControlUnit(Sm sm, SmParameters parameters) {
    this.sm = sm;
    config = parameters.sm();
    cyclesPerNanosecond = parameters.clockMhz() / 1000;
    barrierLatency = parameters.costs().latency(OperationKind.BLOCK_BARRIER);
    clusterLatency = parameters.costs().latency(OperationKind.CLUSTER_BARRIER);
  }

  /** Issues an operation of the control pipe, and moves the warp on or suspends it. */
  void issue(TimedWarp warp, long cycle) {
    IssueOperation operation = warp.operation;
    long start = operation.kind == OperationKind.BARRIER_RESULT ? takeBarrierUnit(cycle) : cycle;
    long end = start + operation.latency;
    warp.complete(cycle, end, TimedWarp.SHORT);
    switch (operation.kind) {
      case BRANCH -> branch(warp, cycle);
      case CONVERGE -> {
        warp.stallUntil(end, Counter.STALL_BRANCH_RESOLVING);
        sm.feeder.proceed(warp, end, Counter.STALL_WAIT);
      }
      case BLOCK_BARRIER -> blockBarrier(warp, cycle);
      case NAMED_BARRIER -> sm.feeder.proceed(warp, passBarrierUnit(cycle), Counter.STALL_BARRIER);
      case BARRIER_RESULT -> sm.feeder.proceed(warp, cycle + 1, Counter.STALL_WAIT);
      case CLUSTER_BARRIER ->
          sm.feeder.proceed(warp, cycle + barrierLatency, Counter.STALL_BARRIER);
      case BLOCK_FENCE -> sm.feeder.proceed(warp, end, Counter.STALL_MEMBAR);
      case DEVICE_FENCE -> fence(warp, end);
      case SLEEP -> sleepOrProceed(warp, cycle, end);
      case ASYNC_COMMIT, BULK_COMMIT, WGMMA_COMMIT -> {
        // The hardware has no instruction for this commit.
        sm.issued -= operation.kind == OperationKind.WGMMA_COMMIT ? 1 : 0;
        warp.asyncWork().groups(operation.kind).commit();
        sm.feeder.proceed(warp, end, Counter.STALL_WAIT);
      }
      case ASYNC_WAIT, BULK_WAIT, WGMMA_WAIT -> awaitGroups(warp, end);
      default -> sm.feeder.proceed(warp, end, Counter.STALL_WAIT);
    }
  }

  private void branch(TimedWarp warp, long cycle) {
    warp.branchCycle = cycle;
    warp.stallUntil(cycle + warp.operation.latency, Counter.STALL_WAIT);
    Operation branch = warp.operation.operation;
    if (branch.isBranchWith(Operation.TAKEN)) {
      warp.stallUntil(cycle + config.branchLatency(branch), Counter.STALL_BRANCH_RESOLVING);
    }
    sm.feeder.proceed(warp, warp.accounted, Counter.STALL_WAIT);
  }

  /** The value that the current operation recorded, or 0. */
  private static long value(TimedWarp warp) {
    long[] words = warp.cursor.words();
    int end = warp.cursor.recordsEnd(warp.operation);
    for (int at = warp.cursor.firstRecord(warp.operation); at < end; at = Records.next(words, at)) {
      if (Records.space(words, at) == Records.VALUE) {
        return Records.value(words, at);
      }
    }
    return 0;
  }

  /** Arrivals and reads of a result take turns; returns when this one's starts. */
  private long takeBarrierUnit(long cycle) {
    long start = Math.max(barrierUnitFree, cycle);
    barrierUnitFree = start + config.barrierInterval();
    return start;
  }

  private long passBarrierUnit(long cycle) {
    return takeBarrierUnit(cycle) + config.barrierInterval() + barrierLatency;
  }

  private void blockBarrier(TimedWarp warp, long cycle) {
    int gap = warp.operation.gap;
    if (value(warp) == 0) {
      // Only some of the warp's paths have come so far.
      sm.feeder.proceed(
          warp, cycle + Math.max(gap, config.divergenceLatency()), Counter.STALL_BARRIER);
    } else {
      arrive(warp, cycle);
      sm.feeder.proceed(
          warp, cycle + Math.max(gap, config.barrierIssueLatency()), Counter.STALL_WAIT);
    }
  }

  /** The warp does not wait here, but at its next operation that is more than arithmetic. */
  private void arrive(TimedWarp warp, long cycle) {
    ResidentBlock block = warp.block;
    block.barrierEnd = passBarrierUnit(cycle);
    block.warpsAtBarrier++;
    warp.barrierOpens = TimedWarp.PENDING;
    releaseBarrier(block, cycle);
  }

  private void releaseBarrier(ResidentBlock block, long cycle) {
    if (block.warpsAtBarrier == 0 || block.warpsAtBarrier < block.liveWarps) {
      return;
    }
    block.warpsAtBarrier = 0;
    long end = Math.max(block.barrierEnd, cycle);
    // A released warp may exit or arrive again at once, so first mark who goes.
    for (TimedWarp warp : block.warps) {
      if (warp.barrierOpens == TimedWarp.PENDING) {
        warp.barrierOpens = end;
        warp.released = true;
      }
    }
    for (TimedWarp warp : block.warps) {
      if (warp.released) {
        warp.released = false;
        sm.feeder.barrierOpened(warp);
      }
    }
  }

  private void fence(TimedWarp warp, long end) {
    if (warp.stores == 0) {
      sm.feeder.proceed(warp, end, Counter.STALL_MEMBAR);
    } else {
      warp.notBefore = end;
      sm.feeder.suspend(warp, TimedWarp.Wait.STORES, Counter.STALL_MEMBAR);
    }
  }

  void storesAcknowledged(TimedWarp warp, long cycle) {
    if (warp.wait == TimedWarp.Wait.STORES) {
      sm.feeder.resume(warp, cycle + warp.operation.latency);
    }
  }

  /** Suspends the warp for the nanoseconds that its operation recorded, if any. */
  void sleepOrProceed(TimedWarp warp, long cycle, long notBefore) {
    long cycles = (long) (value(warp) * cyclesPerNanosecond);
    if (cycles == 0) {
      sm.feeder.proceed(warp, notBefore, Counter.STALL_WAIT);
      return;
    }
    boolean interruptible = warp.operation.kind != OperationKind.SLEEP;
    if (!interruptible) {
      sm.feeder.proceed(warp, cycle + cycles, Counter.STALL_SLEEPING);
      return;
    }
    warp.notBefore = notBefore;
    int sleep = ++warp.sleeps;
    sm.feeder.suspend(warp, TimedWarp.Wait.SLEEP, Counter.STALL_LONG_SCOREBOARD);
    sm.schedule(
        cycle + cycles,
        end -> {
          if (warp.wait == TimedWarp.Wait.SLEEP && warp.sleeps == sleep) {
            sm.feeder.resume(warp, end);
          }
        });
  }

  /** Execution says that a warp may go on. */
  void wake(TimedWarp warp, long cycle) {
    if (warp.wait == TimedWarp.Wait.SLEEP) {
      sm.feeder.resume(warp, cycle);
    } else if (warp.wait == TimedWarp.Wait.EXECUTION
        && warp.execution.status() != WarpExecution.Status.BLOCKED) {
      int latency =
          switch (warp.operation.kind) {
            case CLUSTER_BARRIER -> clusterLatency;
            case NAMED_BARRIER -> barrierLatency;
            default -> 0;
          };
      sm.feeder.resume(warp, cycle + latency);
    }
  }

  void awaitGroups(TimedWarp warp, long notBefore) {
    OperationKind kind = warp.operation.kind;
    long end =
        warp.asyncWork().groups(kind).endOfAllBut(warp.operation.operation.argument(), notBefore);
    warp.notBefore = notBefore;
    if (warp.wait != TimedWarp.Wait.GROUP) {
      sm.feeder.suspend(
          warp,
          TimedWarp.Wait.GROUP,
          kind == OperationKind.WGMMA_WAIT ? Counter.STALL_GMMA : Counter.STALL_LONG_SCOREBOARD);
    }
    if (end != TimedWarp.PENDING) {
      if (kind == OperationKind.WGMMA_WAIT) {
        // A profiler sees the warp still at the wait.
        warp.stallUntil(end, Counter.STALL_GMMA);
      }
      sm.feeder.resume(warp, end);
    }
  }

  /** Fires an mbarrier arrival once the copies that the warp has issued so far are in. */
  void arriveAfterCopies(TimedWarp warp, Completion completion, long notBefore) {
    AsyncWork work = warp.asyncWork();
    AsyncWork.Group copies = new AsyncWork.Group();
    copies.pending = work.allCopies.pending;
    copies.endCycle = Math.max(work.allCopies.endCycle, notBefore);
    if (copies.pending == 0) {
      sm.fireAt(copies.endCycle, completion);
    } else {
      work.arrivals.add(new AsyncWork.Arrival(work.copiesIssued, copies, completion));
    }
  }

  void copyArrived(TimedWarp warp, long copyNumber, long cycle) {
    AsyncWork work = warp.asyncWork();
    work.allCopies.finishOne(cycle);
    if (work.arrivals.isEmpty()) {
      return;
    }
    for (Iterator<AsyncWork.Arrival> waiting = work.arrivals.iterator(); waiting.hasNext(); ) {
      AsyncWork.Arrival arrival = waiting.next();
      if (copyNumber < arrival.copiesBefore()) {
        arrival.copies().finishOne(cycle);
        if (arrival.copies().pending == 0) {
          waiting.remove();
          sm.fireAt(arrival.copies().endCycle, arrival.completion());
        }
      }
    }
  }

  /** Deals with a warp that has issued all that execution has run. */
  void traceEnded(TimedWarp warp, long cycle, Counter reason) {
    warp.notBefore = cycle;
    if (warp.barrierOpens == TimedWarp.PENDING) {
      sm.feeder.suspend(warp, TimedWarp.Wait.BARRIER_AND_TRACE, Counter.STALL_BARRIER);
      return;
    }
    switch (warp.cursor.status()) {
      case FINISHED -> exit(warp, cycle, reason);
      case AT_BLOCK_BARRIER -> {
        // The rest of its lanes have exited, so no barrier operation said that it had arrived.
        sm.feeder.suspend(warp, TimedWarp.Wait.BARRIER_AND_TRACE, Counter.STALL_BARRIER);
        arrive(warp, cycle);
      }
      case BLOCKED -> sm.feeder.suspend(warp, TimedWarp.Wait.EXECUTION, Counter.STALL_BARRIER);
      case AWAITING_COMMIT ->
          sm.feeder.suspend(warp, TimedWarp.Wait.EXECUTION, Counter.STALL_LONG_SCOREBOARD);
      case FAULTED -> warp.execution.executeStop(cycle);
      default -> throw new IllegalStateException("no trace from " + warp.execution.describe());
    }
  }

  private void exit(TimedWarp warp, long cycle, Counter reason) {
    if (warp.hasBegun) {
      warp.stallUntil(cycle, reason);
    }
    sm.feeder.suspend(warp, TimedWarp.Wait.DRAIN, Counter.STALL_DRAIN);
    warp.block.liveWarps--;
    releaseBarrier(warp.block, cycle);
    drain(warp);
  }

  /** Frees an exited warp's slot if nothing of its own is still queued or coming back. */
  void drain(TimedWarp warp) {
    if (warp.requests > 0) {
      return;
    }
    long end =
        Math.max(Math.max(warp.notBefore, warp.lastDataCycle), sm.now) + config.exitLatency();
    if (warp.hasBegun) {
      warp.stallUntil(end, Counter.STALL_DRAIN);
    }
    warp.wait = TimedWarp.Wait.FREE;
    sm.blocks.retire(warp, end);
  }
}
