package org.warpline.execution;

import java.util.Objects;
import org.warpline.memory.Allocation;
import org.warpline.ptx.StateSpace;
import org.warpline.trace.AccessPlan;
import org.warpline.trace.AccessRecorder;
import org.warpline.trace.Records;

/** Appends the trace record of one instruction's accesses, as lowering planned it. */
public final class AccessRecording {
  /** How lanes that want the same data are served. */
  public enum Use {
    LOAD,
    STORE,
    ATOMIC,
    /** An atomic whose lanes are merged in shared memory, as adding the constant 1 is. */
    COUNT
  }

  private final int instruction;
  private final Use use;
  private final int width;
  private final int shift;
  private final boolean oneLane;
  private final boolean loops;

  /** {@code bytes} is what each lane accesses. */
  public AccessRecording(Decoder decoder, Use use, int bytes) {
    instruction = decoder.index();
    this.use = use;
    int planned = decoder.plan().width(instruction);
    width = planned == AccessPlan.AS_WRITTEN ? bytes : planned;
    shift = planned == AccessPlan.AS_WRITTEN ? 0 : decoder.plan().offset(instruction);
    oneLane = decoder.plan().hasOneLane(instruction);
    loops = decoder.plan().isLoop(instruction);
  }

  public boolean isOmitted() {
    return width == AccessPlan.OMITTED;
  }

  /** The bytes that are recorded for each lane. */
  public int width() {
    return width;
  }

  /** Equal for recordings that make the same record of the same bytes. */
  public String signature() {
    return use + " " + width + " " + oneLane + " " + loops;
  }

  /** How far past a lane's address its recorded bytes start. */
  public int shift() {
    return shift;
  }

  /** Records lanes that access {@code bytes} each, one after another, from a physical address. */
  public void contiguous(Warp warp, int mask, long physical, int bytes) {
    if (!isOmitted()) {
      warp.scratch()
          .recorder
          .begin()
          .range(physical, bytes * Integer.bitCount(mask))
          .append(warp.trace, instruction, Records.GLOBAL, mask);
    }
  }

  /** Records lanes whose physical addresses are {@code bases[lane] + displacement}. */
  public void global(Warp warp, int mask, long[] bases, long displacement) {
    if (!isOmitted()) {
      long[] lanes = warp.scratch().recordedLines;
      for (int lane = 0; lane < Warp.LANES; lane++) {
        lanes[lane] = bases[lane] + displacement + shift;
      }
      addLines(warp.scratch().recorder.begin(), mask, lanes)
          .append(warp.trace, instruction, Records.GLOBAL, mask);
    }
  }

  /** Records lanes at offsets in the block's own shared memory. */
  public void shared(Warp warp, int mask, int[] offsets) {
    if (!isOmitted()) {
      addPasses(warp.scratch().recorder.begin(), mask, shifted(warp, offsets))
          .append(warp.trace, instruction, Records.SHARED, mask);
    }
  }

  /** Records lanes at addresses in their local memory. */
  public void local(Warp warp, int mask, int[] addresses) {
    if (!isOmitted()) {
      addLocal(warp, warp.scratch().recorder.begin(), mask, shifted(warp, addresses))
          .append(warp.trace, instruction, Records.LOCAL, mask);
    }
  }

  /** Records lanes at offsets in a bank of constants; each distinct one takes a pass. */
  public void constant(Warp warp, int mask, Allocation bank, int[] offsets) {
    if (isOmitted()) {
      return;
    }
    AccessRecorder recorder = warp.scratch().recorder.begin();
    for (int rest = mask; rest != 0; ) {
      int offset = offsets[Integer.numberOfTrailingZeros(rest)];
      for (int others = rest; others != 0; others &= others - 1) {
        if (offsets[Integer.numberOfTrailingZeros(others)] == offset) {
          rest &= ~Integer.lowestOneBit(others);
        }
      }
      recorder
          .range(bank.physical(bank.address() + offset + shift), width)
          .passes(1, rest == 0 ? 1 : 0);
    }
    recorder.append(warp.trace, instruction, Records.CONSTANT, mask);
  }

  /** Records lanes at addresses that {@link Location#resolve} has accepted, in any spaces. */
  public void anywhere(Warp warp, int mask, StateSpace named, long[] addresses) {
    if (isOmitted() || named == StateSpace.PARAM) {
      return;
    }
    Scratch scratch = warp.scratch();
    int[] offsets = scratch.recordedOffsets;
    int global = 0;
    int shared = 0;
    int local = 0;
    int remote = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      long address = addresses[lane];
      offsets[lane] = (int) address + shift;
      switch (named == StateSpace.GENERIC ? Windows.spaceOf(address) : named) {
        case GLOBAL -> {
          global |= 1 << lane;
          Allocation allocation = Objects.requireNonNull(warp.global.find(address, 1));
          scratch.recordedLines[lane] = allocation.physical(address) + shift;
        }
        case SHARED, SHARED_CLUSTER -> {
          shared |= 1 << lane;
          remote |= Windows.rankOf(address, warp.block) != warp.block.rank() ? 1 << lane : 0;
        }
        case LOCAL -> local |= 1 << lane;
        default -> {}
      }
    }
    AccessRecorder recorder = scratch.recorder.begin();
    if (global != 0) {
      addLines(recorder, global, scratch.recordedLines);
    }
    if (shared != 0) {
      addPasses(recorder, shared, offsets);
    }
    if (local != 0) {
      addLocal(warp, recorder, local, offsets);
    }
    int space =
        global != 0
            ? Records.GLOBAL
            : local != 0 ? Records.LOCAL : remote != 0 ? Records.REMOTE_SHARED : Records.SHARED;
    recorder.append(warp.trace, instruction, space, space == Records.REMOTE_SHARED ? remote : mask);
  }

  private int[] shifted(Warp warp, int[] offsets) {
    if (shift == 0) {
      return offsets;
    }
    int[] moved = warp.scratch().recordedOffsets;
    for (int lane = 0; lane < Warp.LANES; lane++) {
      moved[lane] = offsets[lane] + shift;
    }
    return moved;
  }

  private int acting(int mask) {
    return oneLane ? Integer.lowestOneBit(mask) : mask;
  }

  private AccessRecorder addLines(AccessRecorder recorder, int mask, long[] physical) {
    return use == Use.LOAD || use == Use.STORE
        ? recorder.lanes(mask, physical, width)
        : recorder.atomicLanes(acting(mask), physical, width);
  }

  private AccessRecorder addPasses(AccessRecorder recorder, int mask, int[] offsets) {
    if (loops) {
      return recorder.sharedAtomicLoop(mask, offsets, width);
    }
    if (use == Use.ATOMIC) {
      return recorder.sharedAtomic(acting(mask), offsets, width);
    }
    return use == Use.LOAD
        ? recorder.sharedLoad(mask, offsets, width)
        : recorder.sharedStore(mask, offsets, width);
  }

  /** Interleaving puts each word of a wide access in a line of its own. */
  private AccessRecorder addLocal(Warp warp, AccessRecorder recorder, int mask, int[] addresses) {
    long base = warp.launch().localPhysical(warp);
    long[] physical = warp.scratch().recordedLines;
    for (int word = 0; word < width; word += Integer.BYTES) {
      for (int lane = 0; lane < Warp.LANES; lane++) {
        physical[lane] = base + LocalMemory.interleaved(lane, addresses[lane] + word);
      }
      recorder.lanes(mask, physical, Math.min(width, Integer.BYTES));
    }
    return recorder;
  }
}
