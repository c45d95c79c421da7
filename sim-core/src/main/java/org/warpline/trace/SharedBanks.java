package org.warpline.trace;

import java.util.Arrays;

/**
 * Counts a warp's passes through shared memory, whose banks each give one 4-byte word a pass.
 *
 * <p>Lanes are served in groups that together want one word from every bank: the whole warp for
 * words, half-warps for 8 bytes and quarter-warps for 16. When neighbouring lanes of a wide load
 * want the same data in pairs, the groups are twice as large. A group takes as many passes as its
 * busiest bank has distinct words.
 */
final class SharedBanks {
  private static final int WORD_BYTES = 4;

  private final int banks;
  private final int[] load;

  /** For each bank, the rows that lanes want, modulo 64. */
  private final long[] rows;

  private final int[] distinct = new int[32];
  private int idealPasses;

  /** Takes a power of two, at most 64. */
  SharedBanks(int banks) {
    this.banks = banks;
    load = new int[banks];
    rows = new long[banks];
  }

  int bytesPerPass() {
    return banks * WORD_BYTES;
  }

  /** The passes that the last access would have taken without conflicts. */
  int idealPasses() {
    return idealPasses;
  }

  /** Passes for an access of {@code width} bytes a lane. Only loads pair their lanes. */
  int passes(int mask, int[] addresses, int width, boolean isLoad) {
    int unitBytes = Math.max(width, WORD_BYTES);
    int units = Math.max(1, bytesPerPass() / unitBytes);
    int lanes = Math.min(32, units);
    if (lanes < 32 && isLoad && (paired(mask, addresses, 1) || paired(mask, addresses, 2))) {
      lanes *= 2;
    }
    int shift = Integer.numberOfTrailingZeros(unitBytes);
    int passes = 0;
    idealPasses = 0;
    for (int first = 0; first < 32; first += lanes) {
      int group = mask & -1 >>> 32 - lanes << first;
      if (group != 0) {
        idealPasses++;
        passes += groupPasses(group, addresses, shift, units - 1);
      }
    }
    return passes;
  }

  /** Passes for an atomic, in which lanes that want one word take turns too. */
  int atomicPasses(int mask, int[] addresses, int width) {
    int shift = Integer.numberOfTrailingZeros(Math.max(width, WORD_BYTES));
    int unitMask = Math.max(1, bytesPerPass() >> shift) - 1;
    Arrays.fill(load, 0);
    int passes = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int bank = addresses[Integer.numberOfTrailingZeros(rest)] >>> shift & unitMask;
      passes = Math.max(passes, ++load[bank]);
    }
    idealPasses = (Integer.bitCount(mask) + unitMask) / (unitMask + 1);
    return passes;
  }

  /**
   * The passes that the loads of a compare-and-swap loop lose to conflicts, over all its trips. On
   * each trip one lane of every bank succeeds, and the others load again.
   */
  int reloadConflicts(int mask, int[] addresses, int width) {
    int shift = Integer.numberOfTrailingZeros(Math.max(width, WORD_BYTES));
    int unitMask = Math.max(1, bytesPerPass() >> shift) - 1;
    int conflicts = 0;
    for (int lanes = mask; lanes != 0; ) {
      int lost = passes(lanes, addresses, width, true) - idealPasses;
      if (lost == 0) {
        break;
      }
      conflicts += lost;
      long served = 0;
      for (int rest = lanes; rest != 0; rest &= rest - 1) {
        long bank = 1L << (addresses[Integer.numberOfTrailingZeros(rest)] >>> shift & unitMask);
        lanes ^= (served & bank) == 0 ? Integer.lowestOneBit(rest) : 0;
        served |= bank;
      }
    }
    return conflicts;
  }

  private static boolean paired(int mask, int[] addresses, int distance) {
    int lowerLanes = distance == 1 ? 0x55555555 : 0x33333333;
    for (int rest = mask & mask >>> distance & lowerLanes; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      if (addresses[lane] != addresses[lane + distance]) {
        return false;
      }
    }
    return true;
  }

  private int groupPasses(int group, int[] addresses, int shift, int unitMask) {
    if (group == -1 && unitMask == Integer.SIZE - 1) {
      return wholeWarpPasses(addresses, shift);
    }
    long used = 0;
    int first = addresses[Integer.numberOfTrailingZeros(group)] >>> shift;
    int spread = 0;
    for (int rest = group; rest != 0; rest &= rest - 1) {
      int unit = addresses[Integer.numberOfTrailingZeros(rest)] >>> shift;
      used |= 1L << (unit & unitMask);
      spread |= unit ^ first;
    }
    int rowShift = Integer.bitCount(unitMask);
    if (Long.bitCount(used) == Integer.bitCount(group) || spread >>> rowShift == 0) {
      return 1;
    }
    return spread >>> rowShift < Long.SIZE
        ? passesOfNearRows(group, addresses, shift, unitMask)
        : passesOfAnyRows(group, addresses, shift, unitMask);
  }

  /** The usual case, in loops of a fixed length: all 32 lanes on 32 units. */
  private int wholeWarpPasses(int[] addresses, int shift) {
    int used = 0;
    int spread = 0;
    for (int lane = 0; lane < Integer.SIZE; lane++) {
      used |= 1 << (addresses[lane] >>> shift);
      spread |= addresses[lane] ^ addresses[0];
    }
    int rowShift = shift + Integer.numberOfTrailingZeros(Integer.SIZE);
    if (used == -1 || spread >>> rowShift == 0) {
      return 1;
    }
    if (spread >>> rowShift >= Long.SIZE) {
      return passesOfAnyRows(-1, addresses, shift, Integer.SIZE - 1);
    }
    long[] wanted = rows;
    for (int lane = 0; lane < Integer.SIZE; lane++) {
      wanted[addresses[lane] >>> shift & Integer.SIZE - 1] |= 1L << (addresses[lane] >>> rowShift);
    }
    int passes = 0;
    for (int unit = 0; unit < Integer.SIZE; unit++) {
      passes = Math.max(passes, Long.bitCount(wanted[unit]));
      wanted[unit] = 0;
    }
    return passes;
  }

  /** For lanes whose rows differ only in their low six bits. */
  private int passesOfNearRows(int group, int[] addresses, int shift, int unitMask) {
    int rowShift = Integer.bitCount(unitMask);
    int passes = 0;
    for (int rest = group; rest != 0; rest &= rest - 1) {
      int unit = addresses[Integer.numberOfTrailingZeros(rest)] >>> shift;
      passes = Math.max(passes, Long.bitCount(rows[unit & unitMask] |= 1L << (unit >>> rowShift)));
    }
    Arrays.fill(rows, 0);
    return passes;
  }

  private int passesOfAnyRows(int group, int[] addresses, int shift, int unitMask) {
    Arrays.fill(load, 0);
    int count = 0;
    int passes = 0;
    int highest = -1;
    for (int rest = group; rest != 0; rest &= rest - 1) {
      int unit = addresses[Integer.numberOfTrailingZeros(rest)] >>> shift;
      int match = unit > highest || load[unit & unitMask] == 0 ? -1 : count - 1;
      while (match >= 0 && distinct[match] != unit) {
        match--;
      }
      if (match < 0) {
        distinct[count++] = unit;
        highest = Math.max(highest, unit);
        passes = Math.max(passes, ++load[unit & unitMask]);
      }
    }
    return passes;
  }
}
