package org.warpline.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.warpline.machine.CostConfig;
import org.warpline.machine.MachineCode;
import org.warpline.machine.Operation;
import org.warpline.machine.OperationKind;
import org.warpline.machine.Pipe;
import org.warpline.machine.Region;
import org.warpline.trace.Lines;

/**
 * Works out the {@link IssueOperation}s of a region. As on the GPU, a wait for a fixed latency is a
 * stall count on the operation before, which is served in full however late that one issued. The
 * scoreboard is asked only about the rest.
 */
final class RegionPreparer {
  /**
   * About this many cycles after it last did, ptxas has a warp yield at its next stall. Operands
   * are not kept for reuse across that.
   */
  private static final int YIELD_PERIOD = 12;

  private final CostConfig costs;
  private final int instructionBytes;
  private final int memoryInterval;

  /** Registers that some operation writes after an unknown time; a later write must wait for it. */
  private final BitSet writtenLate = new BitSet();

  // What is known of each register; valid only where its stamp is the current region's.
  private final int[] stamps;
  private final int[] producers;
  private final int[] readyBy;
  private final int[] pipesFree = new int[Pipe.values().length];
  private int stamp;
  private int fetchSites;

  RegionPreparer(MachineCode code, CostConfig costs, int instructionBytes) {
    memoryInterval = costs.interval(OperationKind.LOAD);
    this.costs = costs;
    this.instructionBytes = instructionBytes;
    stamps = new int[code.registerCount()];
    producers = new int[code.registerCount()];
    readyBy = new int[code.registerCount()];
    for (Region region : code.regions()) {
      for (Operation operation : region.operations()) {
        if (!isPlain(operation)) {
          for (int register : operation.destinations()) {
            writtenLate.set(register);
          }
        }
      }
    }
  }

  IssueOperation[] prepare(Region region) {
    List<Operation> source = region.operations();
    IssueOperation[] operations = new IssueOperation[source.size()];
    stamp++;
    int earliest = 0;
    int drained = 0;
    int lastYield = 0;
    Arrays.fill(pipesFree, 0);
    int lastLine = IssueOperation.NONE;
    int lastConstant = IssueOperation.NONE;
    for (int i = 0; i < operations.length; i++) {
      Operation written = source.get(i);
      IssueOperation operation = priced(written);
      operations[i] = operation;
      operation.position = i;
      if (i > 0) {
        operations[i - 1].next = operation;
        follow(operations[i - 1], operation);
        earliest += leastGap(operations[i - 1]);
        earliest += stall(operations[i - 1], canStart(operations, operation) - earliest);
        if (operations[i - 1].gap > 1 && earliest - lastYield >= YIELD_PERIOD) {
          // The register file catches up after three fresh words, but not after three doubles.
          if (operation.kind == OperationKind.FP64) {
            operation.readsAfterReuse = operation.reads;
          }
          lastYield = earliest;
        }
      }
      int line = (region.address() + i) * instructionBytes >> Lines.LINE_SHIFT;
      if (line != lastLine) {
        operation.codeLine = line;
        lastLine = line;
      }
      int constant = written.constantOffset();
      if (constant != Operation.NONE
          && written.kind() != OperationKind.CONSTANT_LOAD
          && constant >> Lines.SECTOR_SHIFT != lastConstant) {
        operation.constantOffset = constant;
        lastConstant = constant >> Lines.SECTOR_SHIFT;
      }
      if (operation.codeLine != IssueOperation.NONE
          || operation.constantOffset != IssueOperation.NONE
          || written.kind() == OperationKind.CONSTANT_LOAD) {
        operation.fetchSite = ++fetchSites;
      }
      boolean guardIsReady = guardIsReady(written.guard(), earliest);
      settleDependences(operations, i, earliest);
      if (i > 0 && operation.awaitsBarrier == 0 && guardIsReady) {
        operations[i - 1].coversNext = operation.awaited == IssueOperation.NO_SOURCE;
      }
      pipesFree[operation.pipe] =
          operation.plain || operation.kind.isAtomic() ? earliest + operation.interval : 0;
      if (operation.plain && operation.destination != IssueOperation.NO_DESTINATION) {
        drained = Math.max(drained, earliest + operation.latency);
      } else if (operation.kind == OperationKind.BRANCH) {
        // The counts do not reach across a branch, so it lasts until every result is ready.
        operation.latency = Math.max(operation.latency, drained - earliest);
      } else if (operation.kind == OperationKind.BLOCK_BARRIER) {
        // Later counts take its least gap for granted, however short the SM's barriers are.
        operation.gap = Math.max(1, Math.min(leastGap(operation), drained - earliest));
      }
    }
    return operations;
  }

  private int leastGap(IssueOperation operation) {
    return switch (operation.kind) {
      case BRANCH, CONVERGE -> operation.latency;
      case BLOCK_BARRIER -> costs.latency(OperationKind.BRANCH);
      default -> operation.gap;
    };
  }

  /** Adds to an operation's gap, unless the control unit sets that; returns what it added. */
  private static int stall(IssueOperation operation, int cycles) {
    int added = operation.plain || operation.kind.pipe() != Pipe.CONTROL ? Math.max(0, cycles) : 0;
    operation.gap += added;
    return added;
  }

