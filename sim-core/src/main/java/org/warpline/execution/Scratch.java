package org.warpline.execution;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.warpline.trace.AccessRecorder;

/** One host thread's working space for a step. No result may depend on what is left in it. */
public final class Scratch {
  public final AccessRecorder recorder;

  /** Rows for a step's own use; no helper writes them unless it is handed one. */
  public final long[] addresses = new long[Warp.LANES];

  public final long[] physical = new long[Warp.LANES];
  public final int[] offsets = new int[Warp.LANES];

  public final Location location = new Location();

  /** What a step remembers of its earlier executions, by the index of its instruction. */
  public final @Nullable Object[] sites;

  final long[] recordedLines = new long[Warp.LANES];
  final int[] recordedOffsets = new int[Warp.LANES];

  private int[] words = new int[8 * Warp.LANES];
  private final Map<Class<?>, Object> extras = new IdentityHashMap<>();

  public Scratch(int sharedBanks, int instructions) {
    sites = new Object[instructions];
    recorder = new AccessRecorder(sharedBanks);
  }

  /** An array of at least this length, with whatever its last user left in it. */
  public int[] words(int length) {
    if (words.length < length) {
      words = new int[length];
    }
    return words;
  }

  /** This thread's instance of a family's own scratch class, made on first use. */
  public <T> T extra(Class<T> type, Supplier<T> factory) {
    Object extra = extras.get(type);
    if (extra == null) {
      extra = factory.get();
      extras.put(type, extra);
    }
    return type.cast(extra);
  }
}
