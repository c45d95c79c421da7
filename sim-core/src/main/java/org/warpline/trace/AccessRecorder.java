package org.warpline.trace;

/**
 * Makes one record from the addresses of a warp's access. Call {@link #begin}, then whichever of
 * the adding methods apply, then {@link #append}: a generic access or a copy has both lines and
 * shared passes. Masks are never empty. A recorder is scratch space for one host thread at a time.
 */
public final class AccessRecorder {
  /** Counts in a record have 16 bits. */
  private static final int LARGEST_COUNT = 0xffff;

  private final Coalescer coalescer = new Coalescer();
  private final SharedBanks banks;
  private int passes;
  private int idealPasses;
  private int reloadConflicts;

  public AccessRecorder(int sharedBanks) {
    banks = new SharedBanks(sharedBanks);
  }

  public AccessRecorder begin() {
    coalescer.clear();
    passes = 0;
    idealPasses = 0;
    reloadConflicts = 0;
    return this;
  }

  /** Adds {@code width} bytes at each lane's physical address. */
  public AccessRecorder lanes(int mask, long[] physical, int width) {
    coalescer.addLanes(mask, physical, width);
    return this;
  }

  public AccessRecorder atomicLanes(int mask, long[] physical, int width) {
    coalescer.addAtomicLanes(mask, physical, width);
    return this;
  }

  /** Adds a range of physical memory: a row of a bulk copy, or lanes known to be contiguous. */
  public AccessRecorder range(long physical, int bytes) {
    coalescer.add(physical, bytes);
    return this;
  }

  /** Adds a shared load of {@code width} bytes at each lane's offset. */
  public AccessRecorder sharedLoad(int mask, int[] offsets, int width) {
    return passes(banks.passes(mask, offsets, width, true), banks.idealPasses());
  }

  /** Adds a shared store, or an {@code ldmatrix} as 16 bytes at each row's offset. */
  public AccessRecorder sharedStore(int mask, int[] offsets, int width) {
    return passes(banks.passes(mask, offsets, width, false), banks.idealPasses());
  }

  public AccessRecorder sharedAtomic(int mask, int[] offsets, int width) {
    return passes(banks.atomicPasses(mask, offsets, width), banks.idealPasses());
  }

  /** Adds an atomic that runs as a compare-and-swap loop; its passes are the loop's trips. */
  public AccessRecorder sharedAtomicLoop(int mask, int[] offsets, int width) {
    reloadConflicts += banks.reloadConflicts(mask, offsets, width);
    return sharedAtomic(mask, offsets, width);
  }

  /** Adds shared memory that is moved without conflicts, as by a bulk copy or {@code wgmma}. */
  public AccessRecorder sharedBytes(int bytes) {
    int count = (bytes + banks.bytesPerPass() - 1) / banks.bytesPerPass();
    return passes(count, count);
  }

  /** Adds passes that the caller has worked out, or the distinct addresses of a constant load. */
  public AccessRecorder passes(int count, int ideal) {
    passes += count;
    idealPasses += ideal;
    return this;
  }

  /** Appends the record; {@code space} is one of the constants of {@link Records}. */
  public void append(Trace trace, int instruction, int space, int mask) {
    trace.appendAccess(
        instruction,
        space,
        mask,
        coalescer.lines(),
        Math.min(coalescer.lineCount(), LARGEST_COUNT),
        Math.min(
            coalescer.lineCount() > 0 ? coalescer.idealSectors() : reloadConflicts, LARGEST_COUNT),
        Math.min(passes, LARGEST_COUNT),
        Math.min(idealPasses, LARGEST_COUNT));
  }
}
