package org.warpline.execution.access;

import org.warpline.execution.AccessRecording;
import org.warpline.execution.Decoder;
import org.warpline.execution.Location;
import org.warpline.execution.Warp;
import org.warpline.memory.Allocation;
import org.warpline.ptx.StateSpace;

/**
 * {@code st} to memory. Where lanes store one word, the lowest lane's value stays, as on the H100.
 */
final class Store extends Access {
  /** With more runs than this, writing each lane alone is quicker. */
  private static final int FEW_RUNS = 4;

  private final DataRegisters data;

  /** Each lane's byte offset when the lanes' data lies side by side. */
  private final int[] packedOffsets = new int[Warp.LANES];

  Store(Decoder decoder, StateSpace space, DataRegisters data) {
    super(decoder, space, decoder.operand(0), data.bytes(), AccessRecording.Use.STORE);
    this.data = data;
    for (int lane = 0; lane < Warp.LANES; lane++) {
      packedOffsets[lane] = lane * bytes;
    }
  }

  @Override
  void global(Warp warp, int mask, LanePattern pattern, Allocation allocation, long start) {
    boolean wholeWords =
        bytes >= Integer.BYTES
            || (mask == Warp.ALL_LANES && pattern.isOneRun() && (start & 3) == 0);
    if (wholeWords && (Integer.bitCount(pattern.runStarts()) <= FEW_RUNS || bytes > Long.BYTES)) {
      byRuns(warp, mask, pattern, allocation, start);
      return;
    }
    int size = data.elementBytes();
    for (int element = 0; element < data.count(); element++, start += size) {
      for (int rest = mask; rest != 0; rest ^= Integer.highestOneBit(rest)) {
        int lane = Warp.highestLane(rest);
        warp.global.store(
            allocation, start + pattern.deltas[lane], size, data.get(warp.frame(), element, lane));
      }
    }
  }

  private void byRuns(Warp warp, int mask, LanePattern pattern, Allocation allocation, long start) {
    int[] packed =
        data.isOneWord()
            ? warp.words[data.slot(0)]
            : warp.scratch().words(Warp.LANES * bytes / Integer.BYTES);
    if (!data.isOneWord()) {
      data.store(warp, mask, packedOffsets, packed, 0);
    }
    for (int rest = pattern.runStarts(); rest != 0; rest ^= Integer.highestOneBit(rest)) {
      int first = Warp.highestLane(rest);
      warp.global.write(
          allocation,
          start + pattern.deltas[first],
          packed,
          first * bytes / Integer.BYTES,
          pattern.runLength(first) * bytes / Integer.BYTES);
    }
  }

  @Override
  void shared(Warp warp, int mask, LanePattern pattern, int start) {
    if (data.isOneWord() && pattern.isOneRun()) {
      System.arraycopy(
          warp.words[data.slot(0)],
          Integer.numberOfTrailingZeros(mask),
          warp.block.shared(),
          start / Integer.BYTES,
          Integer.bitCount(mask));
    } else {
      data.store(warp, mask, pattern.deltas, warp.block.shared(), start);
    }
  }

  @Override
  void local(Warp warp, int mask, LanePattern pattern, int start) {
    int size = data.elementBytes();
    for (int element = 0; element < data.count(); element++, start += size) {
      if (mask == Warp.ALL_LANES && pattern.isUniform() && data.isWord(element)) {
        System.arraycopy(
            warp.words[data.slot(element)],
            0,
            warp.local.words(),
            start / Integer.BYTES * Warp.LANES,
            Warp.LANES);
        continue;
      }
      for (int rest = mask; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        warp.local.store(
            lane, start + pattern.deltas[lane], size, data.get(warp.frame(), element, lane));
      }
    }
  }

  @Override
  void lane(Warp warp, int lane, Location location) {
    int size = data.elementBytes();
    for (int element = 0; element < data.count(); element++) {
      location.store(element * size, size, data.get(warp.frame(), element, lane));
    }
  }
}
