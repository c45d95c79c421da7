package org.warpline.execution.access;

import java.util.Objects;
import org.warpline.execution.Decoder;
import org.warpline.execution.Location;
import org.warpline.execution.Warp;
import org.warpline.memory.Allocation;
import org.warpline.memory.AtomicOperation;
import org.warpline.memory.Words;
import org.warpline.ptx.StateSpace;

/** {@code red}, and an {@code atom} whose result nobody reads. */
final class Reduction extends Access {
  private final DataRegisters operands;
  private final AtomicOperation inGlobal;
  private final AtomicOperation inShared;

  Reduction(Decoder decoder, AtomicFamily.Form form) {
    super(decoder, form.space(), form.address(), form.operands().bytes(), form.use());
    operands = form.operands();
    inGlobal = Objects.requireNonNull(form.inGlobal());
    inShared = Objects.requireNonNull(form.inShared());
  }

  @Override
  void global(Warp warp, int mask, LanePattern pattern, Allocation allocation, long start) {
    for (int element = 0; element < operands.count(); element++, start += operands.elementBytes()) {
      for (int rest = mask; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        warp.global.reduce(
            allocation,
            start + pattern.deltas[lane],
            inGlobal,
            operands.get(warp.frame(), element, lane));
      }
    }
  }

  @Override
  void shared(Warp warp, int mask, LanePattern pattern, int start) {
    int[] memory = warp.block.shared();
    if (inShared.addsWords() && operands.isOneWord()) {
      int[] row = warp.words[operands.slot(0)];
      for (int rest = mask; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        memory[start + pattern.deltas[lane] >>> 2] += row[lane];
      }
      return;
    }
    int size = operands.elementBytes();
    for (int element = 0; element < operands.count(); element++, start += size) {
      for (int rest = mask; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        int at = start + pattern.deltas[lane];
        Words.store(
            memory,
            at,
            size,
            inShared.apply(
                Words.load(memory, at, size), operands.get(warp.frame(), element, lane)));
      }
    }
  }

  @Override
  void local(Warp warp, int mask, LanePattern pattern, int start) {
    laneByLane(warp, mask);
  }

  @Override
  void lane(Warp warp, int lane, Location location) {
    AtomicFamily.requireAtomicSpace(location, lane);
    AtomicOperation operation = location.space() == StateSpace.GLOBAL ? inGlobal : inShared;
    for (int element = 0; element < operands.count(); element++) {
      location.reduce(
          element * operands.elementBytes(), operation, operands.get(warp.frame(), element, lane));
    }
  }
}
