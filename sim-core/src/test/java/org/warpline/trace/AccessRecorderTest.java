package org.warpline.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessRecorderTest {
  private final AccessRecorder recorder = new AccessRecorder(32);

  private long[] record(AccessRecorder filled) {
    Trace trace = new Trace();
    filled.append(trace, 7, Records.GLOBAL, -1);
    return trace.words();
  }

  @ParameterizedTest
  @CsvSource({
    // offset, stride, width, lines, sectors, ideal
    "0, 4, 4, 1, 4, 4", "4, 4, 4, 2, 5, 4", "0, 0, 4, 1, 1, 1", "0, 8, 4, 2, 8, 4",
    "0, 128, 4, 32, 32, 4", "0, 16, 16, 4, 16, 16", "0, 1, 1, 1, 1, 1", "0, 4, 1, 1, 4, 1"
  })
  void coalescesStridedLanes(int offset, int stride, int width, int lines, int sectors, int ideal) {
    long[] addresses = LongStream.range(0, 32).map(lane -> 4096 + offset + lane * stride).toArray();
    long[] words = record(recorder.begin().lanes(-1, addresses, width));
    assertThat(Records.lineCount(words, 0)).isEqualTo(lines);
    assertThat(Records.sectorCount(words, 0)).isEqualTo(sectors);
    assertThat(Records.idealSectors(words, 0)).isEqualTo(ideal);
    assertThat(Records.instruction(words, 0)).isEqualTo(7);
  }

  @Test
  void countsTheDistinctSectorsOfAnyAccess() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 2000; trial++) {
      int width = 1 << random.nextInt(5);
      int mask = random.nextInt() | 1 << random.nextInt(32);
      long[] addresses = random.longs(32, 0, 1 + random.nextInt(300)).map(i -> i * width).toArray();
      Set<Long> sectors = new HashSet<>();
      IntStream.range(0, 32)
          .filter(lane -> (mask >>> lane & 1) != 0)
          .forEach(lane -> sectors.add(addresses[lane] / 32));
      assertThat(Records.sectorCount(record(recorder.begin().lanes(mask, addresses, width)), 0))
          .isEqualTo(sectors.size());
    }
  }

  /** The passes are an H100's, from the shared_memory microbenchmark. */
  @ParameterizedTest
  @CsvSource({
    // width, stride, lanes to an element, elements before repeating, load passes, store passes
    "4, 1, 1, 32, 1, 1", "4, 0, 1, 32, 1, 1", "4, 2, 1, 32, 2, 2", "4, 32, 1, 32, 32, 32",
    "4, 33, 1, 32, 1, 1", "8, 0, 1, 32, 1, 2", "8, 1, 1, 32, 2, 2", "8, 16, 1, 32, 32, 32",
    "8, 1, 2, 32, 1, 2", "8, 1, 1, 2, 1, 2", "8, 1, 1, 4, 2, 2", "16, 0, 1, 32, 2, 4",
    "16, 1, 1, 32, 4, 4", "16, 4, 1, 32, 16, 16", "16, 1, 4, 32, 2, 4", "16, 1, 1, 8, 4, 4"
  })
  void countsPassesThroughTheBanks(
      int width, int stride, int sharing, int period, int load, int store) {
    int[] offsets =
        IntStream.range(0, 32).map(lane -> lane / sharing % period * stride * width).toArray();
    assertThat(Records.passes(record(recorder.begin().sharedLoad(-1, offsets, width)), 0))
        .isEqualTo(load);
    assertThat(Records.passes(record(recorder.begin().sharedStore(-1, offsets, width)), 0))
        .isEqualTo(store);
  }

  @Test
  void wordsTakeAsManyPassesAsTheBusiestBankHasOfThem() {
    SplittableRandom random = new SplittableRandom(7);
    for (int round = 0; round < 2000; round++) {
      int mask = round % 2 == 0 ? -1 : random.nextInt() | 1;
      int[] offsets =
          random.ints(32, 0, 1 << random.nextInt(1, 15)).map(word -> 4 * word).toArray();
      int[] wordsOfBank = new int[32];
      IntStream.range(0, 32)
          .filter(lane -> (mask >>> lane & 1) != 0)
          .map(lane -> offsets[lane] / 4)
          .distinct()
          .forEach(word -> wordsOfBank[word % 32]++);
      assertThat(Records.passes(record(recorder.begin().sharedLoad(mask, offsets, 4)), 0))
          .isEqualTo(IntStream.of(wordsOfBank).max().orElseThrow());
    }
  }

  @Test
  void anAtomicNamesALineForEachRepeatButCountsItsSectorsOnce() {
    long[] addresses = LongStream.range(0, 32).map(lane -> lane % 16 * 4).toArray();
    long[] words = record(recorder.begin().atomicLanes(-1, addresses, 4));
    assertThat(Records.lineCount(words, 0)).isEqualTo(2);
    assertThat(Records.distinctSectorCount(words, 0)).isEqualTo(2);
  }

  @Test
  void atomicsOnOneWordTakeTurns() {
    int[] offsets = IntStream.range(0, 32).map(lane -> lane / 8 * 4).toArray();
    long[] words = record(recorder.begin().sharedAtomic(-1, offsets, 4));
    assertThat(Records.passes(words, 0)).isEqualTo(8);
    assertThat(Records.idealPasses(words, 0)).isEqualTo(1);
  }
}
