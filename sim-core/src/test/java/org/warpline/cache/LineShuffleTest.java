package org.warpline.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineShuffleTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 32, 64, 512})
  void aStrideThatIsAPowerOfTwoKeepsItsShape(int stride) {
    int first = 4096 + 203 % stride;
    int[] lines =
        IntStream.range(0, 128)
            .map(i -> LineShuffle.apply(first + i * stride, 496))
            .sorted()
            .toArray();
    assertThat(lines)
        .containsExactly(IntStream.range(0, 128).map(i -> lines[0] + i * stride).toArray());
  }

  @Test
  void anotherStrideScattersUnlessTheCacheIsTiny() {
    assertThat(residuesOfEveryThirdLine(496)).isEqualTo(3);
    assertThat(residuesOfEveryThirdLine(8)).isEqualTo(1);
  }

  private static long residuesOfEveryThirdLine(int sets) {
    return IntStream.range(0, 64).map(i -> LineShuffle.apply(3 * i, sets) % 3).distinct().count();
  }
}
