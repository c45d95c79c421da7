package org.warpline.lowering.schedule;

import java.util.List;
import org.warpline.lowering.graph.Effect;
import org.warpline.lowering.graph.Node;
import org.warpline.machine.CostConfig;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;

/**
 * Orders a block for one warp on an idle machine. Each step takes the operation that can start
 * first, and of those the one with the longest path ahead, unless that would overrun the registers.
 */
final class ListScheduler {
  /** How far past the oldest waiting operation the search looks. */
  private static final int WINDOW = 160;

  private final Values values;
  private final Dependences dependences;
  private final CostConfig costs;
  private final Pressure vectors;
  private final Pressure predicates;
  private final boolean[] done;
  private final int[] readyAt;
  private final int[] pipeFreeAt = new int[Pipe.values().length];
  private final int[] candidates = new int[WINDOW];
  private int now;

  ListScheduler(Values values, CostConfig costs, Scheduling.Limits limits, int budget) {
    this.values = values;
    this.costs = costs;
    dependences = new Dependences(values, costs, limits.loadLatency());
    vectors = new Pressure(values, false, budget);
    predicates = new Pressure(values, true, limits.predicates());
    done = new boolean[values.operations.length];
    readyAt = new int[done.length];
  }

  List<Node> schedule() {
    int[] order = new int[done.length];
    int oldest = 0;
    for (int step = 0; step < order.length; step++) {
      while (done[oldest]) {
        oldest++;
      }
      int barrier = step == 0 ? -1 : waitsWith(order[step - 1]);
      order[step] = barrier >= 0 ? barrier : choose(oldest);
      issue(order[step], oldest);
    }
    return values.inOrder(order);
  }

  /** The barrier that a wait for copies leads straight to, or -1: the two stay together. */
  private int waitsWith(int operation) {
    int[] edges = dependences.successors[operation];
    boolean waits = values.operations[operation].kind == OperationKind.ASYNC_WAIT;
    for (int edge = 0; waits && edge < dependences.successorCounts[operation]; edge += 2) {
      int next = edges[edge];
      if (values.operations[next].kind == OperationKind.BLOCK_BARRIER
          && dependences.predecessorCounts[next] == 0) {
        return next;
      }
    }
    return -1;
  }

  private int choose(int oldest) {
    int[] waitingFor = dependences.predecessorCounts;
    int[] heights = dependences.heights;
    int end = Math.min(done.length, oldest + WINDOW);
    int count = 0;
    int reserved = 0;
    int fence = values.operations[oldest].effect == Effect.ORDERED ? oldest : end;
    int tallest = heights[oldest];
    int spareVectors = vectors.spareAfter(oldest);
    int sparePredicates = predicates.spareAfter(oldest);
    for (int i = oldest + 1; i < end; i++) {
      if (done[i]) {
        continue;
      }
      if (waitingFor[i] == 0
          && vectors.growth(i) <= Math.max(0, spareVectors - reserved)
          && predicates.growth(i) <= Math.max(0, sparePredicates)) {
        candidates[count++] = i;
        tallest = Math.max(tallest, heights[i]);
      }
      if (values.operations[i].isSlowLoad() && waitingFor[i] > 0) {
        // A wide load that awaits its address must not find the registers taken by later ones.
        reserved += Math.max(0, values.operations[i].argument / Integer.BYTES - 1);
      }
      fence = Math.min(fence, values.operations[i].effect == Effect.ORDERED ? i : end);
      spareVectors = Math.min(spareVectors, vectors.spareAfter(i));
      sparePredicates = Math.min(sparePredicates, predicates.spareAfter(i));
    }
    int best = -1;
    for (int k = -1; k < count; k++) {
      int i = k < 0 ? oldest : candidates[k];
      if (isDue(i, tallest, i < fence)
          && (best < 0
              || start(i) < start(best)
              || (start(i) == start(best) && heights[i] > heights[best]))) {
        best = i;
      }
    }
    return best;
  }

  /** What costs a register, or holds the warp up, is not done long before it is needed. */
  private boolean isDue(int operation, int tallest, boolean unfenced) {
    int slack = tallest - dependences.heights[operation];
    if (values.operations[operation].effect == Effect.ORDERED) {
      return slack == 0;
    }
    boolean grows = vectors.growth(operation) > 0 || predicates.growth(operation) > 0;
    return !grows
        || slack <= costs.latency(OperationKind.LOAD)
        || (unfenced && dependences.feedsLoad[operation]);
  }

  private int start(int operation) {
    int pipe = values.operations[operation].kind.pipe().ordinal();
    return Math.max(now, Math.max(readyAt[operation], pipeFreeAt[pipe]));
  }

  private void issue(int operation, int oldest) {
    Node node = values.operations[operation];
    int start = start(operation);
    now = start + 1;
    pipeFreeAt[node.kind.pipe().ordinal()] = start + costs.interval(node.kind, node.argument);
    done[operation] = true;
    vectors.take(operation, oldest, done);
    predicates.take(operation, oldest, done);
    int[] edges = dependences.successors[operation];
    for (int edge = 0; edge < dependences.successorCounts[operation]; edge += 2) {
      int next = edges[edge];
      int cycles = edges[edge + 1];
      dependences.predecessorCounts[next]--;
      cycles += cycles > 1 && crosses(node, values.operations[next]) ? costs.crossingDelay() : 0;
      readyAt[next] = Math.max(readyAt[next], start + cycles);
    }
  }

  /**
   * A result takes longer between these pipes. That delays its reader, but lends it no priority.
   */
  private static boolean crosses(Node writer, Node reader) {
    Pipe from = writer.kind.pipe();
    Pipe to = reader.kind.pipe();
    return (from == Pipe.INTEGER && to == Pipe.MULTIPLY)
        || (from == Pipe.MULTIPLY && to == Pipe.INTEGER);
  }
}