  /** When the fixed latencies of its own region let an operation issue. */
  private int canStart(IssueOperation[] operations, IssueOperation operation) {
    int start = pipesFree[operation.pipe];
    for (int register : operation.operation.sources()) {
      chargeCrossing(operations, register, operation);
      start = Math.max(start, isTimed(register) ? readyBy[register] : 0);
    }
    int guard = operation.operation.guard();
    return guard != Operation.NONE && isTimed(guard)
        ? Math.max(start, readyBy[guard] + costs.guardDelay())
        : start;
  }

  private boolean guardIsReady(int guard, int earliest) {
    return guard == Operation.NONE
        || (isTimed(guard) && readyBy[guard] + costs.guardDelay() <= earliest);
  }

  private boolean isTimed(int register) {
    return stamps[register] == stamp
        && readyBy[register] > 0
        && readyBy[register] < Integer.MAX_VALUE;
  }

  /** How many of the operations prepared so far fetch anything. */
  int fetchSites() {
    return fetchSites;
  }

  private IssueOperation priced(Operation written) {
    IssueOperation operation = new IssueOperation(written);
    operation.plain = isPlain(written);
    operation.awaitsBarrier = operation.plain && written.kind() != OperationKind.CONTROL ? 0 : -1;
    operation.latency = costs.latency(written.kind(), written.argument());
    operation.interval = costs.interval(written.kind(), written.argument());

    operation.reads = registerReads(written);
    operation.readsAfterReuse = operation.reads;
    return operation;
  }

  private static int registerReads(Operation operation) {
    return switch (operation.kind()) {
      case FP32, MULTIPLY, WIDE_MULTIPLY, INTEGER, HALF -> operation.argument();
      case FP64 -> 2 * Math.min(operation.sources().length, Operation.MOST_OPERANDS);
      default -> 0;
    };
  }

  private void follow(IssueOperation previous, IssueOperation next) {
    if (previous.plain && previous.pipe == next.pipe && next.kind.pipe() != Pipe.TENSOR) {
      previous.gap = previous.interval;
    } else if (previous.kind.pipe() == Pipe.MEMORY && next.kind.pipe() == Pipe.MEMORY) {
      previous.gap = memoryInterval;
    }
    for (int register : next.operation.sources()) {
      for (int earlier : previous.operation.sources()) {
        if (register == earlier && next.readsAfterReuse > 0) {
          next.readsAfterReuse -= next.kind == OperationKind.FP64 ? 2 : 1;
          break;
        }
      }
    }
  }

  private void settleDependences(IssueOperation[] operations, int index, int earliest) {
    IssueOperation operation = operations[index];
    int[] sources = operation.operation.sources();
    int[] destinations = operation.operation.destinations();
    int[] awaited = new int[sources.length + destinations.length];
    int count = 0;
    for (int register : sources) {
      if (await(register, earliest)) {
        awaited[count++] = register;
      }
    }
    for (int register : destinations) {
      boolean lateWriter = stamps[register] != stamp || readyBy[register] == Integer.MAX_VALUE;
      if (writtenLate.get(register) && lateWriter && await(register, earliest)) {
        awaited[count++] = register;
      }
      stamps[register] = stamp;
      producers[register] = index;
      readyBy[register] = operation.plain ? earliest + operation.latency : Integer.MAX_VALUE;
    }
    operation.await(awaited, count);
  }

  /** A result whose first reader is in another pipe takes longer, unless that pipe has waited. */
  private void chargeCrossing(IssueOperation[] operations, int register, IssueOperation reader) {
    if (stamps[register] == stamp && producers[register] != IssueOperation.NONE) {
      IssueOperation producer = operations[producers[register]];
      boolean multiplyAdds =
          isMultiplyAdd(producer.kind.pipe()) && isMultiplyAdd(reader.kind.pipe());
      if (producer.plain && producer.pipe != reader.pipe && !multiplyAdds) {
        producer.latency =
            costs.latency(producer.kind, producer.operation.argument()) + costs.crossingDelay();
        readyBy[register] += costs.crossingDelay();
      }
      if (producer.kind == OperationKind.WIDE_MULTIPLY && reader.kind == producer.kind) {
        // The multiplier has no bypass from its own wide result.
        producer.latency = costs.latency(producer.kind) + producer.interval;
        readyBy[register] += producer.interval;
      }
      producers[register] = IssueOperation.NONE;
    }
  }

  private static boolean isMultiplyAdd(Pipe pipe) {
    return pipe == Pipe.FP32 || pipe == Pipe.MULTIPLY;
  }

  /** Returns whether the scoreboard must be asked; afterwards the register is known to be ready. */
  private boolean await(int register, int earliest) {
    boolean unknown = stamps[register] != stamp || readyBy[register] > earliest;
    stamps[register] = stamp;
    producers[register] = IssueOperation.NONE;
    readyBy[register] = 0;
    return unknown;
  }

  private static boolean isPlain(Operation operation) {
    return !operation.stop()
        && switch (operation.kind()) {
          case FP32,
              MULTIPLY,
              WIDE_MULTIPLY,
              INTEGER,
              HALF,
              FP64,
              UNIFORM,
              VOTE,
              CLOCK,
              CONTROL,
              MMA,
              MMA_FP64 ->
              true;
          default -> false;
        };
  }
}
