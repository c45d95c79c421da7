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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.cli.Warpline;

/** The h100 preset against an H100's recordings. */
class AccuracyTest {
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

  /** Each entry names a buffer of in-kernel clock readings, and its slots that time a chain. */
  @ParameterizedTest
  @CsvSource({
    "alu_arithmetic, float_1w:0-9 int_1w:0-12",
    "alu_special, convert_1w:0-6 sfu_1w:0-8 divide_1w:0-11",
    "barrier, 1w:0-2 4w:0-2 16w:0-2 32w:0-0 32w:2-2",
    "branch, uniform_1w:0-5 divergent_1w:0-6",
    "calls, 1w:0-3",
    "chase_l1, pointers:0-1 16kb:0-0 64kb:0-0 128kb:0-0 192kb:0-0 224kb:0-0 256kb:0-0 1024kb:0-0"
        + " 16kb_small_l1:0-0 64kb_small_l1:0-0",
    "constant_cache, chase:0-7 divergent_1w:0-11",
    "ldmatrix, latency:0-19",
    "mma_sync, 1w:0-6",
    "shared_atomics, 1w:0-6 1w:21-26",
    "shared_memory, latency:0-20",
    "warp_collectives, 1w:0-8"
  })
  void latenciesAreWithinATenthOfTheGpus(String benchmark, String readings) throws IOException {
    assertClocks(benchmark, WORKLOADS.resolve("micro").resolve(benchmark), readings);
  }

  /** The benchmark's larger footprints take too long, so only some of its launches are run. */
  @Test
  void l2AndDramLatenciesAreWithinATenthOfTheGpus() throws IOException {
    Path original = WORKLOADS.resolve("micro").resolve("chase_l2_dram");
    ObjectNode workload = (ObjectNode) Warpline.json(original.resolve("workload.json"));
    String readings = "cold_2mb:0-0 all_4mb:0-0 own_4mb:0-0";
    List<JsonNode> launches = new ArrayList<>();
    for (JsonNode launch : workload.get("launches")) {
      String clocks = launch.get("args").get(launch.get("args").size() - 1).asText();
      if (readings.contains(clocks.substring("clocks_".length()) + ":")) {
        launches.add(launch);
      }
    }
    workload.putArray("launches").addAll(launches);
    workload.remove("expect");
    ((ObjectNode) workload.at("/buffers/table")).put("count", 1 << 20);
    Path shortened = Files.createDirectory(out.resolve("shortened"));
    String ptx = workload.get("ptx").asText();
    Files.copy(original.resolve(ptx), shortened.resolve(ptx));
    Files.writeString(shortened.resolve("workload.json"), workload.toString());
    assertClocks("chase_l2_dram", shortened, readings);
  }

  private void assertClocks(String benchmark, Path workload, String readings) throws IOException {
    Path recording = WORKLOADS.resolve("micro").resolve(benchmark).resolve("hardware.json");
    JsonNode measured = Warpline.json(recording).get("clocks");
    List<Object> saves = new ArrayList<>();
    measured
        .fieldNames()
        .forEachRemaining(name -> saves.addAll(List.of("--save", name + "=" + out.resolve(name))));
    Warpline.run("run", workload, "--cold-caches", "--threads", 1, "--out", out, saves.toArray())
        .assertDone();
    for (String reading : readings.split(" ", -1)) {
      String[] parts = reading.split("[:-]", -1);
      String name = "clocks_" + parts[0];
      IntBuffer clocks =
          ByteBuffer.wrap(Files.readAllBytes(out.resolve(name)))
              .order(ByteOrder.LITTLE_ENDIAN)
              .asIntBuffer();
      for (int slot = Integer.parseInt(parts[1]); slot <= Integer.parseInt(parts[2]); slot++) {
        assertThat(clocks.get(slot))
            .as("%s[%d]", name, slot)
            .isCloseTo(measured.get(name).get(slot).asInt(), withinPercentage(10));
      }
    }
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
