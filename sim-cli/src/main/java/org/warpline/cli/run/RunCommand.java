package org.warpline.cli.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.warpline.cli.analysis.Outcome;
import org.warpline.cli.command.Command;
import org.warpline.cli.command.Console;
import org.warpline.cli.command.Flags;
import org.warpline.cli.command.Usage;
import org.warpline.cli.input.Names;
import org.warpline.cli.input.Place;
import org.warpline.cli.input.PtxSource;
import org.warpline.cli.output.OutputFolder;
import org.warpline.cli.report.ReportPage;
import org.warpline.cli.simulation.ConfigChoice;
import org.warpline.cli.simulation.SimulationOptions;
import org.warpline.cli.workload.BufferSpec;
import org.warpline.cli.workload.LaunchSpec;
import org.warpline.cli.workload.TypedWords;
import org.warpline.cli.workload.Workload;
import org.warpline.host.GpuConfig;
import org.warpline.ptx.text.InputException;

/** {@code warpline run}. */
public final class RunCommand implements Command {
  private static final List<String> LAUNCH_OPTIONS =
      List.of(
          "kernel", "grid", "block", "arg", "shared-bytes", "cluster", "cooperative", "registers");
  private static final int MAX_PROBLEMS = 10;

  @Override
  public Usage usage() {
    return new Usage(
        "simulates a workload, or one launch of a PTX or CUDA file",
        List.of(
            "run WORKLOAD.json|FOLDER [OPTIONS]",
            "run FILE.ptx|FILE.cu --kernel NAME --grid X,Y,Z --block X,Y,Z --arg VALUE..."
                + " [OPTIONS]"),
        List.of(
            "warpline run examples/transpose",
            "warpline run examples/dram-traffic --cold-caches --set gpu.sm_count=66 --out half",
            "warpline run examples/coalescing/coalescing.ptx --kernel separate_fields --grid 64"
                + " --block 256 --arg 'f32[16384]' --arg 'f32[16384]=random' --save"
                + " arg0=doubled.npy"));
  }

  @Override
  public Options options() {
    return SimulationOptions.addOptions(ConfigChoice.addOptions(new Options()))
        .addOption(
            Flags.valued(
                "save",
                "BUFFER=FILE",
                "writes a buffer after the last launch, as NumPy if the name ends in .npy, else"
                    + " raw; repeatable"))
        .addOption(Flags.valued("kernel", "NAME", "the kernel to launch, if the file has several"))
        .addOption(Flags.valued("grid", "X,Y,Z", "blocks in the grid; one to three numbers"))
        .addOption(Flags.valued("block", "X,Y,Z", "threads in a block; one to three numbers"))
        .addOption(
            Flags.valued(
                "arg",
                "VALUE",
                "one for each parameter: 2.5, f16:2.5, or a buffer as TYPE[COUNT], which holds"
                    + " zeros unless =7, =iota, =random or =@FILE follows; buffers are named arg0,"
                    + " arg1 and so on by position"))
        .addOption(Flags.valued("shared-bytes", "N", "dynamic shared memory for each block"))
        .addOption(Flags.valued("cluster", "X,Y,Z", "blocks in a cluster"))
        .addOption(Flags.flag("cooperative", "makes all blocks resident at once"))
        .addOption(
            Flags.valued(
                "registers",
                "N",
                "registers for each thread, as ptxas -v reports them (default: estimated)"));
  }

  @Override
  public int run(CommandLine line, Console console) {
    if (line.getArgList().size() != 1) {
      String given =
          line.getArgList().isEmpty() ? "" : ", not " + String.join(" ", line.getArgList());
      throw new InputException(
          "run needs one workload, PTX or CUDA file" + given + "; see warpline run --help");
    }
    SimulationOptions options = SimulationOptions.from(line);
    Supplier<GpuConfig> loading = ConfigChoice.from(line).startLoading(options.remarks(console));
    Workload workload = workload(Path.of(line.getArgList().get(0)), line);
    GpuConfig config = loading.get();
    return WorkloadRun.run(
            workload,
            config,
            options,
            saves(line, workload, options.out()),
            console,
            result -> print(result, options.out(), console))
        .status();
  }

