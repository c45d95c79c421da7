package org.warpline.lowering.schedule;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.warpline.lowering.graph.Aliasing;
import org.warpline.lowering.graph.Effect;
import org.warpline.lowering.graph.Node;
import org.warpline.lowering.graph.Op;
import org.warpline.machine.CostConfig;
import org.warpline.machine.OperationKind;

/** What must come before what in a block, and by how many cycles. */
final class Dependences {
  /** Beyond this many, an access is ordered after all before it, so that the work stays linear. */
  private static final int MOST_ACCESSES = 96;

  /** For each operation, pairs of a later operation and the cycles between them. */
  final int[][] successors;

  final int[] successorCounts;
  final int[] predecessorCounts;

  /** The longest path from each operation to the block's end. */
  final int[] heights;

  /** Whether each operation is a slow one, or computes the address or guard of a slow load. */
  final boolean[] feedsLoad;

  private final Values values;

  Dependences(Values values, CostConfig costs, int slowLoadLatency) {
    this.values = values;
    int count = values.operations.length;
    successors = new int[count][4];
    successorCounts = new int[count];
    predecessorCounts = new int[count];
    heights = new int[count];
    feedsLoad = new boolean[count];

    for (int i = 0; i < count; i++) {
      Node node = values.operations[i];
      heights[i] = node.isSlowLoad() ? slowLoadLatency : costs.latency(node.kind, node.argument);
      for (int value : values.reads[i]) {
        int writer = values.writer[value];
        if (writer >= 0) {
          boolean chained =
              node.kind == OperationKind.WGMMA && values.operations[writer].kind == node.kind;
          add(
              writer,
              i,
              chained
                  ? 1
                  : heights[writer]
                      + (values.nodes.get(value) == node.guard && node.kind != OperationKind.BRANCH
                          ? costs.guardDelay()
                          : 0));
        }
      }
    }
    orderEffects(costs.latency(OperationKind.WGMMA));
    orderOverwrites();
    for (int i = count - 1; i >= 0; i--) {
      feedsLoad[i] |= values.operations[i].isSlowLoad();
      for (int value : values.reads[i]) {
        if (feedsLoad[i] && values.writer[value] >= 0) {
          feedsLoad[values.writer[value]] = true;
        }
      }
      feedsLoad[i] |= values.operations[i].kind == OperationKind.SPECIAL_REGISTER;
      for (int edge = 0; edge < successorCounts[i]; edge += 2) {
        heights[i] = Math.max(heights[i], successors[i][edge + 1] + heights[successors[i][edge]]);
      }
    }
  }

  private void add(int from, int to, int cycles) {
    if (successorCounts[from] == successors[from].length) {
      successors[from] = Arrays.copyOf(successors[from], 2 * successorCounts[from]);
    }
    successors[from][successorCounts[from]++] = to;
    successors[from][successorCounts[from]++] = cycles;
    predecessorCounts[to]++;
  }

  private void orderEffects(int multiplyLatency) {
    Node[] operations = values.operations;
    int[] accesses = new int[MOST_ACCESSES];
    int open = 0;
    int fence = -1;
    int boundary = -1;
    int multipliesDone = -1;
    for (int i = 0; i < operations.length; i++) {
      Node node = operations[i];
      int after = node.effect == Effect.NONE ? boundary : fence;
      boolean awaitsMultiplies = node.kind == OperationKind.WGMMA_WAIT;
      if (after >= 0) {
        add(after, i, awaitsMultiplies ? multiplyLatency : 1);
      }
      if (multipliesDone >= 0 && readsAccumulator(node)) {
        add(multipliesDone, i, 1);
      }
      if (awaitsMultiplies) {
        // Arithmetic that does not need their results goes on meanwhile.
        multipliesDone = i;
      } else if (node.effect == Effect.BOUNDARY) {
        for (int earlier = boundary + 1; earlier < i; earlier++) {
          add(earlier, i, 1);
        }
        boundary = i;
      }
      if (node.effect != Effect.NONE) {
        boolean closes = node.effect.compareTo(Effect.ORDERED) >= 0 || open == MOST_ACCESSES;
        for (int k = 0; k < open; k++) {
          if (closes || Aliasing.mustStayInOrder(operations[accesses[k]], node)) {
            add(accesses[k], i, 1);
          }
        }
        if (closes) {
          fence = i;
          open = 0;
        } else {
          accesses[open++] = i;
        }
      }
    }
  }

  /** Whether it reads what a wgmma wrote, directly or through a join. */
  private static boolean readsAccumulator(Node node) {
    for (Node input : node.inputs) {
      for (Node source : input.op == Op.PHI ? input.inputs : new Node[] {input}) {
        if (source.producer().kind == OperationKind.WGMMA) {
          return true;
        }
      }
    }
    return false;
  }

  /** A loop's next value is written over its last, so it follows those that read the last. */
  private void orderOverwrites() {
    Map<Node, Integer> incoming = new IdentityHashMap<>();
    for (int value = 0; value < values.writer.length; value++) {
      if (values.nodes.get(value).op == Op.PHI) {
        incoming.put(values.nodes.get(value).home(), value);
      }
    }
    for (int value = 0; value < values.writer.length; value++) {
      int writer = values.writer[value];
      Integer old = writer < 0 ? null : incoming.get(values.nodes.get(value).home());
      for (int i = 0; old != null && i < values.readers[old].length; i++) {
        if (values.readers[old][i] < writer) {
          add(values.readers[old][i], writer, 1);
        }
      }
    }
  }
}
