package org.warpline.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One device's allocations, by address. Physical addresses depend only on the order and sizes of
 * allocations, never on the addresses that callers choose. Host threads may share it.
 */
public final class DeviceMemory {
  /** What {@code cudaMalloc} aligns to on the H100. */
  public static final int ALIGNMENT = 512;

  /** Addresses chosen here lie far from a process's heap and mappings, which callers may choose. */
  private static final long FIRST_ADDRESS = 0x2000_0000_0000L;

  private static final long ADDRESSES_PER_DEVICE = 1L << 40;

  /** Left after each allocation, so that an overrun faults instead of landing in the next. */
  private static final long GUARD_BYTES = 1L << 20;

  private final long capacity;
  private final RangeAllocator physical;
  private final RangeAllocator addresses;
  private final NavigableMap<Long, Allocation> allocations = new TreeMap<>();
  private int unmappings;

  /** The memory of the first or only device. */
  public DeviceMemory(long capacity) {
    this(capacity, 0);
  }

  /** Devices with different ordinals choose different addresses, so they can be peers. */
  public DeviceMemory(long capacity, int ordinal) {
    this.capacity = capacity;
    physical = new RangeAllocator(0, capacity);
    addresses =
        new RangeAllocator(FIRST_ADDRESS + ordinal * ADDRESSES_PER_DEVICE, ADDRESSES_PER_DEVICE);
  }

  public long capacity() {
    return capacity;
  }

  public synchronized long freeBytes() {
    return physical.freeBytes();
  }

  /** Allocates zeros at an address chosen here. */
  public synchronized Allocation allocate(long bytes) {
    return placeAnywhere(bytes, null);
  }

  /** Makes the rest of a buffer the contents of an allocation at an address chosen here. */
  public synchronized Allocation map(ByteBuffer outside) {
    return placeAnywhere(outside.remaining(), outside);
  }

  /** Makes the rest of a buffer the contents of an allocation at the caller's address. */
  public synchronized Allocation mapAt(long address, ByteBuffer outside) {
    return place(address, outside.remaining(), outside);
  }

  /** Lets this device reach a peer's allocation at the same address, until it is freed here. */
  public synchronized void share(Allocation peers) {
    requireUnused(peers.address(), peers.size());
    allocations.put(peers.address(), peers);
  }

  /** Frees an allocation of this device, or stops sharing a peer's. */
  public synchronized void free(Allocation allocation) {
    if (!allocations.remove(allocation.address(), allocation)) {
      throw new IllegalArgumentException(allocation + " is not allocated on this device");
    }
    unmappings++;
    if (allocation.owner() == this) {
      allocation.markFreed();
      physical.release(allocation.physicalOrigin());
      addresses.release(allocation.address());
    }
  }

  private Allocation placeAnywhere(long bytes, @Nullable ByteBuffer outside) {
    long address =
        bytes < 0 || bytes > freeBytes()
            ? RangeAllocator.NONE
            : addresses.take(bytes + GUARD_BYTES, GUARD_BYTES);
    if (address == RangeAllocator.NONE) {
      throw new OutOfDeviceMemoryException(bytes, freeBytes());
    }
    try {
      return place(address, bytes, outside);
    } catch (OutOfDeviceMemoryException e) {
      addresses.release(address);
      throw e;
    }
  }

  private Allocation place(long address, long bytes, @Nullable ByteBuffer outside) {
    requireUnused(address, bytes);
    long origin = physical.take((address & ALIGNMENT - 1) + bytes, ALIGNMENT);
    if (bytes < 0 || origin == RangeAllocator.NONE) {
      throw new OutOfDeviceMemoryException(bytes, freeBytes());
    }
    ByteBuffer contents = outside == null ? null : outside.slice().order(ByteOrder.LITTLE_ENDIAN);
    Allocation allocation = new Allocation(this, address, bytes, origin, contents);
    allocations.put(address, allocation);
    return allocation;
  }

  private void requireUnused(long address, long bytes) {
    Map.Entry<Long, Allocation> below = allocations.floorEntry(address + Math.max(bytes, 1) - 1);
    if (below != null && (below.getKey() >= address || below.getValue().contains(address, 1))) {
      throw new IllegalArgumentException(
          bytes + " bytes at 0x" + Long.toHexString(address) + " overlap " + below.getValue());
    }
  }

  /** The allocation that holds the whole range, or null. */
  public synchronized @Nullable Allocation find(long address, long bytes) {
    Map.Entry<Long, Allocation> below = allocations.floorEntry(address);
    return below != null && below.getValue().contains(address, bytes) ? below.getValue() : null;
  }

  /** The allocation closest to an address, or null if there is none. */
  public synchronized @Nullable Allocation nearest(long address) {
    Map.Entry<Long, Allocation> below = allocations.floorEntry(address);
    Map.Entry<Long, Allocation> above = allocations.higherEntry(address);
    if (below == null || above == null) {
      return below != null ? below.getValue() : above != null ? above.getValue() : null;
    }
    long past = address - below.getKey() - below.getValue().size();
    return (past <= above.getKey() - address ? below : above).getValue();
  }

  /** Changes whenever an address stops being valid; views that remember allocations watch it. */
  int unmappings() {
    return unmappings;
  }
}
