package org.warpline.replay;

import org.jspecify.annotations.Nullable;
import org.warpline.locality.Touch;
import org.warpline.trace.Completion;
import org.warpline.trace.Records;
import org.warpline.trace.Trace;
import org.warpline.trace.WarpExecution;

/**
 * Reads one warp's trace a region at a time, having execution run ahead when it needs more. Taking
 * a region counts it, and marks its slots' masks and its operations' records.
 */
@SuppressWarnings("NullAway.Init") // begin() comes first
public final class Cursor {
  // An access has three marks: where its records start and end in the trace, and their summary.
  private static final int START = 0;
  private static final int END = 1;
  private static final int SUMMARY = 2;
  static final int ACCESS_MARKS = 3;

  /** The first marks are those of an access without records. Masks follow, and then accesses. */
  static final int NO_ACCESS = 0;

  static final int FIRST_SLOT = ACCESS_MARKS;

  /** In a summary, above the passes: the first record has lines for L1. */
  private static final int REACHES_L1 = Integer.MIN_VALUE;

  /** Likewise: the first record is of another block's shared memory. */
  private static final int REMOTE = 1 << 30;

  private static final int NO_MATCH = -1;

  private IssueCode code;
  private final Trace trace;
  private WarpExecution execution;
  private int[] marks = {};
  private @Nullable UnrolledTrips trips;
  private int splits;
  private long instructions;

  public Cursor(Trace trace) {
    this.trace = trace;
  }

  /** Turns to the warp that now writes the trace. */
  public void begin(IssueCode warpCode, WarpExecution warp) {
    code = warpCode;
    execution = warp;
    if (marks.length != code.mostMarks) {
      marks = new int[code.mostMarks];
    }
    trips = null;
    splits = 0;
    instructions = 0;
  }

  /** Takes the next region, or returns null if execution has ended or must wait. */
  public @Nullable IssueRegion next(PathCounts counts) {
    trace.compact();
    if (!reaches(trace.head())) {
      return null;
    }
    IssueRegion[] candidates = code.regionsAt[Trace.segment(trace.words()[trace.head()])];
    int choice = 0;
    while (choice < candidates.length - 1 && !matches(candidates[choice], counts.matched)) {
      choice++;
    }
    take(candidates[choice], counts);
    return candidates[choice];
  }

  /** Whether the trace has a word at {@code position}, once execution has had its turn. */
  private boolean reaches(int position) {
    if (position == trace.tail() && status() == WarpExecution.Status.RUNNABLE) {
      execution.runAhead();
    }
    return position < trace.tail();
  }

  /** Where execution stands. A closed trace tells, which spares the host a visit to the warp. */
  public WarpExecution.Status status() {
    return trace.isClosed() ? WarpExecution.Status.FINISHED : execution.status();
  }

  private boolean matches(IssueRegion region, int[] matched) {
    int at = trace.head();
    int lanes = Trace.mask(trace.words()[at]);
    for (int slot = 1; slot < region.segments.length; slot++) {
      at = slot == 1 || matched[slot - 1] != NO_MATCH ? skipRecords(at + 1) : at;
      long entry = reaches(at) ? trace.words()[at] : NO_MATCH;
      if (entry != NO_MATCH
          && Trace.segment(entry) == region.segments[slot]
          && (Trace.mask(entry) & ~lanes) == 0) {
        matched[slot] = at;
      } else if (region.optional[slot]) {
        matched[slot] = NO_MATCH;
      } else {
        return false;
      }
    }
    return true;
  }

  private int skipRecords(int at) {
    long[] words = trace.words();
    while (at < trace.tail() && !Trace.isSegment(words[at])) {
      at = Records.next(words, at);
    }
    return at;
  }

  private void take(IssueRegion region, PathCounts counts) {
    splits = 0;
    takeSlot(region, 0, counts);
    for (int slot = 1; slot < region.segments.length; slot++) {
      if (counts.matched[slot] != NO_MATCH) {
        takeSlot(region, slot, counts);
      } else {
        marks[FIRST_SLOT + slot] = 0;
        clearAccesses(region.firstMarks[slot], region.firstMarks[slot + 1]);
      }
    }
    if (trips != null || code.unrollFactors[region.firstSegment] > 1) {
      followTrips(region, counts);
    }
    for (IssueOperation reload : region.reloads) {
      counts.reload(reload, mask(reload));
    }
  }

  private void takeSlot(IssueRegion region, int slot, PathCounts counts) {
    long entry = trace.words()[trace.head()];
    marks[FIRST_SLOT + slot] = Trace.mask(entry);
    instructions += code.segmentSizes[Trace.segment(entry)];
    counts.visit(region.firstSlot + slot, Trace.mask(entry));
    if (Trace.diverged(entry)) {
      counts.diverge(code.segmentLasts[Trace.segment(entry)], region.branches[slot]);
      splits += region.branches[slot] ? 1 : 0;
    }
    clearAccesses(region.firstMarks[slot], region.firstMarks[slot + 1]);
    takeRecords(trace.head() + 1, region.firstMarks[slot], counts);
  }

