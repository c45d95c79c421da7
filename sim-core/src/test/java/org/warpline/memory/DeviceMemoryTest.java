package org.warpline.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DeviceMemoryTest {
  private static final AtomicOperation ADD =
      new AtomicOperation() {
        @Override
        public int bytes() {
          return Integer.BYTES;
        }

        @Override
        public long apply(long old, long operand) {
          return old + operand;
        }
      };

  private final DeviceMemory memory = new DeviceMemory(80L << 30);

  @Test
  void aHugeBufferCostsOnlyThePagesTouched() {
    Allocation huge = memory.allocate(64L << 30);
    long last = huge.address() + huge.size() - 8;
    huge.fill(huge.address(), huge.size(), 1, 0);
    huge.store(last, 8, -2);
    assertThat(huge.load(last, 8)).isEqualTo(-2);
    assertThat(huge.load(last - (4L << 30), 8)).isZero();
    assertThatThrownBy(() -> memory.allocate(17L << 30))
        .isInstanceOf(OutOfDeviceMemoryException.class);
    memory.free(huge);
    assertThat(memory.freeBytes()).isEqualTo(memory.capacity());
    assertThat(memory.find(last, 1)).isNull();
    assertThat(huge.pageHolding(last, 8)).isSameAs(huge.pageHolding(huge.address(), 8));
  }

  @Test
  void physicalAddressesFollowAllocationOrderNotTheChosenAddress() {
    Allocation high = memory.mapAt(0x7fff_0000_0000L, ByteBuffer.allocate(1000));
    Allocation low = memory.mapAt(0x1000, ByteBuffer.allocate(1000));
    assertThat(high.physical(high.address())).isZero();
    assertThat(low.physical(low.address())).isEqualTo(1024);
    assertThatThrownBy(() -> memory.mapAt(0x1100, ByteBuffer.allocate(8)))
        .hasMessageContaining("overlap");
  }

  @Test
  void copiesAndFillsWorkAtAnyOffsetAcrossPages() {
    Random random = new Random(1);
    byte[] model = new byte[200_001];
    Allocation buffer = memory.allocate(model.length);
    for (int round = 0; round < 20; round++) {
      int start = random.nextInt(model.length);
      byte[] part = new byte[random.nextInt(model.length - start + 1)];
      random.nextBytes(part);
      if (round % 2 == 0) {
        buffer.write(buffer.address() + start, ByteBuffer.wrap(part));
      } else {
        buffer.fill(buffer.address() + start, part.length, 2, round << 8 | 7);
        for (int i = 0; i < part.length; i++) {
          part[i] = (byte) (i % 2 == 0 ? 7 : round);
        }
      }
      System.arraycopy(part, 0, model, start, part.length);
      ByteBuffer contents = ByteBuffer.allocate(model.length);
      buffer.read(buffer.address(), contents);
      assertThat(Arrays.mismatch(contents.array(), model)).isEqualTo(-1);
    }
  }

  @Test
  void anOutsideBufferIsTheAllocationsContents() {
    ByteBuffer outside = ByteBuffer.allocateDirect(16);
    Allocation mapped = memory.mapAt(0x5000, outside);
    mapped.store(0x5002, 2, 0x0102);
    outside.put(0, (byte) 9);
    assertThat(outside.get(3)).isEqualTo((byte) 1);
    assertThat(mapped.word(0x5000)).isEqualTo(0x01020009);
  }

  @Test
  void aPeerReachesAnAllocationOnlyWhileItIsShared() {
    DeviceMemory peer = new DeviceMemory(1 << 20, 1);
    GlobalView view = GlobalView.direct(peer);
    Allocation buffer = memory.allocate(64);
    peer.share(buffer);
    assertThat(view.find(buffer.address(), 64)).isSameAs(buffer);
    peer.free(buffer);
    assertThat(view.find(buffer.address(), 64)).isNull();
    assertThat(memory.find(buffer.address(), 64)).isSameAs(buffer);
  }

  @Test
  void aBufferedViewReadsItsOwnWritesAndPublishesThemAtCommit() {
    Random random = new Random(2);
    Allocation actual = memory.allocate(4096);
    Allocation expected = memory.allocate(4096);
    GlobalView view = GlobalView.buffered(memory);
    GlobalView model = GlobalView.direct(memory);
    long apart = expected.address() - actual.address();
    for (int window = 0; window < 50; window++) {
      int[] before = contents(model, actual);
      for (int access = random.nextInt(60); access > 0; access--) {
        int bytes = 1 << random.nextInt(4);
        long at = actual.address() + (random.nextInt(3800) & -bytes);
        long value = random.nextLong();
        int[] run = random.ints(1 + random.nextInt(64)).toArray();
        switch (random.nextInt(4)) {
          case 0 -> {
            view.store(actual, at, bytes, value);
            model.store(expected, at + apart, bytes, value);
          }
          case 1 -> {
            view.write(actual, at & -4, run, 0, run.length);
            model.write(expected, at + apart & -4, run, 0, run.length);
          }
          case 2 -> {
            view.reduce(actual, at & -4, ADD, value);
            model.reduce(expected, at + apart & -4, ADD, value);
          }
          default ->
              assertThat(view.load(actual, at, bytes)).isEqualTo(expected.load(at + apart, bytes));
        }
      }
      assertThat(contents(view, actual)).isEqualTo(contents(model, expected));
      assertThat(contents(model, actual)).isEqualTo(before);
      view.commit();
      assertThat(contents(model, actual)).isEqualTo(contents(model, expected));
    }
  }

  private static int[] contents(GlobalView view, Allocation allocation) {
    int[] words = new int[(int) allocation.size() / 4];
    view.read(allocation, allocation.address(), words, 0, words.length);
    return words;
  }
}
