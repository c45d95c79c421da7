package org.warpline.cli.run;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.cli.Paper;
import org.warpline.cli.Warpline;

class RunCommandTest {
  private static final String GATHER =
      """
      "buffers": {"out": {"type": "u32", "count": 2}, "in": {"type": "u32", "count": 2, "init": {"fill": 6}}},
      "launches": [{"kernel": "gather", "grid": 1, "block": 2, "args": ["out", "in", 1], "description": "größe"}]
      """;

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void nameTheOutputFolder() {
    out = folder.resolve("new folder/out");
  }

  private Warpline runWorkload(String members, Object... options) throws IOException {
    return Warpline.run("run", Paper.workload(folder, members), "--out", out, options);
  }

  @ParameterizedTest
  @CsvSource({
    "-2, 3, feffffff, 0000000000000840",
    "2.5, -1e0, 00002040, 000000000000f0bf",
    "0xff, inf, ff000000, 000000000000f07f"
  })
  void aNumberTakesItsParametersType(String bits, String real, String bitsBytes, String realBytes)
      throws IOException {
    Path saved = folder.resolve("saved.bin");
    Warpline.run(
            Paper.launch(out, "echo", 1, "u8[14]", bits, real, "f16:2.5"),
            "--save",
            "arg0=" + saved)
        .assertDone();
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(saved)))
        .isEqualTo(realBytes + bitsBytes + "0041");
  }

  @Test
  void aSavedNumPyFileIsTheInputOfAnotherRun() {
    Path first = folder.resolve("first.npy");
    Path second = folder.resolve("deep/second.bin");
    Warpline.run(
            Paper.launch(out, "gather", 2, "u32[2]", "u32[9]=iota", 8), "--save", "arg0=" + first)
        .assertDone();
    Warpline.run(
            Paper.launch(out, "gather", 2, "u32[2]", "u32[2]=@" + first, 1),
            "--save",
            "arg0=" + second)
        .assertDone();
    assertThat(second).hasBinaryContent(new byte[] {2, 0, 0, 0, 10, 0, 0, 0});
  }

  @Test
  void aBufferPastFourGibibytesIsWrittenAndChecked() throws IOException {
    Files.write(folder.resolve("want.bin"), new byte[] {0, 0, 0, 0, 1, 0, 0, 0});
    runWorkload(
            """
            "buffers": {"big": {"type": "u32", "count": 1500000000}},
            "launches": [{"kernel": "gather", "grid": 1, "block": 1, "args": [{"buffer": "big", "offset": 5000000000}, "big", 0]}],
            "expect": {"big": {"file": "want.bin", "every": 1250000000}}\
            """)
        .assertDone();
  }

  @Test
  void aWrongResultGivesStatus1AndItsFirstElement() throws IOException {
    Files.write(folder.resolve("want.bin"), new byte[] {7, 0, 0, 0, 8, 0, 0, 0});
    Warpline run =
        runWorkload(GATHER + ", \"expect\": {\"out\": {\"file\": \"want.bin\"}}").assertStatus(1);
    assertThat(run.err()).contains("buffer out", "[1] is 7 (0x7), expected 8");
    assertThat(Warpline.stats(out).get("checks")).hasToString("{\"out\":false}");
    assertThat(Warpline.stats(out).at("/launches/0/description").asText()).isEqualTo("größe");
  }

  @ParameterizedTest
  @CsvSource({"timing", "FUNCTIONAL"})
  void aFaultGivesStatus3AndKeepsItsStatistics(String mode) {
    Warpline run = Warpline.run(Paper.gather(out, 1 << 28), "--mode", mode).assertStatus(3);
    assertThat(run.err())
        .contains("paper.ptx:" + Paper.line("ld.global"), "paper.cu:3", "block", "thread");
    JsonNode stats = Warpline.stats(out);
    assertThat(stats.get("partial").asBoolean()).isTrue();
    assertThat(run.err()).contains(stats.get("error").asText());
    assertThat(stats.at("/launches/0/complete").asBoolean(true)).isFalse();
    assertThat(stats.at("/launches/0/counters/warp_instructions").asLong()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"timing", "functional"})
  void theLimitOnCyclesEndsAnEndlessKernel(String mode) {
    Warpline run =
        Warpline.run(
                Paper.launch(out, "forever", 32, "u32[2]"), "--mode", mode, "--max-cycles", "2e4")
            .assertStatus(3);
    assertThat(run.err()).contains("paper.ptx:", "paper.cu:16", "block");
    assertThat(Warpline.csv(out.resolve("lines.csv"))).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"timing", "functional"})
  void plannedTruncationGivesStatus0AndChecksNothing(String mode) throws IOException {
    runWorkload(
            """
            "buffers": {"flag": {"type": "u32", "count": 2}},
            "launches": [{"kernel": "forever", "grid": 1, "block": 32, "args": ["flag"]}],
            "expect": {"flag": {"sha256": "%s"}}\
            """
                .formatted("0".repeat(64)),
            "--mode",
            mode,
            "--stop-after-instructions",
            3000)
        .assertDone();
    JsonNode stats = Warpline.stats(out);
    assertThat(stats.get("truncated").asBoolean()).isTrue();
    assertThat(stats.get("checks")).isEmpty();
    assertThat(stats.at("/launches/0/counters/active_warps_per_sm").asDouble())
        .isCloseTo(mode.equals("timing") ? 1 : 0, within(0.01));
    assertThat(stats.at("/launches/0/counters/warp_instructions").asLong())
        .isBetween(3000L, 300_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "gather"          | "gahter"             | workload.json:3: | did you mean 'gather'
          , 1], "desc       | ], "desc             | workload.json:3: | takes 3 arguments (u64, u64, u32), not 2
          , 1], "desc       | , "in"], "desc       | workload.json:3: | has 8 bytes, but its parameter is u32
          , 1], "desc       | , 4294967296], "desc | workload.json:3: | 4294967296 does not fit in u32
          , 1], "desc       | , {"s32": -2147483649}], "desc | workload.json:3: | does not fit in s32
          "block": 2        | "block": 2048        | workload.json:3: | 1024
          "block": 2        | "block": 2, "sharedBytes": 999999 | workload.json:3: | shared memory
          "count": 2}       | "count": 1e12}       | workload.json:2: | too large for the GPU
          "buffers"         | "symbols": {"s": {"type": "u8", "count": 1}}, "buffers" | workload.json:2: | no variable named 's'
          """)
  void aMistakeInAWorkloadGivesStatus2(String right, String wrong, String place, String cause)
      throws IOException {
    runWorkload(GATHER.replace(right, wrong)).assertRefused(place, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "--mode, timming, did you mean 'timing'",
    "--cold-cache, x, did you mean '--cold-caches'",
    "--out, '', --out needs a value",
    "--save, arg0=, needs a file",
    "--threads, 0, from 1 to",
    "--set, gpu.sm_cuont=1, did you mean 'gpu.sm_count'",
    "--set, gpu.sm_count, KEY=VALUE",
    "--config, h10, h100",
    "--tool, opcode-histgram, did you mean 'opcode-histogram'",
    "--save, arg7=x, unknown buffer 'arg7'",
    "--arg, f32[1, TYPE[COUNT]",
    "--arg, f32[4]=ranodm, not a number",
    "--grid, '1,0', from 1 to"
  })
  void aMistakeInAnOptionGivesStatus2(String option, String value, String cause) {
    Warpline.run(Paper.gather(out, 1), option, value).assertRefused(cause);
  }

  @Test
  void aSavedBufferDoesNotReplaceTheInput() throws IOException {
    Path workload =
        Paper.workload(
            folder,
            """
            "buffers": {"x": {"type": "u8", "count": 1}},
            "launches": [{"kernel": "banks", "grid": 1, "block": 1, "args": [1]}]
            """);
    Warpline.run("run", workload, "--out", out, "--save", "x=" + workload)
        .assertRefused("is the run's input");
  }

  @Test
  void twoOutputsCannotShareAFile() {
    Warpline.run(Paper.gather(out, 1), "--save", "arg0=" + out.resolve("./lines.csv"))
        .assertRefused("use another name");
    Warpline.run(Paper.gather(out, 1), "--tool", "basic-blocks", "--tool", "Basic-Blocks")
        .assertRefused("given twice");
  }

  @Test
  void aDeadlockGivesStatus3AndTheLineThatWaits() {
    assertThat(Warpline.run(Paper.launch(out, "stuck", 32, "u32[1]")).assertStatus(3).err())
        .contains("deadlock", "paper.ptx:" + Paper.line("ld.volatile"), "paper.cu:18");
  }

  @Test
  void aMistakeInPtxOrInAConfigHasItsFileAndLine() throws IOException {
    Path workload = Paper.workload(folder, GATHER);
    Path config =
        Files.writeString(
            folder.resolve("my.toml"), "version = 1\nextends = \"h100\"\n[gpu]\nsm_count = -1\n");
    Warpline.run("run", workload, "--out", out, "--config", config)
        .assertRefused("my.toml:4: ", "gpu.sm_count");
    Files.writeString(
        folder.resolve("paper.ptx"), Files.readString(Paper.PTX).replace("ld.global", "ld.globl"));
    Warpline.run("run", workload, "--out", out)
        .assertRefused("paper.ptx:" + Paper.line("ld.global") + ": ", "globl");
    Warpline.run("check", folder.resolve("paper.ptx"))
        .assertRefused("paper.ptx:" + Paper.line("ld.global") + ": ");
  }

  @Test
  void filesFromWindowsGiveTheSameBytes(@TempDir Path again) throws IOException {
    runWorkload(GATHER).assertDone();
    for (String name : List.of("workload.json", "paper.ptx")) {
      Files.writeString(
          again.resolve(name),
          Files.readString(folder.resolve(name)).replace("\n", "\r\n"),
          UTF_16);
    }
    Warpline.run("run", again, "--out", again, "--config", "H100").assertDone();
    for (String name : List.of("stats.json", "lines.csv")) {
      assertThat(again.resolve(name)).hasSameBinaryContentAs(out.resolve(name));
    }
  }

  @Test
  void aCudaFileIsCompiledAndItsKernelFoundByItsCppName() throws IOException {
    assumeTrue(Warpline.onPath("nvcc").isPresent(), "nvcc is not installed");
    Path source =
        Files.writeString(
            folder.resolve("fill.cu"),
            "__global__ void fill(char *out) {\n  out[32 * threadIdx.x] = 5;\n}\n");
    Warpline run =
        Warpline.run(
                "run",
                source,
                "--kernel",
                "fill",
                "--grid",
                1,
                "--block",
                32,
                "--arg",
                "u8[1024]",
                "--out",
                out)
            .assertDone();
    assertThat(run.out())
        .contains(
            "fill: grid 1, block 32",
            "fill.cu:2",
            "out[32 * threadIdx.x] = 5;",
            "32 sectors written for each one needed");
    assertThat(out.resolve("fill.cu.ptx")).content().contains(".entry _Z4fillPc");
  }

  @Test
  void manyLaunchesAreSummedByKernel() throws IOException {
    String launch = "{\"kernel\": \"banks\", \"grid\": 1, \"block\": 32, \"args\": [32]}";
    Warpline run =
        runWorkload(
                "\"launches\": [" + (launch + ",").repeat(39) + launch + "]",
                "--mode",
                "functional")
            .assertDone();
    assertThat(run.out())
        .contains("40 launches of 1 kernel, 280 warp instructions")
        .containsOnlyOnce("32-way bank conflict")
        .doesNotContain("\r");
  }
}
