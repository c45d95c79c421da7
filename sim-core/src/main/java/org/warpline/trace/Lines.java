package org.warpline.trace;

/**
 * The word that describes one 128-byte physical line of an access: its number, and which of its 32
 * four-byte words are touched. These are the coalescer's units; caches may use others. An atomic
 * names a line once more for each further lane that wants a word already named.
 */
public final class Lines {
  public static final int LINE_SHIFT = 7;
  public static final int LINE_BYTES = 1 << LINE_SHIFT;
  public static final int SECTOR_SHIFT = 5;
  public static final int SECTOR_BYTES = 1 << SECTOR_SHIFT;
  public static final int ALL_SECTORS = 0xf;

  private Lines() {}

  /** A word for whole sectors of line number {@code line}, the physical address over 128. */
  public static long of(long line, int sectors) {
    return ofWords(line, (sectors * 0x204081 & 0x01010101) * 0xff);
  }

  public static long ofWords(long line, int words) {
    return line << 32 | words & 0xffffffffL;
  }

  public static long line(long word) {
    return word >>> 32;
  }

  public static int words(long word) {
    return (int) word;
  }

  /** A bit for each of the four 32-byte sectors that has a touched word. */
  public static int sectors(long word) {
    int any = (int) word;
    any |= any >>> 4;
    any |= any >>> 2;
    any |= any >>> 1;
    return (any & 0x01010101) * 0x01020408 >>> 24 & ALL_SECTORS;
  }

  /** One bit, by a hash of a line's number. A set of them rules out most lines without a search. */
  static long signature(long line) {
    return 1L << (line * 0x9e3779b97f4a7c15L >>> 58);
  }
}
