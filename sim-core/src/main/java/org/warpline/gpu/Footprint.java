package org.warpline.gpu;

import org.warpline.sm.SmConfig;
import org.warpline.statistics.Occupancy;
import org.warpline.statistics.Occupancy.Limiter;

/**
 * What one block takes of an SM, rounded up as the hardware allocates it.
 *
 * @param sharedBytes with the system's reserved part
 */
public record Footprint(int warps, int registersPerWarp, int sharedBytes, Occupancy occupancy) {
  private static final int WARP_THREADS = 32;

  /** An H100 carves out 8, 16 and 32 KiB for 2, 4 and 8 blocks that use no shared memory. */
  private static final int PRESUMED_BLOCK_BYTES = 4096;

  /** Works out a block's footprint; a preferred carve-out of -1 leaves the choice to the driver. */
  public static Footprint of(
      SmConfig sm,
      int blockSlots,
      int threads,
      int registersPerThread,
      int sharedBytes,
      int preferredCarveoutPercent) {
    int warps = (threads + WARP_THREADS - 1) / WARP_THREADS;
    int registersPerWarp =
        roundUp(Math.max(1, registersPerThread) * WARP_THREADS, sm.registerAllocationUnit());
    int allocated = roundUp(sharedBytes + sm.sharedReservedBytes(), sm.sharedAllocationUnit());
    int available = sm.sharedBytes();
    if (preferredCarveoutPercent >= 0) {
      available =
          carveout(
              sm, Math.max(allocated, (int) ((long) available * preferredCarveoutPercent / 100)));
    }
    int[] limits = new int[Limiter.values().length];
    limits[Limiter.WARP_SLOTS.ordinal()] = sm.warpSlots() / warps;
    limits[Limiter.BLOCK_SLOTS.ordinal()] = blockSlots;
    limits[Limiter.REGISTERS.ordinal()] =
        sm.registers() / sm.schedulers() / registersPerWarp * sm.schedulers() / warps;
    limits[Limiter.SHARED_MEMORY.ordinal()] =
        allocated == 0 ? Integer.MAX_VALUE : available / allocated;
    Limiter limiter = Limiter.WARP_SLOTS;
    for (Limiter candidate : Limiter.values()) {
      limiter = limits[candidate.ordinal()] < limits[limiter.ordinal()] ? candidate : limiter;
    }
    int blocks = limits[limiter.ordinal()];
    int carveout =
        preferredCarveoutPercent >= 0 ? available : chosenCarveout(sm, blocks, allocated);
    return new Footprint(
        warps,
        registersPerWarp,
        allocated,
        new Occupancy(
            blocks,
            blocks * warps,
            sm.warpSlots(),
            limiter,
            registersPerThread,
            sharedBytes,
            carveout));
  }

  /**
   * Left to itself the driver is generous: on an H100 it takes a size more than is needed, unless
   * only a block or two fit, or shared memory already has half of what it can. It also counts on a
   * few KiB for each block, up to an eighth of shared memory.
   */
  private static int chosenCarveout(SmConfig sm, int blocks, int blockBytes) {
    int size = carveout(sm, blocks * blockBytes);
    for (int step = 0;
        step < sm.spareCarveouts() && blocks > 2 && size < sm.sharedBytes() / 2;
        step++) {
      size = carveout(sm, size + 1);
    }
    int presumed = Math.min(blocks * PRESUMED_BLOCK_BYTES, sm.sharedBytes() / 8);
    return sm.spareCarveouts() == 0 ? size : Math.max(size, carveout(sm, presumed));
  }

  private static int carveout(SmConfig sm, int needed) {
    int smallest = sm.sharedBytes();
    for (int size : sm.sharedCarveouts()) {
      smallest = size >= needed ? Math.min(smallest, size) : smallest;
    }
    return smallest;
  }

  private static int roundUp(int value, int unit) {
    return (value + unit - 1) / unit * unit;
  }
}
