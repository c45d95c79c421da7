package org.warpline.lowering.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.OperationKind;

/**
 * Computes a branch's predicate in the first earlier block that runs exactly when its own does, so
 * that the branch need not wait for it. It holds a predicate register on the way, and there are
 * few.
 */
public final class EarlyTests {
  /** A comparison and the step of its counter. */
  private static final int MOST_STEPS = 2;

  /** How many such blocks back it looks, so that the work stays linear. */
  private static final int FARTHEST = 16;

  private final Graph graph;
  private final int predicateRegisters;

  /** For each block, the predicates that outlive it, and one for its own branch. */
  private final int[] held;

  private EarlyTests(Graph graph, int predicateRegisters) {
    this.graph = graph;
    this.predicateRegisters = predicateRegisters;
    held = new int[graph.blocks.size()];
    for (Block block : graph.blocks) {
      held[block.order] = 1;
      for (Node value : block.liveOut) {
        held[block.order] += value.predicate ? 1 : 0;
      }
    }
  }

  /** Needs {@link Block#liveOut}, and returns whether that is now out of date. */
  public static boolean run(Graph graph, int predicateRegisters) {
    EarlyTests pass = new EarlyTests(graph, predicateRegisters);
    boolean moved = false;
    // The tests that close loops have the first claim to the registers.
    for (boolean closing : List.of(true, false)) {
      for (Block block : graph.blocks) {
        if (closing == (block.loop != null && block.loop.latches.contains(block))) {
          moved |= pass.hoistTest(block);
        }
      }
    }
    return moved;
  }

  private boolean hoistTest(Block block) {
    Node branch = block.terminator();
    Node test = branch == null ? null : branch.guard;
    List<Node> steps = new ArrayList<>();
    if (test == null || test.block != block || test.op.isLeaf() || !collect(test, steps)) {
      return false;
    }
    Block target = null;
    Block earlier = equivalentBefore(block);
    for (int i = 0; i < FARTHEST && earlier != null && areKnownAfter(steps, earlier); i++) {
      target = earlier;
      earlier = equivalentBefore(earlier);
    }
    if (target == null || !holdPredicate(target, block)) {
      return false;
    }
    block.nodes.removeAll(steps);
    for (Node step : steps) {
      step.slot = 0;
      target.append(step);
    }
    return true;
  }

  /** Lists what a value needs of its own block, inputs first; false if that cannot move. */
  private static boolean collect(Node value, List<Node> steps) {
    boolean quick = value.kind == OperationKind.INTEGER || value.kind == OperationKind.UNIFORM;
    if (!quick || !value.op.issues() || !value.isMovable() || overwritesWhatIsRead(value)) {
      return false;
    }
    for (Node input : value.inputs) {
      boolean local = input.block == value.block && !input.op.isLeaf();
      if (local && !steps.contains(input) && !(value.predicate && collect(input, steps))) {
        return false;
      }
    }
    steps.add(value);
    return steps.size() <= MOST_STEPS;
  }

  /** A counter steps in its own register, so not ahead of its other readers. */
  private static boolean overwritesWhatIsRead(Node value) {
    for (Node input : value.inputs) {
      if (input.op == Op.PHI && input.home() == value.home() && input.uses > 1) {
        return true;
      }
    }
    return false;
  }

  /** The last block before this one that runs as often, and for the same lanes. */
  private @Nullable Block equivalentBefore(Block block) {
    Block earlier = block.runStart.dominator;
    while (earlier != null && earlier.loop != block.loop && isInside(earlier, block)) {
      earlier = earlier.dominator;
    }
    if (earlier == null || earlier == graph.entry || earlier.loop != block.loop) {
      return null;
    }
    Node branch = earlier.terminator();
    boolean leaves = branch != null && !branch.mnemonic.equals("BRA");
    return !leaves && Graph.commonPostDominator(earlier, block) == block ? earlier : null;
  }

  private static boolean isInside(Block inner, Block outer) {
    return outer.loop == null || outer.loop.contains(inner);
  }

  /** The block and those of the inputs all dominate the steps, so their order decides. */
  private static boolean areKnownAfter(List<Node> steps, Block block) {
    for (Node step : steps) {
      for (Node input : step.inputs) {
        if (!input.op.isLeaf() && !steps.contains(input) && input.block.order > block.order) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean holdPredicate(Block from, Block to) {
    for (int order = from.order; order < to.order; order++) {
      if (held[order] >= predicateRegisters) {
        return false;
      }
    }
    for (int order = from.order; order < to.order; order++) {
      held[order]++;
    }
    return true;
  }
}
