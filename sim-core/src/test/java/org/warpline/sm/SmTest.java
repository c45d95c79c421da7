package org.warpline.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.warpline.machine.OperationKind.ASYNC_COMMIT;
import static org.warpline.machine.OperationKind.ASYNC_COPY;
import static org.warpline.machine.OperationKind.ASYNC_WAIT;
import static org.warpline.machine.OperationKind.ATOMIC_LOOP;
import static org.warpline.machine.OperationKind.BARRIER_RESULT;
import static org.warpline.machine.OperationKind.BLOCK_BARRIER;
import static org.warpline.machine.OperationKind.BRANCH;
import static org.warpline.machine.OperationKind.CONSTANT_LOAD;
import static org.warpline.machine.OperationKind.DEVICE_FENCE;
import static org.warpline.machine.OperationKind.FP32;
import static org.warpline.machine.OperationKind.FP64;
import static org.warpline.machine.OperationKind.INTEGER;
import static org.warpline.machine.OperationKind.LOAD;
import static org.warpline.machine.OperationKind.SHUFFLE;
import static org.warpline.machine.OperationKind.SLEEP;
import static org.warpline.machine.OperationKind.STORE;
import static org.warpline.machine.OperationKind.WGMMA;
import static org.warpline.machine.OperationKind.WGMMA_COMMIT;
import static org.warpline.machine.OperationKind.WGMMA_WAIT;
import static org.warpline.statistics.Counter.DRAM_READ_BYTES;
import static org.warpline.statistics.Counter.EXPOSED_LATENCY_CYCLES;
import static org.warpline.statistics.Counter.LATENCY_CYCLES;
import static org.warpline.statistics.Counter.STALL_BARRIER;
import static org.warpline.statistics.Counter.STALL_BRANCH_RESOLVING;
import static org.warpline.statistics.Counter.STALL_DISPATCH_STALL;
import static org.warpline.statistics.Counter.STALL_DRAIN;
import static org.warpline.statistics.Counter.STALL_GMMA;
import static org.warpline.statistics.Counter.STALL_LG_THROTTLE;
import static org.warpline.statistics.Counter.STALL_LONG_SCOREBOARD;
import static org.warpline.statistics.Counter.STALL_MATH_PIPE_THROTTLE;
import static org.warpline.statistics.Counter.STALL_MEMBAR;
import static org.warpline.statistics.Counter.STALL_MIO_THROTTLE;
import static org.warpline.statistics.Counter.STALL_NOT_SELECTED;
import static org.warpline.statistics.Counter.STALL_NO_INSTRUCTION;
import static org.warpline.statistics.Counter.STALL_SELECTED;
import static org.warpline.statistics.Counter.STALL_SHORT_SCOREBOARD;
import static org.warpline.statistics.Counter.STALL_SLEEPING;
import static org.warpline.statistics.Counter.STALL_WAIT;
import static org.warpline.statistics.Counter.THREAD_LATENCY_CYCLES;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.warpline.machine.Operation;
import org.warpline.trace.AccessRecorder;
import org.warpline.trace.Lines;
import org.warpline.trace.Records;
import org.warpline.trace.Trace;

class SmTest {
  private static final int NONE = Operation.NONE;

  private static BiConsumer<Trace, Integer> passes(int count) {
    return (trace, index) ->
        trace.appendAccess(index, Records.SHARED, -1, new long[0], 0, 0, count, 1);
  }

  private static BiConsumer<Trace, Integer> lines(int space, int count) {
    return (trace, index) -> {
      long[] words = new long[count];
      Arrays.setAll(words, i -> Lines.of(1000 + i, 1));
      trace.appendAccess(
          index, space, -1, words, count, 1, space == Records.CONSTANT ? count : 0, 0);
    };
  }

  private static BiConsumer<Trace, Integer> value(long value) {
    return (trace, index) -> trace.appendValue(index, -1, value);
  }

  private static SmRig oneScheduler() {
    return new SmRig().set("sm.schedulers", 1).set("sm.warp_start_interval", 0);
  }

