package org.warpline.gpu;

import java.util.List;
import org.warpline.config.Key;
import org.warpline.config.PolicyFactory;
import org.warpline.config.Settings;
import org.warpline.policy.BlockScheduler;
import org.warpline.sm.SmConfig;

/** The SMs' number and clock, and how launches and blocks reach them. */
public record ChipConfig(
    int smCount,
    int gpcCount,
    int smsPerTpc,
    double clockMhz,
    int launchLatency,
    int completionLatency,
    double blockInterval,
    int blockTurnaround,
    PolicyFactory<BlockScheduler> blockScheduler,
    int concurrentKernels,
    int maxClusterBlocks,
    int clusteredBlockSlots,
    int window) {
  static final Key<Integer> SM_COUNT =
      Key.integer("gpu.sm_count", "SMs", "Streaming multiprocessors", 1, 4096);
  static final Key<Integer> GPC_COUNT =
      Key.integer(
          "gpu.gpc_count",
          "GPCs",
          "Groups of SMs, fewer if there are too few TPCs; a cluster lies within one",
          1,
          4096);
  static final Key<Integer> SMS_PER_TPC =
      Key.integer("gpu.sms_per_tpc", "SMs", "Neighbouring SMs that always share a GPC", 1, 16);
  static final Key<Double> CLOCK_MHZ =
      Key.decimal("gpu.clock_mhz", "MHz", "SM clock, in which all cycles are counted", 1, 100000);
  static final Key<Integer> LAUNCH_LATENCY =
      Key.integer(
          "gpu.launch_latency",
          "cycles",
          "A launch to the start of its first block",
          0,
          100_000_000);
  static final Key<Integer> COMPLETION_LATENCY =
      Key.integer(
          "gpu.completion_latency",
          "cycles",
          "The end of a launch's last work to its completion",
          0,
          100_000_000);
  static final Key<Double> BLOCK_INTERVAL =
      Key.decimal(
          "gpu.block_interval",
          "cycles",
          "Time between the starts of blocks, over the whole GPU",
          0,
          1_000_000);
  static final Key<Integer> BLOCK_TURNAROUND =
      Key.integer(
          "gpu.block_turnaround",
          "cycles",
          "A block's end to the earliest start of another in its place",
          1,
          1_000_000);
  static final Key<PolicyFactory<BlockScheduler>> BLOCK_SCHEDULER =
      Key.policy(
          "gpu.block_scheduler",
          "How the dispatcher chooses an SM for a block",
          BlockScheduler.class);
  static final Key<Integer> CONCURRENT_KERNELS =
      Key.integer(
          "gpu.concurrent_kernels",
          "launches",
          "Most launches that have blocks on the SMs at once",
          1,
          1024);
  static final Key<Integer> MAX_CLUSTER_BLOCKS =
      Key.integer(
          "gpu.max_cluster_blocks",
          "blocks",
          "Largest cluster; 1 on a GPU without clusters",
          1,
          64);
  static final Key<Integer> CLUSTERED_BLOCK_SLOTS =
      Key.integer(
          "gpu.clustered_block_slots",
          "blocks",
          "Most blocks on an SM of a launch that has clusters, even of one block",
          1,
          1024);
  static final Key<Integer> WINDOW =
      Key.integer(
          "gpu.window",
          "cycles",
          "Longest time for which an SM advances without seeing the others; shortened to the least"
              + " delay between them",
          1,
          4096);

  public static final List<Key<?>> KEYS =
      List.of(
          SM_COUNT,
          GPC_COUNT,
          SMS_PER_TPC,
          CLOCK_MHZ,
          LAUNCH_LATENCY,
          COMPLETION_LATENCY,
          BLOCK_INTERVAL,
          BLOCK_TURNAROUND,
          BLOCK_SCHEDULER,
          CONCURRENT_KERNELS,
          MAX_CLUSTER_BLOCKS,
          CLUSTERED_BLOCK_SLOTS,
          WINDOW);

  public static ChipConfig from(Settings settings) {
    int tpcs = (settings.get(SM_COUNT) - 1) / settings.get(SMS_PER_TPC) + 1;
    return new ChipConfig(
        settings.get(SM_COUNT),
        Math.min(settings.get(GPC_COUNT), tpcs),
        settings.get(SMS_PER_TPC),
        settings.get(CLOCK_MHZ),
        settings.get(LAUNCH_LATENCY),
        settings.get(COMPLETION_LATENCY),
        settings.get(BLOCK_INTERVAL),
        settings.get(BLOCK_TURNAROUND),
        settings.get(BLOCK_SCHEDULER),
        settings.get(CONCURRENT_KERNELS),
        settings.get(MAX_CLUSTER_BLOCKS),
        settings.get(CLUSTERED_BLOCK_SLOTS),
        settings.get(WINDOW));
  }

  /** The most blocks of one launch that an SM holds. */
  public int blockSlots(SmConfig sm, boolean clustered) {
    return clustered ? Math.min(sm.blockSlots(), clusteredBlockSlots) : sm.blockSlots();
  }

  /** Each SM's GPC. The SMs of a TPC are neighbours, and TPCs are dealt out in turn. */
  public int[] gpcOfSm() {
    int[] gpcs = new int[smCount];
    for (int sm = 0; sm < smCount; sm++) {
      gpcs[sm] = sm / smsPerTpc % gpcCount;
    }
    return gpcs;
  }
}
