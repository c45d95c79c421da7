package org.warpline.lowering.schedule;

import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Node;
import org.warpline.machine.CostConfig;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;

/** Has the multiplier do moves, additions and shifts while the integer pipe is the busier. */
final class PipeBalance {
  private PipeBalance() {}

  static void run(Block block, CostConfig costs, double share) {
    int lead = 0;
    for (Node node : block.nodes) {
      if (node.op.issues() && node.kind.pipe() == Pipe.INTEGER) {
        lead += costs.interval(node.kind);
      } else if (node.kind.pipe() == Pipe.MULTIPLY || node.kind.pipe() == Pipe.FP32) {
        lead -= costs.interval(node.kind);
      }
    }
    int flexible = 0;
    for (Node node : block.nodes) {
      flexible += suitsMultiplier(node) ? 1 : 0;
    }
    int moving =
        Math.min(
            (int) Math.ceil(share * flexible),
            lead
                / (costs.interval(OperationKind.INTEGER) + costs.interval(OperationKind.MULTIPLY)));
    int credit = 0;
    for (int i = 0; i < block.nodes.size() && moving > 0; i++) {
      Node node = block.nodes.get(i);
      credit += suitsMultiplier(node) ? moving : 0;
      if (credit >= flexible) {
        credit -= flexible;
        node.rename("IMAD." + node.mnemonic);
      }
    }
  }

  private static boolean suitsMultiplier(Node node) {
    if (node.kind != OperationKind.INTEGER || node.predicate) {
      return false;
    }
    return switch (node.op) {
      case ADD, SUBTRACT, NEGATE -> node.inputs.length <= 1 + Math.max(1, node.words);
      case SHIFT_LEFT -> node.words == 1 && node.inputs[1].isConstant();
      case SHIFT_ADD -> node.words == 1;
      default -> node.mnemonic.startsWith("MOV");
    };
  }
}