  @Test
  void aDependentOperationWaitsForTheLatencyAndAnIndependentOneDoesNot() {
    SmRig rig =
        new SmRig()
            .set("cost.fp32_latency", 9)
            .operation(FP32, 1)
            .operation(FP32, 2, 1)
            .operation(FP32, 3)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(9);
    assertThat(rig.gapBefore(2)).isEqualTo(1);
    assertThat(rig.count(1, STALL_WAIT)).isEqualTo(8);
    assertThat(rig.count(0, LATENCY_CYCLES)).isEqualTo(9);
    assertThat(rig.count(0, THREAD_LATENCY_CYCLES)).isEqualTo(9 * 32);
  }

  @Test
  void aResultTakesLongerToAnotherPipeAndToAGuard() {
    SmRig rig =
        new SmRig()
            .operation(FP32, 1)
            .operation(INTEGER, 2, 1)
            .operation(FP32, 0, 2, null, 3)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(4 + 1);
    assertThat(rig.gapBefore(2)).isEqualTo(4 + 9);
  }

  @Test
  void warpsTakeTurnsAtAPipe() {
    SmRig rig = oneScheduler().set("cost.fp64_interval", 5).operation(FP64, 1).run(3);
    assertThat(rig.cycle(1, 0)).isEqualTo(5);
    assertThat(rig.cycle(2, 0)).isEqualTo(10);
    assertThat(rig.count(0, STALL_MATH_PIPE_THROTTLE)).isEqualTo(4 + 8);
    assertThat(rig.count(0, STALL_NOT_SELECTED)).isEqualTo(1 + 2);
    assertThat(rig.count(0, STALL_SELECTED)).isEqualTo(3);
  }

  @Test
  void threeRegisterOperandsOutrunTheRegisterFile() {
    SmRig rig = new SmRig();
    for (int i = 0; i < 7; i++) {
      rig.operation(FP32, 3, NONE, null, i, 10 + 3 * i, 11 + 3 * i, 12 + 3 * i);
    }
    assertThat(rig.run(1).cycle(0, 6)).isEqualTo(12);
    assertThat(rig.count(2, STALL_DISPATCH_STALL)).isEqualTo(1);
  }

  @Test
  void schedulersOrderWarpsByTheirPolicies() {
    assertThat(threeWarps("greedy-then-oldest").order()).containsExactly(0, 0, 1, 1, 2, 2);
    assertThat(threeWarps("loose-round-robin").order()).containsExactly(0, 1, 2, 0, 1, 2);
    assertThat(threeWarps("two-level").order()).containsExactly(0, 1, 0, 1, 2, 2);
  }

  private static SmRig threeWarps(String scheduler) {
    SmRig rig = oneScheduler().set("sm.warp_scheduler", scheduler);
    if (scheduler.equals("two-level")) {
      rig.set("sm.two-level.active_warps", 2);
    }
    return rig.operation(FP32, 1).operation(FP32, 2).run(3);
  }

  @Test
  void eachExtraPassOfASharedLoadAddsTwoCycles() {
    SmRig rig =
        new SmRig()
            .operation(LOAD, 4, NONE, passes(1), 1)
            .operation(LOAD, 4, NONE, passes(8), 2, 1)
            .operation(FP32, 3, 2)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(23);
    assertThat(rig.gapBefore(2)).isEqualTo(23 + 2 * 7);
    assertThat(rig.count(2, STALL_SHORT_SCOREBOARD)).isEqualTo(36);
    assertThat(rig.count(1, EXPOSED_LATENCY_CYCLES)).isEqualTo(36);
  }

  @Test
  void aFullSharedQueuePushesBack() {
    SmRig rig = new SmRig().set("sm.shared_queue", 2).set("sm.common_queue", 3);
    for (int i = 0; i < 6; i++) {
      rig.operation(STORE, 4, NONE, passes(32), i);
    }
    assertThat(rig.run(1).cycle(0, 4)).isEqualTo(4 * 4);
    assertThat(rig.cycle(0, 5)).isEqualTo(62);
    assertThat(rig.count(5, STALL_MIO_THROTTLE)).isEqualTo(62 - 5 * 4);
  }