  private static void print(WorkloadRun.Result result, Path out, Console console) {
    console.out().print(result.summary());
    console.out().println(verdict(result.outcome()) + "Report: " + out.resolve(ReportPage.NAME));
    List<String> problems = result.problems();
    for (String problem : problems.subList(0, Math.min(MAX_PROBLEMS, problems.size()))) {
      console.tell(problem);
    }
    if (problems.size() > MAX_PROBLEMS) {
      console.tell(
          (problems.size() - MAX_PROBLEMS)
              + " more buffers are not as expected; stats.json lists them");
    }
  }

  private static Workload workload(Path file, CommandLine line) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    boolean isWorkload = Files.isDirectory(file) || name.endsWith(".json");
    boolean isCode = name.endsWith(".ptx") || name.endsWith(".cubin") || PtxSource.isCuda(file);
    for (String option : LAUNCH_OPTIONS) {
      if (isWorkload && line.hasOption(option)) {
        throw new InputException(
            "--" + option + " goes with a PTX or CUDA file; a workload lists its own launches");
      }
      isCode |= line.hasOption(option);
    }
    return isCode && !isWorkload ? singleLaunch(file, line) : Workload.read(file);
  }

  private static Workload singleLaunch(Path file, CommandLine line) {
    if (!line.hasOption("grid") || !line.hasOption("block")) {
      throw new InputException(
          file.toString(),
          "a launch needs --grid, --block and an --arg for each parameter; warpline check lists the"
              + " kernels");
    }
    TypedWords words = new TypedWords(Flags.all(line, "arg"));
    LaunchSpec launch =
        new LaunchSpec(
            Flags.text(line, "kernel", ""),
            TypedWords.extent("--grid", Flags.text(line, "grid", "")),
            TypedWords.extent("--block", Flags.text(line, "block", "")),
            words.arguments(),
            (int) Flags.integer(line, "shared-bytes", 0, Integer.MAX_VALUE, 0),
            line.hasOption("cluster")
                ? TypedWords.extent("--cluster", Flags.text(line, "cluster", ""))
                : null,
            line.hasOption("cooperative"),
            "",
            (int) Flags.integer(line, "registers", 1, Integer.MAX_VALUE, 0),
            new Place(file.toString(), 0));
    return words.workload(file, launch);
  }

  private static List<WorkloadRun.Save> saves(CommandLine line, Workload workload, Path out) {
    List<WorkloadRun.Save> saves = new ArrayList<>();
    for (Map.Entry<String, String> pair : Flags.pairs(line, "save", "BUFFER=FILE")) {
      BufferSpec buffer = workload.buffers().get(pair.getKey());
      for (BufferSpec symbol : workload.symbols()) {
        buffer = buffer == null && symbol.name().equals(pair.getKey()) ? symbol : buffer;
      }
      if (buffer == null) {
        throw new InputException(
            "--save: " + Names.unknown("buffer", pair.getKey(), workload.buffers().keySet()));
      }
      Path file = Path.of(pair.getValue());
      if (pair.getValue().isEmpty()) {
        throw new InputException("--save needs a file after " + pair.getKey() + "=");
      }
      if (OutputFolder.writes(out, file)) {
        throw new InputException(
            "--save: the run's statistics go to " + file + "; use another name");
      }
      for (Path input :
          List.of(Workload.fileOf(Path.of(line.getArgList().get(0))), workload.ptx())) {
        if (input.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
          throw new InputException("--save: " + file + " is the run's input; use another name");
        }
      }
      saves.add(new WorkloadRun.Save(buffer, file));
    }
    return saves;
  }

  private static String verdict(Outcome outcome) {
    int checked = outcome.checks().size();
    int holding = Collections.frequency(outcome.checks().values(), true);
    if (outcome.ending() == Outcome.Ending.TRUNCATED) {
      return "Truncated by --stop-after-instructions, so no result was checked. ";
    }
    if (outcome.ending() == Outcome.Ending.PARTIAL) {
      return "These statistics are partial. ";
    }
    return checked == 0 ? "" : "Expected results: " + holding + " of " + checked + " hold. ";
  }
}
