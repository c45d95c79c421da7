package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.require;
import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.CudaArray.Format;
import org.warpline.bridge.state.CudaException;
import org.warpline.bridge.state.Status;
import org.warpline.host.TexelFormat;

/** The two APIs' descriptions of a texel. */
final class Formats {
  /** By {@code CUarray_format}. */
  private static final Map<Integer, TexelFormat> CHANNELS =
      Map.of(
          0x01, new TexelFormat(TexelFormat.Kind.UNSIGNED, 8, 1),
          0x02, new TexelFormat(TexelFormat.Kind.UNSIGNED, 16, 1),
          0x03, new TexelFormat(TexelFormat.Kind.UNSIGNED, 32, 1),
          0x08, new TexelFormat(TexelFormat.Kind.SIGNED, 8, 1),
          0x09, new TexelFormat(TexelFormat.Kind.SIGNED, 16, 1),
          0x0A, new TexelFormat(TexelFormat.Kind.SIGNED, 32, 1),
          0x10, new TexelFormat(TexelFormat.Kind.FLOAT, 16, 1),
          0x20, new TexelFormat(TexelFormat.Kind.FLOAT, 32, 1));

  /** Both APIs number the normalized formats in this order, each from its own start. */
  private static final List<TexelFormat> NORMALIZED = normalizedFormats();

  private static final int FIRST_NORMALIZED_KIND = 5;
  private static final int FIRST_NORMALIZED_FORMAT = 0xC0;
  private static final int MAX_CHANNELS = 4;
  private static final int KIND_NONE = 3;
  private static final String OTHERS = "block-compressed, planar and packed texel formats";

  private Formats() {}

  private static List<TexelFormat> normalizedFormats() {
    List<TexelFormat> formats = new ArrayList<>();
    for (TexelFormat.Kind kind : List.of(TexelFormat.Kind.UNSIGNED, TexelFormat.Kind.SIGNED)) {
      for (int bits : List.of(Byte.SIZE, Short.SIZE)) {
        for (int channels = 1; channels <= MAX_CHANNELS; channels *= 2) {
          formats.add(new TexelFormat(kind, bits, channels));
        }
      }
    }
    return formats;
  }

  /** As {@link #readOfArray}, for plain memory, which an H100 gives no normalized format. */
  static TexelFormat read(Call call, Struct fields) {
    return plain(readOfArray(call, fields));
  }

  static TexelFormat ofDriver(int format, int channels) {
    return plain(driverFormat(format, channels));
  }

  private static TexelFormat plain(Format format) {
    requireValid(!format.normalized());
    return format.texel();
  }

  /** Reads a {@code cudaChannelFormatDesc}, or for the driver a format and a number of channels. */
  static Format readOfArray(Call call, Struct fields) {
    if (call.isDriver()) {
      return driverFormat(fields.getInt(), fields.getInt());
    }
    int[] bits = fields.field(MAX_CHANNELS * Integer.BYTES, Integer.BYTES).getInts(MAX_CHANNELS);
    int kind = fields.getInt();
    int channels = (int) Arrays.stream(bits).takeWhile(width -> width == bits[0]).count();
    boolean even = Arrays.stream(bits).skip(channels).allMatch(width -> width == 0);
    if (kind > KIND_NONE) {
      TexelFormat texel = normalized(kind - FIRST_NORMALIZED_KIND);
      require(
          even && texel.bits() == bits[0] && texel.channels() == channels,
          Status.INVALID_CHANNEL_DESCRIPTOR);
      return new Format(texel, true);
    }
    require(kind >= 0 && kind != KIND_NONE && even, Status.INVALID_CHANNEL_DESCRIPTOR);
    return new Format(new TexelFormat(TexelFormat.Kind.values()[kind], bits[0], channels), false);
  }

  private static Format driverFormat(int format, int channels) {
    TexelFormat channel = CHANNELS.get(format);
    if (channel != null) {
      return new Format(new TexelFormat(channel.kind(), channel.bits(), channels), false);
    }
    requireValid(format > Collections.max(CHANNELS.keySet()));
    TexelFormat texel = normalized(format - FIRST_NORMALIZED_FORMAT);
    requireValid(texel.channels() == channels);
    return new Format(texel, true);
  }

  private static TexelFormat normalized(int index) {
    if (index < 0 || index >= NORMALIZED.size()) {
      throw CudaException.unsupported(OTHERS);
    }
    return NORMALIZED.get(index);
  }

  static void write(Call call, Struct fields, Format format) {
    TexelFormat texel = format.texel();
    int index = NORMALIZED.indexOf(texel);
    if (call.isDriver()) {
      fields.putInt(format.normalized() ? FIRST_NORMALIZED_FORMAT + index : channelFormat(texel));
      fields.putInt(texel.channels());
      return;
    }
    for (int channel = 0; channel < MAX_CHANNELS; channel++) {
      fields.putInt(channel < texel.channels() ? texel.bits() : 0);
    }
    fields.putInt(format.normalized() ? FIRST_NORMALIZED_KIND + index : texel.kind().ordinal());
  }

  private static int channelFormat(TexelFormat texel) {
    TexelFormat channel = new TexelFormat(texel.kind(), texel.bits(), 1);
    return CHANNELS.entrySet().stream()
        .filter(entry -> entry.getValue().equals(channel))
        .findFirst()
        .orElseThrow()
        .getKey();
  }
}
