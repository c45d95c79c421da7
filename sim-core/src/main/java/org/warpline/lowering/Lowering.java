package org.warpline.lowering;

import java.util.ArrayList;
import java.util.List;
import org.warpline.lowering.graph.Block;
import org.warpline.lowering.graph.Graph;
import org.warpline.lowering.graph.Liveness;
import org.warpline.lowering.layout.Aliases;
import org.warpline.lowering.layout.CalleeSaves;
import org.warpline.lowering.layout.Convergence;
import org.warpline.lowering.layout.EarlyTests;
import org.warpline.lowering.layout.Moves;
import org.warpline.lowering.layout.Predication;
import org.warpline.lowering.layout.Repeats;
import org.warpline.lowering.layout.Unrolling;
import org.warpline.lowering.layout.Widening;
import org.warpline.lowering.optimize.AccessMerging;
import org.warpline.lowering.optimize.Addresses;
import org.warpline.lowering.optimize.AtomicAggregation;
import org.warpline.lowering.optimize.CodeMotion;
import org.warpline.lowering.optimize.DeadCode;
import org.warpline.lowering.optimize.Fusion;
import org.warpline.lowering.optimize.Narrowing;
import org.warpline.lowering.optimize.Operands;
import org.warpline.lowering.optimize.RedundantLoads;
import org.warpline.lowering.optimize.Uniformity;
import org.warpline.lowering.optimize.ValueNumbering;
import org.warpline.lowering.schedule.Scheduling;
import org.warpline.lowering.select.Selector;
import org.warpline.machine.CostConfig;
import org.warpline.machine.MachineCode;
import org.warpline.program.Program;
import org.warpline.program.Routine;
import org.warpline.ptx.Directives;
import org.warpline.trace.AccessPlan;

/** Runs the passes, in order, over a kernel and the functions that it calls. */
public final class Lowering {
  private Lowering() {}

  /**
   * Predicts a kernel's machine code.
   *
   * @param registers the registers of one thread if they are known, else 0
   */
  public static MachineCode lower(
      Program program, LoweringConfig config, CostConfig costs, int registers) {
    AccessPlan plan = new AccessPlan(program.size());
    Selector selector = new Selector(program);
    List<Graph> graphs = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (Routine routine : program.routines()) {
      Graph graph = selector.select(routine);
      Predication.joinEntry(graph);
      if (config.enabled()) {
        optimize(graph, program, config, plan);
        shape(graph, program, config);
      } else {
        Aliases.resolve(graph);
        Liveness.of(graph);
      }
      graphs.add(graph);
      for (Block block : graph.blocks) {
        blocks.addAll(block.unrolled);
        blocks.add(block);
      }
    }
    for (Block block : blocks) {
      Widening.run(block);
    }
    int most = mostRegisters(program.kernel().directives(), config);
    int used =
        config.enabled()
            ? Scheduling.run(blocks, costs, config.scheduling(), registers, most)
            : Math.min(most, Scheduling.registers(blocks));
    Assembler assembler = new Assembler(program);
    for (Graph graph : graphs) {
      assembler.add(graph);
    }
    return assembler.finish(plan, registers > 0 ? registers : used);
  }

  /** The machine code as text, beside the PTX that it stands for. */
  public static String listing(Program program, MachineCode code) {
    return new Listing(program).of(code);
  }

  private static void optimize(
      Graph graph, Program program, LoweringConfig config, AccessPlan plan) {
    ValueNumbering.run(graph);
    DeadCode.remove(graph);
    Narrowing.run(graph);
    Addresses.foldOffsets(graph);
    if (RedundantLoads.remove(graph)) {
      ValueNumbering.run(graph);
    }
    DeadCode.remove(graph);
    AccessMerging.run(graph, program, plan);
    DeadCode.remove(graph);
    Fusion.run(graph, config.fusesMinMax());
    DeadCode.remove(graph);
    CodeMotion.sink(graph);
    Uniformity.analyze(graph);
    AtomicAggregation.run(graph, plan);
    if (config.uniformRegisters() > 0) {
      Uniformity.usePath(graph);
      Addresses.foldUniformBases(graph);
    }
    Operands.run(graph, config.bankOperands());
    CodeMotion.hoist(graph, config.uniformRegisters());
  }

  private static void shape(Graph graph, Program program, LoweringConfig config) {
    Moves.coalesce(graph);
    Predication.run(graph, config.predication());
    for (Block block : graph.blocks) {
      Repeats.remove(block);
    }
    Convergence.run(graph);
    Aliases.resolve(graph);
    Liveness.of(graph);
    if (EarlyTests.run(graph, config.scheduling().predicates())) {
      Liveness.of(graph);
    }
    CalleeSaves.run(graph, program);
    Unrolling.run(graph, config.unrolling());
  }

  /** What {@code .maxnreg} and the launch bounds leave to one thread. */
  private static int mostRegisters(Directives directives, LoweringConfig config) {
    List<Integer> targets = config.scheduling().registerTargets();
    int most = targets.get(targets.size() - 1);
    if (directives.maxRegisters() > 0) {
      most = Math.min(most, directives.maxRegisters());
    }
    List<Integer> extent =
        directives.requiredThreads().isEmpty()
            ? directives.maxThreads()
            : directives.requiredThreads();
    if (!extent.isEmpty()) {
      long threads =
          (long) extent.get(0)
              * extent.get(1)
              * extent.get(2)
              * Math.max(1, directives.minBlocksPerSm());
      int fitting = targets.get(0);
      for (int target : targets) {
        fitting = target * threads <= config.registerFile() ? target : fitting;
      }
      most = Math.min(most, fitting);
    }
    return most;
  }
}
