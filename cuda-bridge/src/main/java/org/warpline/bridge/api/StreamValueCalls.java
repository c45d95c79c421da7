package org.warpline.bridge.api;

import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.warpline.bridge.channel.Pointer;
import org.warpline.bridge.channel.Struct;
import org.warpline.bridge.state.CudaException;
import org.warpline.bridge.state.Operation;
import org.warpline.bridge.state.Session;
import org.warpline.bridge.state.Stream;
import org.warpline.host.GpuBuffer;
import org.warpline.host.GpuStream;

/** The driver's stream memory operations: writes of a word, and waits for one. */
final class StreamValueCalls {
  /** In the order of {@code CUstreamWaitValue_flags}. */
  private enum Comparison {
    AT_LEAST,
    EQUAL,
    AND,
    NOR;

    /** Both words fill their longs from the top, so that a 32-bit difference wraps too. */
    boolean holds(long word, long value, long mask) {
      return switch (this) {
        case AT_LEAST -> word - value >= 0;
        case EQUAL -> word == value;
        case AND -> (word & value) != 0;
        case NOR -> (word | value) != mask;
      };
    }
  }

  // CUstreamBatchMemOpType
  private static final int WAIT_32 = 1;
  private static final int WRITE_32 = 2;
  private static final int FLUSH_REMOTE_WRITES = 3;
  private static final int WAIT_64 = 4;
  private static final int WRITE_64 = 5;
  private static final int BARRIER = 6;

  private static final int PARAMETER_BYTES = 48;
  private static final int MAX_BATCH = 256;
  private static final int FLUSH_FLAG = 1 << 30;

  private StreamValueCalls() {}

  @Cuda({
    "cuStreamWaitValue32",
    "cuStreamWaitValue64",
    "cuStreamWriteValue32",
    "cuStreamWriteValue64"
  })
  static void single(Call call, Stream stream, long address, long value, int flags) {
    boolean wide = call.name().endsWith("64");
    int type =
        call.name().contains("Wait") ? (wide ? WAIT_64 : WAIT_32) : (wide ? WRITE_64 : WRITE_32);
    stream.submit(
        new Operation.Words(List.of(step(stream.session(), type, address, value, flags))));
  }

  @Cuda("cuStreamBatchMemOp")
  static void batch(Stream stream, int count, Pointer parameters, int batchFlags) {
    requireValid(count > 0 && count <= MAX_BATCH && batchFlags == 0);
    List<Consumer<GpuStream>> steps = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Struct fields = parameters.plus((long) index * PARAMETER_BYTES).struct();
      int type = fields.getInt();
      steps.add(step(stream.session(), type, fields.getLong(), fields.getLong(), fields.getInt()));
    }
    stream.submit(new Operation.Words(steps));
  }

  private static Consumer<GpuStream> step(
      Session session, int type, long address, long value, int flags) {
    requireValid(type >= WAIT_32 && type <= BARRIER);
    if (type == BARRIER) {
      return stream -> {}; // writes are seen in order already
    }
    boolean waits = type == WAIT_32 || type == WAIT_64;
    if (type == FLUSH_REMOTE_WRITES || (waits && (flags & FLUSH_FLAG) != 0)) {
      throw CudaException.unsupported("flushes of remote writes");
    }
    int bytes = type >= WAIT_64 ? Long.BYTES : Integer.BYTES;
    requireValid(address % bytes == 0);
    GpuBuffer word = TextureCalls.memoryAt(session, address).slice(0, bytes);
    if (!waits) {
      requireValid(flags == 0); // an H100 refuses CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER too
      Number written = bytes == Long.BYTES ? (Number) value : (Number) (int) value;
      return stream -> stream.fill(word, written);
    }
    Comparison comparison = Call.constant(Comparison.values(), flags, 0);
    int shift = Long.SIZE - bytes * Byte.SIZE;
    // A program that has ended will write nothing more.
    return stream ->
        stream.waitUntil(
            word,
            found ->
                session.client().hasEnded()
                    || comparison.holds(found << shift, value << shift, -1L << shift));
  }
}
