package org.warpline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;

/** A small GPU, and the kernels of kernels.ptx. */
final class Fixtures {
  static final String HEADER = ".version 8.0\n.target sm_90\n.address_size 64\n";
  static final GpuConfig SMALL =
      GpuConfig.load("h100")
          .with(
              Map.of(
                  "gpu.sm_count",
                  "4",
                  "gpu.gpc_count",
                  "2",
                  "l2.bytes",
                  "1MiB",
                  "l2.slices",
                  "4",
                  "dram.bus_bits",
                  "256"));
  static final DeviceOptions OPTIONS = DeviceOptions.defaults().withThreads(1);

  private Fixtures() {}

  static Device open() {
    return Device.open(SMALL, OPTIONS);
  }

  static GpuModule module(Device device) {
    try {
      return device.loadModule(Path.of(Fixtures.class.getResource("kernels.ptx").toURI()));
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  static Kernel kernel(Device device, String name) {
    return module(device).kernel(name);
  }

  static int first(GpuBuffer buffer) {
    return buffer.copyTo(new int[1])[0];
  }

  static void assertRefused(ErrorCode code, String words, Runnable call) {
    GpuException refusal = catchThrowableOfType(GpuException.class, call::run);
    assertThat(refusal).hasMessageContaining(words);
    assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
  }
}
