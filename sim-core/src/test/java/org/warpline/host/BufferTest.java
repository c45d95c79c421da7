package org.warpline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.warpline.host.Fixtures.assertRefused;
import static org.warpline.host.Fixtures.first;
import static org.warpline.host.Fixtures.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.warpline.statistics.Dimensions;

class BufferTest {
  private final Device device = Fixtures.open();

  @AfterEach
  void close() {
    device.close();
  }

  @Test
  void everyPrimitiveTypeIsLittleEndian() {
    GpuBuffer buffer = device.allocate(8).copyFrom(new long[] {0x3ff0_0000_4040_0201L});
    assertThat(buffer.copyTo(new byte[3])).containsExactly(1, 2, 0x40);
    assertThat(buffer.copyTo(new short[2])).containsExactly((short) 0x201, (short) 0x4040);
    assertThat(buffer.copyTo(new char[1])).containsExactly('\u0201');
    assertThat(buffer.slice(4).copyTo(new float[1])).containsExactly(1.875f);
    assertThat(buffer.copyFrom(new int[] {0}).copyTo(new double[1])).containsExactly(1.0);
  }

  @Test
  void partsOfArraysAndBuffersAreCopied() {
    GpuBuffer buffer = device.allocate(16).fill((short) 7);
    buffer.slice(4).copyFrom(IntBuffer.wrap(new int[] {1, 2, 3, 4}, 1, 2));
    int[] result = new int[5];
    buffer.copyTo(IntBuffer.wrap(result, 1, 4));
    assertThat(result).containsExactly(0, 0x70007, 2, 3, 0x70007);
  }

  @Test
  void aBufferMayPassTwoGibibytes() {
    long free = device.freeMemory();
    try (GpuBuffer huge = device.allocate(20L << 30).fill(0)) {
      assertThat(device.freeMemory()).isEqualTo(free - (20L << 30));
      assertThat(first(huge.slice(19L << 30, 4).fill(9))).isEqualTo(9);
    }
    assertThat(device.freeMemory()).isEqualTo(free);
  }

  @Test
  void aBoxIsCopiedBetweenPitches() {
    byte[] cube = new byte[27];
    for (int i = 0; i < cube.length; i++) {
      cube[i] = (byte) i;
    }
    Pitched source = new Pitched(device.allocate(27).copyFrom(cube), 3, 9);
    short[] corner = new short[4];
    device.defaultStream().fill(source.at(2, 2, 1), new Extent(1, 1, 2), (byte) 0);
    device
        .defaultStream()
        .copy(
            new Pitched(GpuBuffer.wrap(ShortBuffer.wrap(corner)), 2, 4),
            source.at(1, 1, 1),
            new Extent(2, 2, 2));
    assertThat(corner)
        .containsExactly((short) (14 << 8 | 13), (short) 16, (short) (23 << 8 | 22), (short) 25);
    assertRefused(
        ErrorCode.INVALID_PITCH_VALUE,
        "too small",
        () -> device.defaultStream().copy(source, source, new Extent(4, 2, 1)));
  }

  @Test
  void kernelsReachRegisteredMemoryAtTheCallersAddress() {
    ByteBuffer outside = ByteBuffer.allocateDirect(64).order(ByteOrder.LITTLE_ENDIAN).putInt(8, 40);
    GpuBuffer mapped = device.register(GpuBuffer.Kind.PINNED, 0x7f00_0000_1000L, outside);
    kernel(device, "add").launch(Launch.of(1, 1), 0x7f00_0000_1008L, 2).await();
    assertThat(outside.getInt(8)).isEqualTo(42);
    assertThat(device.bufferAt(0x7f00_0000_103fL).orElseThrow().address())
        .isEqualTo(mapped.address());
    assertThat(device.bufferAt(0x7f00_0000_1040L)).isEmpty();
    assertRefused(
        ErrorCode.HOST_MEMORY_ALREADY_REGISTERED,
        "overlap",
        () -> device.register(GpuBuffer.Kind.MANAGED, 0x7f00_0000_1020L, outside));
  }