  @Test
  void aCompareAndSwapLoopPaysForItsTripsAndItsLoadsConflicts() {
    BiConsumer<Trace, Integer> fourWordsOfABank =
        (trace, index) ->
            new AccessRecorder(32)
                .begin()
                .sharedAtomicLoop(0b1111, new int[] {0, 128, 256, 384}, 4)
                .append(trace, index, Records.SHARED, 0b1111);
    SmRig rig =
        new SmRig()
            .operation(ATOMIC_LOOP, 0, NONE, fourWordsOfABank, 1)
            .operation(FP32, 2, 1)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(27 + 3 * 95 + 2 * (3 + 2 + 1));
  }

  @Test
  void doublesAreReadAfreshAfterAYield() {
    SmRig rig = new SmRig();
    for (int i = 0; i < 10; i++) {
      rig.operation(FP64, i, 20, 21, 30 + i);
    }
    assertThat(rig.run(1).gapBefore(6)).isEqualTo(2);
    assertThat(rig.gapBefore(7)).isEqualTo(3);
  }

  @Test
  void aLoadMissesOnceAndThenHits() {
    SmRig rig =
        new SmRig()
            .operation(LOAD, 4, NONE, lines(Records.GLOBAL, 1), 1)
            .operation(LOAD, 4, NONE, lines(Records.GLOBAL, 1), 2, 1)
            .operation(FP32, 3, 2)
            .run(1);
    assertThat(rig.gapBefore(1)).isGreaterThan(400).isEqualTo(rig.count(0, LATENCY_CYCLES));
    assertThat(rig.count(0, EXPOSED_LATENCY_CYCLES)).isEqualTo(rig.gapBefore(1) - 1);
    assertThat(rig.gapBefore(2)).isEqualTo(32);
    assertThat(rig.count(2, STALL_LONG_SCOREBOARD)).isEqualTo(31);
  }

  @Test
  void aFullGlobalQueuePushesBackAndAnExitedWarpWaitsForIt() {
    SmRig rig = new SmRig().set("sm.global_queue", 1);
    for (int i = 0; i < 8; i++) {
      rig.operation(STORE, 4, NONE, lines(Records.GLOBAL, 32), i);
    }
    assertThat(rig.run(1).count(7, STALL_LG_THROTTLE)).isGreaterThan(4);
    assertThat(rig.count(7, STALL_DRAIN)).isGreaterThan(22);
  }

  @Test
  void aFenceWaitsForTheStoreBeforeIt() {
    SmRig rig =
        new SmRig()
            .set("cost.device_fence_latency", 10)
            .operation(STORE, 4, NONE, lines(Records.GLOBAL, 1), 1)
            .operation(DEVICE_FENCE, 2)
            .operation(FP32, 3)
            .run(1);
    assertThat(rig.cycle(0, 2)).isEqualTo(rig.count(0, LATENCY_CYCLES) + 10);
    assertThat(rig.count(2, STALL_MEMBAR)).isEqualTo(rig.gapBefore(2) - 1);
  }

  @Test
  void aBarrierOpensAfterItsLastArrivalAndOnlyArithmeticPassesItBefore() {
    SmRig rig =
        new SmRig()
            .set("sm.warp_start_interval", 0)
            .operation(BLOCK_BARRIER, 0, NONE, value(1), 1)
            .operation(FP32, 2)
            .operation(SHUFFLE, 3)
            .run(4);
    for (int warp = 0; warp < 4; warp++) {
      assertThat(rig.cycle(warp, 1)).isEqualTo(6);
      assertThat(rig.cycle(warp, 2)).isEqualTo(4 * 2 + 12);
    }
    assertThat(rig.count(2, STALL_BARRIER)).isEqualTo(4 * 13);
  }

  @Test
  void aQuickBarrierHidesNoDependence() {
    SmRig rig =
        new SmRig()
            .set("sm.barrier_issue_latency", 1)
            .operation(FP32, 1)
            .operation(BLOCK_BARRIER, 0, NONE, value(1), 2)
            .operation(FP32, 3, 1)
            .run(1);
    assertThat(rig.cycle(0, 2)).isEqualTo(4);
  }

