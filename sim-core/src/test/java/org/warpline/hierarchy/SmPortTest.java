package org.warpline.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.warpline.hierarchy.Fixtures.DRAM;
import static org.warpline.hierarchy.Fixtures.L1;
import static org.warpline.hierarchy.Fixtures.ROUND_TRIP;
import static org.warpline.hierarchy.Fixtures.sector;
import static org.warpline.hierarchy.Fixtures.small;
import static org.warpline.hierarchy.Fixtures.whole;
import static org.warpline.hierarchy.Fixtures.word;
import static org.warpline.trace.AccessKind.LOAD;
import static org.warpline.trace.AccessKind.LOAD_BYPASSING_L1;
import static org.warpline.trace.AccessKind.LOCAL_STORE;
import static org.warpline.trace.AccessKind.STORE;
import static org.warpline.trace.AccessKind.TEXTURE;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.warpline.statistics.Counter;
import org.warpline.trace.AccessKind;
import org.warpline.trace.Lines;

/** One SM's L1, cycle by cycle. A sector takes one cycle on the SM's reply link. */
class SmPortTest {
  private static final int L2_HIT = ROUND_TRIP + 1 + L1;

  @Test
  void aMissIsFollowedByHits() {
    Bench bench = small();
    assertThat(bench.time(0, LOAD, sector(5))).isEqualTo(L2_HIT + DRAM);
    assertThat(bench.time(0, LOAD, sector(5))).isEqualTo(L1);
    assertThat(bench.time(0, TEXTURE, sector(5))).isEqualTo(70);
    assertThat(bench.time(0, LOAD_BYPASSING_L1, sector(5))).isEqualTo(L2_HIT);
    assertThat(bench.total(Counter.GLOBAL_LOAD_L1_HIT_SECTORS)).isEqualTo(1);
    assertThat(bench.units("l1", "hit_sectors")).containsExactly(2, 0, 0, 0);
  }

  @Test
  void onlyMissingSectorsAreFetched() {
    Bench bench = small();
    bench.time(0, LOAD, sector(5));
    bench.time(0, LOAD, Lines.of(5, 0b0011));
    assertThat(bench.total(Counter.L2_READ_SECTORS)).isEqualTo(2);

    Bench unsectored = small("l1.fetch_bytes=128");
    unsectored.time(0, LOAD, sector(5));
    assertThat(unsectored.time(0, LOAD, whole(5))).isEqualTo(L1);
  }

  @Test
  void aLoadOfAPendingSectorWaitsForTheSameFill() {
    Bench bench = small();
    long cycles =
        bench.run(3, (sm, number, access) -> sm == 0 && number < 3 && access.set(LOAD, sector(5)));
    assertThat(cycles).as("they take the data stage in turn").isEqualTo(L2_HIT + DRAM + 2);
    assertThat(bench.total(Counter.L2_READ_SECTORS)).isEqualTo(1);
  }

  @Test
  void hitsTakeTheLongerOfTagAndBankPasses() {
    long[] oneBank = LongStream.range(0, 16).map(line -> word(line, 0)).toArray();
    long[] ownBanks = LongStream.range(0, 16).map(line -> word(line, (int) line % 8)).toArray();
    Bench bench = small();
    bench.time(0, LOAD, oneBank);
    assertThat(bench.time(0, LOAD, oneBank)).isEqualTo(L1 + 15);
    assertThat(bench.time(0, LOAD, ownBanks)).isEqualTo(L1 + 3);
  }

  @Test
  void linesOnOneBankOfTagsTakeTurns() {
    long[] lines = {word(0, 0), word(6, 1), word(8, 2)};
    Bench bench = small();
    bench.time(0, LOAD, lines);
    assertThat(bench.time(0, LOAD, lines)).isEqualTo(L1 + 2);
  }

  @Test
  void sharedMemoryHoldsUpTheDataStage() {
    Bench bench = small();
    bench.time(0, LOAD, sector(5));
    assertThat(bench.hierarchy.port(0).occupyDataStage(bench.now, 30)).isEqualTo(bench.now + 30);
    assertThat(bench.time(0, LOAD, sector(5))).isEqualTo(30 + L1);
  }

  @Test
  void shuffledLinesOfAnOddStrideReachEverySet() {
    // Without the shuffle, every third line falls into a third of the 256 sets.
    assertThat(hitsOfEveryThirdLine(false)).isLessThan(20);
    assertThat(hitsOfEveryThirdLine(true)).isGreaterThan(400);
  }

  private static long hitsOfEveryThirdLine(boolean shuffles) {
    Bench bench =
        small("l1.bytes=128KiB", "l1.set_mapping=skewed", "l1.shuffles_lines=" + shuffles);
    for (int i = 0; i < 2 * 512; i++) {
      bench.time(0, LOAD, sector(3 * (i % 512)));
    }
    return bench.total(Counter.GLOBAL_LOAD_L1_HIT_SECTORS);
  }

