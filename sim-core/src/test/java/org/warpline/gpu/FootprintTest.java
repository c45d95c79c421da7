package org.warpline.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.config.Settings;
import org.warpline.runtime.CardConfig;
import org.warpline.sm.SmConfig;

class FootprintTest {
  private static final int KIB = 1024;
  private static final SmConfig H100 =
      SmConfig.from(Settings.load("h100", Map.of(), CardConfig.KEYS));

  /** As the profiler reports for an H100. Each block also takes a reserved KiB. */
  @ParameterizedTest
  @CsvSource({
    "1024, 0, 8",
    "512, 0, 16",
    "1024, 7, 16",
    "1024, 8, 32",
    "1024, 31, 64",
    "1024, 32, 100",
    "512, 7, 64",
    "512, 8, 100",
    "512, 32, 132",
    "256, 0, 32",
    "256, 2, 64",
    "256, 16, 164",
    "128, 0, 32",
    "128, 10, 196"
  })
  void theCarveoutIsTheDrivers(int threads, int sharedKib, int carveoutKib) {
    assertThat(Footprint.of(H100, H100.blockSlots(), threads, 16, sharedKib * KIB, -1).occupancy())
        .extracting("sharedCarveoutBytes")
        .isEqualTo(carveoutKib * KIB);
  }
}
