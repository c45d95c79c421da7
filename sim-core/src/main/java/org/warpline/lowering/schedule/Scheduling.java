package org.warpline.lowering.schedule;

import java.util.List;
import org.warpline.lowering.graph.Block;
import org.warpline.machine.CostConfig;

/** Schedules a kernel's blocks within the registers that it is given, or would be. */
public final class Scheduling {
  /**
   * @param loadLatency the cycles that a load from beyond the SM is taken to need
   * @param loadBarriers the counters that such loads can be awaited with
   * @param multiplierShare the most of what either pipe can do that the multiplier is given
   * @param registerTargets the register counts to aim for, rising: each is a step in occupancy
   */
  public record Limits(
      int loadLatency,
      int loadBarriers,
      int predicates,
      double multiplierShare,
      List<Integer> registerTargets) {}

  /** The stack pointer, and two that {@code ptxas} counts but never names. */
  private static final int RESERVED_REGISTERS = 3;

  private Scheduling() {}

  /**
   * Returns the registers of one thread.
   *
   * @param given the registers that the kernel is known to have, or 0
   * @param most the registers that its directives allow
   */
  public static int run(List<Block> blocks, CostConfig costs, Limits limits, int given, int most) {
    for (Block block : blocks) {
      PipeBalance.run(block, costs, limits.multiplierShare());
      block.nodes = FrugalOrder.of(block);
    }
    int target =
        given > 0
            ? Math.max(given, limits.registerTargets().get(0))
            : target(registers(blocks), limits);
    target = Math.min(target, most);
    for (Block block : blocks) {
      Values values = new Values(block, block.nodes);
      block.nodes =
          new ListScheduler(values, costs, limits, target - RESERVED_REGISTERS).schedule();
    }
    int registers = given > 0 ? given : Math.min(target, registers(blocks));
    for (Block block : blocks) {
      LoadBarriers.assign(block, limits.loadBarriers());
      inheritLines(block);
    }
    return registers;
  }

  private static void inheritLines(Block block) {
    for (int i = 1; i < block.nodes.size(); i++) {
      if (block.nodes.get(i).lineless) {
        block.nodes.get(i).instruction = block.nodes.get(i - 1).instruction;
      }
    }
  }

  /** The registers that the blocks need in their present order. */
  public static int registers(List<Block> blocks) {
    int peak = 0;
    for (Block block : blocks) {
      peak = Math.max(peak, new Values(block, block.nodes).peak());
    }
    return peak + RESERVED_REGISTERS;
  }

  private static int target(int needed, Limits limits) {
    for (int target : limits.registerTargets()) {
      if (target >= needed) {
        return target;
      }
    }
    return needed;
  }
}
