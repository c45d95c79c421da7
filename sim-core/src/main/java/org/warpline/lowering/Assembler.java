package org.warpline.lowering;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.schedule.Scoreboard;
import org.warpline.machine.MachineCode;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Region;
import org.warpline.program.Program;
import org.warpline.program.Segment;
import org.warpline.trace.AccessPlan;

/** Lays scheduled blocks out as regions, with the shorter ones that replay falls back on. */
final class Assembler {
  private final Program program;
  private final Scoreboard scoreboard = new Scoreboard();
  private final List<Region> regions = new ArrayList<>();
  private final BitSet covered = new BitSet();
  private final BitSet consumed = new BitSet();
  private int address;

  Assembler(Program program) {
    this.program = program;
  }

  void add(Graph graph) {
    scoreboard.enter(graph);
    Block[] inTextOrder = new Block[graph.routine.endSegment() - graph.routine.firstSegment()];
    for (Block block : graph.blocks.subList(1, graph.blocks.size())) {
      inTextOrder[block.segment.id() - graph.routine.firstSegment()] = block;
    }
    for (Block block : inTextOrder) {
      if (block != null) {
        for (Block view : block.unrolled) {
          place(view, block);
        }
        addFallbacks(place(block, block));
      }
    }
  }

  private Region place(Block block, Block original) {
    List<Region.Slot> slots = new ArrayList<>(block.slots);
    Node last = original.terminator();
    boolean exits = last != null && last.mnemonic.equals("EXIT");
    Region.Slot closing = slots.get(slots.size() - 1);
    if (exits) {
      slots.set(slots.size() - 1, new Region.Slot(closing.segment(), closing.optional(), false));
    }
    Region region = new Region(slots, scoreboard.operations(block), address);
    regions.add(region);
    if (exits && !original.successors.isEmpty() && original.successors.get(0).onlyExits) {
      // Lanes that take this exit never reach the one that the PTX branches to.
      slots.add(new Region.Slot(original.successors.get(0).segment.id(), false, false));
      regions.add(new Region(slots, region.operations(), address));
    }
    address += region.operations().size();
    return region;
  }

  /** Adds a region for each stretch between barriers, and one for each slot. */
  private void addFallbacks(Region whole) {
    int count = whole.slots().size();
    List<List<Operation>> bySlot = new ArrayList<>();
    for (Region.Slot slot : whole.slots()) {
      covered.set(slot.segment());
      bySlot.add(new ArrayList<>());
    }
    int[] stretchStarts = new int[count];
    List<List<Operation>> byStretch = new ArrayList<>();
    for (int slot = 0; slot < count; slot++) {
      boolean starts =
          slot == 0
              || program.isBlockBarrier(
                  program.segment(whole.slots().get(slot - 1).segment()).last());
      stretchStarts[slot] = starts ? slot : stretchStarts[slot - 1];
      byStretch.add(new ArrayList<>());
    }
    for (Operation operation : whole.operations()) {
      if (operation.recorded() != Operation.NONE) {
        consumed.set(operation.recorded());
      }
      if (count > 1) {
        int slot = operation.slot();
        bySlot.get(slot).add(inSlot(operation, 0));
        byStretch.get(stretchStarts[slot]).add(inSlot(operation, slot - stretchStarts[slot]));
      }
    }
    int at = whole.address();
    for (int slot = 0; slot < count && count > 1; slot++) {
      Region.Slot alone = whole.slots().get(slot);
      regions.add(
          new Region(
              List.of(new Region.Slot(alone.segment(), false, alone.branches())),
              bySlot.get(slot),
              at));
      at += bySlot.get(slot).size();
      int start = stretchStarts[slot];
      boolean ends = slot == count - 1 || stretchStarts[slot + 1] != start;
      if (ends && slot > start && slot - start + 1 < count) {
        List<Operation> operations = byStretch.get(start);
        regions.add(
            new Region(whole.slots().subList(start, slot + 1), operations, at - operations.size()));
      }
    }
  }

  private static Operation inSlot(Operation operation, int slot) {
    if (operation.slot() == slot) {
      return operation;
    }
    return new Operation(
        operation.kind(),
        operation.mnemonic(),
        operation.instruction(),
        slot,
        operation.destinations(),
        operation.sources(),
        operation.guard(),
        operation.recorded(),
        operation.constantOffset(),
        operation.argument(),
        operation.stop());
  }

  MachineCode finish(AccessPlan plan, int registersPerThread) {
    for (Segment segment : program.segments()) {
      if (!covered.get(segment.id())) {
        regions.add(
            new Region(List.of(new Region.Slot(segment.id(), false, true)), List.of(), address));
      }
    }
    for (int index = 0; index < program.size(); index++) {
      if (program.records(index) && !consumed.get(index)) {
        plan.omit(index);
      }
    }
    for (Region region : regions) {
      for (Operation operation : region.operations()) {
        if (operation.kind() == OperationKind.ATOMIC_LOOP) {
          plan.markLoop(operation.recorded());
        }
      }
    }
    return new MachineCode(regions, scoreboard.count(), registersPerThread, plan);
  }
}
