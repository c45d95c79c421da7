package org.warpline.trace;

import java.util.Arrays;
import java.util.BitSet;

/**
 * What lowering made of each access, such as merging it with a neighbour. It changes what is
 * recorded for timing, never what is read or written.
 */
public final class AccessPlan {
  /** The width of an instruction that is recorded as written. */
  public static final int AS_WRITTEN = -1;

  /** The width of an instruction that leaves no record: merged into another, or removed. */
  public static final int OMITTED = 0;

  private final int[] widths;
  private final int[] offsets;
  private final BitSet oneLane = new BitSet();
  private final BitSet loops = new BitSet();

  /** A plan that records each of a program's instructions as written. */
  public AccessPlan(int instructionCount) {
    widths = new int[instructionCount];
    offsets = new int[instructionCount];
    Arrays.fill(widths, AS_WRITTEN);
  }

  /** Records the instruction as {@code width} bytes a lane, {@code offset} past its address. */
  public void widen(int instruction, int offset, int width) {
    widths[instruction] = width;
    offsets[instruction] = offset;
  }

  public void omit(int instruction) {
    widths[instruction] = OMITTED;
  }

  /** Records only the first lane of an atomic, which acts for its whole warp. */
  public void keepOneLane(int instruction) {
    oneLane.set(instruction);
  }

  public boolean hasOneLane(int instruction) {
    return oneLane.get(instruction);
  }

  /** Records an atomic with the {@link Records#reloadConflicts} of a compare-and-swap loop. */
  public void markLoop(int instruction) {
    loops.set(instruction);
  }

  public boolean isLoop(int instruction) {
    return loops.get(instruction);
  }

  /** Bytes a lane, {@link #AS_WRITTEN} or {@link #OMITTED}. */
  public int width(int instruction) {
    return widths[instruction];
  }

  public int offset(int instruction) {
    return offsets[instruction];
  }
}