  @Test
  void readsOfABarriersResultTakeTurnsInItsUnit() {
    SmRig rig =
        new SmRig()
            .set("sm.warp_start_interval", 0)
            .operation(BARRIER_RESULT, 1)
            .operation(FP32, 2, 1)
            .run(4);
    assertThat(rig.cycle(3, 1) - rig.cycle(0, 1)).isEqualTo(3 * 2);
  }

  @Test
  void aStallCountIsServedInFullAfterALongerWait() {
    SmRig rig =
        new SmRig()
            .operation(SHUFFLE, 1)
            .operation(FP64, 2)
            .operation(INTEGER, 3, 1)
            .operation(FP64, 4, 2)
            .run(1);
    assertThat(rig.cycle(0, 3) - rig.cycle(0, 2)).isEqualTo(8 - 1);
  }

  @Test
  void anAsynchronousCopyOverlapsWorkUntilItsGroupIsAwaited() {
    SmRig rig =
        new SmRig()
            .operation(ASYNC_COPY, 0, NONE, lines(Records.GLOBAL, 1), 1)
            .operation(ASYNC_COMMIT, 2)
            .operation(ASYNC_WAIT, 1, NONE, null, 3)
            .operation(ASYNC_WAIT, 0, NONE, null, 4)
            .operation(FP32, 5)
            .run(1);
    assertThat(rig.cycle(0, 3)).isEqualTo(3);
    assertThat(rig.cycle(0, 4)).isEqualTo(rig.count(0, LATENCY_CYCLES));
  }

  @Test
  void warpGroupMultipliesRunBackToBack() {
    SmRig rig =
        new SmRig()
            .operation(WGMMA, 65536, NONE, null, 1)
            .operation(WGMMA, 65536, NONE, null, 2)
            .operation(WGMMA_COMMIT, 3)
            .operation(WGMMA_WAIT, 4)
            .operation(FP32, 5)
            .run(1);
    assertThat(rig.cycle(0, 4)).isEqualTo(2 * 128 + 52);
    assertThat(rig.count(3, STALL_GMMA)).isEqualTo(rig.gapBefore(4) - 1);
  }

  @Test
  void aSleepLastsItsNanoseconds() {
    SmRig rig = new SmRig().operation(SLEEP, 0, NONE, value(1000), 1).operation(FP32, 2).run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(1980);
    assertThat(rig.count(1, STALL_SLEEPING)).isEqualTo(1979);
  }

  @Test
  void aTakenBranchResolvesLaterThanOneThatIsNot() {
    SmRig rig =
        new SmRig()
            .operation(BRANCH, 1)
            .operation(BRANCH, 1, NONE, null, 2)
            .operation(FP32, 3)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(5);
    assertThat(rig.gapBefore(2)).isEqualTo(10);
    assertThat(rig.count(1, STALL_BRANCH_RESOLVING)).isEqualTo(5);
  }

  @Test
  void aBranchToAnAddressInARegisterResolvesLaterStill() {
    SmRig rig =
        new SmRig()
            .set("sm.indirect_branch_latency", 50)
            .operation(BRANCH, Operation.TAKEN | Operation.INDIRECT, NONE, null, 1)
            .operation(FP32, 2)
            .run(1);
    assertThat(rig.gapBefore(1)).isEqualTo(50);
  }

  @Test
  void coldCodeStreamsInALineAtATime() {
    SmRig rig = new SmRig().set("fetch.second_level_interval", 16);
    for (int i = 0; i < 33; i++) {
      rig.operation(FP32, i);
    }
    assertThat(rig.run(1).cycle(0, 32)).isEqualTo(4 * 16);
    assertThat(rig.count(32, STALL_NO_INSTRUCTION)).isEqualTo(8);
  }

  @Test
  void aConstantLoadIsReplayedForEachAddress() {
    SmRig rig =
        new SmRig()
            .operation(CONSTANT_LOAD, 0, NONE, lines(Records.CONSTANT, 4), 1)
            .operation(FP32, 2, 1)
            .operation(CONSTANT_LOAD, 0, NONE, lines(Records.CONSTANT, 4), 3)
            .operation(FP32, 4, 3)
            .run(1);
    assertThat(rig.gapBefore(3)).isEqualTo(28 + 3 * 11);
    assertThat(rig.count(0, DRAM_READ_BYTES)).isEqualTo(4 * 128);
  }
}
