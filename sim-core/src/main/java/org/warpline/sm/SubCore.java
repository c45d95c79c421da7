package org.warpline.sm;

import org.jspecify.annotations.Nullable;
import org.warpline.policy.WarpScheduler;
import org.warpline.replay.IssueOperation;
import org.warpline.statistics.Counter;

/**
 * One scheduler with its pipes. It holds only warps whose next operation has a known ready time,
 * and knows the next cycle in which it may have anything to do.
 */
final class SubCore {
  final WarpScheduler scheduler;
  final TimedWarp[] warps;
  final IssuePort[] ports = new IssuePort[IssuePort.COUNT];
  final IssuePort sharedPort;
  final IssuePort globalPort;

  /** The SM's next sub-core. A chain is quicker to walk than a short array. */
  final @Nullable SubCore following;

  /** When each operation leaves the queue to shared memory, as a ring. */
  final long[] sharedQueue;

  int sharedQueueNext;
  int globalQueueLength;

  // When each unit behind a queue is next free.
  long sharedReturnFree;
  long specialFree;
  long tensorFree;
  long memoryIssueFree;
  long sharedQueueEnd;
  long globalIssueFree;

  long nextCycle = IssuePort.NEVER;

  /** The warps worth touching: those that wait for a known time, or only for their block. */
  long active;

  private final WakeWheel sleepers;

  /** A byte for each number of operands: the cycles to read them if that is more than one, or 0. */
  private final long readCycles;

  /** The warps that it holds whose operands are ready. */
  private long ready;

  private int lastSlot;

  /** The port held last. Most holds last one cycle, and so end before another port's begins. */
  private IssuePort latestHeld;

  /** The ports whose holds may be longer. */
  private int longHeld;

  /** Nothing issues before this, as the register file needs more than a cycle for the operands. */
  private long dispatchFree;

  SubCore(SmConfig config, int slots, @Nullable SubCore following) {
    this.following = following;
    scheduler = config.warpScheduler().get();
    warps = new TimedWarp[slots];
    for (int number = 0; number < ports.length; number++) {
      ports[number] = new IssuePort(number);
    }
    sharedPort = ports[IssuePort.SHARED];
    globalPort = ports[IssuePort.GLOBAL];
    latestHeld = sharedPort;
    sharedQueue = new long[config.sharedQueue()];
    sleepers = new WakeWheel(slots);
    readCycles = readCycles(config.registerReads());
  }

  private static long readCycles(int perCycle) {
    long bytes = 0;
    for (int reads = perCycle + 1; reads < Long.BYTES; reads++) {
      bytes |= (1L + (reads - 1) / perCycle) << Byte.SIZE * reads;
    }
    return bytes;
  }

  /** Takes a warp whose next operation is ready once its stalls so far are over. */
  void enqueue(TimedWarp warp, IssuePort port, long now) {
    long cycle = Math.max(warp.accounted, now + 1);
    warp.port = port;
    port.wanting |= 1L << warp.subCoreSlot;
    sleepers.add(warp.subCoreSlot, now, cycle);
    nextCycle = Math.min(nextCycle, cycle);
  }

  /** Returns the warp that issues in this cycle, with its wait charged, if any can. */
  @Nullable TimedWarp select(long cycle) {
    long woken = sleepers.take(cycle);
    ready |= woken;
    long eligible = ready & ~(latestHeld.wanting & latestHeld.whileHeld(cycle));
    if (longHeld != 0) {
      eligible &= ~longBlocked(cycle);
    }
    if (eligible == 0 || cycle < dispatchFree) {
      beginWaits(woken, cycle);
      nextCycle = eligible != 0 ? cycle + 1 : Math.min(sleepers.next(cycle), firstFree());
      return null;
    }
    int slot = scheduler.select(eligible);
    long chosen = eligible & 1L << slot;
    if (chosen == 0) {
      throw notEligible();
    }
    TimedWarp warp = warps[slot];
    ready ^= chosen;
    warp.port.wanting ^= chosen;
    nextCycle = ready != 0 ? cycle + 1 : sleepers.next(cycle);
    beginWaits(woken & ~chosen, cycle);
    if (cycle > warp.accounted) {
      beginWaits(woken & chosen, cycle);
      chargeWait(warp, cycle);
    }
    warp.accounted = cycle + 1;
    return warp;
  }

