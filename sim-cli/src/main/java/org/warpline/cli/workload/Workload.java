package org.warpline.cli.workload;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A module, its data, the launches to run in order, and the results to expect.
 *
 * @param ptx a PTX file, or a CUDA file to compile
 * @param buffers by name, in the order of allocation
 * @param dataFiles every file that buffers and expectations read
 */
public record Workload(
    String description,
    Path ptx,
    Map<String, BufferSpec> buffers,
    List<BufferSpec> symbols,
    List<LaunchSpec> launches,
    List<Expectation> expectations,
    List<Path> dataFiles) {

  /** Reads a workload file, or the {@code workload.json} of a folder. */
  public static Workload read(Path fileOrFolder) {
    return WorkloadReader.read(fileOf(fileOrFolder));
  }

  /** The file that {@link #read} reads. */
  public static Path fileOf(Path fileOrFolder) {
    return Files.isDirectory(fileOrFolder) ? fileOrFolder.resolve("workload.json") : fileOrFolder;
  }
}
