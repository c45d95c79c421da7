package org.warpline.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.warpline.host.GpuConfig;
import org.warpline.host.GpuException;
import org.warpline.ptx.text.InputException;
import org.warpline.statistics.LaunchStatistics;

/** Each number of the timing model changes the statistics of a kernel that uses every unit. */
class EveryKeyTest {
  private static final List<String> SECTIONS =
      List.of("gpu", "sm", "fetch", "cost", "l1", "crossbar", "l2", "fabric", "dram");

  /** This launch cannot show them; DispatchTest, FootprintTest, SmTest and SmPortTest do. */
  private static final List<String> SHOWN_ELSEWHERE =
      List.of(
          "gpu.clustered_block_slots",
          "gpu.concurrent_kernels",
          "gpu.max_cluster_blocks",
          "gpu.round-robin.run",
          "sm.common_queue",
          "sm.indirect_branch_latency",
          "sm.shared_allocation_unit",
          "sm.shared_reserved_bytes",
          "l1.shares_storage",
          "l1.shuffles_lines",
          "l1.texture_latency");

  private final LaunchStatistics usual = SmallGpu.runEverything(SmallGpu.CONFIG, SmallGpu.OPTIONS);

  @Test
  void everyNumberAndFlagHasAnEffect() {
    List<String> inert = new ArrayList<>();
    for (GpuConfig.Entry entry : SmallGpu.CONFIG.entries()) {
      List<Object> others = otherValues(entry);
      if (SECTIONS.contains(entry.key().substring(0, entry.key().indexOf('.')))
          && !others.isEmpty()
          && !SHOWN_ELSEWHERE.contains(entry.key())
          && others.stream().noneMatch(value -> changesStatistics(entry.key(), value))) {
        inert.add(entry.key());
      }
    }
    assertThat(inert)
        .as(
            "keys that need a use in everything.ptx, or a test of their own and a place in"
                + " SHOWN_ELSEWHERE")
        .isEmpty();
  }

  private static List<Object> otherValues(GpuConfig.Entry entry) {
    if (entry.value() instanceof Boolean flag) {
      return List.of(!flag);
    }
    if (entry.value() instanceof Number number) {
      long value = number.longValue();
      return List.of(8 * value, value / 2, 2 * value, 1, value / 256, 64, 64 * value);
    }
    return List.of();
  }

  /** A value that is refused proves nothing. */
  private boolean changesStatistics(String key, Object value) {
    try {
      return !SmallGpu.runEverything(SmallGpu.CONFIG.with(key, value), SmallGpu.OPTIONS)
          .equals(usual);
    } catch (InputException | GpuException refused) {
      return false;
    }
  }
}
