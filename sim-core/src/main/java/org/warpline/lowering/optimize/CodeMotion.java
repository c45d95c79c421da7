package org.warpline.lowering.optimize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Loop;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.OperationKind;

/** Moves pure operations to where they run less often: out of loops, or past a branch. */
public final class CodeMotion {
  private static final int UNUSED = -1;
  private static final int SEVERAL = -2;

  private CodeMotion() {}

  /** Moves an operation into the one block that uses it, if some paths pass that block by. */
  public static void sink(Graph graph) {
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        node.mark = UNUSED;
      }
    }
    for (Block block : graph.blocks) {
      for (Node phi : block.phis) {
        for (Node input : phi.inputs) {
          input.mark = SEVERAL;
        }
      }
    }
    for (int i = graph.blocks.size() - 1; i >= 0; i--) {
      Block block = graph.blocks.get(i);
      List<Node> kept = new ArrayList<>();
      for (int position = block.nodes.size() - 1; position >= 0; position--) {
        Node node = block.nodes.get(position);
        Block user = node.mark > i ? graph.blocks.get(node.mark) : block;
        if (user != block && canSink(node, user)) {
          node.block = user;
          user.nodes.add(0, node);
        } else {
          kept.add(node);
        }
        for (Node input : node.inputs) {
          noteUse(input, node.block);
        }
        if (node.guard != null) {
          noteUse(node.guard, node.block);
        }
      }
      Collections.reverse(kept);
      block.nodes = kept;
    }
  }

  private static void noteUse(Node value, Block block) {
    value.mark = value.mark == UNUSED || value.mark == block.order ? block.order : SEVERAL;
  }

  private static boolean canSink(Node node, Block user) {
    boolean cheap = node.op.isArithmetic() || node.op == Op.TRUNCATE;
    return cheap
        && node.isMovable()
        && !node.predicate
        && user.loop == node.block.loop
        && user.predecessors.size() == 1
        && user.dominator == node.block
        && node.block.successors.size() > 1;
  }

  /** Hoists what every trip of a loop would compute alike. */
  public static void hoist(Graph graph, int uniformRegisters) {
    Map<Loop, Integer> uniformWords = new IdentityHashMap<>();
    Set<Loop> calling = loopsWith(graph, OperationKind.CONVERGE);
    Set<Loop> multiplying = loopsWith(graph, OperationKind.WGMMA);
    for (Block block : graph.blocks) {
      Loop loop = block.loop;
      if (loop == null) {
        continue;
      }
      boolean always = loop.alwaysRuns(block);
      List<Node> kept = new ArrayList<>();
      for (Node node : block.nodes) {
        boolean bankLoad =
            node.op == Op.OPERAND && node.inputs.length > 0 && node.inputs[0].op == Op.BANK;
        int held = uniformWords.getOrDefault(loop, 0) + (node.uniform ? 2 : 0);
        boolean wanted =
            bankLoad
                ? (always || node.uniform) && held <= uniformRegisters
                : (always || readsOnlyConstants(node))
                    && !(node.expanded && calling.contains(loop))
                    && (!multiplying.contains(loop) || leavesMultiplyLoop(node, loop));
        if (!wanted || !isInvariant(node, loop) || (node.op == Op.OPERAND && !bankLoad)) {
          kept.add(node);
          continue;
        }
        Block target = loop.preheader();
        while (!bankLoad
            && target.loop != null
            && target.loop.alwaysRuns(target)
            && isInvariant(node, target.loop)) {
          target = target.loop.preheader();
        }
        uniformWords.put(loop, held);
        node.expanded |= !always;
        target.append(node);
      }
      block.nodes = kept;
    }
  }

  /** Such an operation is hoisted even from a block that some trips pass by. */
  private static boolean readsOnlyConstants(Node node) {
    for (Node input : node.inputs) {
      if (!input.isConstant() && input.op != Op.OPERAND) {
        return false;
      }
    }
    return node.inputs.length > 0 && node.op == Op.OTHER && !node.uniform;
  }

  /** {@code ptxas} leaves the arithmetic of a loop with a wgmma where the PTX has it. */
  private static boolean leavesMultiplyLoop(Node node, Loop loop) {
    return node.kind == OperationKind.SPECIAL_REGISTER && loop.preheader().loop == null;
  }

  private static Set<Loop> loopsWith(Graph graph, OperationKind kind) {
    Set<Loop> loops = new HashSet<>();
    for (Block block : graph.blocks) {
      for (int i = 0; block.loop != null && i < block.nodes.size(); i++) {
        if (block.nodes.get(i).kind == kind) {
          loops.add(block.loop);
        }
      }
    }
    return loops;
  }

  private static boolean isInvariant(Node node, Loop loop) {
    if (!node.isMovable()
        || node.op == Op.COPY
        || node.op == Op.TUPLE
        || node.recorded != Node.NONE) {
      return false;
    }
    for (Node input : node.inputs) {
      if (!input.op.isLeaf() && loop.contains(input.block)) {
        return false;
      }
    }
    return true;
  }
}
