package org.warpline.cli.sweep;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.warpline.cli.analysis.Outcome;
import org.warpline.cli.command.Console;
import org.warpline.cli.command.ExitStatus;
import org.warpline.cli.input.Place;
import org.warpline.cli.input.PtxSource;
import org.warpline.cli.run.LoadedWorkload;
import org.warpline.cli.run.WorkloadRun;
import org.warpline.cli.simulation.SimulationOptions;
import org.warpline.cli.workload.Workload;
import org.warpline.host.Device;
import org.warpline.host.GpuConfig;
import org.warpline.ptx.PtxModule;
import org.warpline.ptx.text.InputException;

/** A workload file in a sweep. */
final class WorkloadSubject implements Subject {
  private record Code(PtxModule module, String digest) {}

  private final String name;
  private final Path file;
  private final Place place;
  private final Workload workload;
  private final String dataDigest;

  /** By compute capability, on which the PTX of a CUDA file depends. */
  private final Map<Object, Code> code = new HashMap<>();

  WorkloadSubject(String name, Path path, Place place) {
    this.name = name;
    this.file = Workload.fileOf(path);
    this.place = place;
    try {
      workload = Workload.read(file);
    } catch (InputException mistake) {
      throw place.mistake(String.valueOf(mistake.getMessage()));
    }
    Digest digest = new Digest().file(file);
    workload.dataFiles().forEach(data -> digest.file(data));
    dataDigest = digest.finish();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Place place() {
    return place;
  }

  @Override
  public String digest(GpuConfig config) {
    return dataDigest + code(config).digest;
  }

  @Override
  public void check(GpuConfig config, SimulationOptions options) {
    try (Device device =
        Device.open(config, options.deviceOptions(OutputStream.nullOutputStream()))) {
      LoadedWorkload unused = new LoadedWorkload(workload, code(config).module, device);
    }
  }

  @Override
  public Verdict run(GpuConfig config, SimulationOptions options, Console console) {
    WorkloadRun.Result result = WorkloadRun.run(workload, config, options, List.of(), console);
    console.out().print(result.summary());
    boolean truncated = result.outcome().ending() == Outcome.Ending.TRUNCATED;
    Status status =
        switch (result.status()) {
          case ExitStatus.DONE -> truncated ? Status.TRUNCATED : Status.DONE;
          case ExitStatus.WRONG_RESULT -> Status.WRONG_RESULT;
          case ExitStatus.KERNEL_FAILED -> Status.KERNEL_FAILED;
          case ExitStatus.INTERRUPTED -> Status.MISSING;
          default -> Status.ERROR;
        };
    return new Verdict(status, String.join("\n", result.problems()));
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStringField("workload", file.toAbsolutePath().toString());
  }

  private Code code(GpuConfig config) {
    Object target = PtxSource.isCuda(workload.ptx()) ? config.get("device.compute_capability") : "";
    return code.computeIfAbsent(
        target,
        unseen -> {
          PtxSource source = PtxSource.read(workload.ptx(), config);
          return new Code(source.parse(), Hashing.sha256().hashBytes(source.bytes()).toString());
        });
  }
}
