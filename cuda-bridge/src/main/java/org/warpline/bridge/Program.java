package org.warpline.bridge;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.warpline.bridge.library.Scratch;
import org.warpline.bridge.library.StandIns;
import org.warpline.bridge.state.DeviceCode;
import org.warpline.host.GpuConfig;
import org.warpline.ptx.PtxModule;
import org.warpline.ptx.binary.ElfFile;
import org.warpline.ptx.binary.FatBinary;
import org.warpline.ptx.binary.Image;
import org.warpline.ptx.input.InputText;
import org.warpline.ptx.parse.PtxParser;
import org.warpline.ptx.text.InputException;

/** A command that has been checked, as far as its file shows, to be one that can be simulated. */
public final class Program implements AutoCloseable {
  /** NVIDIA's libraries whose kernels come as machine code, or need the driver's secret parts. */
  private static final Pattern CLOSED_LIBRARY =
      Pattern.compile(
          "lib(cublas|cudnn|cufft|curand|cusolver|cusparse|cutensor|cufile|nccl|npp|nvjpeg|nvinfer|nvshmem)\\w*\\.so.*");

  private final List<String> command;
  private final List<String> libraries;
  private final @Nullable Scratch build;

  private Program(List<String> command, List<String> libraries, @Nullable Scratch build) {
    this.command = List.copyOf(command);
    this.libraries = libraries;
    this.build = build;
  }

  /**
   * Finds a program as a shell would, or compiles it if it is a {@code .cu} file. A script is taken
   * on trust.
   *
   * @throws InputException if it is missing or cannot be simulated, with what to do about that
   */
  public static Program of(List<String> command, GpuConfig gpu, Bridge bridge) {
    String name = command.get(0);
    List<String> resolved = new ArrayList<>(command);
    if (name.endsWith(".cu")) {
      Scratch build = Scratch.temporary();
      try {
        Path built = Nvcc.program(Path.of(name), gpu, bridge.standIns().folder(), build);
        resolved.set(0, built.toString());
        return new Program(resolved, check(built, gpu), build);
      } catch (RuntimeException failure) {
        build.close();
        throw failure;
      }
    }
    Path file = find(name);
    if (file.startsWith(".")) {
      resolved.set(0, file.toString());
    }
    return new Program(resolved, ElfFile.isElf(file) ? check(file, gpu) : List.of(), null);
  }

  /** Whether a file is a program, a library, an object file or a fat binary. */
  public static boolean isBinary(Path file) {
    return ElfFile.isElf(file) || file.toString().endsWith(".fatbin");
  }

  /**
   * The modules in a binary file that a GPU would load, each as the units of PTX that it links.
   *
   * @throws InputException if it has no PTX
   */
  public static List<List<PtxModule>> modulesIn(Path file, GpuConfig gpu) {
    List<List<FatBinary>> modules = new ArrayList<>();
    if (ElfFile.isElf(file)) {
      ElfFile elf = ElfFile.read(file);
      elf.fatBinaries().forEach(binary -> modules.add(List.of(binary)));
      modules.add(elf.relocatableFatBinaries());
    } else {
      modules.add(
          List.of(FatBinary.read(file.toString(), ByteBuffer.wrap(InputText.readBytes(file)))));
    }
    List<List<PtxModule>> parsed = new ArrayList<>();
    int count = 0;
    for (List<FatBinary> module : modules) {
      List<PtxModule> units = new ArrayList<>();
      for (Image image :
          module.stream().flatMap(binary -> DeviceCode.choose(binary, gpu).stream()).toList()) {
        units.add(PtxParser.parse(file + " (unit " + ++count + ", " + image + ")", image.text()));
      }
      if (!units.isEmpty()) {
        parsed.add(units);
      }
    }
    if (parsed.isEmpty()) {
      throw new InputException(file.toString(), DeviceCode.withoutPtx(gpu));
    }
    return parsed;
  }

  /** Why a program's libraries keep it from being simulated; empty if they do not. */
  public static Optional<String> obstacleIn(Path file) {
    if (!ElfFile.isElf(file)) {
      return Optional.empty();
    }
    ElfFile elf = ElfFile.read(file);
    if (elf.linksRuntimeStatically()) {
      return Optional.of(
          "has the CUDA runtime linked in statically, where the simulator cannot take its place;"
              + " build it with nvcc -cudart shared (in CMake, set CMAKE_CUDA_RUNTIME_LIBRARY to"
              + " Shared)");
    }
    for (String library : elf.neededLibraries()) {
      if (CLOSED_LIBRARY.matcher(library).matches()) {
        return Optional.of("uses " + library + ", and NVIDIA's closed libraries are not supported");
      }
      if (library.startsWith("libcudart.so") && !StandIns.has(library)) {
        return Optional.of("uses " + library + "; build it with CUDA 11, 12 or 13");
      }
    }
    return Optional.empty();
  }

  List<String> command() {
    return command;
  }

  /** The stand-ins that it links against. */
  List<String> libraries() {
    return libraries;
  }

  /** Deletes what was compiled. */
  @Override
  public void close() {
    if (build != null) {
      build.close();
    }
  }

  private static List<String> check(Path file, GpuConfig gpu) {
    Optional<String> obstacle = obstacleIn(file);
    if (obstacle.isPresent()) {
      throw new InputException(file.toString(), obstacle.get());
    }
    ElfFile elf = ElfFile.read(file);
    List<FatBinary> binaries = new ArrayList<>(elf.fatBinaries());
    binaries.addAll(elf.relocatableFatBinaries());
    // Even a program without kernels has a fat binary, from the linker, with no PTX in it.
    boolean hasKernels =
        !binaries.isEmpty() && elf.importedSymbols().contains("__cudaRegisterFunction");
    if (hasKernels
        && binaries.stream().allMatch(binary -> DeviceCode.choose(binary, gpu).isEmpty())) {
      throw new InputException(file.toString(), DeviceCode.withoutPtx(gpu));
    }
    return elf.neededLibraries().stream().filter(StandIns::has).toList();
  }

  /** A bare name is looked for on the PATH, and then in the current folder. */
  private static Path find(String name) {
    List<Path> candidates = new ArrayList<>();
    if (name.indexOf('/') < 0) {
      for (String folder :
          Splitter.on(':').omitEmptyStrings().split(System.getenv().getOrDefault("PATH", ""))) {
        candidates.add(Path.of(folder, name));
      }
    }
    Path given = name.indexOf('/') < 0 ? Path.of(".", name) : Path.of(name);
    candidates.add(given);
    return candidates.stream()
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    name,
                    Files.exists(given)
                        ? "is not a program that can be executed"
                        : "there is no such program"));
  }
}
