package org.warpline.execution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.warpline.program.Program;
import org.warpline.program.Routine;
import org.warpline.program.Segment;
import org.warpline.ptx.Instruction;
import org.warpline.ptx.Opcode;
import org.warpline.ptx.Operand;
import org.warpline.ptx.Variable;

/**
 * Which registers of a routine hold a value that some thread may still read. A set is an ascending
 * array of registers: PTX names so many that a bit for each, in each segment, would be quadratic.
 */
final class Liveness {
  private static final int[] NONE = {};

  private final Program program;
  private final Routine routine;
  private final List<Operand.Register> results = new ArrayList<>();
  private final int[][] liveIn;
  private final int[][] liveOut;
  private final int[][] overwritten;

  Liveness(Program program, Routine routine) {
    this.program = program;
    this.routine = routine;
    for (Variable result : routine.function().returns()) {
      results.addAll(result.registers());
    }
    int count = routine.endSegment() - routine.firstSegment();
    liveIn = new int[count][];
    liveOut = new int[count][];
    overwritten = new int[count][];
    Arrays.fill(liveOut, NONE);
    findFirstUses();
    while (propagate()) {
      // Each round carries values across one more backward branch.
    }
  }

  /** Sorts each segment's registers into those that it first reads, and first overwrites. */
  private void findFirstUses() {
    int registers = routine.function().registers().size();
    int[] lastSegment = new int[registers];
    Arrays.fill(lastSegment, -1);
    int[] read = new int[registers];
    int[] written = new int[registers];
    for (int i = 0; i < liveIn.length; i++) {
      Segment segment = program.segment(routine.firstSegment() + i);
      int reads = 0;
      int writes = 0;
      for (int index = segment.first(); index < segment.end(); index++) {
        reads = addNew(reads(index), i, lastSegment, read, reads);
        writes = addNew(overwrites(index), i, lastSegment, written, writes);
      }
      liveIn[i] = sorted(read, reads);
      overwritten[i] = sorted(written, writes);
    }
  }

  private static int addNew(
      List<Operand.Register> used, int segment, int[] lastSegment, int[] found, int count) {
    int total = count;
    for (Operand.Register register : used) {
      if (lastSegment[register.index()] != segment) {
        lastSegment[register.index()] = segment;
        found[total++] = register.index();
      }
    }
    return total;
  }

  private static int[] sorted(int[] registers, int count) {
    Arrays.sort(registers, 0, count);
    return Arrays.copyOf(registers, count);
  }

  private boolean propagate() {
    boolean changed = false;
    for (int i = liveIn.length - 1; i >= 0; i--) {
      int[] before = liveOut[i];
      for (int successor : program.segment(routine.firstSegment() + i).successors()) {
        liveOut[i] = union(liveOut[i], liveIn[successor - routine.firstSegment()], NONE);
      }
      if (liveOut[i].length > before.length) {
        liveIn[i] = union(liveIn[i], liveOut[i], overwritten[i]);
        changed = true;
      }
    }
    return changed;
  }

  /** All of {@code kept}, with those of {@code added} that are not {@code excluded}. */
  private static int[] union(int[] kept, int[] added, int[] excluded) {
    int[] merged = new int[kept.length + added.length];
    int count = 0;
    int next = 0;
    for (int register : added) {
      while (next < kept.length && kept[next] < register) {
        merged[count++] = kept[next++];
      }
      if ((next == kept.length || kept[next] != register)
          && Arrays.binarySearch(excluded, register) < 0) {
        merged[count++] = register;
      }
    }
    System.arraycopy(kept, next, merged, count, kept.length - next);
    return Arrays.copyOf(merged, count + kept.length - next);
  }

  private List<Operand.Register> reads(int index) {
    List<Operand.Register> reads = program.registerUse(index).reads();
    if (program.instruction(index).opcode() == Opcode.RET) {
      reads = new ArrayList<>(reads);
      reads.addAll(results);
    }
    return reads;
  }

  /** A guarded instruction leaves the old value to some threads. */
  private List<Operand.Register> overwrites(int index) {
    Instruction instruction = program.instruction(index);
    return instruction.guard() == null ? program.registerUse(index).writes() : List.of();
  }

  int[] atStart(int segment) {
    return liveIn[segment - routine.firstSegment()];
  }

  int[] atEnd(int segment) {
    return liveOut[segment - routine.firstSegment()];
  }

  BitSet after(int instruction) {
    Segment segment = program.segmentOf(instruction);
    BitSet live = new BitSet();
    for (int register : atEnd(segment.id())) {
      live.set(register);
    }
    for (int index = segment.last(); index > instruction; index--) {
      for (Operand.Register register : overwrites(index)) {
        live.clear(register.index());
      }
      for (Operand.Register register : reads(index)) {
        live.set(register.index());
      }
    }
    return live;
  }
}
