package org.warpline.trace;

import java.util.Arrays;

/**
 * One warp's queue from execution to timing: an entry for each segment that it ran, each followed
 * by the {@link Records} of that segment's instructions, in order. An instruction may leave several
 * records, or none when no lane's guard holds. Positions stay valid until {@link #compact}, which
 * only the reader calls.
 */
public final class Trace {
  private static final long DIVERGED = 1L << 32;
  private static final int SEGMENT_SHIFT = 33;

  private static final int FIRST_CAPACITY = 64;

  /** The words in a line of the host's cache. */
  private static final int TOUCHED_WORDS = 8;

  private long[] words = new long[FIRST_CAPACITY];
  private int head;
  private int tail;
  private int lastSegment;
  private boolean closed;

  /** Starts the entry of a segment that the lanes of {@code mask} run. */
  public void appendSegment(int segment, int mask) {
    reserve(1);
    lastSegment = tail;
    words[tail++] = (long) segment << SEGMENT_SHIFT | mask & 0xffffffffL;
  }

  /** Says that the lanes of the segment appended last left it by more than one way. */
  public void markDiverged() {
    words[lastSegment] |= DIVERGED;
  }

  /**
   * Records a number below 2^48. A whole-block barrier records 1 when the last of the warp's paths
   * arrives, and nothing before. {@code nanosleep} records nanoseconds, and a failed {@code
   * try_wait} the most nanoseconds for which it is suspended; a wake-up cuts that short.
   */
  public void appendValue(int instruction, int mask, long value) {
    reserve(Records.HEADER_WORDS);
    words[tail++] = Records.head(instruction, Records.VALUE, mask);
    words[tail++] = value << 16;
  }

  /** Appends a record whose lines are the first {@code lineCount} of {@code lines}. */
  public void appendAccess(
      int instruction,
      int space,
      int mask,
      long[] lines,
      int lineCount,
      int idealSectors,
      int passes,
      int idealPasses) {
    reserve(Records.HEADER_WORDS + lineCount);
    long[] target = words;
    int at = tail;
    target[at++] = Records.head(instruction, space, mask);
    target[at++] = Records.sizes(lineCount, idealSectors, passes, idealPasses);
    for (int i = 0; i < lineCount; i++) {
      target[at++] = lines[i];
    }
    tail = at;
  }

  /** Appends a copy of a record for another instruction, with its lines moved by some lines. */
  public void appendMoved(long[] record, int instruction, long lines) {
    int length = Records.next(record, 0);
    reserve(length);
    long[] target = words;
    int at = tail;
    target[at] = Records.head(instruction, Records.space(record, 0), Records.mask(record, 0));
    target[at + 1] = record[1];
    for (int i = Records.HEADER_WORDS; i != length; i++) {
      target[at + i] = record[i] + Lines.ofWords(lines, 0);
    }
    tail = at + length;
  }

  /** Says that the warp has finished, so that nothing more will come. */
  public void close() {
    closed = true;
  }

  public boolean isClosed() {
    return closed;
  }

  private void reserve(int count) {
    if (tail + count > words.length) {
      words = Arrays.copyOf(words, Math.max(2 * words.length, tail + count));
    }
  }

  /** The storage; any append may replace it. */
  public long[] words() {
    return words;
  }

  public int head() {
    return head;
  }

  public int tail() {
    return tail;
  }

  /** Whether the reader has taken everything. */
  public boolean isEmpty() {
    return head == tail;
  }

  /** Words written and not yet taken. */
  public int size() {
    return tail - head;
  }

  public void consumeTo(int position) {
    head = position;
  }

  /** Moves what is unread to the front, if that is cheap beside the room that it frees. */
  public void compact() {
    if (isEmpty() || head >= Math.max(size(), FIRST_CAPACITY)) {
      if (!isEmpty()) {
        System.arraycopy(words, head, words, 0, size());
      }
      tail -= head;
      lastSegment -= head;
      head = 0;
    }
  }

  /** Brings the records just taken, and the next words to read, into the host's cache. */
  public long touch() {
    long[] all = words;
    int taken = Math.max(head - 1, 0);
    return all[Math.max(taken - TOUCHED_WORDS, 0)]
        + all[taken]
        + all[Math.min(taken + TOUCHED_WORDS, Math.max(tail - 1, 0))];
  }

  /** Empties the trace for another warp. */
  public void clear() {
    head = 0;
    tail = 0;
    closed = false;
  }

  public static boolean isSegment(long word) {
    return word >= 0;
  }

  public static int segment(long entry) {
    return (int) (entry >>> SEGMENT_SHIFT);
  }

  public static int mask(long entry) {
    return (int) entry;
  }

  public static boolean diverged(long entry) {
    return (entry & DIVERGED) != 0;
  }
}
