package org.warpline.sm;

import org.jspecify.annotations.Nullable;
import org.warpline.hierarchy.SmPort;
import org.warpline.machine.OperationKind;
import org.warpline.replay.IssueOperation;
import org.warpline.trace.Completion;
import org.warpline.trace.Lines;
import org.warpline.trace.Records;

/**
 * Issues what goes through an SM's shared load/store path. Shared memory and shuffles take their
 * passes in L1's data stage, and then on the way back to their sub-core; both are first come, first
 * served, so their ends are known at issue. Accesses with lines go on to the {@link GlobalPath}.
 */
final class LoadStoreUnit {
  private final Sm sm;
  private final SmPort port;
  private final SmConfig config;
  private final FetchConfig fetch;
  private final int atomicLatency;
  private final int interval;

  /** When each operation in the queue that the sub-cores share ends, as a ring. */
  private final long[] commonQueue;

  private int commonQueueNext;

  LoadStoreUnit(Sm sm, SmPort port, SmParameters parameters) {
    this.sm = sm;
    this.port = port;
    config = parameters.sm();
    fetch = parameters.fetch();
    interval = parameters.costs().interval(OperationKind.LOAD);
    commonQueue = new long[config.commonQueue()];
    atomicLatency = parameters.costs().latency(OperationKind.ATOMIC);
  }

  void issue(TimedWarp warp, long cycle, @Nullable Completion completion) {
    IssueOperation operation = warp.operation;
    SubCore subCore = warp.subCore;
    long start = Math.max(cycle, Math.max(subCore.memoryIssueFree, subCore.sharedQueueEnd));
    subCore.memoryIssueFree = start + interval;
    int passes = warp.cursor.passes(operation);
    if (warp.port == subCore.globalPort || (operation.stop && warp.cursor.reachesL1(operation))) {
      subCore.globalIssueFree = cycle + interval;
      subCore.hold(subCore.globalPort, cycle, subCore.globalIssueFree);
      // A cp.async crosses the data stage once, which L1 accounts for.
      long sharedEnd =
          passes == 0 || operation.kind == OperationKind.ASYNC_COPY
              ? cycle
              : port.occupyDataStage(cycle, passes);
      long leastEnd = sharedEnd + (operation.kind.isBulkCopy() ? operation.latency : 0);
      sm.globalPath.issue(warp, cycle, leastEnd, completion);
      return;
    }
    long ready =
        switch (operation.kind) {
          case SPECIAL_REGISTER ->
              enqueue(subCore, cycle, Math.max(start, sm.fetch.specialRegister(cycle)))
                  + operation.latency;
          case CONSTANT_LOAD -> constantLoad(warp, start, cycle, passes);
          case SHUFFLE -> shared(subCore, cycle, start, 1) + operation.latency;
          case MATCH ->
              shared(subCore, cycle, start, 2 * Math.max(1, passes))
                  + operation.latency
                  - config.sharedReturnInterval()
                  + (long) Math.max(0, passes - 1) * config.matchValueLatency();
          case WARP_REDUCE ->
              shared(subCore, cycle, start, 2) + operation.latency - config.sharedReturnInterval();
          default -> sharedAccess(warp, cycle, start, passes);
        };
    if (subCore.globalQueueLength > 0
        && operation.destination != IssueOperation.NO_DESTINATION
        && !operation.stop) {
      sm.globalPath.follow(warp, cycle, ready);
      return;
    }
    warp.complete(cycle, ready, TimedWarp.SHORT);
    if (operation.kind == OperationKind.ASYNC_ARRIVE && completion != null) {
      sm.control.arriveAfterCopies(warp, completion, ready);
    } else {
      sm.fireAt(ready, completion);
    }
  }

