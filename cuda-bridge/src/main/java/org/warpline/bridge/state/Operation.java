package org.warpline.bridge.state;

import static org.warpline.bridge.state.CudaException.requireValid;

import java.util.List;
import java.util.function.Consumer;
import org.warpline.host.GpuStream;

/** Work that is either queued in a stream or made a node of a graph. */
public interface Operation {
  /** In the order of {@code cudaGraphNodeType}. */
  enum Type {
    KERNEL,
    MEMCPY,
    MEMSET,
    HOST,
    GRAPH,
    EMPTY,
    WAIT_EVENT,
    EVENT_RECORD,
    SEMAPHORE_SIGNAL,
    SEMAPHORE_WAIT,
    MEM_ALLOC,
    MEM_FREE,
    BATCH_MEM_OP,
    CONDITIONAL
  }

  Type type();

  /** Pageable memory is read now, and not when its turn comes, as an H100 does even in a graph. */
  void enqueue(GpuStream stream);

  /** A node that only joins others. */
  record Empty() implements Operation {
    @Override
    public Type type() {
      return Type.EMPTY;
    }

    @Override
    public void enqueue(GpuStream stream) {}
  }

  /** A call of a function of the program's, whose argument is its own data. */
  record HostFunction(Session session, long function, long data) implements Operation {
    public HostFunction {
      requireValid(function != 0);
    }

    @Override
    public Type type() {
      return Type.HOST;
    }

    @Override
    public void enqueue(GpuStream stream) {
      session.callBack(stream, () -> session.process().invoke(function, data));
    }
  }

  /** The record of an event, or with {@code waits} a wait for it. */
  record EventUse(Event event, boolean waits) implements Operation {
    @Override
    public Type type() {
      return waits ? Type.WAIT_EVENT : Type.EVENT_RECORD;
    }

    @Override
    public void enqueue(GpuStream stream) {
      if (waits) {
        stream.waitFor(event.marker());
      } else {
        event.record(stream);
      }
    }
  }

  /** Writes of single words and waits for them, in order. */
  record Words(List<Consumer<GpuStream>> steps) implements Operation {
    @Override
    public Type type() {
      return Type.BATCH_MEM_OP;
    }

    @Override
    public void enqueue(GpuStream stream) {
      steps.forEach(step -> step.accept(stream));
    }
  }

  /** A graph as a node of another, which owns it. */
  record ChildGraph(Graph graph) implements Operation {
    @Override
    public Type type() {
      return Type.GRAPH;
    }

    @Override
    public void enqueue(GpuStream stream) {
      throw new IllegalStateException("a child graph runs only as the GraphExec made from it");
    }
  }
}
