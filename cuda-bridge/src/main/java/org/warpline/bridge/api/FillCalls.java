package org.warpline.bridge.api;

import org.warpline.bridge.state.Fill;
import org.warpline.bridge.state.Place;
import org.warpline.bridge.state.Session;
import org.warpline.host.Device;
import org.warpline.host.Extent;

/** Fills of device memory. */
final class FillCalls {
  private FillCalls() {}

  @Cuda({
    "cudaMemset",
    "cudaMemsetAsync",
    "cuMemsetD8",
    "cuMemsetD8Async",
    "cuMemsetD16",
    "cuMemsetD16Async",
    "cuMemsetD32",
    "cuMemsetD32Async"
  })
  static void fill(Call call, long to, int value, long count, Ordering ordering) {
    fill2d(call, to, count * elementBytes(call), value, count, 1, ordering);
  }

  @Cuda({
    "cudaMemset2D",
    "cudaMemset2DAsync",
    "cuMemsetD2D8",
    "cuMemsetD2D8Async",
    "cuMemsetD2D16",
    "cuMemsetD2D16Async",
    "cuMemsetD2D32",
    "cuMemsetD2D32Async"
  })
  static void fill2d(
      Call call, long to, long pitch, int value, long width, long height, Ordering ordering) {
    Device device = call.session().device();
    ordering.submit(
        Fill.of(device, Place.rows(to, pitch), value, elementBytes(call), width, height));
  }

  @Cuda({"cudaMemset3D", "cudaMemset3DAsync"})
  static void fill3d(Session session, Place to, int value, Extent size, Ordering ordering) {
    ordering.submit(new Fill(session.device(), to, size, (byte) value));
  }

  private static int elementBytes(Call call) {
    String name = call.name();
    return name.contains("D32") ? Integer.BYTES : name.contains("D16") ? Short.BYTES : Byte.BYTES;
  }
}
