package org.warpline.machine;

/**
 * One machine instruction. Registers are scoreboard entries: any numbering below {@link
 * MachineCode#registerCount} will do, a wide value may use one, and fewer are faster.
 *
 * @param mnemonic its SASS name, for listings
 * @param instruction the index of the PTX instruction that it is charged to
 * @param slot the slot of its region that gives its lanes
 * @param guard the predicate that guards it, or {@link #NONE}; a guard is needed earlier than a
 *     source
 * @param recorded the PTX instruction whose records, in that slot, it consumes, or {@link #NONE}.
 *     Several operations that name one instruction share its records in order
 * @param constantOffset the byte offset of a constant-bank operand, or {@link #NONE}: parameters
 *     from 0, and other constants from {@link #MODULE_CONSTANTS}
 * @param argument as its kind says, else 0
 * @param stop whether issuing it executes the region's stop point
 */
@SuppressWarnings("ArrayRecordComponent")
public record Operation(
    OperationKind kind,
    String mnemonic,
    int instruction,
    int slot,
    int[] destinations,
    int[] sources,
    int guard,
    int recorded,
    int constantOffset,
    int argument,
    boolean stop) {
  public static final int NONE = -1;
  public static final int MODULE_CONSTANTS = 1 << 16;

  /** The most operands that an arithmetic instruction reads from the register file. */
  public static final int MOST_OPERANDS = 3;

  /** A flag in a branch's argument: it lies inside an expansion, and is always taken. */
  public static final int TAKEN = 1;

  /** The branch sends one side straight to where the lanes meet again. */
  public static final int ONE_SIDED = 2;

  /** The branch finds its target in a register. */
  public static final int INDIRECT = 4;

  public boolean isBranchWith(int flag) {
    return kind == OperationKind.BRANCH && (argument & flag) != 0;
  }
}
