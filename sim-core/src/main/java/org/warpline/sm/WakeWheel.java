package org.warpline.sm;

import org.warpline.locality.Touch;

/**
 * The cycle at which each of up to 64 sleeping warps wakes. Short sleeps go on a wheel of masks,
 * one for each of the next 64 cycles; the few long ones are searched when the first of them is due.
 */
final class WakeWheel {
  private final long[] wheel = new long[Long.SIZE];
  private final long[] farCycles;
  private long occupied;
  private long far;
  private long firstFar = IssuePort.NEVER;

  WakeWheel(int slots) {
    farCycles = new long[slots];
  }

  /** Puts a warp to sleep until {@code cycle}, which is after {@code now}. */
  void add(int slot, long now, long cycle) {
    if (cycle - now < Long.SIZE) {
      wheel[(int) cycle & Long.SIZE - 1] |= 1L << slot;
      occupied |= 1L << cycle;
    } else {
      addFar(slot, cycle);
    }
  }

  private void addFar(int slot, long cycle) {
    far |= 1L << slot;
    farCycles[slot] = cycle;
    firstFar = Math.min(firstFar, cycle);
  }

  /** Removes the warps that wake in this cycle. It must be called for every cycle that has any. */
  long take(long cycle) {
    int place = (int) cycle & Long.SIZE - 1;
    long woken = wheel[place];
    wheel[place] = 0;
    occupied &= ~(1L << place);
    return cycle < firstFar ? woken : woken | takeFar(cycle);
  }

  private long takeFar(long cycle) {
    long woken = 0;
    firstFar = IssuePort.NEVER;
    for (long rest = far; rest != 0; rest &= rest - 1) {
      int slot = Long.numberOfTrailingZeros(rest);
      if (farCycles[slot] <= cycle) {
        woken |= 1L << slot;
      } else {
        firstFar = Math.min(firstFar, farCycles[slot]);
      }
    }
    far &= ~woken;
    return woken;
  }

  /** The first cycle after {@code cycle} in which a warp wakes. */
  long next(long cycle) {
    if (occupied == 0) {
      return firstFar;
    }
    return Math.min(
        cycle + 1 + Long.numberOfTrailingZeros(Long.rotateRight(occupied, (int) cycle + 1)),
        firstFar);
  }

  long touch() {
    return Touch.all(wheel);
  }
}
