package org.warpline.lowering.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Effect;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;
import org.warpline.machine.Region;
import org.warpline.ptx.StateSpace;

/**
 * Joins blocks that follow one another, and replaces a branch round short arms by guards on their
 * operations. As in {@code ptxas}, a branch round code that has itself been predicated stays.
 */
public final class Predication {
  /** The most operations in an arm: in general, under a uniform branch, and with a global load. */
  public record Limits(int divergent, int uniform, int withLoad) {}

  /** A load and its address, which are worth predicating in any loop. */
  private static final int BARE_LOAD = 2;

  private final Limits limits;

  private Predication(Limits limits) {
    this.limits = limits;
  }

  public static void run(Graph graph, Limits limits) {
    Predication predication = new Predication(limits);
    for (Block block : graph.blocks) {
      while (!block.successors.isEmpty() && (joinNext(block) || predication.predicate(block))) {
        block.postDominator = null;
      }
    }
    graph.analyze();
    for (Block block : graph.blocks) {
      simplifyJump(block);
    }
  }

  /** Puts the entry's few operations at the start of the first segment. */
  public static void joinEntry(Graph graph) {
    Block first = graph.entry.successors.get(0);
    for (Node node : graph.entry.nodes) {
      node.block = first.predecessors.size() == 1 ? first : node.block;
    }
    if (first.predecessors.size() == 1) {
      first.nodes.addAll(0, graph.entry.nodes);
      graph.entry.nodes.clear();
    }
  }

  private static boolean isJump(@Nullable Node terminator) {
    return terminator != null && terminator.guard == null && terminator.mnemonic.equals("BRA");
  }

  /** A jump that is all of its block is folded into the branch before it. */
  private static void simplifyJump(Block block) {
    Node jump = block.terminator();
    if (jump != null && isJump(jump)) {
      // Every loop has a jump backwards, and must keep it to take any time.
      boolean forwards = block.successors.get(0).order > block.order;
      boolean folded =
          forwards
              || (block.predecessors.size() == 1
                  && block.predecessors.get(0).successors.size() > 1);
      if (block.nodes.size() == 1 && folded && !jump.stop) {
        block.nodes.clear();
      } else if (block.successors.get(0).onlyExits) {
        jump.rename("EXIT");
      }
    }
  }

  private static boolean runsOn(Block block) {
    return block.successors.size() == 1
        && !block.slots.isEmpty()
        && !block.segment.stop()
        && (block.terminator() == null || isJump(block.terminator()));
  }

  private static boolean joinNext(Block block) {
    Block next = block.successors.get(0);
    if (!runsOn(block) || next == block || next.predecessors.size() != 1 || next.segment.stop()) {
      return false;
    }
    dropJump(block);
    for (Node phi : next.phis) {
      phi.become(Op.VIEW, "", phi.inputs);
    }
    next.nodes.addAll(0, next.phis);
    absorb(block, next, null);
    block.successors.clear();
    block.successors.addAll(next.successors);
    for (Block after : next.successors) {
      after.predecessors.set(after.predecessors.indexOf(next), block);
    }
    next.successors.clear();
    return true;
  }

  private static void dropJump(Block block) {
    if (block.terminator() != null) {
      block.nodes.remove(block.nodes.size() - 1);
      int last = block.slots.size() - 1;
      Region.Slot slot = block.slots.get(last);
      block.slots.set(last, new Region.Slot(slot.segment(), slot.optional(), false));
    }
  }

  private static void absorb(Block block, Block other, @Nullable Node guard) {
    for (Node node : other.nodes) {
      node.block = block;
      node.slot += block.slots.size();
      if (guard != null && node.op.issues() && !node.uniform) {
        node.guard = guard;
      }
      block.nodes.add(node);
    }
    for (Region.Slot slot : other.slots) {
      block.slots.add(
          new Region.Slot(slot.segment(), guard != null || slot.optional(), slot.branches()));
    }
  }

