package org.warpline.trace;

import java.util.Arrays;

/**
 * Gathers byte ranges of physical memory into {@link Lines} words, one for each line, in the order
 * first touched.
 */
final class Coalescer {
  /** Lines further back than this are not searched: only bulk copies have more, and they ascend. */
  private static final int SEARCHED_LINES = 64;

  private long[] lines = new long[SEARCHED_LINES];
  private int count;
  private long seen;
  private int bytesAdded;

  void clear() {
    count = 0;
    seen = 0;
    bytesAdded = 0;
  }

  /** Adds a range of any length and alignment. */
  void add(long address, int bytes) {
    bytesAdded += bytes;
    while (bytes > 0) {
      int offset = (int) address & Lines.LINE_BYTES - 1;
      int length = Math.min(bytes, Lines.LINE_BYTES - offset);
      int index = find(address >>> Lines.LINE_SHIFT);
      lines[index] |= wordMask(offset, length);
      bytes -= length;
      address += length;
    }
  }

  /** Adds the lanes of {@code mask}, joining runs of adjacent or equal addresses first. */
  void addLanes(int mask, long[] addresses, int width) {
    long start = addresses[Integer.numberOfTrailingZeros(mask)];
    long end = start + width;
    for (int rest = mask & mask - 1; rest != 0; rest &= rest - 1) {
      long address = addresses[Integer.numberOfTrailingZeros(rest)];
      if (address == end) {
        end += width;
      } else if (address < start || address > end - width) {
        add(start, (int) (end - start));
        start = address;
        end = address + width;
      }
    }
    add(start, (int) (end - start));
  }

  /** Adds the lanes of an atomic. Lanes that want one word are not merged. */
  void addAtomicLanes(int mask, long[] addresses, int width) {
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      long address = addresses[Integer.numberOfTrailingZeros(rest)];
      long line = address >>> Lines.LINE_SHIFT;
      long words = wordMask((int) address & Lines.LINE_BYTES - 1, width);
      int index = (seen & Lines.signature(line)) == 0 ? count : 0;
      seen |= Lines.signature(line);
      while (index < count && (Lines.line(lines[index]) != line || (lines[index] & words) != 0)) {
        index++;
      }
      if (index == count) {
        append(line);
      }
      lines[index] |= words;
      bytesAdded += width;
    }
  }

  private static long wordMask(int offset, int length) {
    return (2L << (offset + length - 1 >> 2)) - (1L << (offset >> 2));
  }

  private int find(long line) {
    long signature = Lines.signature(line);
    if ((seen & signature) != 0) {
      for (int i = count - 1, last = Math.max(0, count - SEARCHED_LINES); i >= last; i--) {
        if (Lines.line(lines[i]) == line) {
          return i;
        }
      }
    }
    seen |= signature;
    return append(line);
  }

  private int append(long line) {
    if (count == lines.length) {
      lines = Arrays.copyOf(lines, 2 * count);
    }
    lines[count] = Lines.ofWords(line, 0);
    return count++;
  }

  /** The words, valid until the next {@link #clear}. */
  long[] lines() {
    return lines;
  }

  int lineCount() {
    return count;
  }

  /** The fewest sectors that could hold the data. */
  int idealSectors() {
    int words = 0;
    for (int i = 0; i < count; i++) {
      words += Integer.bitCount(Lines.words(lines[i]));
    }
    return (Math.min(4 * words, bytesAdded) + Lines.SECTOR_BYTES - 1) >>> Lines.SECTOR_SHIFT;
  }
}
