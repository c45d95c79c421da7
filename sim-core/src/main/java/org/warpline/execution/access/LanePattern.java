package org.warpline.execution.access;

import java.util.Arrays;
import org.warpline.execution.Warp;
import org.warpline.trace.Lines;
import org.warpline.trace.Records;
import org.warpline.trace.Trace;

/**
 * How a warp's addresses lie relative to its first active lane's. Accesses through one register
 * nearly always repeat the pattern of the one before, in other warps too, so each host thread keeps
 * the last one with all that was worked out from it, down to its trace records.
 */
final class LanePattern {
  /** Lanes further apart than this are dealt with one by one. */
  private static final int FARTHEST = 1 << 29;

  /**
   * Factors that move each lane's bit to the sign: the JIT makes vectors of products, not of such
   * shifts.
   */
  private static final int[] TO_SIGN = new int[Warp.LANES];

  static {
    for (int lane = 0; lane < Warp.LANES; lane++) {
      TO_SIGN[lane] = Integer.MIN_VALUE >>> lane;
    }
  }

  private static final int PHASES = Lines.LINE_BYTES / Integer.BYTES;

  /** Each lane's distance in bytes; 0 for a lane that is not active. */
  final int[] deltas = new int[Warp.LANES];

  int lowest;
  int highest;

  /** The bits that are set in any distance. */
  int deltaBits;

  private final int bytes;
  private int mask;

  /** See {@link #runStarts()}; 0 until that is asked for. */
  private int runStarts;

  private boolean repeated;

  /** The last 32-bit base that matched, which is quicker to compare than distances are. */
  private final int[] lastBase = new int[Warp.LANES];

  private boolean hasLastBase;

  /** Distances to compare with the last. Filling and comparing rows both use vectors. */
  private final int[] candidate = new int[Warp.LANES];

  private final long[] wideCandidate = new long[Warp.LANES];
  private final long[] wideDeltas = new long[Warp.LANES];

  /** For each word of a line, the record of an access that started there, and its position. */
  private final long[][] records = new long[PHASES][0];

  private final long[] positions = new long[PHASES];

  /** The words of a line whose records are of this pattern. */
  private int recorded;

  /** {@code bytes} is what each lane accesses. */
  LanePattern(int bytes) {
    this.bytes = bytes;
  }

  boolean isUniform() {
    return deltaBits == 0;
  }

  /** Takes the pattern of a row of 32-bit addresses; false if its lanes lie too far apart. */
  boolean match(int[] base, int lanes) {
    if (lanes == mask && hasLastBase && Arrays.equals(base, lastBase)) {
      repeated = true;
      return true;
    }
    System.arraycopy(base, 0, lastBase, 0, Warp.LANES);
    int first = base[Integer.numberOfTrailingZeros(lanes)];
    int[] found = candidate;
    for (int lane = 0; lane < Warp.LANES; lane++) {
      found[lane] = base[lane] - first & lanes * TO_SIGN[lane] >> Integer.SIZE - 1;
    }
    repeated = lanes == mask && Arrays.equals(found, deltas);
    if (!repeated) {
      System.arraycopy(found, 0, deltas, 0, Warp.LANES);
    }
    hasLastBase = repeated || analyze(lanes);
    return hasLastBase;
  }

  /** Takes the pattern of a row of 64-bit addresses; false if its lanes lie too far apart. */
  boolean match(long[] base, int lanes) {
    long first = base[Integer.numberOfTrailingZeros(lanes)];
    long changes = lanes ^ mask;
    if (lanes == Warp.ALL_LANES) {
      long[] found = wideCandidate;
      for (int lane = 0; lane < Warp.LANES; lane++) {
        found[lane] = base[lane] - first;
      }
      changes |= Arrays.equals(found, wideDeltas) ? 0 : 1;
    } else {
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        changes |= base[lane] - first ^ deltas[lane];
      }
    }
    repeated = changes == 0;
    if (repeated) {
      return true;
    }
    for (int lane = 0; lane < Warp.LANES; lane++) {
      long delta = base[lane] - first & -(lanes >>> lane & 1);
      wideDeltas[lane] = delta;
      deltas[lane] = delta == (int) delta ? (int) delta : Integer.MAX_VALUE;
    }
    return analyze(lanes);
  }

  private boolean analyze(int lanes) {
    int low = 0;
    int high = 0;
    int bits = 0;
    // A lane that is not active lies where the first does, and so changes no bound.
    for (int lane = 0; lane < Warp.LANES; lane++) {
      int delta = deltas[lane];
      low = Math.min(low, delta);
      high = Math.max(high, delta);
      bits |= delta;
    }
    lowest = low;
    highest = high;
    deltaBits = bits;
    runStarts = 0;
    recorded = 0;
    mask = low > -FARTHEST && high < FARTHEST ? lanes : 0;
    return mask != 0;
  }

  /** Whether the active lanes are neighbours, each with its data right after the one before's. */
  boolean isOneRun() {
    return highest == (Integer.bitCount(mask) - 1) * bytes && Integer.bitCount(runStarts()) == 1;
  }

  /** The active lanes whose data does not follow that of the lane before. */
  int runStarts() {
    if (runStarts == 0) {
      findRuns();
    }
    return runStarts;
  }

  private void findRuns() {
    int gaps = 0;
    int following = 0;
    for (int lane = 0; lane < Warp.LANES; lane++) {
      int delta = deltas[lane];
      gaps = gaps >>> 1 | (delta - following | following - delta) & Integer.MIN_VALUE;
      following = delta + bytes;
    }
    runStarts = (gaps | ~(mask << 1)) & mask;
  }

  /** How many lanes the run that starts at a lane has. */
  int runLength(int first) {
    return Integer.numberOfTrailingZeros((runStarts() | ~mask) & -2 << first) - first;
  }

  /** Each lane's address, in its low 32 bits. */
  int[] offsetsFrom(int start, int[] into) {
    for (int lane = 0; lane < Warp.LANES; lane++) {
      into[lane] = start + deltas[lane];
    }
    return into;
  }

  /**
   * Appends the remembered record of an access whose first lane is at a position; false if there is
   * none. Positions a whole number of lines apart must have the same record, but for its lines.
   */
  boolean replay(Warp warp, int instruction, int space, long position) {
    int phase = phase(position);
    long distance = position - positions[phase];
    if ((recorded >>> phase & 1) == 0
        || (distance & Lines.LINE_BYTES - 1) != 0
        || Records.space(records[phase], 0) != space) {
      return false;
    }
    warp.trace.appendMoved(records[phase], instruction, distance >> Lines.LINE_SHIFT);
    return true;
  }

  /** Keeps the record at an index of the trace, once the pattern has shown that it repeats. */
  void remember(Trace trace, int at, long position) {
    if (!repeated) {
      return;
    }
    int phase = phase(position);
    int length = Records.next(trace.words(), at) - at;
    if (records[phase].length < length) {
      records[phase] = new long[length];
    }
    System.arraycopy(trace.words(), at, records[phase], 0, length);
    positions[phase] = position;
    recorded |= 1 << phase;
  }

  private static int phase(long position) {
    return ((int) position & Lines.LINE_BYTES - 1) / Integer.BYTES;
  }
}
