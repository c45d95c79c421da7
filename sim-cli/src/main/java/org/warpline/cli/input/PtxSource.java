package org.warpline.cli.input;

import java.nio.file.Path;
import java.util.Locale;
import org.warpline.bridge.Nvcc;
import org.warpline.host.GpuConfig;
import org.warpline.ptx.PtxModule;
import org.warpline.ptx.input.InputText;
import org.warpline.ptx.parse.PtxParser;

/**
 * The PTX of a file that a user named. A CUDA file goes through {@code nvcc}.
 *
 * @param name what messages and statistics call the PTX
 * @param compiled whether the PTX was made just now, and so is in no file
 */
public record PtxSource(String name, byte[] bytes, boolean compiled) {
  public static boolean isCuda(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".cu");
  }

  /** A CUDA file is compiled for this GPU. */
  public static PtxSource read(Path file, GpuConfig gpu) {
    return isCuda(file)
        ? new PtxSource(file + ".ptx", Nvcc.ptx(file, gpu), true)
        : new PtxSource(file.toString(), InputText.readBytes(file), false);
  }

  public PtxModule parse() {
    return PtxParser.parse(name, bytes);
  }
}
