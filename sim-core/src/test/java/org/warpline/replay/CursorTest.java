package org.warpline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.warpline.config.Settings;
import org.warpline.counting.Tally;
import org.warpline.machine.CostConfig;
import org.warpline.machine.MachineCode;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Region;
import org.warpline.program.Program;
import org.warpline.ptx.parse.PtxParser;
import org.warpline.sm.FetchConfig;
import org.warpline.sm.SmConfig;
import org.warpline.statistics.Counter;
import org.warpline.trace.AccessPlan;
import org.warpline.trace.Completion;
import org.warpline.trace.Lines;
import org.warpline.trace.Records;
import org.warpline.trace.Trace;
import org.warpline.trace.WarpExecution;

/** Matches traces that are written by hand against the regions of a small loop. */
class CursorTest implements WarpExecution {
  // Each segment is one instruction, whose index is the segment's id.
  private static final int HEAD = 0;
  private static final int ARM = 1;
  private static final int LATCH = 2;
  private static final int END = 3;
  private static final Program PROGRAM =
      Program.link(
          PtxParser.parse(
              "loop.ptx",
              """
              .version 8.0 .target sm_90 .address_size 64
              .entry k() { .reg .pred %p; .reg .b32 %r; .reg .b64 %a;
              HEAD: @%p bra LATCH;
              ld.global.u32 %r, [%a];
              LATCH: @%p bra HEAD;
              ret; }
              """),
          "k");
  private static final Region.Slot[] TRIP = {
    new Region.Slot(HEAD, false, false),
    new Region.Slot(ARM, true, false),
    new Region.Slot(LATCH, false, true)
  };
  private static final int ALL = -1;

  private final Trace trace = new Trace();
  private final Deque<Runnable> later = new ArrayDeque<>();
  private final IssueCode code = code();
  private final PathCounts counts = new PathCounts(code, 1);
  private final Cursor cursor = new Cursor(trace);

  CursorTest() {
    cursor.begin(code, this);
  }

  /** Each segment alone, a trip with its arm predicated, and two trips. Loads come in halves. */
  private static IssueCode code() {
    List<Region> regions = new ArrayList<>();
    for (int segment = HEAD; segment <= END; segment++) {
      regions.add(region(new Region.Slot(segment, false, true)));
    }
    regions.add(region(TRIP));
    regions.add(region(TRIP[0], TRIP[1], TRIP[2], TRIP[0], TRIP[1], TRIP[2]));
    var keys = new ArrayList<>(CostConfig.KEYS);
    keys.addAll(SmConfig.KEYS);
    keys.addAll(FetchConfig.KEYS);
    return new IssueCode(
        PROGRAM,
        new MachineCode(regions, 1, 8, new AccessPlan(PROGRAM.size())),
        CostConfig.from(Settings.load("parts/hopper-sm", Map.of(), keys)),
        16);
  }

  private static Region region(Region.Slot... slots) {
    List<Operation> loads = new ArrayList<>();
    int[] none = {};
    for (int slot = 0; slot < slots.length; slot++) {
      for (int half = 0; half < 2 && slots[slot].segment() == ARM; half++) {
        loads.add(
            new Operation(
                OperationKind.LOAD,
                "LDG",
                ARM,
                slot,
                none,
                none,
                Operation.NONE,
                ARM,
                Operation.NONE,
                4,
                false));
      }
    }
    return new Region(List.of(slots), loads, 0);
  }

  /** Appends a trip, in which {@code armLanes} run the arm and read each line with one record. */
  private void trip(int lanes, int armLanes, long... lines) {
    trace.appendSegment(HEAD, lanes);
    if (armLanes != 0) {
      if (armLanes != lanes) {
        trace.markDiverged();
      }
      trace.appendSegment(ARM, armLanes);
      for (long line : lines) {
        long[] words = {Lines.of(line, Lines.ALL_SECTORS)};
        trace.appendAccess(ARM, Records.GLOBAL, armLanes, words, 1, 4, 0, 0);
      }
    }
    trace.appendSegment(LATCH, lanes);
  }

  private List<Integer> slotsOfEachRegion() {
    List<Integer> sizes = new ArrayList<>();
    for (IssueRegion region; (region = cursor.next(counts)) != null; ) {
      sizes.add(region.segments.length);
    }
    return sizes;
  }

