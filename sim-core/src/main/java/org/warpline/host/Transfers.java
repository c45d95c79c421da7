package org.warpline.host;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.warpline.profile.Activity;
import org.warpline.runtime.Box;
import org.warpline.runtime.Route;
import org.warpline.runtime.Transfer;
import org.warpline.runtime.Work;

/** Checks copies and fills and queues them. Without a stream they use the default one, and wait. */
final class Transfers {
  /** Pageable data up to this size is set aside so that the host can go on; for more it waits. */
  private static final long STAGING_BYTES = 16 << 20;

  private final Context context;

  Transfers(Context context) {
    this.context = context;
  }

  void copy(@Nullable GpuStream stream, Pitched destination, Pitched source, Extent extent) {
    Box to = writableBox(destination, extent);
    Box from = box(source, extent);
    boolean waits = stream == null || destination.buffer().kind() == GpuBuffer.Kind.PAGEABLE;
    boolean pageableSource = source.buffer().kind() == GpuBuffer.Kind.PAGEABLE;
    waits |= pageableSource && from.bytes() > STAGING_BYTES;
    Box read = pageableSource && !waits ? from.snapshot() : from;
    Route route = route(destination.buffer().backing(), source.buffer().backing());
    submit(
        stream, Activity.Kind.COPY, route, to, () -> to.copyFrom(read), waits, destination, source);
  }

  void fill(@Nullable GpuStream stream, Pitched destination, Extent extent, Number value) {
    byte[] pattern = Arguments.bytesOf(value);
    GpuException.require(
        extent.widthBytes() % pattern.length == 0,
        ErrorCode.INVALID_VALUE,
        "%d bytes cannot be filled with values of %d bytes",
        extent.widthBytes(),
        pattern.length);
    Box to = writableBox(destination, extent);
    Route route =
        destination.buffer().backing().isOnHost() ? Route.DEVICE_TO_HOST : Route.DEVICE_TO_DEVICE;
    submit(
        stream, Activity.Kind.FILL, route, to, () -> to.fill(pattern), stream == null, destination);
  }

  private void submit(
      @Nullable GpuStream stream,
      Activity.Kind kind,
      Route route,
      Box to,
      Runnable effect,
      boolean waits,
      Pitched... sides) {
    if (to.bytes() == 0) {
      return;
    }
    if (waits && context.scheduler().isInCallback()) {
      effect.run(); // the simulation is waiting for this very caller, who sees memory as it is now
      return;
    }
    Work work = new Transfer(context.card(), route, to.bytes(), effect);
    String name = kind == Activity.Kind.FILL ? "fill" : route.toString();
    context.enqueue(
        stream == null ? context.defaultStream() : stream, work, kind, name, to.bytes());
    for (Pitched side : sides) {
      GpuBuffer buffer = side.buffer();
      if (buffer.kind() != GpuBuffer.Kind.PAGEABLE && buffer.backing().context() != context) {
        buffer.backing().context().notePeerCopy(work);
      }
    }
    if (waits) {
      context.await(List.of(work));
    }
  }

  private static Route route(Backing to, Backing from) {
    if (from.isOnHost()) {
      return to.isOnHost() ? Route.HOST_TO_HOST : Route.HOST_TO_DEVICE;
    }
    if (to.isOnHost()) {
      return Route.DEVICE_TO_HOST;
    }
    return to.context() == from.context() ? Route.DEVICE_TO_DEVICE : Route.PEER_TO_PEER;
  }

  private Box writableBox(Pitched side, Extent extent) {
    GpuException.require(
        !side.buffer().backing().storage().isReadOnly(),
        ErrorCode.INVALID_VALUE,
        "the destination is read-only");
    return box(side, extent);
  }

  private Box box(Pitched side, Extent extent) {
    GpuBuffer buffer = side.buffer();
    Backing backing = buffer.backing();
    backing.checkLive();
    if (backing.kind() != GpuBuffer.Kind.PAGEABLE) {
      context.checkPeer(backing.context(), "buffer");
    }
    long width = extent.widthBytes();
    if (width > 0 && extent.height() > 0 && extent.depth() > 0) {
      // Sizes that fit in a buffer are exact as doubles, and those that do not cannot overflow.
      double slice = (extent.height() - 1.0) * side.rowPitch() + width;
      double all = (extent.depth() - 1.0) * side.slicePitch() + slice;
      GpuException.require(
          (extent.height() == 1 || side.rowPitch() >= width)
              && (extent.depth() == 1 || side.slicePitch() >= slice),
          ErrorCode.INVALID_PITCH_VALUE,
          "pitches of %d and %d bytes are too small for %s",
          side.rowPitch(),
          side.slicePitch(),
          extent);
      GpuException.require(
          all <= buffer.size(),
          ErrorCode.INVALID_VALUE,
          "%.0f bytes do not fit in a buffer of %d",
          all,
          buffer.size());
    }
    return new Box(
        backing.storage(),
        buffer.offset(),
        side.rowPitch(),
        side.slicePitch(),
        width,
        extent.height(),
        extent.depth());
  }
}
