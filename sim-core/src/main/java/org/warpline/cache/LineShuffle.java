package org.warpline.cache;

/**
 * Reorders the lines of each aligned block, in the same way in every block. A bit of a line's
 * number is flipped by a hash of the bits below it. So runs and strides that are powers of two keep
 * their shape, and other strides scatter as they do in the sets of an H100's L1.
 */
final class LineShuffle {
  private static final int GOLDEN = 0x9e3779b9;
  private static final byte[] FLIPS = new byte[1 << Byte.SIZE];

  static {
    for (int low = 0; low < FLIPS.length; low++) {
      for (int bit = 2; bit < FLIPS.length; bit <<= 1) {
        FLIPS[low] |= (byte) ((low & bit - 1 | bit) * GOLDEN < 0 ? bit : 0);
      }
    }
  }

  private LineShuffle() {}

  /** A block has at most a quarter as many lines as there are sets, so a run's ends stay short. */
  static int apply(int number, int sets) {
    int inBlock = Integer.highestOneBit(sets) - 1 >> 2 & FLIPS.length - 1;
    return number ^ FLIPS[number & inBlock] & inBlock;
  }
}
