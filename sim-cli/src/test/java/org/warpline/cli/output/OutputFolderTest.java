package org.warpline.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.warpline.cli.Paper;
import org.warpline.cli.Warpline;

/** Nothing is lost, and nothing stale or half written looks current. */
@Timeout(120)
class OutputFolderTest {
  private static final List<String> FILES =
      List.of(
          "stats.json",
          "lines.csv",
          "units.csv",
          "sources.csv",
          "gpgpu_inst_stats.txt",
          "report.html",
          "timeline.json");

  private static final String EARLIER = ".warpline-earlier";

  @TempDir Path folder;
  @TempDir Path out;

  private List<String> names() {
    return List.of(out.toFile().list());
  }

  @Test
  void aRunReplacesItsOwnFilesAndLeavesOthers() throws IOException {
    Files.writeString(out.resolve("notes.csv"), "mine");
    Warpline.run(Paper.gather(out, 1), "--tool", "opcode-histogram").assertDone();
    assertThat(
            Warpline.csv(out.resolve("opcode-histogram.csv")).stream()
                .mapToLong(row -> Long.parseLong(row.get("warp_executions")))
                .sum())
        .isEqualTo(13);
    Warpline.run(Paper.launch(out, "banks", 32, 1)).assertDone();
    assertThat(names()).containsAll(FILES).contains("notes.csv").hasSize(FILES.size() + 1);
    assertThat(Warpline.stats(out).at("/launches/0/kernel").asText()).isEqualTo("banks");
  }

  @Test
  void aMistakeLeavesTheEarlierRun() throws IOException {
    Warpline.run(Paper.gather(out, 1)).assertDone();
    byte[] before = Files.readAllBytes(out.resolve("stats.json"));
    Warpline.run(Paper.launch(out, "banks", 4096, 1)).assertRefused("4096");
    assertThat(names()).containsExactlyInAnyOrderElementsOf(FILES);
    assertThat(out.resolve("stats.json")).hasBinaryContent(before);
  }

  /** The kernel never ends, so these return only if they are found before it starts. */
  @Test
  void anUnwritableFolderOrFileIsFoundFirst() throws IOException {
    Path blocked = Files.createFile(folder.resolve("file")).resolve("below");
    Warpline.run(Paper.launch(blocked, "forever", 1, "u32[2]"))
        .assertRefused(blocked + ": cannot be written");
    Warpline.run(Paper.launch(out, "forever", 1, "u32[2]"), "--save", "arg0=" + blocked)
        .assertRefused(blocked + ": cannot be written");
  }

