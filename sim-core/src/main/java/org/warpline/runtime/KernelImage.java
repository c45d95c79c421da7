package org.warpline.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.warpline.execution.ModuleImage;
import org.warpline.gpu.Footprint;
import org.warpline.gpu.Gpu;
import org.warpline.gpu.LoadedKernel;
import org.warpline.lowering.Lowering;
import org.warpline.memory.Allocation;
import org.warpline.program.Program;
import org.warpline.program.Routine;
import org.warpline.program.VariableLayout;
import org.warpline.ptx.StateSpace;
import org.warpline.ptx.text.InputException;
import org.warpline.statistics.Occupancy;

/**
 * A kernel on one device. It is lowered when that is first needed, once for each count of registers
 * that its launches give; a count of 0 asks for the estimate.
 */
public final class KernelImage {
  private final Gpu gpu;
  private final CardConfig config;
  private final Program program;
  private final ModuleImage module;
  private final int maxRegisters;
  private final long localBytes;
  private final Map<Integer, LoadedKernel> byRegisters = new HashMap<>();

  KernelImage(Gpu gpu, CardConfig config, Program program, ModuleImage module, int maxRegisters) {
    this.gpu = gpu;
    this.config = config;
    this.program = program;
    this.module = module;
    localBytes = localBytes(program);
    this.maxRegisters = Math.min(maxRegisters, config.device().maxRegistersPerThread());
  }

  public Program program() {
    return program;
  }

  public long localBytes() {
    return localBytes;
  }

  private static long localBytes(Program program) {
    long bytes = 0;
    for (Routine routine : program.routines()) {
      bytes +=
          VariableLayout.of(
                  routine.function().variables().stream()
                      .filter(variable -> variable.space() == StateSpace.LOCAL)
                      .toList())
              .bytes();
    }
    return bytes;
  }

  public long constantBytes() {
    Allocation bank = module.constantBank();
    return bank == null ? 0 : bank.size();
  }

  public List<InputException> unsupported(int registers) {
    return List.copyOf(loaded(registers).executable().unsupported());
  }

  public int registersPerThread() {
    return loaded(0).registersPerThread();
  }

  public String listing(int registers) {
    int given = registers == 0 && registersPerThread() == maxRegisters ? maxRegisters : registers;
    return Lowering.listing(
        program,
        Lowering.lower(program, config.gpu().lowering(), config.gpu().core().costs(), given));
  }

  public Occupancy occupancy(
      int threads, int dynamicSharedBytes, int registers, int carveoutPercent, boolean clustered) {
    int sharedBytes =
        (int) Math.min(Integer.MAX_VALUE / 2, program.shared().bytes() + dynamicSharedBytes);
    return Footprint.of(
            config.sm(),
            config.chip().blockSlots(config.sm(), clustered),
            threads,
            registers > 0 ? registers : registersPerThread(),
            sharedBytes,
            carveoutPercent)
        .occupancy();
  }

  LoadedKernel loaded(int registers) {
    LoadedKernel kernel = byRegisters.get(registers);
    if (kernel == null) {
      kernel = gpu.load(program, module, registers);
      if (registers == 0 && kernel.registersPerThread() > maxRegisters) {
        kernel = loaded(maxRegisters);
      }
      byRegisters.put(registers, kernel);
    }
    return kernel;
  }
}
