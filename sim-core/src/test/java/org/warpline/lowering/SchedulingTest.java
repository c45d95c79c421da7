package org.warpline.lowering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.warpline.machine.Operation;

class SchedulingTest {
  /** Loads words one by one, and adds each to a sum. */
  private static String sumOf(int loads) {
    StringBuilder body = new StringBuilder("mov.f32 f0, 0f00000000;\n");
    for (int i = 1; i <= loads; i++) {
      body.append("ld.global.f32 f%d, [a+%d]; add.f32 f0, f0, f%d;\n".formatted(i, 128 * i, i));
    }
    return body + "st.global.f32 [a], f0;";
  }

  /** Loads words, and stores them in the opposite order, so that all are live at once. */
  private static String reversalOf(int words) {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 2 * words; i++) {
      body.append(
          i < words
              ? "ld.global.f32 f%d, [a+%d];".formatted(i, 128 * i)
              : "st.global.f32 [a+%d], f%d;".formatted(128 * i, 2 * words - 1 - i));
    }
    return body.toString();
  }

  private static int loadsInFlight(Lowered lowered) {
    List<String> names = lowered.names();
    return Collections.frequency(names.subList(0, names.indexOf("FADD")), "LDG");
  }

  @Test
  void loadsRiseAsFarAsTheRegistersAllow() {
    assertThat(loadsInFlight(Lowered.inRegisters(32, sumOf(8)))).isEqualTo(8);
    assertThat(loadsInFlight(Lowered.inRegisters(32, sumOf(60)))).isBetween(20, 29);
    assertThat(loadsInFlight(Lowered.inRegisters(48, sumOf(60)))).isBetween(36, 45);
    assertThat(loadsInFlight(Lowered.with("load_latency", 4, sumOf(8)))).isLessThan(8);
  }

  @Test
  void aLoadPassesAStoreOnlyIfTheyCannotOverlap() {
    String body =
        "ld.global.f32 f0, [a]; st.%s, f0; ld.global%s.f32 f1, [a+64]; st.shared.f32 [s+32], f1;";
    assertThat(Lowered.of(body.formatted("global.f32 [q]", "")).names())
        .containsSubsequence("LDG", "STG", "LDG");
    assertThat(Lowered.of(body.formatted("global.f32 [q]", ".nc")).names())
        .containsSubsequence("LDG", "LDG", "STG");
    assertThat(Lowered.of(body.formatted("global.f32 [a+4]", "")).names())
        .containsSubsequence("LDG", "LDG", "STG");
    assertThat(Lowered.of(body.formatted("shared.f32 [s]", "")).names())
        .containsSubsequence("LDG", "LDG", "STS", "STS");
  }

  @Test
  void noAccessCrossesABarrier() {
    Lowered lowered =
        Lowered.of(
            "st.shared.u32 [s], t; bar.sync 0; ld.global.u32 r0, [a]; st.shared.u32 [s], r0;");
    assertThat(lowered.names()).containsSubsequence("STS", "BAR", "LDG", "STS");
  }

  @Test
  void aBarrierFollowsStraightOnTheWaitForCopies() {
    Lowered lowered =
        Lowered.of(
            "cp.async.wait_group 0; bar.sync 0; ld.global.u32 r0, [a]; st.shared.u32 [s], r0;");
    assertThat(lowered.names()).containsSequence("DEPBAR", "BAR");
  }

  @Test
  void loadsBeyondTheCountersAreAwaitedTogether() {
    assertThat(Lowered.of(sumOf(8)).named("FADD"))
        .extracting(sum -> sum.sources().length)
        .containsExactly(1, 2, 2, 6, 2, 2, 2, 2);
    assertThat(Lowered.with("load_barriers", 8, sumOf(8)).named("FADD"))
        .allMatch(sum -> sum.sources().length <= 2);
  }

  @Test
  void fewPredicatesKeepExpansionsFromOverlapping() {
    String body =
        "ld.global.v2.f32 {f0, f1}, [a]; ex2.approx.f32 f2, f0; ex2.approx.f32 f3, f1;"
            + " st.global.v2.f32 [a], {f2, f3};";
    assertThat(Lowered.of(body).names()).containsSubsequence("FSETP", "FSETP", "MUFU", "MUFU");
    assertThat(Lowered.with("predicate_registers", 1, body).names())
        .containsSubsequence("FSETP", "MUFU", "FSETP", "MUFU");
  }

  @Test
  void theMultiplierTakesItsShareOfTheAdditionsWhereTheIntegerPipeIsBusier() {
    String body =
        "ld.global.u32 r0, [a];"
            + "add.u32 r0, r0, t; prmt.b32 r0, r0, t, 291; prmt.b32 r0, t, r0, 801;".repeat(10)
            + "st.global.u32 [a], r0;";
    for (int tenths : new int[] {0, 5, 10}) {
      assertThat(Lowered.with("multiplier_share", tenths / 10.0, body).named("IADD3"))
          .filteredOn(sum -> sum.mnemonic().startsWith("IMAD"))
          .hasSize(tenths);
    }
  }

  @Test
  void onlyWhatReadsTheSumsWaitsForAWarpGroupMultiply() {
    String body =
        """
        wgmma.fence.sync.aligned;
        wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, q, q, 1, 1, 1, 0, 0;
        wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;
        add.f32 f4, f0, f1; st.global.f32 [a], f4; prmt.b32 r0, t, t, 291; st.global.u32 [a+64], r0;
        """;
    assertThat(Lowered.of(body).operations())
        .extracting(Operation::mnemonic)
        .containsSubsequence("PRMT", "WARPGROUP.DEPBAR", "FADD");
  }

  @Test
  void registersFollowTheNeedAndTheDirectives() {
    assertThat(Lowered.of(sumOf(2)).code.registersPerThread()).isBetween(6, 16);
    assertThat(Lowered.of(sumOf(60)).code.registersPerThread()).isEqualTo(32);
    assertThat(Lowered.with("register_targets", "[24, 255]", sumOf(60)).code.registersPerThread())
        .isEqualTo(24);
    assertThat(Lowered.of(reversalOf(70)).code.registersPerThread()).isBetween(72, 80);
    assertThat(Lowered.under(".maxnreg 40", reversalOf(70), Map.of()).code.registersPerThread())
        .isEqualTo(40);
    assertThat(Lowered.under(".maxntid 1024", reversalOf(70), Map.of()).code.registersPerThread())
        .isEqualTo(64);
    assertThat(
            Lowered.under(
                    ".maxntid 1024", reversalOf(70), Map.of("lowering.register_file", "32768"))
                .code
                .registersPerThread())
        .isEqualTo(32);
    assertThat(Lowered.inRegisters(99, sumOf(2)).code.registersPerThread()).isEqualTo(99);
  }

  @Test
  void registerTargetsMustRise() {
    assertThatThrownBy(() -> Lowered.with("register_targets", "[64, 32]", ""))
        .hasMessageContaining("rising");
  }
}