  private List<Long> lines(IssueOperation operation) {
    List<Long> lines = new ArrayList<>();
    for (int at = cursor.firstRecord(operation);
        at < cursor.recordsEnd(operation);
        at = Records.next(cursor.words(), at)) {
      lines.add(Lines.line(cursor.words()[at + Records.HEADER_WORDS]));
    }
    return lines;
  }

  private long count(int instruction, Counter counter) {
    Tally sum = new Tally(1, PROGRAM.size());
    counts.addTo(sum, false);
    return sum.counts()[instruction * Tally.ROW + counter.ordinal()];
  }

  @Test
  void theLongestRegionThatMatchesIsTaken() {
    for (int i = 0; i < 5; i++) {
      trip(ALL, ALL);
    }
    trace.appendSegment(END, ALL);
    assertThat(slotsOfEachRegion()).containsExactly(6, 6, 3, 1);
    assertThat(cursor.instructions()).isEqualTo(16);
    assertThat(cursor.isDrained()).isTrue();
  }

  @Test
  void executionRunsOnUntilAMatchIsDecided() {
    trip(ALL, ALL);
    later.add(() -> trace.appendSegment(HEAD, ALL));
    later.add(() -> trace.appendSegment(LATCH, ALL));
    later.add(() -> trace.appendSegment(END, ALL));
    assertThat(cursor.next(counts).segments).hasSize(6);
    assertThat(later).hasSize(1);
  }

  @Test
  void aPathThatStopsMidwayFallsBackOnSingleSegments() {
    trace.appendSegment(HEAD, ALL);
    trace.appendSegment(ARM, ALL);
    assertThat(slotsOfEachRegion()).containsExactly(1, 1);
  }

  @Test
  void lanesThatDidNotEnterARegionAreNoPartOfIt() {
    trip(0xff, 0);
    trip(0xff00, 0);
    trip(0xf000, 0);
    assertThat(slotsOfEachRegion()).containsExactly(3, 6);
  }

  @Test
  void aSkippedArmIssuesWithNoLanesAndIsNotCountedAsRun() {
    trip(ALL, 0);
    trip(ALL, 0xf, 7);
    IssueOperation[] loads = cursor.next(counts).operations;
    assertThat(loads).extracting(cursor::mask).containsExactly(0, 0, 0xf, 0xf);
    assertThat(lines(loads[0])).isEmpty();
    assertThat(count(ARM, Counter.MACHINE_INSTRUCTIONS)).isEqualTo(4);
    assertThat(count(ARM, Counter.WARP_INSTRUCTIONS)).isEqualTo(1);
    assertThat(count(ARM, Counter.THREAD_INSTRUCTIONS)).isEqualTo(4);
  }

  @Test
  void onlyABranchThatLoweringKeptDivergesOnTheMachine() {
    trip(ALL, 0xf);
    trace.markDiverged();
    cursor.next(counts);
    assertThat(cursor.splits()).isEqualTo(1);
    assertThat(count(HEAD, Counter.PTX_DIVERGENT_BRANCHES)).isEqualTo(1);
    assertThat(count(HEAD, Counter.DIVERGENT_BRANCHES)).isZero();
    assertThat(count(LATCH, Counter.DIVERGENT_BRANCHES)).isEqualTo(1);
  }

  @Test
  void eachTripsOperationsShareThatTripsRecordsInOrder() {
    trip(ALL, ALL, 1, 2, 3);
    trip(ALL, ALL, 4, 5);
    assertThat(cursor.next(counts).operations)
        .extracting(this::lines)
        .containsExactly(List.of(1L, 2L), List.of(3L), List.of(4L), List.of(5L));
    assertThat(count(ARM, Counter.GLOBAL_LOAD_SECTORS)).isEqualTo(20);
  }

  @Override
  public Status status() {
    return later.isEmpty() ? Status.BLOCKED : Status.RUNNABLE;
  }

  @Override
  public void runAhead() {
    later.remove().run();
  }

  @Override
  public Completion executeStop(long cycle) {
    throw new AssertionError("no stop points");
  }

  @Override
  public boolean isSpinning() {
    return false;
  }

  @Override
  public String describe() {
    return "scripted";
  }
}
