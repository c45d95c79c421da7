package org.warpline.machine;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.warpline.config.Key;
import org.warpline.config.Settings;

/**
 * What each kind of operation costs when nothing is in its way. Memory operations have only their
 * least cost here; the rest comes from the units that they pass.
 */
public final class CostConfig {
  private static final int LONGEST = 1_000_000;
  private static final int KINDS = OperationKind.values().length;
  private static final Map<OperationKind, Key<Integer>> LATENCIES =
      new EnumMap<>(OperationKind.class);
  private static final Map<OperationKind, Key<Integer>> INTERVALS =
      new EnumMap<>(OperationKind.class);

  static {
    pipelined(OperationKind.FP32, "single-precision add, multiply or fused multiply-add");
    pipelined(OperationKind.MULTIPLY, "32-bit integer multiply-add");
    pipelined(OperationKind.WIDE_MULTIPLY, "widening integer multiply");
    pipelined(OperationKind.INTEGER, "integer, logic, comparison or move");
    pipelined(OperationKind.HALF, "half-precision operation");
    pipelined(OperationKind.FP64, "double-precision operation");
    pipelined(OperationKind.SPECIAL, "special function, bit count or conversion");
    pipelined(OperationKind.WIDE_CONVERT, "64-bit conversion");
    pipelined(OperationKind.UNIFORM, "uniform-path operation");
    pipelined(OperationKind.MMA, "mma, before its multiply-adds");
    pipelined(OperationKind.MMA_FP64, "double-precision mma, at the least");
    pipelined(OperationKind.WGMMA, "wgmma, at the least");
    latency(OperationKind.VOTE, "A vote");
    latency(OperationKind.CLOCK, "A read of the clock");
    latency(OperationKind.SPECIAL_REGISTER, "A read of a special register");
    latency(OperationKind.SHUFFLE, "A shuffle");
    latency(OperationKind.MATCH, "A match");
    latency(
        OperationKind.WARP_REDUCE, "A reduction across a warp, or the read of a barrier's result");
    latency(OperationKind.BRANCH, "A branch that is not taken");
    latency(OperationKind.CONVERGE, "A reconvergence point");
    latency(OperationKind.BLOCK_BARRIER, "A barrier, from its last arrival");
    latency(OperationKind.CLUSTER_BARRIER, "A cluster barrier, from its last arrival");
    latency(OperationKind.BLOCK_FENCE, "A fence within a block");
    latency(OperationKind.DEVICE_FENCE, "A wider fence, once earlier stores are acknowledged");
    latency(OperationKind.RUNTIME_CALL, "A call of printf, malloc or free");
    latency(OperationKind.LOAD, "A shared load without conflicts");
    INTERVALS.put(
        OperationKind.LOAD,
        Key.integer(
            "cost.memory_interval",
            "cycles",
            "Least time between a sub-core's operations on the load/store path",
            1,
            LONGEST));
    latency(OperationKind.ATOMIC, "A shared atomic without conflicts");
    latency(OperationKind.ATOMIC_LOOP, "One trip of a shared compare-and-swap loop");
    latency(OperationKind.CONSTANT_LOAD, "A constant load that hits");
    latency(OperationKind.MBARRIER, "An mbarrier operation");
    latency(OperationKind.BULK_LOAD, "The bulk copy engine's start on a copy");
  }

  private static final Key<Integer> GUARD_DELAY =
      Key.integer(
          "cost.guard_delay",
          "cycles",
          "How much earlier a guard is needed than a source",
          0,
          LONGEST);
  private static final Key<Integer> CROSSING_DELAY =
      Key.integer(
          "cost.pipe_crossing_delay",
          "cycles",
          "Extra latency of a result used in another pipe",
          0,
          LONGEST);
  private static final Key<Integer> MMA_RATE =
      Key.integer(
          "cost.mma_multiply_adds",
          "multiply-adds a cycle",
          "A tensor core's rate for dense f16",
          1,
          LONGEST);
  private static final Key<Double> MMA_DEPTH =
      Key.decimal(
          "cost.mma_depth",
          "ratio",
          "Latency that an mma gains for each cycle of its multiply-adds",
          0,
          100);
  private static final Key<Integer> MMA_FP64_RATE =
      Key.integer(
          "cost.mma_fp64_multiply_adds",
          "multiply-adds a cycle",
          "A tensor core's rate for f64",
          1,
          LONGEST);