  @Test
  void theTimelineHasEachUploadOnceAndEachLaunch() {
    Warpline.run(Paper.launch(out, "gather", 32, "u32[32]", "u32[300000]=1", 1)).assertDone();
    assertThat(Warpline.json(out.resolve("timeline.json")).get("traceEvents"))
        .extracting(event -> event.get("name").asText())
        .containsOnlyOnce("upload arg1", "gather");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anInterruptedRunKeepsItsStatisticsMarkedAsPartial() throws Exception {
    Process process = startEndlessRun();
    try {
      process.toHandle().destroy();
      assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
          .contains("partial", "warpline: interrupted");
      assertThat(process.waitFor()).isGreaterThan(128);
    } finally {
      process.destroyForcibly();
    }
    JsonNode stats = Warpline.stats(out);
    assertThat(stats.get("partial").asBoolean()).isTrue();
    assertThat(stats.at("/launches/0/complete").asBoolean()).isTrue();
    assertThat(names()).containsExactlyInAnyOrderElementsOf(FILES);
  }

  @Test
  void aKilledRunLeavesOnlyHiddenFoldersWhichTheNextRunRemoves() throws Exception {
    Warpline.run(Paper.gather(out, 1)).assertDone();
    Process process = startEndlessRun();
    try {
      assertThat(names()).hasSize(2).allMatch(name -> name.startsWith(".warpline-"));
      assertThat(earlierKernel()).isEqualTo("gather");
      Warpline.run(Paper.gather(out, 1)).assertDone();
      assertThat(journalHasALaunch()).as("the journal of a run that is going is left").isTrue();
    } finally {
      process.destroyForcibly().waitFor();
    }
    Warpline.run(Paper.gather(out, 1)).assertDone();
    assertThat(names()).containsExactlyInAnyOrderElementsOf(FILES);
  }

  @Test
  void runningOutOfHeapKeepsTheLaunchesSoFar() throws Exception {
    Path workload =
        Paper.workload(
            folder,
            """
            "buffers": {"pages": {"type": "u8", "count": 4096000000}},
            "launches": [{"kernel": "banks", "grid": 1, "block": 1, "args": [1]},
                         {"kernel": "touch", "grid": 1000000, "block": 1, "args": ["pages"]}]\
            """);
    Process process =
        Warpline.process("64m", "run", workload, "--out", out, "--mode", "functional")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(2);
    assertThat(output).contains("too large for the host", "-Xmx").doesNotContain("\tat ");
    assertThat(Warpline.stats(out).get("partial").asBoolean()).isTrue();
    assertThat(Warpline.stats(out).at("/launches/0/kernel").asText()).isEqualTo("banks");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFullDiskKeepsTheFinishedLaunchesAndTheEarlierRun() throws Exception {
    Warpline.run(Paper.gather(out, 1)).assertDone();
    runOnAFullDisk(200);
    int launches = Warpline.stats(out).get("launches").size();
    assertThat(launches).isBetween(1, 199);
    List<CSVRecord> lines = Warpline.csv(out.resolve("lines.csv"));
    assertThat(lines).allMatch(CSVRecord::isConsistent);
    assertThat(lines.get(lines.size() - 1).get("launch")).isEqualTo(String.valueOf(launches - 1));

    runOnAFullDisk(1); // now only the report is too large
    assertThat(Warpline.stats(out).get("launches")).hasSize(1);
    Warpline.run(Paper.gather(out, 1)).assertDone();
    assertThat(names()).containsExactlyInAnyOrderElementsOf(FILES);
  }

  /** A limit on the size of files stands in for a full disk. */
  private void runOnAFullDisk(int launches) throws Exception {
    ProcessBuilder limited =
        Warpline.process("512m", "run", repeated(launches), "--out", out, "--mode", "functional");
    limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 80 && exec \"$@\"", "sh"));
    Process process = limited.redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .hasLineCount(1)
        .contains(out + ": cannot be written", EARLIER);
    assertThat(process.waitFor()).isEqualTo(2);
    assertThat(names()).containsExactlyInAnyOrder("stats.json", "lines.csv", "units.csv", EARLIER);
    assertThat(Warpline.stats(out).get("partial").asBoolean()).isTrue();
    assertThat(earlierKernel()).isEqualTo("gather");
  }

  @Test
  void everyLaunchHasItsOwnUnits() throws IOException {
    Path small = Warpline.RESOURCES.resolve("version1/config.toml");
    Warpline.run("run", repeated(1003), "--config", small, "--out", out).assertDone();
    List<CSVRecord> last =
        Warpline.csv(out.resolve("units.csv")).stream()
            .filter(row -> row.get("launch").equals("1002") && row.get("unit").equals("sm"))
            .toList();
    assertThat(last).hasSize(8).filteredOn(row -> row.get("started_blocks").equals("1")).hasSize(1);
  }

  private Path repeated(int launches) throws IOException {
    String launch = "{\"kernel\": \"banks\", \"grid\": 1, \"block\": 1, \"args\": [1]}";
    return Paper.workload(folder, "\"launches\": " + Collections.nCopies(launches, launch));
  }

  private String earlierKernel() {
    return Warpline.stats(out.resolve(EARLIER)).at("/launches/0/kernel").asText();
  }

  /** Returns once the first launch is in the journal; the second never ends. */
  private Process startEndlessRun() throws IOException, InterruptedException {
    Path workload =
        Paper.workload(
            folder,
            """
            "buffers": {"flag": {"type": "u32", "count": 2}},
            "launches": [{"kernel": "banks", "grid": 1, "block": 1, "args": [1]},
                         {"kernel": "forever", "grid": 1, "block": 1, "args": ["flag"]}]\
            """);
    Process process =
        Warpline.process("512m", "run", workload, "--out", out).redirectErrorStream(true).start();
    while (process.isAlive() && !journalHasALaunch()) {
      Thread.sleep(20);
    }
    return process;
  }

  private boolean journalHasALaunch() throws IOException {
    for (File entry : out.toFile().listFiles((parent, name) -> name.contains("journal"))) {
      Path lines = entry.toPath().resolve("lines.csv");
      if (Files.exists(lines) && Files.readString(lines).contains("st.shared")) {
        return true;
      }
    }
    return false;
  }
}
