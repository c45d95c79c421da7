package org.warpline.replay;

import org.jspecify.annotations.Nullable;
import org.warpline.counting.Tally;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;

/**
 * An {@link Operation} with everything that the issue loop needs worked out in advance. Only {@link
 * RegionPreparer} and {@link IssueCode} write its fields.
 *
 * <p>Registers are named by their entries in a scoreboard. Two more entries stand in for absent
 * operands, so that the issue loop need not ask which ones an operation has.
 */
public final class IssueOperation {
  public static final int NONE = Operation.NONE;

  /** The scoreboard entry that is never written, and the one that is never read. */
  public static final int NO_SOURCE = 0;

  public static final int NO_DESTINATION = 1;

  static final int FIRST_REGISTER = 2;

  public final Operation operation;
  public final OperationKind kind;
  public final int pipe;
  public final int instruction;

  /** Where its instruction's counters start in a {@link Tally}. */
  public final int row;

  public final int destination;
  public final int @Nullable [] otherDestinations;

  /** Whether it saves or restores a register, which the PTX does not show and no record holds. */
  public final boolean spills;

  public final boolean stop;

  /** Whether it takes the load/store path and may have lines. */
  public final boolean accesses;

  /** Its place in its region, and the operation after it there. */
  public int position;

  public @Nullable IssueOperation next;

  /** Whether its latency is fixed and it does nothing but write registers. */
  public boolean plain;

  /** Whether the next is plain too, and the gap covers all its operands. */
  public boolean coversNext;

  /** All ones if it must wait for the warp's last barrier to open, and else 0. */
  public int awaitsBarrier;

  public int latency;
  public int interval;

  /** Cycles until the same warp may issue again. */
  public int gap = 1;

  /** The registers that may not be ready when it is next; the rest are known to be. */
  public int awaited = NO_SOURCE;

  public int secondAwaited = NO_SOURCE;
  public int @Nullable [] otherAwaited;
  public final int guard;

  /** Its line of the kernel's code if it is the first of its region on that line. */
  public int codeLine = NONE;

  /** Its constant operand's offset if the region has not just read that one. */
  public int constantOffset = NONE;

  /** Its number among the kernel's operations that fetch code or constants, from 1; or 0. */
  public int fetchSite;

  /** Register operands to read, and how many remain if it follows its own warp's last operation. */
  public int reads;

  public int readsAfterReuse;

  /** Where a {@link Cursor} marks its lanes and its records. */
  final int slotMark;

  int accessMark = Cursor.NO_ACCESS;

  /** Which share of those records is its own. */
  int part;

  int parts = 1;

  IssueOperation(Operation operation) {
    this.operation = operation;
    kind = operation.kind();
    instruction = operation.instruction();
    stop = operation.stop();
    spills =
        (kind == OperationKind.LOAD || kind == OperationKind.STORE) && operation.recorded() == NONE;
    accesses = kind.pipe() == Pipe.MEMORY && (spills || operation.recorded() != NONE);
    pipe = kind.pipe().ordinal();
    row = instruction * Tally.ROW;
    slotMark = Cursor.FIRST_SLOT + operation.slot();
    guard = operation.guard() == NONE ? NO_SOURCE : FIRST_REGISTER + operation.guard();
    int[] destinations = operation.destinations();
    destination = destinations.length > 0 ? FIRST_REGISTER + destinations[0] : NO_DESTINATION;
    otherDestinations = entries(destinations, 1, destinations.length);
  }

  /** Sets the first {@code count} of some registers as those that it waits for. */
  void await(int[] registers, int count) {
    awaited = count > 0 ? FIRST_REGISTER + registers[0] : NO_SOURCE;
    secondAwaited = count > 1 ? FIRST_REGISTER + registers[1] : NO_SOURCE;
    otherAwaited = entries(registers, 2, count);
  }

  /** Whether it consumes records of the trace. */
  public boolean hasRecords() {
    return accessMark != Cursor.NO_ACCESS;
  }

  private static int @Nullable [] entries(int[] registers, int from, int to) {
    if (to <= from) {
      return null;
    }
    int[] entries = new int[to - from];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = FIRST_REGISTER + registers[from + i];
    }
    return entries;
  }
}
