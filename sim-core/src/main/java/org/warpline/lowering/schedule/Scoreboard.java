package org.warpline.lowering.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;

/**
 * Gives values their scoreboard entries. Those that cross blocks keep one from the first block that
 * they are live in to the last; the rest take turns in a pool after those.
 */
public final class Scoreboard {
  private int count;
  private int poolStart;

  /** The entries given out so far. */
  public int count() {
    return count;
  }

  /** Starts a function, whose entries follow those of the last. */
  public void enter(Graph graph) {
    Map<Node, Integer> lastBlocks = new IdentityHashMap<>();
    for (Block block : graph.blocks) {
      for (Node value : block.liveOut) {
        int last = block.order;
        for (Block next : block.successors) {
          last = Math.max(last, next.order);
        }
        lastBlocks.put(value.home(), Math.max(last, lastBlocks.getOrDefault(value.home(), 0)));
      }
    }
    List<Node> holders = new ArrayList<>();
    for (Block block : graph.blocks) {
      int place = 0;
      for (List<Node> values : List.of(block.phis, block.liveOut)) {
        for (Node value : values) {
          Node home = value.home();
          if (home.register != Node.NONE) {
            continue;
          }
          while (place < holders.size()
              && lastBlocks.getOrDefault(holders.get(place), Integer.MAX_VALUE) >= block.order) {
            place++;
          }
          if (place == holders.size()) {
            holders.add(home);
          }
          holders.set(place, home);
          home.register = count + place;
        }
      }
    }
    count += holders.size();
    poolStart = count;
  }

  /** The operations of a scheduled block of the current function. */
  public List<Operation> operations(Block block) {
    Values values = new Values(block, block.nodes);
    int[] registers = new int[values.writer.length];
    for (int value = 0; value < registers.length; value++) {
      registers[value] = values.nodes.get(value).home().register;
    }
    int[] freeAfter = new int[values.operations.length];
    int pooled = 0;
    List<Operation> operations = new ArrayList<>(freeAfter.length);
    for (int i = 0; i < freeAfter.length; i++) {
      int lastRead = -1;
      for (int value : values.writes[i]) {
        int[] readers = values.readers[value];
        if (registers[value] == Node.NONE && readers.length > 0) {
          lastRead = Math.max(lastRead, readers[readers.length - 1]);
        }
      }
      if (lastRead >= 0) {
        int entry = 0;
        while (entry < pooled && freeAfter[entry] > i) {
          entry++;
        }
        pooled = Math.max(pooled, entry + 1);
        freeAfter[entry] = lastRead;
        for (int value : values.writes[i]) {
          registers[value] = registers[value] == Node.NONE ? poolStart + entry : registers[value];
        }
      }
      operations.add(operation(values, i, registers));
    }
    count = Math.max(count, poolStart + pooled);
    return operations;
  }

  private static Operation operation(Values values, int index, int[] registers) {
    Node node = values.operations[index];
    int guard =
        node.guard == null || node.guard.op.isLeaf() ? Node.NONE : registers[node.guard.mark];
    int vectorReads = 0;
    for (int value : values.reads[index]) {
      vectorReads += Math.min(1, values.size(value, false));
    }
    return new Operation(
        node.kind,
        node.mnemonic,
        node.instruction,
        node.slot,
        node.kind == OperationKind.WGMMA
            ? new int[0]
            : distinct(values.writes[index], registers, Node.NONE),
        distinct(values.reads[index], registers, guard),
        guard,
        node.recorded,
        constantOffset(node),
        argument(node, vectorReads),
        node.stop);
  }

  private static int argument(Node node, int vectorReads) {
    return switch (node.kind) {
      case FP32 ->
          Math.min(vectorReads, Operation.MOST_OPERANDS - (node.mnemonic.equals("FFMA") ? 0 : 1));
      case MULTIPLY, WIDE_MULTIPLY, INTEGER, HALF -> Math.min(vectorReads, Operation.MOST_OPERANDS);
      case FP64, UNIFORM -> 0;
      default -> node.argument;
    };
  }

  private static int constantOffset(Node node) {
    if (node.kind == OperationKind.CONSTANT_LOAD
        && node.inputs.length > 0
        && node.inputs[0].isConstant()) {
      return (int) (node.inputs[0].value + node.value) & Integer.MAX_VALUE;
    }
    for (Node input : node.inputs) {
      if (input.op == Op.BANK) {
        return (int) input.value & Integer.MAX_VALUE;
      }
    }
    return Node.NONE;
  }

  private static int[] distinct(int[] values, int[] registers, int except) {
    int[] distinct = new int[values.length];
    int count = 0;
    for (int value : values) {
      distinct[count] = registers[value];
      int first = 0;
      while (distinct[first] != distinct[count]) {
        first++;
      }
      count += first == count && distinct[count] != Node.NONE && distinct[count] != except ? 1 : 0;
    }
    return Arrays.copyOf(distinct, count);
  }
}
