package org.warpline.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of global memory. Its bytes are held in pages that are made when first written, or in a
 * buffer from outside. Accessors take absolute addresses that the caller has checked with {@link
 * #contains}; values are little-endian, zero-extended and aligned to their size.
 */
public final class Allocation {
  private static final int PAGE_SHIFT = 16;
  private static final int PAGE_BYTES = 1 << PAGE_SHIFT;
  private static final int PAGE_WORDS = PAGE_BYTES / Integer.BYTES;
  private static final int[] UNTOUCHED = new int[PAGE_WORDS];

  private final DeviceMemory owner;
  private final long address;
  private final long size;
  private final long origin;
  private final long physicalOrigin;
  private final int[][] pages;
  private final @Nullable ByteBuffer outside;
  private String name = "";

  /** How far accesses may reach: the size, or less than nothing once freed. */
  private long reach;

  Allocation(
      DeviceMemory owner,
      long address,
      long size,
      long physicalOrigin,
      @Nullable ByteBuffer outside) {
    this.owner = owner;
    this.address = address;
    this.size = size;
    this.physicalOrigin = physicalOrigin;
    this.outside = outside;
    reach = size;
    origin = address & -DeviceMemory.ALIGNMENT;
    pages = new int[outside != null ? 0 : (int) ((address + size - origin) >>> PAGE_SHIFT) + 1][];
    Arrays.fill(pages, UNTOUCHED);
  }

  public long address() {
    return address;
  }

  public long size() {
    return size;
  }

  /** What fault messages call it; empty until it is given a name. */
  public String name() {
    return name;
  }

  public Allocation named(String newName) {
    name = newName;
    return this;
  }

  DeviceMemory owner() {
    return owner;
  }

  /** Gives the host its pages back, whoever still refers to this. */
  void markFreed() {
    reach = -1;
    Arrays.fill(pages, UNTOUCHED);
  }

  public boolean contains(long start, long bytes) {
    long offset = start - address;
    return offset >= 0 && offset <= reach - bytes;
  }

  /** The address that caches and DRAM see. */
  public long physical(long at) {
    return at - origin + physicalOrigin;
  }

  long physicalOrigin() {
    return physicalOrigin;
  }

  /** The page that holds a whole range, to be read only; null if no single page does. */
  public int @Nullable [] pageHolding(long at, int bytes) {
    long offset = at - origin;
    return outside == null && (offset & PAGE_BYTES - 1) + bytes <= PAGE_BYTES
        ? pages[(int) (offset >>> PAGE_SHIFT)]
        : null;
  }

  /** Where an address lies in its page, in bytes. */
  public int offsetInPage(long at) {
    return (int) (at - origin) & PAGE_BYTES - 1;
  }

  public int word(long at) {
    ByteBuffer buffer = outside;
    if (buffer != null) {
      return buffer.getInt((int) (at - address));
    }
    long offset = at - origin;
    return pages[(int) (offset >>> PAGE_SHIFT)][wordInPage(offset)];
  }

  /** Reads 1, 2, 4 or 8 bytes. */
  public long load(long at, int bytes) {
    ByteBuffer buffer = outside;
    if (buffer == null) {
      long offset = at - origin;
      return Words.load(pages[(int) (offset >>> PAGE_SHIFT)], (int) offset & PAGE_BYTES - 1, bytes);
    }
    int index = (int) (at - address);
    return switch (bytes) {
      case 1 -> Byte.toUnsignedLong(buffer.get(index));
      case 2 -> Short.toUnsignedLong(buffer.getShort(index));
      case 4 -> Integer.toUnsignedLong(buffer.getInt(index));
      default -> buffer.getLong(index);
    };
  }

  /** Writes the low 1, 2, 4 or 8 bytes of a value. */
  public void store(long at, int bytes, long value) {
    ByteBuffer buffer = outside;
    if (buffer == null) {
      long offset = at - origin;
      Words.store(writablePage(offset), (int) offset & PAGE_BYTES - 1, bytes, value);
      return;
    }
    int index = (int) (at - address);
    switch (bytes) {
      case 1 -> buffer.put(index, (byte) value);
      case 2 -> buffer.putShort(index, (short) value);
      case 4 -> buffer.putInt(index, (int) value);
      default -> buffer.putLong(index, value);
    }
  }

  /** Reads {@code count} consecutive words. */
  public void read(long at, int[] into, int first, int count) {
    if (outside != null) {
      for (int i = 0; i < count; i++) {
        into[first + i] = word(at + 4L * i);
      }
      return;
    }
    for (long offset = at - origin; count > 0; ) {
      int length = Math.min(count, PAGE_WORDS - wordInPage(offset));
      System.arraycopy(
          pages[(int) (offset >>> PAGE_SHIFT)], wordInPage(offset), into, first, length);
      offset += 4L * length;
      first += length;
      count -= length;
    }
  }

  /** Writes {@code count} consecutive words. */
  public void write(long at, int[] from, int first, int count) {
    if (outside != null) {
      for (int i = 0; i < count; i++) {
        store(at + 4L * i, Integer.BYTES, from[first + i]);
      }
      return;
    }
    for (long offset = at - origin; count > 0; ) {
      int length = Math.min(count, PAGE_WORDS - wordInPage(offset));
      System.arraycopy(from, first, writablePage(offset), wordInPage(offset), length);
      offset += 4L * length;
      first += length;
      count -= length;
    }
  }

  /** Fills the rest of a buffer from any address, and moves its position to its limit. */
  public void read(long at, ByteBuffer into) {
    transfer(at, into, false);
  }

  /** Writes the rest of a buffer at any address, and moves its position to its limit. */
  public void write(long at, ByteBuffer from) {
    transfer(at, from, true);
  }

  private void transfer(long at, ByteBuffer host, boolean writes) {
    ByteBuffer buffer = outside;
    if (buffer != null) {
      ByteBuffer part = buffer.slice((int) (at - address), host.remaining());
      (writes ? part : host).put(writes ? host : part);
      return;
    }
    while (host.hasRemaining()) {
      long offset = at - origin;
      int words =
          (at & 3) != 0 ? 0 : Math.min(host.remaining() / 4, PAGE_WORDS - wordInPage(offset));
      if (words > 0) {
        IntBuffer view = host.slice().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        if (writes) {
          view.get(writablePage(offset), wordInPage(offset), words);
        } else {
          view.put(pages[(int) (offset >>> PAGE_SHIFT)], wordInPage(offset), words);
        }
        host.position(host.position() + 4 * words);
        at += 4L * words;
      } else if (writes) {
        store(at++, 1, host.get());
      } else {
        host.put((byte) load(at++, 1));
      }
    }
  }

  /** Repeats the low 1, 2, 4 or 8 bytes of a value. Zeros leave untouched pages untouched. */
  public void fill(long at, long bytes, int valueBytes, long value) {
    long pattern = value & -1L >>> Long.SIZE - 8 * valueBytes;
    for (int filled = valueBytes; filled < Long.BYTES; filled *= 2) {
      pattern |= pattern << 8 * filled;
    }
    for (long done = 0; done < bytes; ) {
      long offset = at + done - origin;
      long rotated = Long.rotateRight(pattern, 8 * (int) done);
      int length = (int) Math.min(bytes - done, PAGE_BYTES - (offset & PAGE_BYTES - 1)) & -8;
      if (outside != null || (offset & 7) != 0 || length == 0) {
        store(at + done++, 1, rotated);
        continue;
      }
      if (pattern != 0 || pages[(int) (offset >>> PAGE_SHIFT)] != UNTOUCHED) {
        int[] page = writablePage(offset);
        for (int i = wordInPage(offset), end = i + length / 4; i < end; i += 2) {
          page[i] = (int) rotated;
          page[i + 1] = (int) (rotated >>> 32);
        }
      }
      done += length;
    }
  }

  private static int wordInPage(long offset) {
    return (int) offset >>> 2 & PAGE_WORDS - 1;
  }

  private int[] writablePage(long offset) {
    int index = (int) (offset >>> PAGE_SHIFT);
    int[] page = pages[index];
    return page != UNTOUCHED ? page : makePage(index);
  }

  private synchronized int[] makePage(int index) {
    if (pages[index] == UNTOUCHED) {
      long rest = address + size - origin - ((long) index << PAGE_SHIFT);
      pages[index] = new int[(int) Math.min(PAGE_WORDS, (rest + 3) / 4)];
    }
    return pages[index];
  }

  @Override
  public String toString() {
    return (name.isEmpty() ? "the buffer" : name)
        + " ("
        + size
        + " bytes at 0x"
        + Long.toHexString(address)
        + ")";
  }
}