  /** Notes where the waits begin of warps that have become ready and do not issue at once. */
  private void beginWaits(long slots, long cycle) {
    for (long rest = slots; rest != 0; rest &= rest - 1) {
      TimedWarp warp = warps[Long.numberOfTrailingZeros(rest)];
      warp.portBusyWhenReady = warp.port.busyTime(cycle);
    }
  }

  private long longBlocked(long cycle) {
    long blocked = 0;
    for (int rest = longHeld; rest != 0; rest &= rest - 1) {
      IssuePort port = ports[Integer.numberOfTrailingZeros(rest)];
      blocked |= port.wanting & port.whileHeld(cycle);
      longHeld &= ~port.bit | (int) port.whileHeld(cycle);
    }
    return blocked;
  }

  /** The first cycle in which a port is free for a ready warp, when all of them are blocked. */
  private long firstFree() {
    long first = IssuePort.NEVER;
    for (int rest = longHeld | latestHeld.bit; rest != 0; rest &= rest - 1) {
      IssuePort port = ports[Integer.numberOfTrailingZeros(rest)];
      first = (port.wanting & ready) == 0 ? first : Math.min(first, port.freeAt);
    }
    return first;
  }

  private void chargeWait(TimedWarp warp, long cycle) {
    if (cycle == dispatchFree) {
      warp.stallUntil(warp.accounted + 1, Counter.STALL_DISPATCH_STALL);
    }
    long waited = cycle - warp.accounted;
    long throttled = Math.min(waited, warp.port.busyTime(cycle) - warp.portBusyWhenReady);
    warp.charge(throttled, warp.port.stallReason);
    warp.charge(waited - throttled, Counter.STALL_NOT_SELECTED);
  }

  private IllegalStateException notEligible() {
    return new IllegalStateException(
        "the warp scheduler " + scheduler.name() + " chose a warp that is not eligible");
  }

  /** Issues an operation of fixed latency. */
  void issuePlain(TimedWarp warp, IssueOperation operation, long cycle) {
    int reads = lastSlot == warp.subCoreSlot ? operation.readsAfterReuse : operation.reads;
    lastSlot = warp.subCoreSlot;
    dispatchFree = cycle + (readCycles >>> Byte.SIZE * reads & 0xff);
    IssuePort port = warp.port;
    hold(port, cycle, cycle + operation.interval);
    if (ready != 0 && (ready & ~port.wanting) == 0) {
      nextCycle = Math.min(port.freeAt, sleepers.next(cycle));
    }
    warp.write(operation, TimedWarp.entry(cycle + operation.latency, TimedWarp.FIXED));
  }

  /**
   * Keeps a port from taking anything after {@code cycle}, in which it issues, and before {@code
   * until}.
   */
  void hold(IssuePort port, long cycle, long until) {
    port.hold(cycle, until);
    latestHeld = port;
    longHeld |= port.bit & (int) port.whileHeld(cycle + 2);
  }

  /** Ends the hold on the queue to L1, which has room again. */
  void releaseGlobalPort(long cycle) {
    globalPort.release(cycle);
    nextCycle = Math.min(nextCycle, cycle);
  }

  /** Touches its own state, and returns its active warps through {@code expected}. */
  long touch(ExpectedWarps expected) {
    for (long rest = active; rest != 0; rest &= rest - 1) {
      expected.add(warps[Long.numberOfTrailingZeros(rest)]);
    }
    return sleepers.touch()
        + sharedQueue[0]
        + latestHeld.freeAt
        + sharedPort.freeAt
        + globalPort.freeAt;
  }
}
