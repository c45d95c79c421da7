package org.warpline.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.machine.Operation;
import org.warpline.trace.AccessPlan;

class OptimizationTest {
  private static final String LOADS = "ld.global.v4.b32 {r1, r2, r3, r4}, [a];\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mul.f32 r5, r1, r2; add.f32 r0, r5, r3                           | FFMA
          mul.rn.f32 r5, r1, r2; add.f32 r0, r5, r3                        | FMUL FADD
          neg.f32 r5, r1; abs.f32 r6, r2; add.f32 r0, r5, r6               | FADD
          mul.lo.s32 r5, r1, r2; add.s32 r0, r5, r3                        | IMAD
          shl.b32 r5, r1, 3; add.s32 r0, r5, r3                            | LEA
          shl.b32 r5, r1, 3; and.b32 r6, r2, 7; or.b32 r0, r5, r6 | LOP3 LEA
          add.s32 r5, r1, r2; sub.s32 r0, r5, r3                           | IADD3
          and.b32 r5, r1, r2; not.b32 r6, r3; xor.b32 r0, r5, r6           | LOP3
          xor.b32 r5, r1, r2; xor.b32 r6, r5, r3; xor.b32 r0, r6, r4       | LOP3 LOP3
          shl.b32 r5, r1, 7; shr.u32 r6, r1, 25; or.b32 r0, r5, r6         | SHF
          add.s32 r5, r1, r2; max.s32 r0, r5, r3                           | VIADDMNMX
          and.b32 r5, r1, 3; setp.eq.s32 p0, r5, 0; selp.b32 r0, r2, r3, p0 | LOP3 SEL
          mov.u32 r5, 6; mul.lo.s32 r6, r5, 0; add.s32 r7, r1, r6; not.b32 r0, r7 | LOP3
          popc.b32 r5, r1; popc.b32 r6, r1; brev.b32 r7, r1; xor.b32 r0, r5, r6 | POPC LOP3
          cvt.u64.u32 d1, r1; add.s64 d2, d1, 5; cvt.u32.u64 r0, d2        | IADD3
          """)
  void foldsAndFuses(String code, String expected) {
    Lowered lowered = Lowered.of(LOADS + code + ";\nst.global.b32 [a], r0;");
    assertThat(lowered.namesOn(2)).containsExactly(expected.split(" "));
  }

  @Test
  void olderCompilersKeepMinimumAndSumApart() {
    String body = LOADS + "add.s32 r5, r1, r2; max.s32 r0, r5, r3;\nst.global.b32 [a], r0;";
    assertThat(Lowered.with("fused_min_max", false, body).namesOn(2))
        .containsExactly("IADD3", "VIMNMX");
  }

  @Test
  void aComparisonAbsorbsTheLogicAfterIt() {
    Lowered lowered =
        Lowered.of(
            LOADS
                + "setp.lt.s32 p0, r1, r2; setp.lt.s32 p1, r3, r4; or.pred p2, p0, p1;\n"
                + "@p2 st.global.b32 [a], r1;");
    assertThat(lowered.namesOn(2)).containsExactly("ISETP", "ISETP");
  }

  @Test
  void aParameterIsLoadedAsItsUserNeedsIt() {
    String body = "add.u32 r0, t, n;\nst.global.u32 [a], r0;\nst.global.u32 [a+8], n;";
    assertThat(Lowered.of(body).namesOn(1)).endsWith("ULDC", "IADD3").doesNotContain("LDC");
    assertThat(Lowered.of(body).namesOn(3)).containsExactly("LDC", "STG");
    Lowered older = Lowered.with("bank_operands", true, body);
    assertThat(older.namesOn(1)).containsExactly("IADD3");
    assertThat(older.named("IADD3").get(0).constantOffset()).isEqualTo(8);
  }

  @Test
  void aChoiceBetweenTwoBankWordsIsALoadUnderAGuard() {
    String body =
        "ld.const.u32 r0, [table+32]; setp.lt.u32 p0, t, 7;\n"
            + "selp.b32 r1, r0, n, p0;\n"
            + "st.global.u32 [a], r1;";
    assertThat(Lowered.of(body).namesOn(2)).containsExactly("LDC", "LDC");
    assertThat(Lowered.of(body).named("LDC")).anyMatch(load -> load.guard() >= 0);
    assertThat(Lowered.with("bank_operands", true, body).namesOn(2)).contains("SEL");
  }

  @Test
  void whatAllLanesShareTakesTheUniformPath() {
    String body =
        "mov.u32 i, 0;\n"
            + "L: .pragma \"nounroll\"; st.shared.u32 [s], t;\n"
            + "add.u32 i, i, 1;\n"
            + "setp.lt.u32 p0, i, n; @p0 bra L;";
    assertThat(Lowered.of(body).namesOn(3)).containsExactly("UIADD3");
    assertThat(Lowered.with("uniform_registers", 0, body).namesOn(3)).containsExactly("IADD3");
  }

  @Test
  void alignedNeighboursMergeIntoTheFirst() {
    Lowered lowered =
        Lowered.of(
            """
            ld.shared.u32 r1, [s+4];
            ld.shared.u32 r2, [s]; ld.shared.u32 r3, [s+12];
            lop3.b32 r0, r1, r2, r3, 150; st.global.u32 [a], r0;
            """);
    assertThat(lowered.named("LDS")).hasSize(1);
    Operation load = lowered.named("LDS").get(0);
    AccessPlan plan = lowered.code.accessPlan();
    assertThat(lowered.line(load)).isEqualTo(1);
    assertThat(plan.width(load.recorded())).isEqualTo(16);
    assertThat(plan.offset(load.recorded())).isEqualTo(-4);
    assertThat(plan.width(load.recorded() + 1)).isEqualTo(AccessPlan.OMITTED);
  }

  @Test
  void neighboursOfUnknownAlignmentOrAcrossAStoreStayApart() {
    String use = "add.u32 r0, r1, r2; st.global.u32 [a], r0;";
    assertThat(Lowered.of("ld.global.u32 r1, [a]; ld.global.u32 r2, [a+4];" + use).named("LDG"))
        .hasSize(2);
    assertThat(
            Lowered.of(
                    "ld.shared.u32 r1, [s]; st.shared.u32 [t], n; ld.shared.u32 r2, [s+4];" + use)
                .named("LDS"))
        .hasSize(2);
  }

  @Test
  void storesMergeOnlyWhereTheyFillTheWholeAccess() {
    Lowered lowered =
        Lowered.of("st.shared.u32 [s], t; st.shared.u32 [s+4], t; st.shared.u32 [s+8], t;");
    assertThat(lowered.named("STS"))
        .extracting(Operation::argument)
        .containsExactlyInAnyOrder(8, 4);
  }

  @Test
  void aVectorLoadShrinksToWhatIsRead() {
    Lowered lowered = Lowered.of(LOADS + "add.u32 r0, r3, r4; st.shared.u32 [s], r0;");
    Operation load = lowered.named("LDG").get(0);
    assertThat(load.argument()).isEqualTo(8);
    assertThat(lowered.code.accessPlan().offset(load.recorded())).isEqualTo(8);
  }

  @Test
  void aLoadIsRepeatedOnlyAfterSomethingThatMayChangeIt() {
    String body =
        "ld.shared.u32 r1, [s]; %s ld.shared.u32 r2, [s]; add.u32 r0, r1, r2; st.global.u32 [a],"
            + " r0;";
    assertThat(Lowered.of(body.formatted("st.global.u32 [q], t;")).named("LDS")).hasSize(1);
    assertThat(Lowered.of(body.formatted("st.shared.u32 [t], t;")).named("LDS")).hasSize(2);
    assertThat(Lowered.of(body.formatted("bar.sync 0;")).named("LDS")).hasSize(2);
  }

  @Test
  void aSharedAccessAddsItsUniformBaseItself() {
    Lowered lowered =
        Lowered.of(
            "and.b32 r1, t, 60; mov.u32 r2, tile;\nadd.u32 r3, r2, r1; st.shared.u32 [r3], t;");
    assertThat(lowered.namesOn(2)).containsExactly("STS");
  }

  @Test
  void aDivisorsReciprocalLeavesTheLoop() {
    Lowered lowered =
        Lowered.of(
            "mov.u32 i, t; L: rem.u32 r0, i, n; st.shared.u32 [s], r0; add.u32 i, i, t; setp.lt.u32"
                + " p0, i, 99; @p0 bra L;");
    assertThat(lowered.regions().get(0).operations()).extracting(Lowered::name).contains("MUFU");
    assertThat(lowered.regions().get(1).operations())
        .extracting(Lowered::name)
        .contains("STS")
        .doesNotContain("MUFU");
  }

  @Test
  void arithmeticStaysInALoopWithAWarpGroupMultiply() {
    String loop =
        """
        mov.u32 i, n; L: .pragma "nounroll"; popc.b32 r0, t; st.shared.u32 [s], r0; %s
        add.u32 i, i, -1; setp.ne.u32 p0, i, 0; @p0 bra L;
        """;
    String multiply =
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, q, q, 1, 1, 1, 0, 0;";
    assertThat(Lowered.of(loop.formatted("")).regions().get(1).operations())
        .extracting(Lowered::name)
        .contains("STS")
        .doesNotContain("POPC");
    assertThat(Lowered.of(loop.formatted(multiply)).regions().get(1).operations())
        .extracting(Lowered::name)
        .contains("STS", "POPC");
  }

  @Test
  void oneLaneAddsForAWarpWhoseAddressIsUniform() {
    Lowered uniform = Lowered.of("atom.global.add.u32 r0, [q], 1;\nst.shared.u32 [s], r0;");
    assertThat(uniform.code.accessPlan().hasOneLane(uniform.named("ATOMG").get(0).recorded()))
        .isTrue();
    assertThat(uniform.namesOn(1)).contains("VOTEU", "POPC", "ATOMG", "SHFL");
    assertThat(Lowered.of("atom.global.add.u32 r0, [a], 1;\nst.shared.u32 [s], r0;").names())
        .doesNotContain("VOTEU");
  }

  @Test
  void differingOperandsAreReducedOrScannedUnlessTheyAreWide() {
    assertThat(Lowered.of("red.global.or.b32 [q], t;").names()).contains("REDUX");
    Lowered used = Lowered.of("atom.global.add.u32 r0, [q], t; st.shared.u32 [s], r0;");
    assertThat(used.named("SHFL")).hasSize(6);
    assertThat(Lowered.of("red.global.add.u64 [q], a;").names()).doesNotContain("VOTEU");
  }
}
