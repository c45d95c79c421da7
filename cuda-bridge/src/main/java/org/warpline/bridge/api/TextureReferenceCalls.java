package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.require;
import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.warpline.bridge.channel.Pointer;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.CudaArray;
import org.warpline.bridge.state.CudaException;
import org.warpline.bridge.state.Handle;
import org.warpline.bridge.state.LoadedModule;
import org.warpline.bridge.state.Registry;
import org.warpline.bridge.state.Session;
import org.warpline.bridge.state.Status;
import org.warpline.host.GpuArray;
import org.warpline.host.GpuModule;
import org.warpline.host.TexelFormat;

/** Texture and surface references: those of CUDA 11's runtime, and those of the driver. */
final class TextureReferenceCalls {
  /** A {@code CUtexref} or a {@code CUsurfref}. Each change binds it again. */
  static final class Reference extends Handle {
    private final GpuModule module;
    private final String name;
    private final SamplerState state = new SamplerState();
    private TexelFormat format = TexelFormat.FLOAT;
    private @Nullable Supplier<GpuArray> texels;
    private boolean normalizedFormat;

    private Reference(GpuModule module, String name) {
      this.module = module;
      this.name = name;
    }

    private void set(Call call, Supplier<GpuArray> source, boolean normalized) {
      texels = source;
      normalizedFormat = normalized;
      bind(call);
    }

    private void bind(Call call) {
      if (texels != null) {
        GpuArray array = texels.get();
        module.bindTexture(name, array, state.sampling(call, array, normalizedFormat));
      }
    }
  }

  private static final int FORMAT_BYTES = 5 * Integer.BYTES;

  private TextureReferenceCalls() {}

  @Cuda("cudaBindTexture")
  static void bindLinear(
      Call call, Pointer offset, Pointer reference, long address, Pointer format, long bytes) {
    TexelFormat texel = Formats.read(call, format.struct());
    bind(call, reference, TextureCalls.linear(call.session(), address, texel, bytes), false);
    offset.offerLong(0);
  }

  @Cuda("cudaBindTexture2D")
  static void bindPitched(
      Call call,
      Pointer offset,
      Pointer reference,
      long address,
      Pointer format,
      long width,
      long height,
      long pitch) {
    TexelFormat texel = Formats.read(call, format.struct());
    bind(
        call,
        reference,
        TextureCalls.pitched(call.session(), address, texel, width, height, pitch),
        false);
    offset.offerLong(0);
  }

  @Cuda({"cudaBindTextureToArray", "cudaBindTextureToMipmappedArray"})
  static void bindArray(Call call, Pointer reference, CudaArray array) {
    bind(call, reference, array.texels(), array.format().normalized());
  }

  /** Reading an unbound texture is undefined, so the last binding may stay. */
  @Cuda("cudaUnbindTexture")
  static void unbind(Call call, long reference) {
    symbol(call, reference);
  }

  @Cuda("cudaGetTextureAlignmentOffset")
  static void getOffset(Call call, Pointer offset, long reference) {
    symbol(call, reference);
    offset.putLong(0);
  }

  @Cuda({"cudaGetTextureReference", "cudaGetSurfaceReference"})
  static void getReference(Call call, Pointer out, long reference) {
    symbol(call, reference);
    out.putLong(reference);
  }

  @Cuda("cudaBindSurfaceToArray")
  static void bindSurface(Call call, long reference, CudaArray array) {
    Registry.Symbol symbol = symbol(call, reference);
    call.session()
        .modules()
        .load(symbol.binary())
        .code()
        .bindSurface(symbol.name(), array.texels());
  }

  /** Reads a {@code textureReference}. */
  private static void bind(Call call, Pointer reference, GpuArray array, boolean normalizedFormat) {
    Registry.Symbol symbol = symbol(call, reference.address());
    Struct fields = reference.struct();
    SamplerState state = new SamplerState();
    state.normalizedReads = symbol.kind() == Registry.Kind.NORMALIZED_TEXTURE;
    state.normalizedCoordinates = fields.getInt() != 0;
    state.linear = fields.getInt() != 0;
    state.readAddressModes(fields);
    fields.field(FORMAT_BYTES, Integer.BYTES);
    state.srgb = fields.getInt() != 0;
    state.readMipmapping(fields);
    GpuModule module = call.session().modules().load(symbol.binary()).code();
    module.bindTexture(symbol.name(), array, state.sampling(call, array, normalizedFormat));
  }

