package org.warpline.lowering.optimize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Effect;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.OperationKind;
import org.warpline.ptx.StateSpace;

/**
 * Brings into registers the operands that an instruction cannot encode. It has room for one that is
 * not a vector register: an immediate, a uniform register or, before Hopper, a constant-bank word.
 */
public final class Operands {
  private final Graph graph;
  private final boolean readsBanks;

  /** The loads of bank words into vector registers, by offset; later blocks reuse them. */
  private final Map<Long, Node> vectorLoads = new HashMap<>();

  private final Map<Long, Node> uniformLoads = new HashMap<>();
  private final Map<Long, Node> immediates = new HashMap<>();
  private List<Node> placed = new ArrayList<>();

  private Operands(Graph graph, boolean readsBanks) {
    this.graph = graph;
    this.readsBanks = readsBanks;
  }

  public static void run(Graph graph, boolean readsBanks) {
    Operands operands = new Operands(graph, readsBanks);
    for (Block block : graph.blocks) {

      operands.immediates.clear();
      operands.placed = new ArrayList<>();
      for (Node node : block.nodes) {
        operands.encode(node);
        operands.placed.add(node);
      }
      block.nodes = operands.placed;
    }
    if (!readsBanks) {
      operands.loadMemoryDescriptor();
    }
  }

  private void encode(Node node) {
    if (choosesBetweenBankWords(node)) {
      // One word is loaded, and the other over it under a guard.
      Node[] in = node.inputs;
      Node first = node.helper(Op.OPERAND, "LDC", node.words, in[0]);
      first.anchored = true;
      placed.add(first);
      node.guard = in[2];
      node.become(Op.OTHER, "LDC", in[1], first);
      return;
    }
    int room = room(node);
    for (int i = 0; i < node.inputs.length; i++) {
      Node input = node.inputs[i];
      boolean offset = i == 0 && node.hasAddress();
      if (!input.isConstant() || input.value == 0 || offset) {
        continue;
      }
      if (node.kind == OperationKind.FP64 && (int) input.value != 0) {
        node.inputs[i] = immediate(node, input, "UMOV", 2);
        room--;
      } else if (room-- <= 0 && !node.uniform) {
        boolean wide = node.op == Op.WIDE_MULTIPLY_ADD || node.kind == OperationKind.FP64;
        node.inputs[i] = immediate(node, input, "MOV", wide ? 2 : 1);
      }
    }
    for (int i = 0; i < node.inputs.length; i++) {
      Node input = node.inputs[i];
      if (input.op == Op.BANK) {
        node.inputs[i] = bankWord(node, input, node.uniform || (room-- > 0 && node.op != Op.COPY));
      }
    }
  }

  private boolean choosesBetweenBankWords(Node node) {
    return node.op == Op.SELECT
        && node.guard == null
        && !node.uniform
        && !readsBanks
        && node.inputs[0].op == Op.BANK
        && node.inputs[1].op == Op.BANK;
  }

  private static int room(Node node) {
    if (node.op == Op.TUPLE) {
      return 0;
    }
    return switch (node.kind) {
      case FP32, MULTIPLY, WIDE_MULTIPLY, HALF, FP64 -> 1;
      case INTEGER -> node.op == Op.OTHER && node.inputs.length > 2 ? 2 : 1;
      case REDUCTION ->
          node.space == StateSpace.SHARED && node.inputs[node.inputs.length - 1].isConstant(1)
              ? 1
              : 0;
      case LOAD, COHERENT_LOAD, STORE, ATOMIC, ATOMIC_LOOP, TEXTURE -> 0;
      default -> Integer.MAX_VALUE;
    };
  }

  private Node immediate(Node user, Node constant, String mnemonic, int words) {
    Node move = immediates.get(constant.value);
    if (move == null) {
      move = user.helper(Op.OPERAND, mnemonic, words, constant);
      move.uniform = move.kind == OperationKind.UNIFORM;
      placed.add(move);
      immediates.put(constant.value, move);
    }
    return move;
  }

  private Node bankWord(Node user, Node word, boolean asOperand) {
    if (asOperand && readsBanks) {
      return word;
    }
    // Two neighbouring words come in one load.
    long pair = word.value & -Long.BYTES;
    Node load = user.uniform ? null : vectorLoads.get(word.value);
    if (load != null
        && (load.block.runStart == user.block.runStart
            || (word.words == 1 && load.block.dominates(user.block)))) {
      return load;
    }
    load = asOperand ? uniformLoads.get(pair) : vectorLoads.get(word.value ^ Integer.BYTES);
    if (load == null || load.block.runStart != user.block.runStart) {
      load = user.helper(Op.OPERAND, asOperand ? "ULDC" : "LDC", word.words, word);
      load.instruction = word.instruction == Node.NONE ? user.instruction : word.instruction;
      load.uniform = asOperand;
      placed.add(load);
    }
    (asOperand ? uniformLoads : vectorLoads).put(asOperand ? pair : word.value, load);
    return load;
  }

  /** Global accesses name a descriptor, which is loaded once before them all. */
  private void loadMemoryDescriptor() {
    Block common = null;
    Block previous = null;
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        if (node.hasAddress()
            && node.kind != OperationKind.CONSTANT_LOAD
            && node.space != StateSpace.SHARED
            && node.space != StateSpace.LOCAL) {
          // Climbing only as far as the block before keeps a long chain of blocks linear.
          Block near = previous == null ? block : Graph.commonDominator(previous, block);
          common = common == null || near.order < common.order ? near : common;
          previous = block;
          break;
        }
      }
    }
    while (common != null && common.loop != null) {
      common = common.loop.preheader();
    }
    if (common != null && graph.routine.id() == 0) {
      int position = Math.min(common.nodes.size(), common == graph.entry.successors.get(0) ? 1 : 0);
      int instruction =
          position < common.nodes.size()
              ? common.nodes.get(position).instruction
              : common.segment.first();
      Node load = new Node(Op.OPERAND, common, instruction).become(Op.OPERAND, "ULDC");
      load.effect = Effect.WRITE;
      load.lineless = true;
      common.nodes.add(position, load);
    }
  }
}
