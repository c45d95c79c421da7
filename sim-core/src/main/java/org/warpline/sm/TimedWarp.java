package org.warpline.sm;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.warpline.counting.Ledger;
import org.warpline.replay.Cursor;
import org.warpline.replay.IssueOperation;
import org.warpline.replay.IssueRegion;
import org.warpline.replay.PathCounts;
import org.warpline.statistics.Counter;
import org.warpline.trace.Trace;
import org.warpline.trace.WarpExecution;

/**
 * A warp slot of an SM, and the warp in it: its place in its code, its scoreboard and its stalls.
 *
 * <p>A scoreboard entry is the cycle at which the register is ready, shifted left by two, plus the
 * kind of its producer. So the greatest of several entries says both how long to wait, and why.
 */
@SuppressWarnings("NullAway.Init") // begin() fills the fields before the slot is used
final class TimedWarp {
  /** What a warp that is not with its scheduler waits for. */
  enum Wait {
    NOTHING,
    OPERANDS,
    FETCH,
    /** A whole-block barrier, with its next operation at hand. */
    BLOCK_BARRIER,
    /** A whole-block barrier that execution has not passed either. */
    BARRIER_AND_TRACE,
    /** Execution will wake it. */
    EXECUTION,
    /** A time, unless execution wakes it sooner. */
    SLEEP,
    GROUP,
    STORES,
    DRAIN,
    FREE
  }

  static final int FIXED = 0;
  static final int SHORT = 1;
  static final int LONG = 2;
  static final long PENDING = Long.MAX_VALUE;

  final int slot;
  final SubCore subCore;
  final int subCoreSlot;
  final Trace trace = new Trace();
  final Cursor cursor = new Cursor(trace);

  ResidentBlock block;
  int warpInBlock;
  WarpExecution execution;
  PathCounts paths;
  long[] counts;
  @Nullable WarpWatcher watcher;

  @Nullable IssueRegion region;

  /** Its current operation, if it {@link #hasBegun}, and the one after that in its region. */
  IssueOperation operation;

  @Nullable IssueOperation upcoming;
  boolean hasBegun;
  long[] scoreboard = {};
  int[] fetchesSettled;
  TimedLaunch launch;
  TimedLaunch.Share share;

  Wait wait = Wait.FREE;
  Counter waitReason;

  /** The earliest cycle at which a waiting warp may go on. */
  long notBefore;

  /** Counts the slot's warps and their sleeps, so that late news of an earlier one is ignored. */
  int occupant;

  int sleeps;

  /** When the last whole-block barrier that it came to opens, or PENDING. */
  long barrierOpens;

  boolean released;

  long branchCycle;
  long startCycle;

  /** Every cycle before this has been charged to a stall reason. */
  long accounted;

  /** The port that its next operation needs, and that port's busy time when it became ready. */
  IssuePort port;

  long portBusyWhenReady;

  /** Requests that must end before the slot is free, and stores not yet acknowledged. */
  int requests;

  int stores;
  long lastDataCycle;

  /** When the lines of its next constant load are in the cache. */
  long constantReady;

  long stopsPassed;
  long stopsWhenSuspected;
  @Nullable AsyncWork asyncWork;

  TimedWarp(int slot, SubCore subCore, int subCoreSlot) {
    this.slot = slot;
    this.subCore = subCore;
    this.subCoreSlot = subCoreSlot;
  }

  void begin(WarpExecution started, long cycle) {
    execution = started;
    cursor.begin(block.launch.code(), started);
    int registers = block.launch.code().scoreboardEntries();
    if (scoreboard.length < registers) {
      scoreboard = new long[registers];
    }
    Arrays.fill(scoreboard, 0, registers, 0);
    region = null;
    upcoming = null;
    hasBegun = false;
    fetchesSettled = block.share.fetchesSettled;
    launch = block.launch;
    share = block.share;
    wait = Wait.NOTHING;
    notBefore = cycle;
    startCycle = cycle;
    accounted = cycle;
    barrierOpens = 0;
    requests = 0;
    stores = 0;
    lastDataCycle = 0;
    asyncWork = null;
  }

  void countWith(int worker) {
    paths = block.launch.counts()[worker];
    counts = paths.tally().counts();
  }

  /** Charges the cycles up to {@code cycle} that no reason has yet, to its next operation. */
  void stallUntil(long cycle, Counter reason) {
    if (cycle > accounted) {
      charge(cycle - accounted, reason);
      accounted = cycle;
    }
  }

  void charge(long cycles, Counter reason) {
    counts[operation.row + reason.ordinal()] += cycles;
    if (watcher != null) {
      watcher.stalled(reason, cycles);
    }
  }

  /** What the memory traffic of its current operation is charged to. */
  long origin() {
    return Ledger.origin(launch.serial(), operation.instruction);
  }

  void write(IssueOperation producer, long entry) {
    scoreboard[producer.destination] = entry;
    if (producer.otherDestinations != null) {
      for (int register : producer.otherDestinations) {
        scoreboard[register] = entry;
      }
    }
  }

  /** The greatest entry that an operation waits for. */
  long latestOperand(IssueOperation consumer, long guardDelay) {
    long[] entries = scoreboard;
    long latest = Math.max(entries[consumer.awaited], entries[consumer.secondAwaited]);
    if (consumer.otherAwaited != null) {
      for (int register : consumer.otherAwaited) {
        latest = Math.max(latest, entries[register]);
      }
    }
    long guard = entries[consumer.guard];
    long onlyIfFixed = (guard & 3) - SHORT >> 63;
    return Math.max(latest, guard + (guardDelay & onlyIfFixed));
  }

  static long entry(long readyCycle, int producerKind) {
    return readyCycle << 2 | producerKind;
  }

  /** Ends its current operation, whose latency was not fixed, at {@code readyCycle}. */
  void complete(long issueCycle, long readyCycle, int producerKind) {
    write(operation, entry(readyCycle, producerKind));
    countLatency(
        counts, operation, readyCycle - issueCycle, Integer.bitCount(cursor.mask(operation)));
    if (watcher != null) {
      watcher.completed(readyCycle);
    }
  }

  static void countLatency(long[] counts, IssueOperation operation, long cycles, int lanes) {
    counts[operation.row + Counter.LATENCY_CYCLES.ordinal()] += cycles;
    counts[operation.row + Counter.THREAD_LATENCY_CYCLES.ordinal()] += cycles * lanes;
  }

  AsyncWork asyncWork() {
    if (asyncWork == null) {
      asyncWork = new AsyncWork();
    }
    return asyncWork;
  }
}
