package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.require;

import java.util.Arrays;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.Status;
import org.warpline.host.GpuArray;
import org.warpline.host.Sampling;
import org.warpline.host.TexelFormat;

/** How a texture is read, as either API describes it. It starts as a texture reference does. */
final class SamplerState {
  // The flags of CUDA_TEXTURE_DESC and cuTexRefSetFlags.
  private static final int READ_AS_INTEGER = 1;
  private static final int NORMALIZED_COORDINATES = 2;
  private static final int SRGB = 0x10;

  static final int AXES = 3;
  private static final int COLORS = 4;

  final int[] addressModes = new int[AXES];
  final float[] border = new float[COLORS];
  boolean linear;
  boolean normalizedReads;
  boolean normalizedCoordinates;
  boolean srgb;
  boolean linearMipmaps;
  float bias;
  float leastLevel;
  float greatestLevel;

  /** A {@code cudaTextureDesc} or a {@code CUDA_TEXTURE_DESC}. */
  static SamplerState read(Call call, Struct fields) {
    SamplerState state = new SamplerState();
    state.readAddressModes(fields);
    state.linear = fields.getInt() != 0;
    if (call.isDriver()) {
      state.setFlags(fields.getInt());
      state.readMipmapping(fields);
      state.readBorder(fields);
    } else {
      state.normalizedReads = fields.getInt() != 0;
      state.srgb = fields.getInt() != 0;
      state.readBorder(fields);
      state.normalizedCoordinates = fields.getInt() != 0;
      state.readMipmapping(fields);
    }
    return state;
  }

  void setFlags(int flags) {
    normalizedReads = (flags & READ_AS_INTEGER) == 0;
    normalizedCoordinates = (flags & NORMALIZED_COORDINATES) != 0;
    srgb = (flags & SRGB) != 0;
  }

  void readAddressModes(Struct fields) {
    Arrays.setAll(addressModes, axis -> fields.getInt());
  }

  void readBorder(Struct fields) {
    for (int color = 0; color < COLORS; color++) {
      border[color] = fields.getFloat();
    }
  }

  /** Starts at the anisotropy, which only graphics use. */
  void readMipmapping(Struct fields) {
    fields.intField();
    linearMipmaps = fields.getInt() != 0;
    bias = fields.getFloat();
    leastLevel = fields.getFloat();
    greatestLevel = fields.getFloat();
  }

  /** The runtime refuses what cannot apply to a format; the driver leaves it out. */
  Sampling sampling(Call call, GpuArray array, boolean normalizedFormat) {
    TexelFormat format = array.format();
    boolean isFloat = format.kind() == TexelFormat.Kind.FLOAT;
    boolean normalizes =
        normalizedFormat || (normalizedReads && !isFloat && format.bits() < Integer.SIZE);
    boolean filters = linear && array.layout() != GpuArray.Layout.LINEAR;
    if (!call.isDriver()) {
      require(normalizes == normalizedReads, Status.INVALID_NORM_SETTING);
      require(!filters || isFloat || normalizes, Status.INVALID_FILTER_SETTING);
    }
    Sampling sampling =
        (filters && (isFloat || normalizes) ? Sampling.linear() : Sampling.nearest())
            .withAddressModes(addressMode(0), addressMode(1), addressMode(2))
            .withBorder(border[0], border[1], border[2], border[3]);
    if (normalizedCoordinates && array.layout() != GpuArray.Layout.LINEAR) {
      sampling = sampling.withNormalizedCoordinates();
    }
    if (normalizes) {
      sampling = sampling.withNormalizedReads(srgb);
    }
    return array.levels() > 1
        ? sampling.withMipmaps(linearMipmaps, bias, leastLevel, greatestLevel)
        : sampling;
  }

  private Sampling.AddressMode addressMode(int axis) {
    return Call.constant(Sampling.AddressMode.values(), addressModes[axis], 0);
  }
}
