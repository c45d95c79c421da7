package org.warpline.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.host.Device;
import org.warpline.host.GpuConfig;
import org.warpline.host.GpuStream;
import org.warpline.host.Kernel;
import org.warpline.host.Launch;
import org.warpline.host.QueuedLaunch;
import org.warpline.statistics.Dimensions;
import org.warpline.statistics.LaunchStatistics;
import org.warpline.statistics.Occupancy;
import org.warpline.tool.Issue;
import org.warpline.tool.TimingObserver;

class DispatchTest {
  /** Far longer than it takes to fill the GPU. */
  private static final String SLEEP = "nanosleep.u32 10000; ret;";

  private static final int SLEEP_CYCLES = 19_800;

  private LaunchStatistics statistics;

  /** Each block's first issue, in the order of the blocks. */
  private List<Issue> starts(GpuConfig config, Launch launch) {
    Map<Long, Issue> first = new HashMap<>();
    TimingObserver observer =
        new TimingObserver() {
          @Override
          public void issued(Issue issue) {
            first.putIfAbsent(issue.block(), issue);
          }
        };
    try (Device device = Device.open(config, SmallGpu.OPTIONS)) {
      device.attach(instrumentation -> instrumentation.observe(observer));
      statistics = SmallGpu.kernel(device, SLEEP).launch(launch).await();
    }
    List<Issue> starts = new ArrayList<>(first.values());
    starts.sort(Comparator.comparingLong(Issue::block));
    return starts;
  }

  @ParameterizedTest
  @CsvSource({
    "1024, 16, 0, 2, WARP_SLOTS",
    "32, 16, 0, 32, BLOCK_SLOTS",
    "256, 65, 0, 3, REGISTERS",
    "96, 168, 0, 4, REGISTERS",
    "32, 16, 46080, 4, SHARED_MEMORY"
  })
  void anSmHoldsAsManyBlocksAsItsScarcestResourceAllows(
      int threads, int registers, int shared, int blocks, Occupancy.Limiter limiter) {
    List<Issue> starts =
        starts(
            SmallGpu.CONFIG.with("gpu.sm_count", 1),
            Launch.of(blocks + 1, threads).withRegisters(registers).withSharedBytes(shared));
    assertThat(statistics.occupancy().blocksPerSm()).isEqualTo(blocks);
    assertThat(statistics.occupancy().limiter()).isEqualTo(limiter);
    assertThat(starts).filteredOn(start -> start.cycle() < SLEEP_CYCLES).hasSize(blocks);
  }

  @ParameterizedTest
  @CsvSource({
    "sm.warp_slots, 4, 2",
    "sm.block_slots, 3, 3",
    "sm.registers, 4096, 4",
    "sm.register_allocation_unit, 4096, 8",
    "sm.shared_bytes, 5120, 5",
    "sm.shared_reserved_bytes, 32768, 7",
    "sm.shared_allocation_unit, 36864, 6"
  })
  void eachResourceIsAKey(String key, int value, int blocks) {
    starts(SmallGpu.CONFIG.with(key, value), Launch.of(1, 64).withRegisters(16));
    assertThat(statistics.occupancy().blocksPerSm()).isEqualTo(blocks);
  }

  @Test
  void blocksGoRoundTheSmsAtTheDispatchersRate() {
    List<Issue> starts =
        starts(SmallGpu.CONFIG.with("gpu.block_interval", 1000.5), Launch.of(11, 32));
    assertThat(starts).extracting(Issue::sm).containsExactly(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2);
    assertThat(starts.get(10).cycle() - starts.get(4).cycle()).isEqualTo(6003);
  }

  @Test
  void runsOfOneBlockAlternateBetweenTheGpcs() {
    assertThat(starts(SmallGpu.CONFIG.with("gpu.round-robin.run", 1), Launch.of(4, 32)))
        .extracting(Issue::sm)
        .containsExactly(0, 2, 1, 3);
  }

  @Test
  void aSlotStaysEmptyForTheTurnaround() {
    assertThat(period(1500) - period(500)).isEqualTo(1000);
  }

  private long period(int turnaround) {
    GpuConfig oneSlot = SmallGpu.CONFIG.with(Map.of("gpu.sm_count", "1", "sm.block_slots", "1"));
    List<Issue> starts = starts(oneSlot.with("gpu.block_turnaround", turnaround), Launch.of(3, 32));
    return starts.get(2).cycle() - starts.get(1).cycle();
  }

  @Test
  void aClustersBlocksStartTogetherOnTheSmsOfOneGpc() {
    List<Issue> starts = starts(SmallGpu.CONFIG, Launch.of(12, 1024).withCluster(Dimensions.of(2)));
    for (int block = 0; block < starts.size(); block += 2) {
      Issue first = starts.get(block);
      Issue second = starts.get(block + 1);
      assertThat(second.sm()).isEqualTo(first.sm() ^ 1);
      assertThat(second.cycle()).isEqualTo(first.cycle());
    }
  }

  @Test
  void aClusterWaitsForRoomInOneGpcThoughTheGpuHasEnough() {
    List<Issue> starts = starts(SmallGpu.CONFIG, Launch.of(9, 1024).withCluster(Dimensions.of(3)));
    assertThat(starts).filteredOn(start -> start.cycle() < SLEEP_CYCLES).hasSize(6);
  }

  @Test
  void anSmHoldsFewerBlocksOfALaunchWithClusters() {
    GpuConfig config = SmallGpu.CONFIG.with("gpu.clustered_block_slots", 3);
    List<Issue> starts = starts(config, Launch.of(14, 32).withCluster(Dimensions.of(2)));
    assertThat(statistics.occupancy().blocksPerSm()).isEqualTo(3);
    assertThat(starts).filteredOn(start -> start.cycle() < SLEEP_CYCLES).hasSize(12);
  }

  @Test
  void aClusterPastTheLimitIsRefused() {
    GpuConfig config = SmallGpu.CONFIG.with("gpu.max_cluster_blocks", 2);
    assertThatThrownBy(() -> starts(config, Launch.of(3, 32).withCluster(Dimensions.of(3))))
        .hasMessageContaining("1 to 2 blocks");
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "2, 2", "3, 1"})
  void onlySoManyLaunchesRunAtOnce(int concurrent, int rounds) {
    try (Device device =
        Device.open(SmallGpu.CONFIG.with("gpu.concurrent_kernels", concurrent), SmallGpu.OPTIONS)) {
      Kernel kernel = SmallGpu.kernel(device, SLEEP);
      for (int i = 0; i < 3; i++) {
        kernel.launch(Launch.of(1, 32).on(device.createStream()));
      }
      device.synchronize();
      assertThat(device.cycle() / SLEEP_CYCLES).isEqualTo(rounds);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 4", "-1, 1"})
  void aHigherPriorityTakesTheNextFreeSlots(int priority, int rounds) {
    try (Device device = Device.open(SmallGpu.CONFIG, SmallGpu.OPTIONS)) {
      Kernel kernel = SmallGpu.kernel(device, SLEEP);
      kernel.launch(Launch.of(24, 1024).on(device.createStream()));
      QueuedLaunch late =
          kernel.launch(
              Launch.of(8, 1024).on(device.createStream(GpuStream.Flag.NON_BLOCKING, priority)));
      assertThat(late.await().cycles() / SLEEP_CYCLES).isEqualTo(rounds);
    }
  }
}