  @Test
  void theCarveOutTakesCapacity() {
    assertThat(hitsOnSecondPass(small(), 0)).isEqualTo(32);
    assertThat(hitsOnSecondPass(small(), 2048)).isZero();
    assertThat(hitsOnSecondPass(small("l1.shares_storage=false"), 2048)).isEqualTo(32);
    assertThat(hitsOnSecondPass(small("l1.caches_global_loads=false"), 0)).isZero();
    assertThat(hitsOnSecondPass(small("l1.bytes=0"), 0)).isZero();
  }

  @Test
  void storesGoThroughAndFollowTheWritePolicy() {
    assertThat(loadAfterStore(small(), STORE, sector(5))).isEqualTo(L1);
    assertThat(loadAfterStore(small("l1.write_policy=update"), STORE, sector(5))).isEqualTo(L2_HIT);
    assertThat(loadAfterStore(small(), STORE, word(5, 0))).isEqualTo(L2_HIT + DRAM);
    assertThat(loadAfterStore(small("l1.write_policy=evict"), LOCAL_STORE, sector(5)))
        .isEqualTo(L1);

    Bench evicting = small("l1.write_policy=evict");
    evicting.time(0, LOAD, sector(5));
    assertThat(loadAfterStore(evicting, STORE, sector(5))).isEqualTo(L2_HIT);
    assertThat(evicting.total(Counter.GLOBAL_STORE_L1_HIT_SECTORS)).isEqualTo(1);
  }

  @Test
  void writtenWordsHitAndTheirNeighboursDoNot() {
    Bench bench = small();
    bench.time(0, STORE, word(5, 0));
    bench.time(0, STORE, word(5, 9));
    assertThat(bench.time(0, LOAD, word(5, 0) | word(5, 9))).isEqualTo(L1);
    assertThat(bench.time(0, LOAD, word(5, 1))).isEqualTo(L2_HIT + DRAM);
  }

  @Test
  void storesToOneLineInQuickSuccessionTravelTogether() {
    Bench bench = small("crossbar.combined_lines=2", "crossbar.combine_cycles=16");
    long cycles =
        bench.run(
            8, (sm, number, access) -> sm == 0 && number < 8 && access.set(STORE, word(5, number)));
    assertThat(cycles).isEqualTo(7 + 16 + ROUND_TRIP);
    assertThat(bench.total(Counter.L2_WRITE_SECTORS)).isEqualTo(1);
    assertThat(bench.time(1, LOAD, sector(5))).isEqualTo(L2_HIT);

    bench.run(
        8, (sm, number, access) -> sm == 0 && number < 6 && access.set(STORE, word(number % 3, 0)));
    assertThat(bench.total(Counter.L2_WRITE_SECTORS)).isEqualTo(1 + 6);
  }

  @Test
  void anAtomicEmptiesItsLine() {
    Bench bench = small();
    bench.time(0, LOAD, sector(5));
    bench.time(0, AccessKind.REDUCTION, word(5, 0));
    assertThat(bench.time(0, LOAD, sector(5))).isEqualTo(L2_HIT);
  }

  @Test
  void invalidationEmptiesL1Only() {
    Bench bench = small();
    bench.time(0, LOAD, sector(5));
    bench.hierarchy.invalidateL1();
    assertThat(bench.time(0, LOAD, sector(5))).isEqualTo(L2_HIT);
    bench.hierarchy.flushAll();
    assertThat(bench.time(0, LOAD, sector(5))).isGreaterThan(L2_HIT + 100);
  }

  @Test
  void aFullMissQueuePushesBack() {
    SmPort port = small("crossbar.sm_queue=10").hierarchy.port(0);
    long[] lines = LongStream.range(0, 8).map(Fixtures::whole).toArray();
    port.access(0, AccessKind.BULK_STORE, lines, 0, lines.length, 1, 0, 0);
    assertThat(port.nextAcceptCycle()).isEqualTo(8 * 4 - 10);
  }

  @Test
  void aPrefetcherTurnsMissesIntoHits() {
    Bench near = small("l1.prefetcher=next-line");
    near.time(0, LOAD, sector(5));
    assertThat(near.time(0, LOAD, sector(6))).isEqualTo(L1);

    Bench far =
        small("l1.prefetcher=next-line", "l1.next-line.into_l1=false", "l1.next-line.degree=2");
    far.time(0, LOAD, sector(5));
    assertThat(far.time(0, LOAD, sector(7))).isEqualTo(L2_HIT);
  }

  private static long loadAfterStore(Bench bench, AccessKind kind, long line) {
    assertThat(bench.time(0, kind, line)).isEqualTo(ROUND_TRIP);
    return bench.time(0, LOAD, sector(5));
  }

  private static long hitsOnSecondPass(Bench bench, int carveout) {
    bench.hierarchy.port(0).setSharedCarveout(carveout);
    bench.run(
        1, (sm, number, access) -> sm == 0 && number < 64 && access.set(LOAD, sector(number % 32)));
    return bench.total(Counter.GLOBAL_LOAD_L1_HIT_SECTORS);
  }
}