  private void clearAccesses(int from, int to) {
    for (int mark = from; mark != to; mark += ACCESS_MARKS) {
      marks[mark + START] = 0;
      marks[mark + END] = 0;
      marks[mark + SUMMARY] = 0;
    }
  }

  private void takeRecords(int at, int firstMark, PathCounts counts) {
    long[] words = trace.words();
    int tail = trace.tail();
    while (at < tail && !Trace.isSegment(words[at])) {
      int instruction = Records.instruction(words, at);
      int next = Records.next(words, at);
      int ordinal = code.accessOrdinals[instruction];
      if (ordinal != IssueOperation.NONE) {
        int mark = firstMark + ACCESS_MARKS * ordinal;
        if (marks[mark + END] == 0) {
          marks[mark + START] = at;
          marks[mark + SUMMARY] = flags(words, at);
        }
        marks[mark + END] = next;
        marks[mark + SUMMARY] += passes(words, at);
        counts.access(words, at, instruction);
      }
      at = next;
    }
    trace.consumeTo(at);
  }

  private void followTrips(IssueRegion region, PathCounts counts) {
    UnrolledTrips loop = trips == null ? new UnrolledTrips() : trips;
    splits += loop.follow(code, region, marks, FIRST_SLOT, counts);
    trips = loop.isInLoop() ? loop : null;
  }

  /** Whether every region that execution has run has been taken. */
  public boolean isDrained() {
    return trace.isEmpty();
  }

  /** Whether the region just taken ends at a stop point that is still to be executed. */
  public boolean endsAtStop() {
    return trace.isEmpty() && status() == WarpExecution.Status.AT_STOP;
  }

  /** Executes the stop point that {@code region}, the one just taken, ends at. */
  public @Nullable Completion executeStop(IssueRegion region, long cycle, PathCounts counts) {
    Completion completion = execution.executeStop(cycle);
    takeRecords(trace.head(), region.firstMarks[region.segments.length - 1], counts);
    return completion;
  }

  /** The lanes that an operation of the current region runs for. */
  public int mask(IssueOperation operation) {
    return marks[operation.slotMark];
  }

  /** How many branches of the current region sent their lanes more than one way. */
  public int splits() {
    return splits;
  }

  /** The PTX instructions of the regions taken so far. */
  public long instructions() {
    return instructions;
  }

  /** The words that {@link #firstRecord} and {@link #recordsEnd} point into. */
  public long[] words() {
    return trace.words();
  }

  /** Where an operation's records start; at their end if it has none. */
  public int firstRecord(IssueOperation operation) {
    return operation.parts == 1
        ? marks[operation.accessMark + START]
        : share(operation, operation.part);
  }

  public int recordsEnd(IssueOperation operation) {
    return operation.parts == 1
        ? marks[operation.accessMark + END]
        : share(operation, operation.part + 1);
  }

  /** Whether an operation has lines for L1. A stop point has no records until it is executed. */
  public boolean reachesL1(IssueOperation operation) {
    return summary(operation) < 0;
  }

  /** An operation's passes through shared memory, or the distinct addresses of a constant load. */
  public int passes(IssueOperation operation) {
    return summary(operation) & REMOTE - 1;
  }

  /** Whether an operation goes to another block's shared memory. */
  public boolean isRemote(IssueOperation operation) {
    return (summary(operation) & REMOTE) != 0;
  }

  private int summary(IssueOperation operation) {
    return operation.parts == 1 && !operation.spills
        ? marks[operation.accessMark + SUMMARY]
        : summarize(operation);
  }

  private int summarize(IssueOperation operation) {
    if (operation.spills) {
      return mask(operation) == 0 ? 0 : REACHES_L1;
    }
    long[] words = trace.words();
    int first = firstRecord(operation);
    int end = recordsEnd(operation);
    int summary = first < end ? flags(words, first) : 0;
    for (int at = first; at < end; at = Records.next(words, at)) {
      summary += passes(words, at);
    }
    return summary;
  }

  private static int flags(long[] words, int at) {
    int space = Records.space(words, at);
    return (Records.lineCount(words, at) > 0 && space != Records.CONSTANT ? REACHES_L1 : 0)
        | (space == Records.REMOTE_SHARED ? REMOTE : 0);
  }

  private static int passes(long[] words, int at) {
    return Records.space(words, at) == Records.VALUE ? 0 : Records.passes(words, at);
  }

  private int share(IssueOperation operation, int part) {
    long[] words = trace.words();
    int first = marks[operation.accessMark + START];
    int count = 0;
    for (int at = first; at < marks[operation.accessMark + END]; at = Records.next(words, at)) {
      count++;
    }
    for (int skipped = (part * count + operation.parts - 1) / operation.parts;
        skipped > 0;
        skipped--) {
      first = Records.next(words, first);
    }
    return first;
  }

  /** Brings what the next operations will read into the host's cache. */
  public long touch() {
    return Touch.ends(marks) + trace.touch();
  }
}
