package org.warpline.host;

import java.util.function.LongPredicate;
import org.warpline.profile.Activity;
import org.warpline.profile.Domain;
import org.warpline.runtime.HostCall;
import org.warpline.runtime.ValueWait;
import org.warpline.runtime.Work;
import org.warpline.runtime.WorkQueue;

/**
 * Work that runs in order. Work in different streams overlaps: kernels share the SMs, and copies
 * run on copy engines. Queued work is simulated when the host waits for it or asks about it.
 */
public final class GpuStream implements AutoCloseable {
  /** How a stream is ordered against the default stream. */
  public enum Flag {
    /** It waits for the default stream's earlier work, and the default stream for its. */
    BLOCKING,
    /** It is independent of the default stream. */
    NON_BLOCKING
  }

  private final Context context;
  private final WorkQueue queue;
  private final Flag flag;
  private volatile boolean closed;

  GpuStream(Context context, WorkQueue queue, Flag flag) {
    this.context = context;
    this.queue = queue;
    this.flag = flag;
  }

  /** Its number on its device; the default stream's is 0. */
  public int id() {
    return queue.id();
  }

  /** Its device. */
  public Device device() {
    return context.device();
  }

  /** How it is ordered against the default stream. */
  public Flag flag() {
    return flag;
  }

  /** Its priority: 0 is the lowest, and a more negative number goes first. */
  public int priority() {
    return queue.priority();
  }

  /**
   * Queues a copy of all of {@code source}. As in CUDA, a pageable source is read before this
   * returns, and a pageable destination is waited for; pinned memory makes a copy asynchronous.
   */
  public void copy(GpuBuffer destination, GpuBuffer source) {
    run(
        Domain.MEMORY,
        "copy",
        () -> context.transfers().copy(this, destination.row(), source.row(), source.extent()),
        this,
        destination,
        source);
  }

  /** Queues a 2D or 3D copy. */
  public void copy(Pitched destination, Pitched source, Extent extent) {
    run(
        Domain.MEMORY,
        "copy",
        () -> context.transfers().copy(this, destination, source, extent),
        this,
        destination,
        source,
        extent);
  }

  /** Queues a {@linkplain GpuBuffer#fill fill}. */
  public void fill(GpuBuffer destination, Number value) {
    run(
        Domain.MEMORY,
        "fill",
        () -> context.transfers().fill(this, destination.row(), destination.extent(), value),
        this,
        destination,
        value);
  }

  /** Queues a 2D or 3D fill. */
  public void fill(Pitched destination, Extent extent, Number value) {
    run(
        Domain.MEMORY,
        "fill",
        () -> context.transfers().fill(this, destination, extent, value),
        this,
        destination,
        extent,
        value);
  }

  /** Frees a buffer once the work queued so far is done, without waiting. */
  public void free(GpuBuffer buffer) {
    run(
        Domain.RESOURCE,
        "free",
        () -> {
          Backing backing = buffer.backing();
          backing.checkLive();
          GpuException.require(
              buffer.isOwner(), ErrorCode.INVALID_VALUE, "only a whole allocation can be freed");
          context.checkPeer(backing.context(), "buffer");
          Work marker = Work.marker();
          marker.whenDone(
              backing
                  .context()
                  .heap()
                  .freeLater(backing, context.observers().recorder().correlationId()));
          context.enqueue(this, marker);
        },
        this,
        buffer);
  }

  /** Makes {@code event} stand for the work queued so far. */
  public void record(GpuEvent event) {
    run(
        Domain.STREAM,
        "record",
        () -> {
          Work marker = Work.marker();
          event.mark(context, marker);
          context.enqueue(this, marker);
        },
        this,
        event);
  }

  /** Holds later work until what {@code event} now stands for, perhaps on a peer, is done. */
  public void waitFor(GpuEvent event) {
    run(
        Domain.STREAM,
        "waitFor",
        () -> {
          Work marker = Work.marker();
          marker.after(event.markerFor(context));
          context.enqueue(this, marker);
        },
        this,
        event);
  }

  /**
   * Holds later work until {@code word}, of 4 or 8 bytes and read as unsigned, passes {@code test}.
   * Another stream or, in pinned memory, the host must make it so, or a wait for this stream never
   * ends. The word is read every few thousand cycles, and whenever other work ends.
   */
  public void waitUntil(GpuBuffer word, LongPredicate test) {
    run(
        Domain.STREAM,
        "waitUntil",
        () -> {
          Backing backing = word.backing();
          backing.checkLive();
          context.checkPeer(backing.context(), "buffer");
          GpuException.require(
              word.size() == Integer.BYTES || word.size() == Long.BYTES,
              ErrorCode.INVALID_VALUE,
              "a word has 4 or 8 bytes, not %d",
              word.size());
          context.enqueue(
              this,
              new ValueWait(
                  context.card(), backing.storage(), word.offset(), (int) word.size(), test));
        },
        this,
        word);
  }

  /**
   * Runs {@code function} on another thread once the work queued so far is done, and holds later
   * work until it returns. It takes no simulated time, and must not wait for the device.
   */
  public void addCallback(Runnable function) {
    run(
        Domain.STREAM,
        "addCallback",
        () ->
            context.enqueue(
                this,
                new HostCall(context.scheduler(), function),
                Activity.Kind.CALLBACK,
                "callback",
                0),
        this);
  }

  /** Simulates until the work queued so far is done. */
  public void synchronize() {
    run(
        Domain.SYNCHRONIZATION,
        "synchronize",
        () -> context.synchronize("stream", context.scheduler().tails(queue)),
        this);
  }

  /** Simulates for the time that asking takes, and says whether the work queued so far is done. */
  public boolean isDone() {
    return context.call(
        Domain.SYNCHRONIZATION,
        "GpuStream.isDone",
        () -> context.poll(context.scheduler().tails(queue(context))),
        this);
  }

  /** Ends the stream's use; its queued work still runs. The default stream stays open. */
  @Override
  public void close() {
    if (!closed && id() != 0) {
      context.discard("GpuStream.close", () -> closed = true, this);
    }
  }

  @Override
  public String toString() {
    return "stream " + id();
  }

  /** Its queue, for work of {@code user}. */
  WorkQueue queue(Context user) {
    context.checkOpen();
    GpuException.require(!closed, ErrorCode.INVALID_RESOURCE_HANDLE, "%s has been closed", this);
    GpuException.require(
        user == context, ErrorCode.INVALID_RESOURCE_HANDLE, "%s belongs to another device", this);
    return queue;
  }

  private void run(Domain domain, String method, Runnable body, Object... arguments) {
    context.run(
        domain,
        "GpuStream." + method,
        () -> {
          queue(context);
          body.run();
        },
        arguments);
  }
}
