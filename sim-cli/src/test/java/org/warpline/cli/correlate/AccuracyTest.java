package org.warpline.cli.correlate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.warpline.cli.Warpline.WORKLOADS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.cli.Warpline;

/** The h100 preset against an H100's recordings. */
class AccuracyTest {
  private static final String CLOCKS = "clocks_";

  @TempDir Path out;

  /** Quick kernels that are bound by different things. The bounds sit just outside their scores. */
  @Test
  void doesNotRegress() {
    Object[] kernels =
        Stream.of(
                "needleman_wunsch",
                "reduce_sequential",
                "saxpy",
                "layernorm",
                "histogram_global",
                "mandelbrot",
                "triton_softmax",
                "sgemm_tiled")
            .map(WORKLOADS.resolve("kernels")::resolve)
            .toArray();
    List<String> lines =
        Warpline.run("correlate", kernels, "--out", out).assertDone().out().lines().toList();
    Map<String, Double> figures = new HashMap<>();
    for (String figure : lines.get(lines.size() - 1).split(" ", -1)) {
      figures.put(
          figure.substring(0, figure.indexOf('=')),
          Double.valueOf(figure.substring(figure.indexOf('=') + 1)));
    }
    Map.of(
            "cycle_error",
            0.06,
            "cycle_error_worst",
            0.14,
            "machine_instructions_error",
            0.03,
            "global_load_sectors_error",
            0.001,
            "l2_read_sectors_error",
            0.075,
            "dram_read_bytes_error",
            0.03)
        .forEach((name, most) -> assertThat(figures.get(name)).as(name).isLessThanOrEqualTo(most));
    Map.of(
            "line_global_sectors",
            0.99,
            "line_shared_wavefronts",
            0.95,
            "line_divergent_branches",
            0.85,
            "line_stalls",
            0.68)
        .forEach(
            (name, least) -> assertThat(figures.get(name)).as(name).isGreaterThanOrEqualTo(least));
  }

  /**
   * Each entry names buffers of in-kernel clock readings. All their slots are held, but for those
   * after an exclamation mark, for which docs/accuracy.md gives the reasons.
   */
  @ParameterizedTest
  @CsvSource({
    "alu_arithmetic, float_1w int_1w mixed_1w overhead",
    "alu_special, convert_1w sfu_1w divide_1w",
    "barrier, 1w 2w 4w 8w 16w 32w",
    "branch, uniform_1w divergent_1w",
    "calls, 1w",
    "chase_l1, pointers 16kb 64kb 128kb 192kb 224kb 256kb 384kb 1024kb"
        + " 16kb_small_l1 64kb_small_l1",
    "chase_l2_dram, cold_2mb cold_64mb all_4mb all_16mb all_32mb all_48mb all_64mb all_128mb"
        + " own_4mb own_16mb own_24mb own_32mb",
    "constant_cache, chase divergent_1w",
    "global_atomics, latency",
    "ldmatrix, latency",
    "mma_sync, 1w",
    "shared_atomics, 1w!9",
    "shared_memory, latency",
    "warp_collectives, 1w",
    "wgmma, 1wg"
  })
  void latenciesAreWithinATenthOfTheGpus(String benchmark, String buffers) throws IOException {
    List<String> entries = List.of(buffers.split(" ", -1));
    JsonNode measured =
        runClocks(benchmark, entries.stream().map(entry -> entry.split("!", -1)[0]).toList());
    for (String entry : entries) {
      String[] parts = entry.split("!", -1);
      BitSet leftOut = new BitSet();
      for (int i = 1; i < parts.length; i++) {
        String[] ends = parts[i].split("-", -1);
        leftOut.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
      }
      JsonNode expected = measured.get(CLOCKS + parts[0]);
      IntBuffer clocks = simulatedClocks(parts[0]);
      for (int slot = leftOut.nextClearBit(0);
          slot < expected.size();
          slot = leftOut.nextClearBit(slot + 1)) {
        assertThat(clocks.get(slot))
            .as("%s[%d]", parts[0], slot)
            .isCloseTo(expected.get(slot).asInt(), withinPercentage(10));
      }
    }
  }

  /** Whether one line is in the near or the far half of L2 is chance, so sums are compared. */
  @Test
  void singleLoadsAreOnAverageWithinATenthOfTheGpus() throws IOException {
    List<String> buffers = List.of("single_cold", "single_warm");
    JsonNode measured = runClocks("chase_l2_dram", buffers);
    for (String buffer : buffers) {
      JsonNode expected = measured.get(CLOCKS + buffer);
      IntBuffer clocks = simulatedClocks(buffer);
      int lines = expected.size() / 2;
      for (int first : new int[] {0, lines}) {
        assertThat(IntStream.range(first, first + lines).map(clocks::get).sum())
            .as("%s from %d", buffer, first)
            .isCloseTo(
                IntStream.range(first, first + lines).map(slot -> expected.get(slot).asInt()).sum(),
                withinPercentage(10));
      }
    }
  }

  /** Runs only the launches that fill these buffers, and returns the GPU's readings. */
  private JsonNode runClocks(String benchmark, List<String> buffers) throws IOException {
    Path original = WORKLOADS.resolve("micro").resolve(benchmark);
    ObjectNode workload = (ObjectNode) Warpline.json(original.resolve("workload.json"));
    List<JsonNode> launches = new ArrayList<>();
    List<Object> saves = new ArrayList<>();
    for (JsonNode launch : workload.get("launches")) {
      for (JsonNode argument : launch.get("args")) {
        String name = argument.asText();
        if (name.startsWith(CLOCKS) && buffers.contains(name.substring(CLOCKS.length()))) {
          launches.add(launch);
          saves.addAll(List.of("--save", name + "=" + out.resolve(name)));
        }
      }
    }
    workload.putArray("launches").addAll(launches);
    workload.remove("expect");
    Path shortened = Files.createDirectory(out.resolve("shortened"));
    String ptx = workload.get("ptx").asText();
    Files.copy(original.resolve(ptx), shortened.resolve(ptx));
    Files.writeString(shortened.resolve("workload.json"), workload.toString());
    Warpline.run("run", shortened, "--cold-caches", "--threads", 1, "--out", out, saves.toArray())
        .assertDone();
    return Warpline.json(original.resolve("hardware.json")).get("clocks");
  }

  private IntBuffer simulatedClocks(String buffer) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(out.resolve(CLOCKS + buffer)))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer();
  }

  @ParameterizedTest
  @CsvSource({
    "transpose_naive, global_sectors",
    "transpose_tiled, shared_wavefronts",
    "transpose_padded, shared_wavefronts",
    "strided_copy, global_sectors",
    "aos_vs_soa, global_sectors"
  })
  void theSameLinesAreToBlameAsOnTheGpu(String kernel, String column) {
    Path workload = WORKLOADS.resolve("kernels").resolve(kernel);
    Warpline.run("run", workload, "--mode", "functional", "--out", out).assertDone();
    JsonNode launches = Warpline.json(workload.resolve("hardware.json")).get("launches");
    for (CSVRecord row : Warpline.csv(out.resolve("lines.csv"))) {
      JsonNode line =
          launches.get(Integer.parseInt(row.get("launch"))).get("lines").path(row.get("ptx_line"));
      assertThat(Long.parseLong(row.get(column)))
          .as("line %s", row.get("ptx_line"))
          .isEqualTo(line.path(column).asLong());
    }
  }
}
