package org.warpline.lowering;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.warpline.machine.Operation;
import org.warpline.machine.Region;

class LayoutTest {
  private static final String STEP = "fma.rn.f32 f0, f0, f0, f0;";

  private static String branchOver(String tested, String arm) {
    return "ld.global.f32 f0, [a]; setp.lt.u32 p0, %s, 7; @p0 bra L;\n%s\nL: st.global.f32 [a], f0;"
        .formatted(tested, arm);
  }

  private static String loopOf(String body) {
    return "mov.u32 i, 0; ld.global.f32 f0, [a];\nL: %s\nadd.s32 i, i, 1; setp.lt.s32 p0, i, n; @p0 bra L;\nst.global.f32 [a], f0;"
        .formatted(body);
  }

  @Test
  void aShortArmIsAnOptionalSlotUnderAGuard() {
    Lowered lowered = Lowered.of(branchOver("t", STEP.repeat(8)));
    assertThat(lowered.names()).doesNotContain("BRA", "BSSY");
    assertThat(lowered.regions().get(0).slots())
        .extracting(Region.Slot::optional)
        .containsExactly(false, true, false);
    assertThat(lowered.regions().get(0).slots().get(0).branches()).isFalse();
    assertThat(lowered.named("FFMA"))
        .hasSize(8)
        .allMatch(step -> step.guard() != Operation.NONE && step.slot() == 1);
  }

  @Test
  void aLongArmKeepsItsBranchAndReconvergesOnlyIfThatMayDiverge() {
    assertThat(Lowered.of(branchOver("t", STEP.repeat(9))).names())
        .containsSubsequence("BSSY", "BRA", "FFMA", "BSYNC");
    assertThat(Lowered.of(branchOver("n", STEP.repeat(7))).names())
        .contains("BRA")
        .doesNotContain("BSSY");
  }

  @Test
  void aTestIsMadeInAnEarlierBlockThatRunsAsOftenIfAPredicateIsFree() {
    String counted = loopOf("setp.lt.f32 p1, f0, 0f3f800000; @p1 bra M;" + STEP.repeat(9) + "M:");
    assertThat(Lowered.of(counted).names()).containsSubsequence("ISETP", "FFMA");
    assertThat(Lowered.with("predicate_registers", 1, counted).names())
        .containsSubsequence("FFMA", "ISETP");
  }

  @Test
  void aTestStaysInAnArmThatSomePathsPassBy() {
    String inner = "setp.lt.u32 p1, t, 3; @p1 bra M;" + STEP.repeat(9) + "M:" + STEP;
    assertThat(Lowered.of(branchOver("t", inner)).names())
        .containsSubsequence("ISETP", "BRA", "ISETP", "BRA");
  }

  @Test
  void eachLimitOfPredicationHasItsEffect() {
    String loading = "ld.global.f32 f0, [a+64];" + STEP.repeat(12);
    assertThat(Lowered.with("predication_limit", 9, branchOver("t", STEP.repeat(9))).names())
        .doesNotContain("BRA");
    assertThat(
            Lowered.with("uniform_predication_limit", 7, branchOver("n", STEP.repeat(7))).names())
        .doesNotContain("BRA");
    assertThat(Lowered.of(branchOver("t", loading)).names()).doesNotContain("BRA");
    assertThat(Lowered.with("load_predication_limit", 8, branchOver("t", loading)).names())
        .contains("BRA");
  }

  @Test
  void aBranchToTheEndIsAnExitThatSparesTheLastOne() {
    Lowered lowered = Lowered.of("setp.ge.u32 p0, t, n; @p0 bra END; st.global.u32 [a], t; END:");
    List<Region> atStart =
        lowered.code.regions().stream()
            .filter(region -> region.slots().get(0).segment() == 0)
            .toList();
    assertThat(lowered.names()).containsSubsequence("EXIT", "STG", "EXIT").doesNotContain("BRA");
    assertThat(atStart).extracting(region -> region.slots().size()).containsExactlyInAnyOrder(1, 2);
    assertThat(atStart.get(0).operations()).isEqualTo(atStart.get(1).operations());
  }