  private static Registry.Symbol symbol(Call call, long reference) {
    return call.client()
        .registry()
        .find(
            reference,
            Registry.Kind.TEXTURE,
            Registry.Kind.NORMALIZED_TEXTURE,
            Registry.Kind.SURFACE)
        .orElseThrow(() -> new CudaException(Status.INVALID_TEXTURE));
  }

  @Cuda({"cuModuleGetTexRef", "cuModuleGetSurfRef"})
  static void find(Call call, Pointer out, LoadedModule module, Pointer name) {
    String wanted = name.getString();
    require(
        module.code().units().stream().anyMatch(unit -> unit.variable(wanted).isPresent()),
        Status.NOT_FOUND);
    call.give(out, new Reference(module.code(), wanted));
  }

  @Cuda("cuSurfRefSetArray")
  static void setSurface(Reference reference, CudaArray array) {
    reference.module.bindSurface(reference.name, array.texels());
  }

  @Cuda({"cuTexRefSetArray", "cuTexRefSetMipmappedArray"})
  static void setArray(Call call, Reference reference, CudaArray array) {
    reference.set(call, array::texels, array.format().normalized());
  }

  @Cuda("cuTexRefSetAddress")
  static void setLinear(Call call, Pointer offset, Reference reference, long address, long bytes) {
    Session session = call.session();
    reference.set(
        call, () -> TextureCalls.linear(session, address, reference.format, bytes), false);
    offset.offerLong(0);
  }

  @Cuda("cuTexRefSetAddress2D")
  static void setPitched(
      Call call, Reference reference, Pointer description, long address, long pitch) {
    Struct fields = description.struct();
    long width = fields.getLong();
    long height = fields.getLong();
    GpuArray array =
        TextureCalls.pitched(
            call.session(), address, Formats.read(call, fields), width, height, pitch);
    reference.set(call, () -> array, false);
  }

  @Cuda("cuTexRefSetFormat")
  static void setFormat(Call call, Reference reference, int format, int channels) {
    reference.format = Formats.ofDriver(format, channels);
    reference.bind(call);
  }

  @Cuda("cuTexRefSetAddressMode")
  static void setAddressMode(Call call, Reference reference, int axis, int mode) {
    requireValid(axis >= 0 && axis < SamplerState.AXES);
    reference.state.addressModes[axis] = mode;
    reference.bind(call);
  }

  @Cuda("cuTexRefSetFilterMode")
  static void setFilter(Call call, Reference reference, int mode) {
    reference.state.linear = mode != 0;
    reference.bind(call);
  }

  @Cuda("cuTexRefSetFlags")
  static void setFlags(Call call, Reference reference, int flags) {
    reference.state.setFlags(flags);
    reference.bind(call);
  }

  @Cuda("cuTexRefSetBorderColor")
  static void setBorder(Call call, Reference reference, Pointer color) {
    reference.state.readBorder(color.struct());
    reference.bind(call);
  }

  @Cuda("cuTexRefSetMipmapFilterMode")
  static void setMipmapFilter(Call call, Reference reference, int mode) {
    reference.state.linearMipmaps = mode != 0;
    reference.bind(call);
  }

  @Cuda("cuTexRefSetMipmapLevelBias")
  static void setBias(Call call, Reference reference, float bias) {
    reference.state.bias = bias;
    reference.bind(call);
  }

  @Cuda("cuTexRefSetMipmapLevelClamp")
  static void setLevels(Call call, Reference reference, float least, float greatest) {
    reference.state.leastLevel = least;
    reference.state.greatestLevel = greatest;
    reference.bind(call);
  }
}
