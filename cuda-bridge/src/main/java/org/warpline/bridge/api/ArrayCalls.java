package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.stream.Stream;
import org.warpline.bridge.channel.Pointer;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.CudaArray;
import org.warpline.bridge.state.Session;
import org.warpline.host.Extent;
import org.warpline.host.GpuArray;
import org.warpline.host.GpuConfig;
import org.warpline.statistics.Dimensions;

/** CUDA arrays and mipmapped arrays. */
final class ArrayCalls {
  private ArrayCalls() {}

  /** The struct is returned through a hidden first argument. */
  @Cuda("cudaCreateChannelDesc")
  static long describeChannels(Pointer result, int x, int y, int z, int w, int kind) {
    result.struct().putInt(x).putInt(y).putInt(z).putInt(w).putInt(kind);
    return result.address();
  }

  @Cuda("cudaMallocArray")
  static void allocate(Call call, Pointer out, Pointer format, long width, long height, int flags) {
    allocate3d(call, out, format, new Extent(width, height, 0), flags);
  }

  @Cuda("cudaMalloc3DArray")
  static void allocate3d(Call call, Pointer out, Pointer format, Extent size, int flags) {
    allocateMipmapped(call, out, format, size, 1, flags);
  }

  @Cuda("cudaMallocMipmappedArray")
  static void allocateMipmapped(
      Call call, Pointer out, Pointer format, Extent size, int levels, int flags) {
    CudaArray.Format texel = Formats.readOfArray(call, format.struct());
    make(call, out, texel, size, levels, flags);
  }

  @Cuda({"cuArrayCreate", "cuArray3DCreate"})
  static void create(Call call, Pointer out, Pointer description) {
    createMipmapped(call, out, description, 1);
  }

  @Cuda("cuMipmappedArrayCreate")
  static void createMipmapped(Call call, Pointer out, Pointer description, int levels) {
    boolean deep = !call.name().equals("cuArrayCreate");
    Struct fields = description.struct();
    Extent size = new Extent(fields.getLong(), fields.getLong(), deep ? fields.getLong() : 0);
    CudaArray.Format texel = Formats.readOfArray(call, fields);
    int flags = deep ? fields.getInt() : 0;
    make(call, out, texel, size, levels, flags);
  }

  @Cuda({"cudaGetMipmappedArrayLevel", "cuMipmappedArrayGetLevel"})
  static void getLevel(Session session, Pointer out, CudaArray array, int level) {
    out.putLong(array.level(session, level).value());
  }

  @Cuda({"cudaFreeArray", "cudaFreeMipmappedArray", "cuArrayDestroy", "cuMipmappedArrayDestroy"})
  static void free(Call call, long handle) {
    if (handle != 0 || call.isDriver()) {
      call.handle(handle, CudaArray.class).free(call.uncapturedSession());
    }
  }

  @Cuda("cudaGetChannelDesc")
  static void getFormat(Call call, Pointer format, CudaArray array) {
    Formats.write(call, format.struct(), array.format());
  }

  @Cuda("cudaArrayGetInfo")
  static void getInfo(Call call, Pointer format, Pointer extent, Pointer flags, CudaArray array) {
    if (!format.isNull()) {
      getFormat(call, format, array);
    }
    if (!extent.isNull()) {
      Dimensions size = array.texels().size();
      extent.struct().putLong(size.x()).putLong(size.y()).putLong(size.z());
    }
    flags.offerInt(array.flags());
  }

  @Cuda({"cuArrayGetDescriptor", "cuArray3DGetDescriptor"})
  static void getDescription(Call call, Pointer description, CudaArray array) {
    boolean deep = call.name().contains("3D");
    Dimensions size = array.texels().size();
    Struct fields = description.struct().putLong(size.x()).putLong(size.y());
    if (deep) {
      fields.putLong(size.z());
    }
    Formats.write(call, fields, array.format());
    if (deep) {
      fields.putInt(array.flags());
    }
  }

  private static void make(
      Call call, Pointer out, CudaArray.Format texel, Extent size, int levels, int flags) {
    requireValid(fits(call.config(), CudaArray.layout(flags), size));
    out.putLong(CudaArray.allocate(call.uncapturedSession(), texel, size, levels, flags).value());
  }

  /** Whether an array is within the limits that the device's attributes give. */
  private static boolean fits(GpuConfig gpu, GpuArray.Layout layout, Extent size) {
    if (layout == GpuArray.Layout.CUBEMAP) {
      return isWithin(gpu, size.widthBytes(), "CUBEMAP_WIDTH");
    }
    if (layout == GpuArray.Layout.LAYERED) {
      return isWithin(gpu, size.widthBytes(), "2D_LAYERED_WIDTH")
          && isWithin(gpu, size.height(), "2D_LAYERED_HEIGHT")
          && isWithin(gpu, size.depth(), "2D_LAYERED_LAYERS");
    }
    if (size.depth() == 0) {
      return isWithin(gpu, size.widthBytes(), "2D_WIDTH")
          && isWithin(gpu, size.height(), "2D_HEIGHT");
    }
    return Stream.of("", "_ALTERNATE")
        .anyMatch(
            suffix ->
                isWithin(gpu, size.widthBytes(), "3D_WIDTH" + suffix)
                    && isWithin(gpu, size.height(), "3D_HEIGHT" + suffix)
                    && isWithin(gpu, size.depth(), "3D_DEPTH" + suffix));
  }

  private static boolean isWithin(GpuConfig gpu, long texels, String limit) {
    return texels >= 0 && texels <= PropertyCalls.attribute(gpu, "MAXIMUM_TEXTURE" + limit);
  }
}
