package org.warpline.sm;

import java.util.List;
import org.warpline.config.Key;
import org.warpline.config.PolicyFactory;
import org.warpline.config.Settings;
import org.warpline.machine.Operation;
import org.warpline.policy.WarpScheduler;

/** An SM's resources, and the delays of its control and load/store paths. */
public record SmConfig(
    int schedulers,
    PolicyFactory<WarpScheduler> warpScheduler,
    int warpSlots,
    int blockSlots,
    int registers,
    int registerAllocationUnit,
    int registerReads,
    int sharedBytes,
    int sharedReservedBytes,
    int sharedAllocationUnit,
    List<Integer> sharedCarveouts,
    int spareCarveouts,
    int warpStartInterval,
    int takenBranchLatency,
    int indirectBranchLatency,
    int divergenceLatency,
    int exitLatency,
    int barrierInterval,
    int barrierIssueLatency,
    int sharedQueue,
    int commonQueue,
    int globalQueue,
    int sharedReturnInterval,
    int matchValueLatency,
    int remoteSharedLatency,
    double remoteSharedInterval) {
  static final Key<Integer> SCHEDULERS =
      Key.integer(
          "sm.schedulers",
          "sub-cores",
          "Sub-cores, each with a scheduler and its own pipes",
          1,
          16);
  static final Key<PolicyFactory<WarpScheduler>> WARP_SCHEDULER =
      Key.policy(
          "sm.warp_scheduler",
          "How a scheduler chooses among its eligible warps",
          WarpScheduler.class);
  static final Key<Integer> WARP_SLOTS =
      Key.integer("sm.warp_slots", "warps", "Most resident warps", 1, 1024);
  static final Key<Integer> BLOCK_SLOTS =
      Key.integer("sm.block_slots", "blocks", "Most resident blocks", 1, 1024);
  static final Key<Integer> REGISTERS =
      Key.integer(
          "sm.registers",
          "registers",
          "32-bit registers, divided evenly among the sub-cores",
          1024,
          1 << 24);
  static final Key<Integer> REGISTER_ALLOCATION_UNIT =
      Key.integer(
          "sm.register_allocation_unit",
          "registers",
          "A warp's registers are rounded up to a multiple of this",
          1,
          4096);
  static final Key<Integer> REGISTER_READS =
      Key.integer(
          "sm.register_reads",
          "operands a cycle",
          "Operands that a sub-core's register file gives its arithmetic pipes",
          1,
          8);
  static final Key<Integer> SHARED_BYTES =
      Key.integer("sm.shared_bytes", "bytes", "Most shared memory", 0, 1 << 24);
  static final Key<Integer> SHARED_RESERVED_BYTES =
      Key.integer(
          "sm.shared_reserved_bytes",
          "bytes",
          "Shared memory that the system takes for each block",
          0,
          1 << 16);
  static final Key<Integer> SHARED_ALLOCATION_UNIT =
      Key.integer(
          "sm.shared_allocation_unit",
          "bytes",
          "A block's shared memory is rounded up to a multiple of this",
          1,
          1 << 16);
  static final Key<List<Integer>> SHARED_CARVEOUTS =
      Key.integers(
          "sm.shared_carveouts",
          "bytes",
          "Sizes that shared memory can be given, at the expense of L1",
          0,
          1 << 24);
  static final Key<Integer> SPARE_CARVEOUTS =
      Key.integer(
          "sm.spare_carveouts",
          "sizes",
          "How many sizes above the smallest that would do the driver may choose",
          0,
          16);
  static final Key<Integer> WARP_START_INTERVAL =
      Key.integer(
          "sm.warp_start_interval",
          "cycles",
          "Time between the starts of a block's warps",
          0,
          1_000_000);
  static final Key<Integer> TAKEN_BRANCH_LATENCY =
      Key.integer(
          "sm.taken_branch_latency",
          "cycles",
          "Issue of a taken branch to issue of its target",
          1,
          1_000_000);
  static final Key<Integer> DIVERGENCE_LATENCY =
      Key.integer(
          "sm.divergence_latency",
          "cycles",
          "Extra time for a warp to turn to one of its paths; a split takes one turn or two",
          0,
          1_000_000);
  static final Key<Integer> EXIT_LATENCY =
      Key.integer(
          "sm.exit_latency", "cycles", "A warp's exit to the release of its slot", 1, 1_000_000);
  static final Key<Integer> BARRIER_INTERVAL =
      Key.integer(
          "sm.barrier_interval",
          "cycles",
          "Time that the barrier unit takes for each arriving warp, and for each read of a result",
          0,
          1_000_000);
  static final Key<Integer> SHARED_QUEUE =
      Key.integer(
          "sm.shared_queue",
          "operations",
          "A sub-core's queue to shared memory, and that to its special function unit",
          1,
          1024);
  static final Key<Integer> COMMON_QUEUE =
      Key.integer(
          "sm.common_queue",
          "operations",
          "The queue to shared memory that all the sub-cores' queues feed",
          1,
          1024);
  static final Key<Integer> GLOBAL_QUEUE =
      Key.integer("sm.global_queue", "operations", "A sub-core's queue to L1", 1, 1024);
  static final Key<Integer> SHARED_RETURN_INTERVAL =
      Key.integer(
          "sm.shared_return_interval",
          "cycles",
          "Time for one pass of shared memory to reach a sub-core",
          1,
          1_000_000);
  static final Key<Integer> REMOTE_SHARED_LATENCY =
      Key.integer(
          "sm.remote_shared_latency",
          "cycles",
          "An access to another block's shared memory",
          1,
          1_000_000);

  static final Key<Integer> MATCH_VALUE_LATENCY =
      Key.integer(
          "sm.match_value_latency",
          "cycles",
          "Latency that a match gains for each further distinct value",
          0,
          1_000_000);

  static final Key<Double> REMOTE_SHARED_INTERVAL =
      Key.decimal(
          "sm.remote_shared_interval",
          "cycles",
          "Time to send one packet to another block's shared memory",
          0,
          1000);

  static final Key<Integer> BARRIER_ISSUE_LATENCY =
      Key.integer(
          "sm.barrier_issue_latency",
          "cycles",
          "A barrier's issue to that of arithmetic after it, which need not wait for the barrier",
          1,
          1_000_000);

  static final Key<Integer> INDIRECT_BRANCH_LATENCY =
      Key.integer(
          "sm.indirect_branch_latency",
          "cycles",
          "Issue of a return, or of a branch to an address in a register, to issue of its target",
          1,
          1_000_000);

  public static final List<Key<?>> KEYS =
      List.of(
          SCHEDULERS,
          WARP_SCHEDULER,
          WARP_SLOTS,
          BLOCK_SLOTS,
          REGISTERS,
          REGISTER_ALLOCATION_UNIT,
          REGISTER_READS,
          SHARED_BYTES,
          SHARED_RESERVED_BYTES,
          SHARED_ALLOCATION_UNIT,
          SHARED_CARVEOUTS,
          SPARE_CARVEOUTS,
          WARP_START_INTERVAL,
          TAKEN_BRANCH_LATENCY,
          INDIRECT_BRANCH_LATENCY,
          DIVERGENCE_LATENCY,
          EXIT_LATENCY,
          BARRIER_INTERVAL,
          BARRIER_ISSUE_LATENCY,
          SHARED_QUEUE,
          COMMON_QUEUE,
          GLOBAL_QUEUE,
          SHARED_RETURN_INTERVAL,
          MATCH_VALUE_LATENCY,
          REMOTE_SHARED_LATENCY,
          REMOTE_SHARED_INTERVAL);

  public static SmConfig from(Settings settings) {
    SmConfig config =
        new SmConfig(
            settings.get(SCHEDULERS),
            settings.get(WARP_SCHEDULER),
            settings.get(WARP_SLOTS),
            settings.get(BLOCK_SLOTS),
            settings.get(REGISTERS),
            settings.get(REGISTER_ALLOCATION_UNIT),
            settings.get(REGISTER_READS),
            settings.get(SHARED_BYTES),
            settings.get(SHARED_RESERVED_BYTES),
            settings.get(SHARED_ALLOCATION_UNIT),
            settings.get(SHARED_CARVEOUTS),
            settings.get(SPARE_CARVEOUTS),
            settings.get(WARP_START_INTERVAL),
            settings.get(TAKEN_BRANCH_LATENCY),
            settings.get(INDIRECT_BRANCH_LATENCY),
            settings.get(DIVERGENCE_LATENCY),
            settings.get(EXIT_LATENCY),
            settings.get(BARRIER_INTERVAL),
            settings.get(BARRIER_ISSUE_LATENCY),
            settings.get(SHARED_QUEUE),
            settings.get(COMMON_QUEUE),
            settings.get(GLOBAL_QUEUE),
            settings.get(SHARED_RETURN_INTERVAL),
            settings.get(MATCH_VALUE_LATENCY),
            settings.get(REMOTE_SHARED_LATENCY),
            settings.get(REMOTE_SHARED_INTERVAL));
    if (config.warpSlots > Long.SIZE * config.schedulers) {
      throw settings.reject("a scheduler holds at most 64 warps", WARP_SLOTS, SCHEDULERS);
    }
    return config;
  }

  /** The cycles from a branch's issue to that of its target, if it is taken. */
  int branchLatency(Operation branch) {
    return branch.isBranchWith(Operation.INDIRECT) ? indirectBranchLatency : takenBranchLatency;
  }
}
