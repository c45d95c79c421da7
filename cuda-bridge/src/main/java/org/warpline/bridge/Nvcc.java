package org.warpline.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.warpline.bridge.library.Compilers;
import org.warpline.bridge.library.Scratch;
import org.warpline.bridge.state.DeviceCode;
import org.warpline.host.GpuConfig;
import org.warpline.ptx.input.InputText;

/** Compiles CUDA source to suit a GPU. A failure is an {@code InputException}. */
public final class Nvcc {
  /** The oldest target that the current toolkit compiles for. */
  private static final int OLDEST_TARGET = 75;

  private static final int HOPPER = 90;

  private Nvcc() {}

  /** The PTX of a file's kernels. */
  public static byte[] ptx(Path source, GpuConfig gpu) {
    try (Scratch scratch = Scratch.temporary()) {
      return InputText.readBytes(compile(source, gpu, scratch, ".ptx", "-ptx"));
    }
  }

  /** A program in the scratch folder, linked against the stand-ins in {@code libraries}. */
  static Path program(Path source, GpuConfig gpu, Path libraries, Scratch scratch) {
    return compile(
        source, gpu, scratch, ".out", "-cudart", "shared", "-O2", "-L" + libraries, "-lcuda");
  }

  private static Path compile(
      Path source, GpuConfig gpu, Scratch scratch, String extension, String... flags) {
    InputText.readBytes(source); // for its message, if the file cannot be read
    String name = String.valueOf(source.getFileName());
    Path product = scratch.folder().resolve(name.substring(0, name.lastIndexOf('.')) + extension);
    String code = "arch=" + target(gpu) + ",code=" + target(gpu);
    List<String> command = new ArrayList<>(List.of("nvcc", "-lineinfo", "-gencode", code));
    command.addAll(List.of("-o", product.toString(), source.toAbsolutePath().toString()));
    command.addAll(List.of(flags));
    Compilers.run(command, scratch, Path.of("").toAbsolutePath(), source.toString());
    return product;
  }

  private static String target(GpuConfig gpu) {
    int target = Math.max(OLDEST_TARGET, DeviceCode.computeCapability(gpu));
    // Hopper's own instructions, such as wgmma, need the target that ends in "a".
    return "compute_" + target + (target == HOPPER ? "a" : "");
  }
}