  public static final List<Key<?>> KEYS = keys();

  private final int[] latencies = new int[KINDS];
  private final int[] intervals = new int[KINDS];
  private final int guardDelay;
  private final int crossingDelay;
  private final int mmaRate;
  private final double mmaDepth;
  private final int doubleMmaRate;

  private CostConfig(Settings settings) {
    for (OperationKind kind : OperationKind.values()) {
      Key<Integer> latency = LATENCIES.get(pricedAs(kind));
      Key<Integer> interval = INTERVALS.get(pacedAs(kind));
      latencies[kind.ordinal()] = latency == null ? 1 : settings.get(latency);
      intervals[kind.ordinal()] = interval == null ? 1 : settings.get(interval);
    }
    guardDelay = settings.get(GUARD_DELAY);
    crossingDelay = settings.get(CROSSING_DELAY);
    mmaRate = settings.get(MMA_RATE);
    mmaDepth = settings.get(MMA_DEPTH);
    doubleMmaRate = settings.get(MMA_FP64_RATE);
  }

  public static CostConfig from(Settings settings) {
    return new CostConfig(settings);
  }

  /** Cycles from issue until the result can be used; for a memory operation, in shared memory. */
  public int latency(OperationKind kind) {
    return latencies[kind.ordinal()];
  }

  /** The latency of an operation with that {@link Operation#argument}. */
  public int latency(OperationKind kind, int argument) {
    return switch (kind) {
      case MMA -> latency(kind) + (int) (mmaDepth * argument / mmaRate);
      case MMA_FP64, WGMMA -> latency(kind) + interval(kind, argument);
      default -> latency(kind);
    };
  }

  /** Cycles until its pipe takes another operation. */
  public int interval(OperationKind kind) {
    return intervals[kind.ordinal()];
  }

  /** The interval of an operation with that {@link Operation#argument}. */
  public int interval(OperationKind kind, int argument) {
    return switch (kind) {
      case MMA -> interval(kind) + argument / mmaRate;
      case MMA_FP64 -> Math.max(interval(kind), argument / doubleMmaRate);
      case WGMMA -> Math.max(interval(kind), argument / mmaRate);
      default -> interval(kind);
    };
  }

  public int guardDelay() {
    return guardDelay;
  }

  public int crossingDelay() {
    return crossingDelay;
  }

  private static OperationKind pacedAs(OperationKind kind) {
    if (kind.isAtomic()) {
      return OperationKind.LOAD;
    }
    return kind.pipe() == Pipe.INTEGER ? OperationKind.INTEGER : kind;
  }

  private static OperationKind pricedAs(OperationKind kind) {
    return switch (kind) {
      case COHERENT_LOAD, STORE, TEXTURE, ASYNC_COPY -> OperationKind.LOAD;
      case REDUCTION -> OperationKind.ATOMIC;
      case NAMED_BARRIER -> OperationKind.BLOCK_BARRIER;
      case BARRIER_RESULT -> OperationKind.WARP_REDUCE;
      case ASYNC_ARRIVE -> OperationKind.MBARRIER;
      case BULK_STORE -> OperationKind.BULK_LOAD;
      default -> kind;
    };
  }

  private static void pipelined(OperationKind kind, String what) {
    latency(kind, "Issue to result of each " + what);
    INTERVALS.put(
        kind,
        Key.integer(
            name(kind, "_interval"),
            "cycles",
            "How long its pipe is held by each " + what,
            1,
            LONGEST));
  }

  private static void latency(OperationKind kind, String meaning) {
    LATENCIES.put(kind, Key.integer(name(kind, "_latency"), "cycles", meaning, 1, LONGEST));
  }

  private static String name(OperationKind kind, String suffix) {
    return "cost." + kind.name().toLowerCase(Locale.ROOT) + suffix;
  }

  private static List<Key<?>> keys() {
    List<Key<?>> keys = new ArrayList<>();
    for (Map.Entry<OperationKind, Key<Integer>> latency : LATENCIES.entrySet()) {
      keys.add(latency.getValue());
      Key<Integer> interval = INTERVALS.get(latency.getKey());
      if (interval != null) {
        keys.add(interval);
      }
    }
    keys.addAll(List.of(GUARD_DELAY, CROSSING_DELAY, MMA_RATE, MMA_DEPTH, MMA_FP64_RATE));
    return List.copyOf(keys);
  }
}