  @Test
  void texturesAndSurfacesWorkOnArrays() {
    GpuModule module = Fixtures.module(device);
    GpuArray picture =
        device.allocateArray(GpuArray.Layout.PLAIN, TexelFormat.FLOAT, new Dimensions(2, 2, 0), 9);
    picture.memory().buffer().copyFrom(new float[] {1, 2, 3, 4});
    module.bindTexture("picture", picture, Sampling.nearest());
    GpuBuffer canvas = device.allocate(8);
    GpuBuffer out = device.allocate(8);
    Surface surface =
        GpuArray.view(new Pitched(canvas, 8, 8), TexelFormat.FLOAT, 2, 1).createSurface();
    module
        .kernel("images")
        .launch(Launch.of(1, 1), surface, picture.level(0).createTexture(Sampling.linear()), out);
    assertThat(out.copyTo(new float[2])).containsExactly(3.5f, 4f);
    assertThat(canvas.copyTo(new float[2])).containsExactly(0f, 8f);
    assertThat(picture.levels()).isEqualTo(2);
    assertRefused(
        ErrorCode.INVALID_CHANNEL_DESCRIPTOR,
        "not 3",
        () -> new TexelFormat(TexelFormat.Kind.FLOAT, 32, 3));
  }

  @Test
  void misuseIsRefused() {
    GpuBuffer buffer = device.allocate(8);
    GpuBuffer slice = buffer.slice(4);
    assertRefused(
        ErrorCode.INVALID_VALUE,
        "12 bytes do not fit in a buffer of 8",
        () -> buffer.copyFrom(new int[3]));
    assertRefused(ErrorCode.INVALID_VALUE, "values of 8 bytes", () -> slice.fill(1L));
    assertRefused(
        ErrorCode.INVALID_VALUE,
        "read-only",
        () -> buffer.copyTo(ByteBuffer.allocate(1).asReadOnlyBuffer()));
    assertRefused(ErrorCode.MEMORY_ALLOCATION, "cannot allocate", () -> device.allocate(1L << 50));
    buffer.close();
    buffer.close();
    assertRefused(ErrorCode.INVALID_RESOURCE_HANDLE, "freed", () -> slice.fill(1));
    GpuBuffer other = device.allocate(4);
    device.close();
    assertRefused(ErrorCode.CONTEXT_IS_DESTROYED, "closed", () -> first(other));
  }

  @Test
  void closingWaitsForACopyThatAPeerHasQueued() {
    List<Device> pair = Device.openAll(Fixtures.SMALL, Fixtures.OPTIONS, 2);
    try (Device right = pair.get(1)) {
      GpuBuffer copy = right.allocate(4);
      GpuBuffer original = pair.get(0).allocate(4).fill(1);
      right.defaultStream().copy(copy, original);
      original.close();
      assertThat(first(copy)).isEqualTo(1);

      right.defaultStream().copy(copy, pair.get(0).allocate(4).fill(2));
      pair.get(0).close();
      assertThat(first(copy)).isEqualTo(2);
    }
  }

  @Test
  void peersCopyFreelyButKernelsNeedAccess() {
    List<Device> pair = Device.openAll(Fixtures.SMALL, Fixtures.OPTIONS, 2);
    try (Device left = pair.get(0);
        Device right = pair.get(1)) {
      GpuBuffer theirs = right.allocate(4).copyFrom(left.allocate(4).fill(1));
      Kernel add = kernel(left, "add");
      left.setPeerAccess(right, true);
      assertRefused(
          ErrorCode.PEER_ACCESS_ALREADY_ENABLED, "already", () -> left.setPeerAccess(right, true));
      add.launch(Launch.of(1, 1), theirs, 2);
      GpuEvent added = left.createEvent();
      left.defaultStream().record(added);
      right.defaultStream().waitFor(added);
      assertThat(first(theirs)).isEqualTo(3);

      left.setPeerAccess(right, false);
      assertRefused(
          ErrorCode.ILLEGAL_ADDRESS,
          "kernels.ptx",
          () -> add.launch(Launch.of(1, 1), theirs, 2).await());
      assertThat(first(theirs)).isEqualTo(3);
      assertRefused(
          ErrorCode.INVALID_DEVICE, "unrelated", () -> device.allocate(4).copyFrom(theirs));
    }
  }
}
