package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.require;
import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.warpline.bridge.channel.Pointer;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.CudaArray;
import org.warpline.bridge.state.CudaException;
import org.warpline.bridge.state.Session;
import org.warpline.bridge.state.Status;
import org.warpline.host.GpuArray;
import org.warpline.host.GpuBuffer;
import org.warpline.host.Pitched;
import org.warpline.host.Surface;
import org.warpline.host.TexelFormat;
import org.warpline.host.Texture;

/** Texture and surface objects. */
final class TextureCalls {
  /** In the order of {@code cudaResourceType}. */
  private enum Resource {
    ARRAY,
    MIPMAPPED_ARRAY,
    LINEAR,
    PITCHED
  }

  // The bytes that every version of these structs has.
  private static final int RESOURCE_BYTES = 64;
  private static final int SAMPLER_BYTES = 64;
  private static final int VIEW_BYTES = 48;

  /** An object with the structs that it was made from, which a program can ask for again. */
  private record Made(Runnable destroy, byte[] resource, byte[] sampler, byte[] view) {}

  private static final class Table {
    final Map<Long, Made> byHandle = new ConcurrentHashMap<>();
  }

  private TextureCalls() {}

  @Cuda({"cudaCreateTextureObject", "cuTexObjectCreate"})
  static void createTexture(
      Call call, Pointer out, Pointer resource, Pointer sampler, Pointer view) {
    GpuArray array = texels(call, resource.struct());
    if (!view.isNull()) {
      array = viewed(array, view.struct());
    }
    boolean normalized = isNormalizedArray(call, resource.struct());
    Texture texture =
        array.createTexture(
            SamplerState.read(call, sampler.struct()).sampling(call, array, normalized));
    Made made =
        new Made(
            texture::close,
            resource.read(RESOURCE_BYTES).array(),
            sampler.read(SAMPLER_BYTES).array(),
            view.isNull() ? new byte[0] : view.read(VIEW_BYTES).array());
    objects(call.session()).put(texture.handle(), made);
    out.putLong(texture.handle());
  }

  @Cuda({"cudaCreateSurfaceObject", "cuSurfObjectCreate"})
  static void createSurface(Call call, Pointer out, Pointer resource) {
    requireValid(resource.getInt() == Resource.ARRAY.ordinal());
    Surface surface = texels(call, resource.struct()).createSurface();
    Made made =
        new Made(surface::close, resource.read(RESOURCE_BYTES).array(), new byte[0], new byte[0]);
    objects(call.session()).put(surface.handle(), made);
    out.putLong(surface.handle());
  }

  @Cuda({
    "cudaDestroyTextureObject",
    "cudaDestroySurfaceObject",
    "cuTexObjectDestroy",
    "cuSurfObjectDestroy"
  })
  static void destroy(Session session, long handle) {
    Made made = objects(session).remove(handle);
    if (made != null) {
      made.destroy.run();
    }
  }

  @Cuda({
    "cudaGetTextureObjectResourceDesc", "cudaGetSurfaceObjectResourceDesc",
    "cuTexObjectGetResourceDesc", "cuSurfObjectGetResourceDesc",
    "cudaGetTextureObjectTextureDesc", "cuTexObjectGetTextureDesc",
    "cudaGetTextureObjectResourceViewDesc", "cuTexObjectGetResourceViewDesc"
  })
  static void describe(Call call, Pointer out, long handle) {
    Made made = require(objects(call.session()).get(handle), Status.INVALID_VALUE);
    byte[] description =
        call.name().endsWith("ViewDesc")
            ? made.view
            : call.name().endsWith("TextureDesc") ? made.sampler : made.resource;
    requireValid(description.length > 0);
    out.put(description);
  }

  /** The rest of a buffer from an address. */
  static GpuBuffer memoryAt(Session session, long address) {
    GpuBuffer buffer =
        require(session.device().bufferAt(address).orElse(null), Status.INVALID_VALUE);
    return buffer.slice(address - buffer.address());
  }

  static GpuArray linear(Session session, long address, TexelFormat format, long bytes) {
    GpuBuffer rest = memoryAt(session, address);
    return GpuArray.view(bytes < 0 || bytes > rest.size() ? rest : rest.slice(0, bytes), format);
  }

  static GpuArray pitched(
      Session session, long address, TexelFormat format, long width, long height, long pitch) {
    requireValid(width == (int) width && height == (int) height);
    Pitched memory = new Pitched(memoryAt(session, address), pitch, pitch * height);
    return GpuArray.view(memory, format, (int) width, (int) height);
  }

  private static boolean isNormalizedArray(Call call, Struct fields) {
    return fields.getInt() <= Resource.MIPMAPPED_ARRAY.ordinal()
        && call.handle(fields.getLong(), CudaArray.class).format().normalized();
  }

  private static GpuArray texels(Call call, Struct fields) {
    Resource type = Call.constant(Resource.values(), fields.getInt(), 0);
    long place = fields.getLong();
    if (type == Resource.ARRAY || type == Resource.MIPMAPPED_ARRAY) {
      return call.handle(place, CudaArray.class).texels();
    }
    TexelFormat format = Formats.read(call, fields);
    requireValid(place % PropertyCalls.attribute(call.config(), "TEXTURE_ALIGNMENT") == 0);
    if (type == Resource.LINEAR) {
      return linear(call.session(), place, format, fields.getLong());
    }
    long width = fields.getLong();
    long height = fields.getLong();
    long pitch = fields.getLong();
    requireValid(pitch % PropertyCalls.attribute(call.config(), "TEXTURE_PITCH_ALIGNMENT") == 0);
    return pitched(call.session(), place, format, width, height, pitch);
  }

  /** A view may show all of an array, or one level of it. */
  private static GpuArray viewed(GpuArray array, Struct fields) {
    int format = fields.getInt();
    Shapes.extent(fields);
    int firstLevel = fields.getInt();
    int lastLevel = fields.getInt();
    int firstLayer = fields.getInt();
    boolean allLevels = firstLevel == 0 && lastLevel == array.levels() - 1;
    if ((format != 0 && format != viewFormat(array.format()))
        || firstLayer != 0
        || !(allLevels || firstLevel == lastLevel)) {
      throw CudaException.unsupported(
          "resource views that change the format, or show some layers or levels,");
    }
    return allLevels ? array : array.level(firstLevel);
  }

  /** {@code cudaResourceViewFormat} lists 1, 2 and 4 channels of each type in turn, from 1. */
  private static int viewFormat(TexelFormat format) {
    int width = Integer.numberOfTrailingZeros(format.bits() / Byte.SIZE);
    int type =
        switch (format.kind()) {
          case UNSIGNED -> 2 * width;
          case SIGNED -> 2 * width + 1;
          case FLOAT -> 5 + width;
        };
    return 1 + 3 * type + Integer.numberOfTrailingZeros(format.channels());
  }

  private static Map<Long, Made> objects(Session session) {
    return session.extra(Table.class, Table::new).byHandle;
  }
}