  private boolean predicate(Block head) {
    Node branch = head.terminator();
    if (branch == null
        || branch.guard == null
        || head.successors.size() != 2
        || !branch.mnemonic.equals("BRA")) {
      return false;
    }
    List<Block> arms = new ArrayList<>();
    Block join = null;
    for (Block next : head.successors) {
      boolean arm = next.predecessors.size() == 1 && runsOn(next) && next.successors.get(0) != next;
      Block end = arm ? next.successors.get(0) : next;
      if (join != null && end != join) {
        return false;
      }
      join = end;
      if (arm) {
        arms.add(
            arms.isEmpty() || arms.get(0).segment.id() < next.segment.id() ? arms.size() : 0, next);
      }
    }
    if (join == null || join == head) {
      return false;
    }
    // Only an arm with a load asks, which also keeps the searches of a long block from adding up.
    boolean overlaps =
        join.predecessors.size() == 2
            && arms.stream().anyMatch(arm -> arm.nodes.stream().anyMatch(Node::isSlowLoad))
            && (hasLoadsAround(head, join) || canWaitAtBarrier(arms, join));
    for (Block arm : arms) {
      if (!isShort(arm, branch.divergent, arms.size(), overlaps)) {
        return false;
      }
    }
    dropJump(head);
    for (Block arm : arms) {
      dropJump(arm);
      absorb(head, arm, branch.guard);
      arm.successors.clear();
    }
    mergeEdges(head, arms.size() == 2 ? arms.get(0) : head, arms.get(arms.size() - 1), join);
    return true;
  }

  /** Whether there is a slow operation on either side that an arm's loads could overlap. */
  private static boolean hasLoadsAround(Block head, Block join) {
    for (int i = head.nodes.size() - 1; i >= 0 && head.nodes.get(i).effect != Effect.ORDERED; i--) {
      if (head.nodes.get(i).isSlowLoad()) {
        return true;
      }
    }
    List<Node> after = new ArrayList<>(join.nodes);
    for (Block next : join.successors) {
      after.addAll(next.predecessors.size() == 1 && runsOn(next) ? next.nodes : List.of());
    }
    for (int i = 0; i < after.size() && after.get(i).effect != Effect.ORDERED; i++) {
      if (after.get(i).isSlowLoad() || after.get(i).kind == OperationKind.SPECIAL_REGISTER) {
        return true;
      }
    }
    return false;
  }

  /** Work moves across a barrier to cover an arm's loads, but in a loop not if the arm stores. */
  private static boolean canWaitAtBarrier(List<Block> arms, Block join) {
    for (Block arm : arms) {
      for (Node node : arm.nodes) {
        if (node.kind == OperationKind.STORE && arm.loop != null) {
          return false;
        }
      }
    }
    return !join.nodes.isEmpty()
        && join.nodes.get(join.nodes.size() - 1).kind == OperationKind.BLOCK_BARRIER;
  }

  /** An arm with a global load may be longer, but only gains if that overlaps others. */
  private boolean isShort(Block arm, boolean divergent, int armCount, boolean overlaps) {
    int size = 0;
    boolean loads = false;
    boolean stored = false;
    for (Node node : arm.nodes) {
      if (!node.op.issues() || node.op == Op.OPERAND || node == arm.terminator()) {
        continue;
      }
      boolean plain =
          node.effect == Effect.NONE
              || node.effect == Effect.READ
              || node.kind == OperationKind.STORE;
      if (!plain || node.kind.pipe() == Pipe.TENSOR || (stored && node.isSlowLoad())) {
        return false;
      }
      size += Widening.length(node);
      loads |= node.isSlowLoad() && node.space != StateSpace.LOCAL;
      stored |= node.kind == OperationKind.STORE && node.space != StateSpace.SHARED;
    }
    int limit =
        loads
            ? (overlaps ? limits.withLoad() : arm.loop == null ? 0 : BARE_LOAD)
            : divergent ? limits.divergent() : limits.uniform();
    return size <= limit - (armCount - 1);
  }

  /** Makes the two edges into the join one from the head. */
  private static void mergeEdges(Block head, Block first, Block second, Block join) {
    int kept = join.predecessors.indexOf(first);
    int dropped = join.predecessors.indexOf(second);
    for (Node phi : join.phis) {
      Node tie =
          new Node(Op.TIE, head, phi.instruction)
              .become(Op.TIE, "", phi.inputs[kept], phi.inputs[dropped]);
      tie.words = phi.words;
      head.nodes.add(tie);
      List<Node> inputs = new ArrayList<>(Arrays.asList(phi.inputs));
      inputs.set(kept, tie);
      inputs.remove(dropped);
      phi.inputs = inputs.toArray(new Node[0]);
    }
    join.predecessors.set(kept, head);
    join.predecessors.remove(dropped);
    head.successors.clear();
    head.successors.add(join);
  }
}
