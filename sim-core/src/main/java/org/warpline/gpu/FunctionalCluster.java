package org.warpline.gpu;

import java.util.ArrayList;
import java.util.List;
import org.warpline.replay.Cursor;
import org.warpline.replay.IssueRegion;
import org.warpline.replay.PathCounts;
import org.warpline.trace.BlockExecution;
import org.warpline.trace.BlockPlacement;
import org.warpline.trace.Completion;
import org.warpline.trace.Trace;
import org.warpline.trace.WarpExecution;

/** A resident cluster, or a lone block, in functional mode. Its warps take turns. */
final class FunctionalCluster {
  /** The most instructions in a warp's turn. */
  private static final int QUANTUM = 2048;

  /** Where it pretends to run. */
  final BlockPlacement[] placements;

  private final RunningLaunch launch;

  private final WarpExecution[] warps;
  private final Cursor[] cursors;
  private long instructions;
  private boolean progressed;

  FunctionalCluster(RunningLaunch launch, long index, BlockPlacement[] placements) {
    this.launch = launch;
    this.placements = placements;
    BlockExecution[] blocks = launch.execution.startCluster(index, placements);
    int warpsPerBlock = launch.footprint.warps();
    warps = new WarpExecution[blocks.length * warpsPerBlock];
    cursors = new Cursor[warps.length];
    for (int i = 0; i < warps.length; i++) {
      Trace trace = placements[i / warpsPerBlock].traces()[i % warpsPerBlock];
      warps[i] = blocks[i / warpsPerBlock].warp(i % warpsPerBlock);
      cursors[i] = new Cursor(trace);
      cursors[i].begin(launch.request.kernel().issueCode, warps[i]);
    }
  }

  /** Gives each warp a turn. Returns whether any did more than wait or spin. */
  boolean round() {
    progressed = false;
    for (int i = 0; i < warps.length; i++) {
      turn(warps[i], cursors[i]);
    }
    return progressed;
  }

  private void turn(WarpExecution warp, Cursor cursor) {
    PathCounts counts = launch.counts[0];
    long before = cursor.instructions();
    IssueRegion region;
    while (cursor.instructions() - before < QUANTUM && (region = cursor.next(counts)) != null) {
      if (cursor.endsAtStop()) {
        Completion completion =
            cursor.executeStop(region, launch.startCycle + cursor.instructions(), counts);
        if (completion != null) {
          completion.fire();
        }
        if (warp.isSpinning()) {
          break;
        }
        progressed = true;
      }
    }
    instructions += cursor.instructions() - before;
    progressed |= cursor.instructions() > before && !warp.isSpinning();
    if (warp.status() == WarpExecution.Status.FAULTED && cursor.isDrained()) {
      warp.executeStop(launch.startCycle + cursor.instructions());
    }
    if (cursor.instructions() > launch.request.maxCycles()) {
      Failures.overLimit(launch, "instructions in a warp", List.of(warp.describe()));
    }
  }

  /** The instructions that its warps have run. */
  long instructions() {
    return instructions;
  }

  boolean hasEnded() {
    for (int i = 0; i < warps.length; i++) {
      if (warps[i].status() != WarpExecution.Status.FINISHED || !cursors[i].isDrained()) {
        return false;
      }
    }
    return true;
  }

  List<String> describeWarps() {
    List<String> descriptions = new ArrayList<>();
    for (WarpExecution warp : warps) {
      if (warp.status() != WarpExecution.Status.FINISHED) {
        descriptions.add(warp.describe());
      }
    }
    return descriptions;
  }
}
