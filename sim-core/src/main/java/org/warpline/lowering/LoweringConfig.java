package org.warpline.lowering;

import java.util.List;
import org.warpline.config.Key;
import org.warpline.config.Settings;
import org.warpline.lowering.layout.Predication;
import org.warpline.lowering.layout.Unrolling;
import org.warpline.lowering.schedule.Scheduling;

/**
 * The habits of the compiler whose code is predicted.
 *
 * @param enabled whether anything is optimized; if not, PTX is timed as written
 * @param bankOperands whether an instruction can read a constant bank itself
 * @param uniformRegisters 0 if there is no uniform path
 * @param registerFile the registers of an SM, which launch bounds are a share of
 */
public record LoweringConfig(
    boolean enabled,
    boolean bankOperands,
    boolean fusesMinMax,
    int uniformRegisters,
    int registerFile,
    Predication.Limits predication,
    Unrolling.Limits unrolling,
    Scheduling.Limits scheduling) {
  private static final int MOST = 100_000;

  private static final Key<Boolean> ENABLED =
      Key.flag(
          "lowering.enabled",
          "Whether to time the code that ptxas would emit, or else the PTX as written");
  private static final Key<Boolean> BANK_OPERANDS =
      Key.flag(
          "lowering.bank_operands",
          "Whether instructions read parameters and constants without a load");
  private static final Key<Boolean> FUSED_MIN_MAX =
      Key.flag(
          "lowering.fused_min_max",
          "Whether an integer minimum or maximum can include a sum or a third input");
  private static final Key<Integer> UNIFORM_REGISTERS =
      Key.integer(
          "lowering.uniform_registers",
          "registers",
          "A warp's uniform registers; 0 if it has no uniform path",
          0,
          MOST);
  private static final Key<Integer> REGISTER_FILE =
      Key.integer(
          "lowering.register_file",
          "registers",
          "The registers that the compiler divides among the threads of launch bounds",
          1,
          Integer.MAX_VALUE);
  private static final Key<Integer> PREDICATION =
      operations("predication_limit", "The longest arm of a branch that is predicated");
  private static final Key<Integer> UNIFORM_PREDICATION =
      operations(
          "uniform_predication_limit",
          "The longest predicated arm of a branch that cannot diverge");
  private static final Key<Integer> LOAD_PREDICATION =
      operations(
          "load_predication_limit", "The longest predicated arm that loads from global memory");
  private static final Key<Integer> UNROLL_FACTOR =
      Key.integer(
          "lowering.unroll_factor",
          "trips",
          "The most trips of a counted loop in one unrolled body",
          1,
          64);
  private static final Key<Integer> UNROLL =
      operations("unroll_limit", "The longest body without loads that is unrolled");
  private static final Key<Integer> LOAD_UNROLL =
      operations("load_unroll_limit", "The longest body with global loads that is unrolled");
  private static final Key<Integer> LOAD_LATENCY =
      Key.integer(
          "lowering.load_latency",
          "cycles",
          "The latency of a global load that scheduling assumes",
          1,
          MOST);
  private static final Key<Integer> LOAD_BARRIERS =
      Key.integer(
          "lowering.load_barriers",
          "counters",
          "The groups of global loads that a warp can await apart",
          1,
          1024);
  private static final Key<Integer> PREDICATES =
      Key.integer(
          "lowering.predicate_registers", "registers", "A thread's predicate registers", 1, MOST);
  private static final Key<Double> MULTIPLIER_SHARE =
      Key.decimal(
          "lowering.multiplier_share",
          "ratio",
          "The most of a block's moves, additions and shifts that the multiplier is given",
          0,
          1);
  private static final Key<List<Integer>> REGISTER_TARGETS =
      Key.integers(
          "lowering.register_targets",
          "registers",
          "The registers a thread that scheduling aims for, rising to the most allowed",
          8,
          MOST);

  public static final List<Key<?>> KEYS =
      List.of(
          ENABLED,
          BANK_OPERANDS,
          FUSED_MIN_MAX,
          UNIFORM_REGISTERS,
          REGISTER_FILE,
          PREDICATION,
          UNIFORM_PREDICATION,
          LOAD_PREDICATION,
          UNROLL_FACTOR,
          UNROLL,
          LOAD_UNROLL,
          LOAD_LATENCY,
          LOAD_BARRIERS,
          PREDICATES,
          MULTIPLIER_SHARE,
          REGISTER_TARGETS);

  private static Key<Integer> operations(String name, String meaning) {
    return Key.integer("lowering." + name, "operations", meaning, 0, MOST);
  }

  public static LoweringConfig from(Settings settings) {
    List<Integer> targets = settings.get(REGISTER_TARGETS);
    boolean rising = !targets.isEmpty();
    for (int i = 1; i < targets.size(); i++) {
      rising &= targets.get(i - 1) < targets.get(i);
    }
    if (!rising) {
      throw settings.reject(
          "register targets must be one or more rising numbers", REGISTER_TARGETS);
    }
    return new LoweringConfig(
        settings.get(ENABLED),
        settings.get(BANK_OPERANDS),
        settings.get(FUSED_MIN_MAX),
        settings.get(UNIFORM_REGISTERS),
        settings.get(REGISTER_FILE),
        new Predication.Limits(
            settings.get(PREDICATION),
            settings.get(UNIFORM_PREDICATION),
            settings.get(LOAD_PREDICATION)),
        new Unrolling.Limits(
            settings.get(UNROLL_FACTOR), settings.get(UNROLL), settings.get(LOAD_UNROLL)),
        new Scheduling.Limits(
            settings.get(LOAD_LATENCY),
            settings.get(LOAD_BARRIERS),
            settings.get(PREDICATES),
            settings.get(MULTIPLIER_SHARE),
            targets));
  }
}
