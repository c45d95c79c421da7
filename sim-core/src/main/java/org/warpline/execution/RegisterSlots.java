package org.warpline.execution;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.warpline.program.Program;
import org.warpline.program.RegisterUse;
import org.warpline.program.Routine;
import org.warpline.program.Segment;
import org.warpline.ptx.Opcode;
import org.warpline.ptx.Operand;
import org.warpline.ptx.ScalarType;
import org.warpline.ptx.Variable;

/**
 * Gives a routine's registers their slots. PTX names a new register for nearly every value, so
 * registers whose lives do not overlap share a slot, which keeps a warp in the host's cache. The
 * registers of one instruction never share.
 */
final class RegisterSlots {
  private final List<Operand.Register> registers;
  private final int[] slots;
  private final int[] firstUse;
  private final int[] lastUse;
  private final int[] counts = new int[Bank.values().length];

  /**
   * @param fixed the registers that need no slot
   * @param shares false gives each register its own slot, so that a tool can read any at any time
   */
  RegisterSlots(
      Program program,
      Routine routine,
      Liveness liveness,
      @Nullable RowSource[] fixed,
      boolean shares) {
    registers = routine.function().registers();
    slots = new int[registers.size()];
    firstUse = new int[slots.length];
    lastUse = new int[slots.length];
    counts[Bank.PREDICATE.ordinal()] = FrameLayout.RESERVED_PREDICATES;
    Arrays.fill(firstUse, Integer.MAX_VALUE);
    BitSet alone = findLifetimes(program, routine, liveness);
    long[] byStart = new long[slots.length];
    int sharing = 0;
    for (Operand.Register register : registers) {
      int index = register.index();
      if (fixed[index] != null) {
        slots[index] = -1;
      } else if (!shares
          || alone.get(index)
          || register.type() == ScalarType.PRED
          || register.type() == ScalarType.B128) {
        slots[index] = counts[Bank.of(register.type()).ordinal()];
        counts[Bank.of(register.type()).ordinal()] += register.type() == ScalarType.B128 ? 2 : 1;
      } else {
        byStart[sharing++] = (long) firstUse[index] << 32 | index;
      }
    }
    Arrays.sort(byStart, 0, sharing);
    share(Arrays.copyOf(byStart, sharing));
  }

  /** Returns the registers that may be written while other instructions run. */
  private BitSet findLifetimes(Program program, Routine routine, Liveness liveness) {
    BitSet alone = new BitSet();
    for (List<Variable> formals :
        List.of(routine.function().parameters(), routine.function().returns())) {
      for (Variable formal : formals) {
        for (Operand.Register register : formal.registers()) {
          alone.set(register.index());
        }
      }
    }
    for (int id = routine.firstSegment(); id < routine.endSegment(); id++) {
      Segment segment = program.segment(id);
      extendAll(liveness.atStart(id), segment.first());
      extendAll(liveness.atEnd(id), segment.last());
      for (int index = segment.first(); index < segment.end(); index++) {
        RegisterUse use = program.registerUse(index);
        for (Operand.Register register : use.reads()) {
          extend(register.index(), index);
        }
        for (Operand.Register register : use.writes()) {
          extend(register.index(), index);
          if (segment.stop() && program.instruction(index).opcode() == Opcode.ATOM) {
            alone.set(register.index());
          }
        }
      }
    }
    return alone;
  }

  private void extendAll(int[] live, int position) {
    for (int register : live) {
      extend(register, position);
    }
  }

  private void extend(int register, int position) {
    firstUse[register] = Math.min(firstUse[register], position);
    lastUse[register] = Math.max(lastUse[register], position);
  }

  /** A linear scan that takes the lowest free slot. */
  private void share(long[] byStart) {
    int[][] busyUntil = new int[counts.length][byStart.length];
    int[] used = new int[counts.length];
    for (long entry : byStart) {
      int register = (int) entry;
      int bank = Bank.of(registers.get(register).type()).ordinal();
      int free = 0;
      while (free < used[bank] && busyUntil[bank][free] >= firstUse[register]) {
        free++;
      }
      used[bank] = Math.max(used[bank], free + 1);
      busyUntil[bank][free] = lastUse[register];
      slots[register] = counts[bank] + free;
    }
    for (int bank = 0; bank < counts.length; bank++) {
      counts[bank] += used[bank];
    }
  }

  /** A register's slot in the bank of its type; -1 for a fixed one. */
  int slot(Operand.Register register) {
    return slots[register.index()];
  }

  int count(Bank bank) {
    return counts[bank.ordinal()];
  }
}
