package org.warpline.cache;

import java.util.List;
import java.util.function.Supplier;
import org.warpline.config.Key;
import org.warpline.config.PolicyFactory;
import org.warpline.config.Settings;
import org.warpline.policy.AddressMapping;
import org.warpline.policy.CacheReplacement;
import org.warpline.policy.Prefetcher;
import org.warpline.trace.Lines;

/** The L1 of each SM. Each component is described by its key. */
public record L1Config(
    int bytes,
    boolean sharesStorage,
    int ways,
    int fetchBytes,
    int latency,
    int textureLatency,
    int tagLines,
    int dataQueueCycles,
    boolean cachesGlobalLoads,
    WritePolicy writePolicy,
    Supplier<CacheReplacement> replacement,
    Supplier<AddressMapping> setMapping,
    boolean shufflesLines,
    Supplier<Prefetcher> prefetcher) {
  public static final Key<Integer> BYTES =
      Key.integer(
          "l1.bytes",
          "bytes",
          "Storage of an SM's L1, with shared memory's if they share it; 0 for no L1",
          0,
          8 << 20);
  private static final Key<Boolean> SHARES_STORAGE =
      Key.flag("l1.shares_storage", "Whether shared memory's carve-out comes out of l1.bytes");
  private static final Key<Integer> WAYS =
      Key.integer("l1.ways", "lines", "Associativity", 1, TagArray.MAX_WAYS);
  private static final Key<Integer> FETCH_BYTES =
      Key.integer(
          "l1.fetch_bytes",
          "bytes",
          "What a miss fetches at least: 32, or 64 or 128 for longer sectors",
          32,
          128);
  private static final Key<Integer> LATENCY =
      Key.integer("l1.latency", "SM cycles", "From the data stage to a load's result", 1, 100000);
  private static final Key<Integer> TEXTURE_LATENCY =
      Key.integer(
          "l1.texture_latency",
          "SM cycles",
          "From the data stage to a texture fetch's result",
          1,
          100000);
  private static final Key<Integer> TAG_LINES =
      Key.integer(
          "l1.tag_lines",
          "lines a cycle",
          "Banks of tags, each of which looks up one line of an access at a time",
          1,
          32);
  private static final Key<Integer> DATA_QUEUE =
      Key.integer(
          "l1.data_queue",
          "passes",
          "Passes that may wait between the tag and data stages",
          0,
          4096);
  private static final Key<Boolean> CACHES_GLOBAL_LOADS =
      Key.flag(
          "l1.caches_global_loads",
          "Whether global loads use L1, or only local loads and textures");
  private static final Key<WritePolicy> WRITE_POLICY =
      Key.choice(
          "l1.write_policy",
          "What a global store does to L1 on its way through",
          WritePolicy.class);
  private static final Key<PolicyFactory<CacheReplacement>> REPLACEMENT =
      Key.policy("l1.replacement", "Chooses the line to evict", CacheReplacement.class);
  private static final Key<PolicyFactory<AddressMapping>> SET_MAPPING =
      Key.policy("l1.set_mapping", "Deals lines to sets", AddressMapping.class);
  private static final Key<Boolean> SHUFFLES_LINES =
      Key.flag(
          "l1.shuffles_lines",
          "Whether nearby lines are reordered by a hash before l1.set_mapping deals them");
  private static final Key<PolicyFactory<Prefetcher>> PREFETCHER =
      Key.policy("l1.prefetcher", "Asks for lines ahead of loads", Prefetcher.class);

  public static final List<Key<?>> KEYS =
      List.of(
          BYTES,
          SHARES_STORAGE,
          WAYS,
          FETCH_BYTES,
          LATENCY,
          TEXTURE_LATENCY,
          TAG_LINES,
          DATA_QUEUE,
          CACHES_GLOBAL_LOADS,
          WRITE_POLICY,
          REPLACEMENT,
          SET_MAPPING,
          SHUFFLES_LINES,
          PREFETCHER);

  public static L1Config from(Settings settings) {
    L1Config config =
        new L1Config(
            settings.get(BYTES),
            settings.get(SHARES_STORAGE),
            settings.get(WAYS),
            settings.get(FETCH_BYTES),
            settings.get(LATENCY),
            settings.get(TEXTURE_LATENCY),
            settings.get(TAG_LINES),
            settings.get(DATA_QUEUE),
            settings.get(CACHES_GLOBAL_LOADS),
            settings.get(WRITE_POLICY),
            settings.get(REPLACEMENT),
            settings.get(SET_MAPPING),
            settings.get(SHUFFLES_LINES),
            settings.get(PREFETCHER));
    if (Integer.bitCount(config.fetchBytes) != 1) {
      throw settings.reject("The size must be a power of two", FETCH_BYTES);
    }
    if (config.bytes > 0 && config.lines(0) < config.ways) {
      throw settings.reject("L1 must hold at least one set of 128-byte lines", BYTES, WAYS);
    }
    return config;
  }

  /** The lines that are left beside a carve-out for shared memory. */
  int lines(int carveoutBytes) {
    return Math.max(0, bytes - (sharesStorage ? carveoutBytes : 0)) / Lines.LINE_BYTES;
  }

  /** What a global store does to L1. */
  public enum WritePolicy {
    /** Keeps what it writes. */
    ALLOCATE,
    /** Updates a line that is there already. */
    UPDATE,
    /** Drops the line. */
    EVICT
  }
}
