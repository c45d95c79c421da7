package org.warpline.lowering.graph;

import org.warpline.machine.OperationKind;

/** What limits a node's motion, apart from its inputs. */
public enum Effect {
  NONE,
  /** Stays between the writes that it may overlap. */
  READ,
  /** Stays among the accesses that it may overlap, and is never removed. */
  WRITE,
  /** No access crosses it. */
  ORDERED,
  /** Nothing crosses it. */
  BOUNDARY;

  static Effect of(OperationKind kind) {
    return switch (kind) {
      case FP32,
          MULTIPLY,
          WIDE_MULTIPLY,
          INTEGER,
          HALF,
          FP64,
          SPECIAL,
          WIDE_CONVERT,
          UNIFORM,
          SPECIAL_REGISTER,
          CONSTANT_LOAD ->
          NONE;
      case LOAD, COHERENT_LOAD, TEXTURE, MMA, MMA_FP64 -> READ;
      case STORE,
          ATOMIC,
          REDUCTION,
          ATOMIC_LOOP,
          PREFETCH,
          VOTE,
          SHUFFLE,
          MATCH,
          WARP_REDUCE,
          BARRIER_RESULT,
          CONTROL ->
          WRITE;
      case BRANCH, CONVERGE, CLOCK, BLOCK_FENCE, DEVICE_FENCE, SLEEP, RUNTIME_CALL, WGMMA_WAIT ->
          BOUNDARY;
      default -> ORDERED;
    };
  }
}