  @Test
  void aCountedLoopRunsFourThenTwoThenOneTripWithOneStepOfItsPointer() {
    Lowered lowered =
        Lowered.of(loopOf("ld.global.f32 f1, [a+4]; add.f32 f0, f0, f1; add.s64 a, a, 128;"));
    List<Region> bodies = lowered.regions().subList(1, 4);
    assertThat(bodies).extracting(region -> region.slots().size()).containsExactly(4, 2, 1);
    assertThat(bodies.get(0).operations())
        .extracting(Lowered::name)
        .filteredOn(name -> List.of("LDG", "FADD", "BRA").contains(name))
        .containsExactly("LDG", "LDG", "LDG", "LDG", "FADD", "FADD", "FADD", "FADD", "BRA");
    assertThat(bodies.get(0).operations())
        .filteredOn(step -> Lowered.name(step).equals("IADD3"))
        .hasSize(2);
  }

  @Test
  void anAddressMadeFromARunningPointerIsComputedOnceForAllTrips() {
    Lowered lowered =
        Lowered.of(
            loopOf(
                "mul.wide.s32 d0, t, 12; add.s64 d1, q, d0; ld.global.f32 f1, [d1]; add.f32 f0, f0,"
                    + " f1; add.s64 q, q, 4;"));
    assertThat(lowered.regions().get(1).operations())
        .extracting(Lowered::name)
        .containsOnlyOnce("IMAD.WIDE")
        .contains("LDG");
  }

  @Test
  void pragmasAndLimitsKeepALoopRolled() {
    String loading =
        "ld.global.f32 f1, [a+4]; add.f32 f0, f0, f1; add.s64 a, a, 128;" + STEP.repeat(24);
    assertThat(Lowered.of(loopOf(STEP)).named("FFMA")).hasSize(7);
    assertThat(Lowered.of(loopOf(".pragma \"nounroll\";" + STEP)).named("FFMA")).hasSize(1);
    assertThat(Lowered.with("unroll_factor", 2, loopOf(STEP)).named("FFMA")).hasSize(3);
    assertThat(Lowered.with("unroll_limit", 2, loopOf(STEP)).named("FFMA")).hasSize(1);
    assertThat(Lowered.of(loopOf(STEP.repeat(24))).named("FFMA")).hasSize(24);
    assertThat(Lowered.of(loopOf(loading)).named("FADD")).hasSize(7);
    assertThat(Lowered.with("load_unroll_limit", 21, loopOf(loading)).named("FADD")).hasSize(1);
  }

  @Test
  void aPrefetchedValueIsMovedOnlyAfterTheOldOneIsUsed() {
    Lowered lowered =
        Lowered.of(
            loopOf(
                ".pragma \"nounroll\"; ld.global.f32 f1, [a+4]; add.s64 a, a, 128; st.shared.f32"
                    + " [s], f0; mov.f32 f0, f1;"));
    assertThat(lowered.regions().get(1).operations())
        .extracting(Lowered::name)
        .containsSubsequence("LDG", "MOV")
        .containsSubsequence("STS", "MOV");
  }

  @Test
  void onlyARecursiveFunctionSavesRegisters() {
    String functions =
        """
        .func (.reg .b32 y) leaf(.reg .b32 x) { add.u32 y, x, 1; ret; }
        .func (.reg .b32 y) outer(.reg .b32 x) {
          .reg .b32 z; mul.lo.u32 x, x, x; call (z), %s, (x); add.u32 y, z, x; ret;
        }
        """;
    String body = "call (r0), outer, (t); st.global.u32 [a], r0;";
    assertThat(Lowered.calling(functions.formatted("leaf"), body).names())
        .contains("CALL", "RET")
        .doesNotContain("STL");
    Lowered recursive = Lowered.calling(functions.formatted("outer"), body);
    assertThat(recursive.named("STL")).hasSize(3).hasSameSizeAs(recursive.named("LDL"));
  }

  @Test
  void joinedBlocksLoadAParameterOnce() {
    Lowered lowered =
        Lowered.of(
            "st.shared.u32 [s], n; bar.sync 0;\n"
                + "st.shared.u32 [s+4], t; add.u32 r0, t, n; st.shared.u32 [tile], r0;");
    assertThat(lowered.namesOn(2)).containsExactlyInAnyOrder("STS", "IADD3", "STS");
  }
}
