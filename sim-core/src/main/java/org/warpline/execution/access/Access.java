package org.warpline.execution.access;

import org.warpline.execution.AccessRecording;
import org.warpline.execution.AddressOperand;
import org.warpline.execution.Decoder;
import org.warpline.execution.LocalMemory;
import org.warpline.execution.Location;
import org.warpline.execution.Step;
import org.warpline.execution.Warp;
import org.warpline.execution.Windows;
import org.warpline.memory.Allocation;
import org.warpline.ptx.Operand;
import org.warpline.ptx.StateSpace;
import org.warpline.trace.Records;

/**
 * Checks and records a warp's addresses, then has its subclass move the data. A warp whose lanes
 * all fall in one allocation, or in its own shared or local memory, is checked as a whole. Anything
 * else, a fault too, is dealt with lane by lane.
 */
abstract class Access extends Step {
  final StateSpace space;

  /** What each lane accesses, and the alignment it needs. */
  final int bytes;

  private final AddressOperand address;
  private final AccessRecording recording;
  private final int instruction;

  /** The first instruction that has the same patterns as this one. */
  private final int site;

  Access(Decoder decoder, StateSpace space, Operand operand, int bytes, AccessRecording.Use use) {
    this.space = space;
    this.bytes = bytes;
    address = decoder.address(operand, space);
    recording = new AccessRecording(decoder, use, bytes);
    instruction = decoder.index();
    String base =
        operand instanceof Operand.Address named
                && named.base() instanceof Operand.Register register
            ? register.name()
            : "";
    String kind = base + " " + address.isWide() + space + bytes + " " + recording.signature();
    site = decoder.frame().firstOfKind(kind, instruction);
  }

  /** The lanes' data lies in one allocation, the first lane's at {@code start}. */
  abstract void global(Warp warp, int mask, LanePattern pattern, Allocation allocation, long start);

  abstract void shared(Warp warp, int mask, LanePattern pattern, int start);

  abstract void local(Warp warp, int mask, LanePattern pattern, int start);

  /** False if it cannot work on the kernel's parameters, which are read-only. */
  boolean parameters(Warp warp, int mask, LanePattern pattern, int start) {
    return false;
  }

  abstract void lane(Warp warp, int lane, Location location);

  @Override
  public void execute(Warp warp, int mask) {
    Object[] sites = warp.scratch().sites;
    if (sites[site] == null) {
      sites[site] = new LanePattern(bytes);
    }
    LanePattern pattern = (LanePattern) sites[site];
    boolean near =
        address.isWide()
            ? pattern.match(warp.wides[address.slot()], mask)
            : pattern.match(warp.words[address.slot()], mask);
    long start = address.at(warp, Integer.numberOfTrailingZeros(mask));
    if (!near
        || ((start | pattern.deltaBits) & bytes - 1) != 0
        || !asWhole(warp, mask, pattern, start)) {
      laneByLane(warp, mask);
    }
  }

  private boolean asWhole(Warp warp, int mask, LanePattern pattern, long start) {
    StateSpace actual = space == StateSpace.GENERIC ? Windows.spaceOf(start) : space;
    if (actual == StateSpace.GLOBAL) {
      return inGlobal(warp, mask, pattern, start);
    }
    if (actual == StateSpace.SHARED || actual == StateSpace.SHARED_CLUSTER) {
      return inShared(warp, mask, pattern, (int) start);
    }
    if (actual == StateSpace.LOCAL) {
      return inLocal(warp, mask, pattern, (int) start);
    }
    if (actual == StateSpace.CONST) {
      return inConstants(warp, mask, pattern, (int) start);
    }
    return fits(pattern, (int) start, 4L * warp.launch().parameters().length)
        && parameters(warp, mask, pattern, (int) start);
  }

  private boolean fits(LanePattern pattern, int start, long size) {
    return (long) start + pattern.lowest >= 0 && (long) start + pattern.highest + bytes <= size;
  }

  private boolean inGlobal(Warp warp, int mask, LanePattern pattern, long start) {
    Allocation allocation =
        warp.global.find(start + pattern.lowest, pattern.highest - pattern.lowest + bytes);
    if (allocation == null) {
      return false;
    }
    long physical = allocation.physical(start);
    if (needsRecord(warp, pattern, Records.GLOBAL, physical + recording.shift())) {
      int at = warp.trace.tail();
      recording.global(
          warp, mask, warp.wides[address.slot()], allocation.physical(address.offset()));
      pattern.remember(warp.trace, at, physical + recording.shift());
    }
    global(warp, mask, pattern, allocation, start);
    return true;
  }

  /** Moving all the lanes by whole units only rotates the banks, and changes no conflict. */
  private boolean inShared(Warp warp, int mask, LanePattern pattern, int start) {
    if (!fits(pattern, start, warp.launch().sharedBytes())) {
      return false;
    }
    int inUnit = start + recording.shift() & Math.max(recording.width(), Integer.BYTES) - 1;
    if (needsRecord(warp, pattern, Records.SHARED, inUnit)) {
      int at = warp.trace.tail();
      recording.shared(warp, mask, pattern.offsetsFrom(start, warp.scratch().offsets));
      pattern.remember(warp.trace, at, inUnit);
    }
    shared(warp, mask, pattern, start);
    return true;
  }

  private boolean inLocal(Warp warp, int mask, LanePattern pattern, int start) {
    if (!fits(pattern, start, warp.local.bytes())) {
      return false;
    }
    long position =
        warp.launch().localPhysical(warp) + LocalMemory.interleaved(0, start + recording.shift());
    if (needsRecord(warp, pattern, Records.LOCAL, position)) {
      int at = warp.trace.tail();
      recording.local(warp, mask, pattern.offsetsFrom(start, warp.scratch().offsets));
      pattern.remember(warp.trace, at, position);
    }
    local(warp, mask, pattern, start);
    return true;
  }

  private boolean inConstants(Warp warp, int mask, LanePattern pattern, int start) {
    Allocation bank = warp.launch().symbols().image().constantBank();
    if (bank == null || !fits(pattern, start, bank.size())) {
      return false;
    }
    long position = bank.physical(bank.address() + start + recording.shift());
    if (needsRecord(warp, pattern, Records.CONSTANT, position)) {
      int at = warp.trace.tail();
      recording.constant(warp, mask, bank, pattern.offsetsFrom(start, warp.scratch().offsets));
      pattern.remember(warp.trace, at, position);
    }
    global(warp, mask, pattern, bank, bank.address() + start);
    return true;
  }

  private boolean needsRecord(Warp warp, LanePattern pattern, int recordSpace, long position) {
    return !recording.isOmitted() && !pattern.replay(warp, instruction, recordSpace, position);
  }

  final void laneByLane(Warp warp, int mask) {
    long[] addresses = address.evaluate(warp, warp.scratch().addresses);
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      lane(
          warp,
          lane,
          warp.scratch().location.resolve(warp, space, lane, addresses[lane], bytes, bytes));
    }
    recording.anywhere(warp, mask, space, addresses);
  }

  /** A hash of the lanes' addresses, which tells a loop that polls from one that moves on. */
  final long addressDigest(Warp warp, int mask) {
    long digest = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      digest = 31 * digest + address.at(warp, Integer.numberOfTrailingZeros(rest));
    }
    return digest;
  }
}
