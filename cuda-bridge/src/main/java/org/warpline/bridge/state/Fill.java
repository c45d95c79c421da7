package org.warpline.bridge.state;

import static org.warpline.bridge.state.CudaException.require;
import static org.warpline.bridge.state.CudaException.requireValid;

import org.warpline.host.Device;
import org.warpline.host.Extent;
import org.warpline.host.GpuBuffer;
import org.warpline.host.GpuStream;

/** A fill of device memory with a Byte, Short or Integer, which has been checked. */
public record Fill(Device device, Place to, Extent extent, Number value) implements Operation {
  public Fill {
    if (!Copy.isEmpty(extent)) {
      requireValid(extent.height() == 1 || extent.widthBytes() <= to.pitch());
      requireValid(to.address() % bytesOf(value) == 0);
      Spans.check(device, to.address(), to.span(extent));
    }
  }

  /** A fill of rows of elements that are 1, 2 or 4 bytes wide. */
  public static Fill of(
      Device device, Place to, int value, int elementBytes, long width, long height) {
    Number element =
        switch (elementBytes) {
          case Byte.BYTES -> Byte.valueOf((byte) value);
          case Short.BYTES -> Short.valueOf((short) value);
          case Integer.BYTES -> Integer.valueOf(value);
          default -> throw new CudaException(Status.INVALID_VALUE);
        };
    return new Fill(device, to, new Extent(width * elementBytes, height, 1), element);
  }

  public int elementBytes() {
    return bytesOf(value);
  }

  private static int bytesOf(Number value) {
    return value instanceof Byte
        ? Byte.BYTES
        : value instanceof Short ? Short.BYTES : Integer.BYTES;
  }

  /** Whether the program can see the result, so that a call that is not asynchronous waits. */
  public boolean involvesHost() {
    return device
        .bufferAt(to.address())
        .filter(buffer -> buffer.kind() != GpuBuffer.Kind.DEVICE)
        .isPresent();
  }

  @Override
  public Type type() {
    return Type.MEMSET;
  }

  @Override
  public void enqueue(GpuStream stream) {
    if (Copy.isEmpty(extent)) {
      return;
    }
    if (extent.height() > 1 || extent.depth() > 1) {
      stream.fill(require(to.resolve(device), Status.INVALID_VALUE), extent, value);
      return;
    }
    for (long done = 0; done < extent.widthBytes(); ) {
      Place next = Place.rows(to.address() + done, 0);
      GpuBuffer rest = require(next.resolve(device), Status.INVALID_VALUE).buffer();
      long bytes = Math.min(rest.size(), extent.widthBytes() - done);
      stream.fill(rest.slice(0, bytes), value);
      done += bytes;
    }
  }
}
