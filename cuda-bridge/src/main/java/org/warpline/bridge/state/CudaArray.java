package org.warpline.bridge.state;

import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.warpline.host.Extent;
import org.warpline.host.GpuArray;
import org.warpline.host.TexelFormat;
import org.warpline.statistics.Dimensions;

/** A CUDA array or a mipmapped array. */
public final class CudaArray extends Handle {
  /** A normalized format holds integers that can be read only as floats. */
  public record Format(TexelFormat texel, boolean normalized) {}

  // The two APIs give these flags the same values.
  private static final int LAYERED = 1;
  private static final int CUBEMAP = 4;
  private static final int SPARSE_OR_DEFERRED = 0x40 | 0x80;

  private final GpuArray texels;
  private final Format format;
  private final int flags;
  private final Map<Integer, CudaArray> levels = new ConcurrentHashMap<>();

  private CudaArray(GpuArray texels, Format format, int flags) {
    this.format = format;
    this.texels = texels;
    this.flags = flags;
  }

  /** The extent is in texels, with 0 for a dimension that it lacks. */
  public static CudaArray allocate(
      Session session, Format format, Extent extent, int levelCount, int flags) {
    if ((flags & SPARSE_OR_DEFERRED) != 0) {
      throw CudaException.unsupported("sparse arrays and deferred mappings");
    }
    long longest = Math.max(extent.widthBytes(), Math.max(extent.height(), extent.depth()));
    requireValid(longest <= Integer.MAX_VALUE);
    Dimensions size =
        new Dimensions((int) extent.widthBytes(), (int) extent.height(), (int) extent.depth());
    GpuArray texels =
        session
            .device()
            .allocateArray(layout(flags), format.texel(), size, Math.max(1, levelCount));
    return session.handles().add(new CudaArray(texels, format, flags));
  }

  public static GpuArray.Layout layout(int flags) {
    return (flags & CUBEMAP) != 0
        ? GpuArray.Layout.CUBEMAP
        : (flags & LAYERED) != 0 ? GpuArray.Layout.LAYERED : GpuArray.Layout.PLAIN;
  }

  public GpuArray texels() {
    return texels;
  }

  public Format format() {
    return format;
  }

  public int flags() {
    return flags;
  }

  public CudaArray level(Session session, int index) {
    return levels.computeIfAbsent(
        index, unused -> session.handles().add(new CudaArray(texels.level(index), format, flags)));
  }

  public void free(Session session) {
    session.handles().remove(this);
    levels.values().forEach(session.handles()::remove);
    session.await(texels::close);
  }
}
