package org.warpline.host;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.warpline.memory.Allocation;
import org.warpline.memory.DeviceMemory;
import org.warpline.memory.OutOfDeviceMemoryException;
import org.warpline.profile.Activity;

/** A device's buffers by address, and which of its peers can reach them. */
final class Heap {
  private final Context context;
  private final DeviceMemory memory;
  private final NavigableMap<Long, Backing> backings = new TreeMap<>();

  /**
   * The peers whose kernels may use this device's memory. All may use pinned and managed memory.
   */
  private final Set<Context> admitted = new HashSet<>();

  Heap(Context context) {
    this.context = context;
    this.memory = context.card().memory();
  }

  GpuBuffer allocate(GpuBuffer.Kind kind, long bytes) {
    GpuException.require(bytes >= 0, ErrorCode.INVALID_VALUE, "cannot allocate %d bytes", bytes);
    if (kind == GpuBuffer.Kind.DEVICE) {
      return add(kind, () -> memory.allocate(bytes), null);
    }
    ByteBuffer host;
    try {
      host = ByteBuffer.allocate(Math.toIntExact(bytes));
    } catch (ArithmeticException | OutOfMemoryError e) {
      throw new GpuException(
          ErrorCode.MEMORY_ALLOCATION,
          "the host cannot spare "
              + bytes
              + " bytes; a pinned or managed buffer holds less than 2 GiB");
    }
    return add(kind, () -> memory.map(host), host);
  }

  GpuBuffer register(GpuBuffer.Kind kind, long address, ByteBuffer outside) {
    GpuException.require(
        kind != GpuBuffer.Kind.PAGEABLE,
        ErrorCode.INVALID_VALUE,
        "pageable memory is wrapped, not registered");
    GpuException.require(
        !outside.isReadOnly() && address > 0,
        ErrorCode.INVALID_VALUE,
        "registered memory must be writable and have an address");
    ByteBuffer host = outside.slice();
    try {
      return add(kind, () -> memory.mapAt(address, host), host);
    } catch (IllegalArgumentException e) {
      throw new GpuException(
          ErrorCode.HOST_MEMORY_ALREADY_REGISTERED, String.valueOf(e.getMessage()));
    }
  }

  private GpuBuffer add(
      GpuBuffer.Kind kind, Supplier<Allocation> allocator, @Nullable ByteBuffer host) {
    Allocation allocation = orRefuse(allocator);
    context.recordOnHost(
        Activity.Kind.ALLOCATION, "allocate", context.scheduler().now(), allocation.size());
    return new GpuBuffer(track(kind, allocation, host), 0, allocation.size(), true);
  }

  static <T> T orRefuse(Supplier<T> allocator) {
    try {
      return allocator.get();
    } catch (OutOfDeviceMemoryException e) {
      throw new GpuException(ErrorCode.MEMORY_ALLOCATION, String.valueOf(e.getMessage()));
    }
  }

  /** The backing of one of this device's allocations, which is made if it is a module's. */
  Backing backingOf(Allocation allocation) {
    Backing known = backings.get(allocation.address());
    return known != null ? known : track(GpuBuffer.Kind.DEVICE, allocation, null);
  }

  private Backing track(GpuBuffer.Kind kind, Allocation allocation, @Nullable ByteBuffer host) {
    Backing backing = new Backing(context, kind, allocation, host);
    backings.put(allocation.address(), backing);
    for (Context peer : context.peers()) {
      if (reaches(peer, backing)) {
        peer.card().memory().share(allocation);
      }
    }
    return backing;
  }

  /** The whole allocation that holds an address. */
  Optional<GpuBuffer> find(long address) {
    Map.Entry<Long, Backing> below = backings.floorEntry(address);
    if (below == null
        || below.getValue().isFreed()
        || !below.getValue().allocation().contains(address, 1)) {
      return Optional.empty();
    }
    return Optional.of(
        new GpuBuffer(below.getValue(), 0, below.getValue().allocation().size(), false));
  }

  /** Ends the host's use of a buffer now, and returns what gives its memory back. */
  Runnable freeLater(Backing backing, long correlationId) {
    backing.markFreed();
    return () -> {
      forget(backing.allocation());
      memory.free(backing.allocation());
      long now = context.scheduler().now();
      context.record(
          Activity.Kind.FREE,
          "free",
          correlationId,
          Activity.HOST,
          now,
          now,
          backing.allocation().size());
    };
  }

  /** Ends all use of an allocation, which its owner is about to free. */
  void forget(Allocation allocation) {
    Backing backing = backings.remove(allocation.address());
    if (backing != null) {
      backing.markFreed();
      for (Context peer : context.peers()) {
        unshare(peer, backing);
      }
    }
  }

  void freeAll() {
    for (Backing backing : List.copyOf(backings.values())) {
      forget(backing.allocation());
      memory.free(backing.allocation());
    }
  }

  /** Shows a peer that has been reset the memory that all devices reach. */
  void greet(Context peer) {
    for (Backing backing : backings.values()) {
      if (reaches(peer, backing)) {
        peer.card().memory().share(backing.allocation());
      }
    }
  }

  void setAdmitted(Context peer, boolean admit) {
    if (admit) {
      GpuException.require(
          admitted.add(peer),
          ErrorCode.PEER_ACCESS_ALREADY_ENABLED,
          "access to %s is on already",
          context.device());
    } else {
      GpuException.require(
          admitted.remove(peer),
          ErrorCode.PEER_ACCESS_NOT_ENABLED,
          "access to %s is not on",
          context.device());
    }
    for (Backing backing : backings.values()) {
      if (backing.kind() != GpuBuffer.Kind.DEVICE) {
        continue;
      }
      if (admit) {
        peer.card().memory().share(backing.allocation());
      } else {
        unshare(peer, backing);
      }
    }
  }

  private boolean reaches(Context peer, Backing backing) {
    return backing.kind() != GpuBuffer.Kind.DEVICE || admitted.contains(peer);
  }

  private static void unshare(Context peer, Backing backing) {
    DeviceMemory theirs = peer.card().memory();
    if (theirs.find(backing.address(), 0) == backing.allocation()) {
      theirs.free(backing.allocation());
    }
  }
}