  private long constantLoad(TimedWarp warp, long start, long cycle, int addresses) {
    int count = Math.max(1, addresses);
    long first = sm.fetch.replay(count, cycle);
    long last =
        enqueue(
            warp.subCore,
            cycle,
            Math.max(start, first + (count - 1L) * fetch.constantReplayInterval()));
    long hit = Math.max(last, start + (count - 1L) * fetch.constantReplayLatency());
    long ready = Math.max(hit, warp.constantReady);
    warp.constantReady = 0;
    return ready + warp.operation.latency;
  }

  private long sharedAccess(TimedWarp warp, long cycle, long start, int passes) {
    IssueOperation operation = warp.operation;
    if (passes == 0) {
      // An access for which no lane's guard holds still makes the trip.
      return enqueue(warp.subCore, cycle, start) + operation.latency;
    }
    long ready =
        operation.kind == OperationKind.ATOMIC_LOOP
            ? atomicLoop(warp, cycle, start, passes)
            : shared(warp.subCore, cycle, start, passes) + operation.latency;
    if (warp.cursor.isRemote(operation)) {
      ready = Math.max(ready, crossNetwork(warp, cycle, passes) + config.remoteSharedLatency());
    }
    sm.exposure.add(warp.origin(), ready);
    return ready;
  }

  /** The loop's other operations are issued once, which accounts for its first trip. */
  private long atomicLoop(TimedWarp warp, long cycle, long start, int trips) {
    int conflicts =
        Records.reloadConflicts(warp.cursor.words(), warp.cursor.firstRecord(warp.operation));
    long unhindered =
        start
            + (trips - 1L) * warp.operation.latency
            + (long) conflicts * config.sharedReturnInterval();
    return Math.max(shared(warp.subCore, cycle, start, trips + conflicts), unhindered)
        + atomicLatency;
  }

  /** Another SM's shared memory is reached in packets: of one sector, or of one lane's atomic. */
  private long crossNetwork(TimedWarp warp, long cycle, int passes) {
    OperationKind kind = warp.operation.kind;

    int lanes =
        Integer.bitCount(
            Records.mask(warp.cursor.words(), warp.cursor.firstRecord(warp.operation)));
    int sectors = passes * Lines.LINE_BYTES / Lines.SECTOR_BYTES;

    int packets =
        kind.isAtomic()
            ? lanes
            : kind.isBulkCopy() || lanes == Integer.SIZE ? sectors : Math.min(lanes, sectors);
    return port.occupyDataStage(
        cycle, Math.max(0, (int) (packets * config.remoteSharedInterval()) - passes));
  }

  /** Queues passes; returns the cycle from which the operation's plain latency counts. */
  private long shared(SubCore subCore, long cycle, long start, int passes) {
    int returnInterval = config.sharedReturnInterval();
    long stageEnd = port.occupyDataStage(cycle, passes);
    long returned = Math.max(start, subCore.sharedReturnFree) + (long) passes * returnInterval;
    subCore.sharedReturnFree = returned;
    long end = Math.max(stageEnd - 1, returned - returnInterval);
    long admitted = Math.min(end, commonQueue[commonQueueNext]);
    commonQueue[commonQueueNext] = end;
    commonQueueNext = commonQueueNext + 1 == commonQueue.length ? 0 : commonQueueNext + 1;
    subCore.sharedQueueEnd = end;
    keepPlace(subCore, cycle, admitted);
    return end;
  }

  /** Queues an operation that leaves the sub-core's queue at {@code end}, which it returns. */
  private static long enqueue(SubCore subCore, long cycle, long end) {
    subCore.sharedQueueEnd = end;
    keepPlace(subCore, cycle, end);
    return end;
  }

  private static void keepPlace(SubCore subCore, long cycle, long until) {
    long[] queue = subCore.sharedQueue;
    queue[subCore.sharedQueueNext] = until;
    subCore.sharedQueueNext =
        subCore.sharedQueueNext + 1 == queue.length ? 0 : subCore.sharedQueueNext + 1;
    subCore.hold(subCore.sharedPort, cycle, queue[subCore.sharedQueueNext]);
  }
}
