package org.warpline.trace;

/**
 * The layout of a record in a {@link Trace}: two header words, then its {@link Lines} words. The
 * first word is negative, which tells a record from a segment entry. Each method takes the trace's
 * words and the record's position.
 */
public final class Records {
  public static final int HEADER_WORDS = 2;

  /** Only shared memory, or no memory at all. */
  public static final int SHARED = 0;

  /** The lines are global memory. A generic access or a copy may have shared passes too. */
  public static final int GLOBAL = 1;

  public static final int LOCAL = 2;

  /** The lines are constant memory, and the passes count distinct addresses. */
  public static final int CONSTANT = 3;

  /** Shared memory of another block of the cluster. */
  public static final int REMOTE_SHARED = 4;

  /** No access, but a number that timing needs; see {@link Trace#appendValue}. */
  public static final int VALUE = 5;

  private Records() {}

  static long head(int instruction, int space, int mask) {
    return Long.MIN_VALUE | (long) space << 60 | (long) instruction << 32 | mask & 0xffffffffL;
  }

  static long sizes(int lines, int idealSectors, int passes, int idealPasses) {
    return (long) idealPasses << 48 | (long) passes << 32 | (long) idealSectors << 16 | lines;
  }

  public static int instruction(long[] words, int at) {
    return (int) (words[at] >>> 32) & 0xfffffff;
  }

  public static int space(long[] words, int at) {
    return (int) (words[at] >>> 60) & 7;
  }

  /** The lanes whose guard held. */
  public static int mask(long[] words, int at) {
    return (int) words[at];
  }

  public static int lineCount(long[] words, int at) {
    return (int) words[at + 1] & 0xffff;
  }

  public static int idealSectors(long[] words, int at) {
    return (int) words[at + 1] >>> 16;
  }

  /**
   * The passes that the loads of a compare-and-swap loop lose to bank conflicts. Only a record
   * without lines has them, in the place of its ideal sectors.
   */
  public static int reloadConflicts(long[] words, int at) {
    return idealSectors(words, at);
  }

  public static int passes(long[] words, int at) {
    return (int) (words[at + 1] >>> 32) & 0xffff;
  }

  public static int idealPasses(long[] words, int at) {
    return (int) (words[at + 1] >>> 48);
  }

  public static long value(long[] words, int at) {
    return words[at + 1] >>> 16;
  }

  public static int sectorCount(long[] words, int at) {
    int sectors = 0;
    for (int i = at + HEADER_WORDS, end = next(words, at); i < end; i++) {
      sectors += Integer.bitCount(Lines.sectors(words[i]));
    }
    return sectors;
  }

  /** The sectors of an atomic, whose record may name a line more than once. */
  public static int distinctSectorCount(long[] words, int at) {
    int count = 0;
    long seen = 0;
    for (int i = at + HEADER_WORDS, end = next(words, at); i < end; i++) {
      int sectors = Lines.sectors(words[i]);
      long signature = Lines.signature(Lines.line(words[i]));
      for (int earlier = (seen & signature) == 0 ? i : at + HEADER_WORDS; earlier != i; earlier++) {
        sectors &=
            Lines.line(words[earlier]) == Lines.line(words[i])
                ? ~Lines.sectors(words[earlier])
                : -1;
      }
      seen |= signature;
      count += Integer.bitCount(sectors);
    }
    return count;
  }

  /** The position just past the record. */
  public static int next(long[] words, int at) {
    return at + HEADER_WORDS + lineCount(words, at);
  }
}
