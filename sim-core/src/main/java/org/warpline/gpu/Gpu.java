package org.warpline.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.warpline.execution.DeviceContext;
import org.warpline.execution.LaunchSetup;
import org.warpline.execution.ModuleImage;
import org.warpline.machine.Operation;
import org.warpline.memory.DeviceMemory;
import org.warpline.program.Program;

/**
 * One simulated GPU. It has one clock, holds any number of launches, timed or functional, and moves
 * only inside {@link #advance}. When one launch fails, all that are running end. Only {@link
 * #cancel} may be called from a second thread.
 */
public final class Gpu implements AutoCloseable {
  /** Code lies above all data in the physical address space. */
  private static final long FIRST_CODE_ADDRESS = 1L << 37;

  /**
   * Until the JVM has optimized the simulation, its compilers are a better use of a second core,
   * and threads slow each other through the counters in unoptimized code.
   */
  private static final long WARM_UP_NANOSECONDS = 1_500_000_000L;

  /** How long all GPUs of this JVM have simulated on one thread while they waited for that. */
  private static final AtomicLong WARMED_NANOSECONDS = new AtomicLong();

  private final GpuParameters parameters;
  private final DeviceContext context;
  private final HostWorkers workers;
  private final long warmUp;
  private final List<RunningLaunch> running = new ArrayList<>();
  private final List<FunctionalLaunch> functional = new ArrayList<>();
  private final PendingMachine pending;
  private @Nullable TimedMachine machine;
  private long now;
  private long launches;
  private long nextCodeAddress = FIRST_CODE_ADDRESS;
  private long instructionBudget = Long.MAX_VALUE;
  private volatile boolean cancelled;

  /** Whether the timed launches have nothing left that could ever happen. */
  private boolean idleMachine;

  /** Takes the number of host threads, or 0 for whatever is fastest. */
  public Gpu(GpuParameters parameters, DeviceMemory memory, int threads) {
    this.parameters = parameters;
    ChipConfig chip = parameters.chip();
    context =
        new DeviceContext(
            memory,
            parameters.execution(),
            new DeviceContext.Chip(
                chip.smCount(), parameters.core().sm().warpSlots(), chip.clockMhz()));
    int cores = Runtime.getRuntime().availableProcessors();
    workers = new HostWorkers(Math.min(threads > 0 ? threads : cores, chip.smCount()));
    pending = new PendingMachine(() -> new TimedMachine(parameters, context, workers));
    warmUp = threads > 0 ? 0 : WARM_UP_NANOSECONDS / (cores > 2 ? 2 : 1);
  }

  public DeviceContext context() {
    return context;
  }

  /**
   * The device's clock, in SM cycles. Functional launches move it by their share of issue slots.
   */
  public long now() {
    return now;
  }

  /** Lowers a kernel for {@code registers} registers a thread, or for its own choice if 0. */
  public LoadedKernel load(Program program, ModuleImage image, int registers) {
    LoadedKernel kernel = new LoadedKernel(program, image, registers, parameters, nextCodeAddress);
    long span = Operation.MODULE_CONSTANTS;
    nextCodeAddress += (kernel.issueCode.codeBytes() / span + 2) * span;
    return kernel;
  }

  /** Starts a launch now. At least one of its blocks, and of its clusters, must fit. */
  public RunningLaunch start(LaunchRequest request) {
    LaunchSetup setup = request.setup();
    LoadedKernel kernel = request.kernel();
    Footprint footprint =
        Footprint.of(
            parameters.core().sm(),
            parameters.chip().blockSlots(parameters.core().sm(), setup.cluster() != null),
            (int) setup.block().count(),
            kernel.registersPerThread(),
            (int) kernel.program().shared().bytes() + setup.dynamicSharedBytes(),
            request.preferredCarveoutPercent());
    if (residentClusters(footprint.occupancy().blocksPerSm(), request.clusterBlocks()) == 0) {
      throw new IllegalArgumentException("a block or a cluster does not fit on the GPU");
    }
    finishBuilding();
    RunningLaunch launch =
        new RunningLaunch(
            request,
            ++launches,
            now,
            footprint,
            kernel.executable.start(context, setup),
            setup.windowed() ? workers.count() : 1);
    running.add(launch);
    if (setup.windowed()) {
      machine().add(launch);
    } else {
      functional.add(new FunctionalLaunch(launch, parameters.chip().smCount()));
    }
    return launch;
  }

  /** How many clusters of that many blocks the GPU holds at once; 0 if they are too large. */
  public int residentClusters(int blocksPerSm, int clusterBlocks) {
    ChipConfig chip = parameters.chip();
    int[] blocks = new int[chip.gpcCount()];
    for (int gpc : chip.gpcOfSm()) {
      blocks[gpc] += blocksPerSm;
    }
    int clusters = 0;
    for (int inGpc : blocks) {
      clusters += inGpc / clusterBlocks;
    }
    return clusterBlocks <= chip.maxClusterBlocks() ? clusters : 0;
  }

  /** The timing model is built only when a timed launch needs it, or is expected. */
  private TimedMachine machine() {
    if (machine == null) {
      machine = pending.take();
    }
    return machine;
  }

  /** Lets the timing model be built, and uploads fill its L2, while the host goes on. */
  public void expectTimedLaunch() {
    if (machine == null) {
      pending.buildAhead();
    }
  }

  private void finishBuilding() {
    if (pending.isBuilding()) {
      machine = pending.take();
    }
  }

  /** Notes that the host wrote a range of physical memory, which passes through L2. */
  public void upload(long physical, long bytes) {
    if (machine != null) {
      machine.upload(physical, bytes);
    } else {
      pending.upload(physical, bytes);
    }
  }

  /** Empties every cache, unless a timed launch is using them. */
  public void flushCaches() {
    finishBuilding();
    pending.forgetUploads();
    if (machine != null && machine.isIdle()) {
      machine.flushCaches();
    }
  }

  /** Ends launches as truncated once about this many more warp instructions have run. */
  public void setInstructionBudget(long instructions) {
    instructionBudget = instructions;
  }

  /** Makes {@link #advance} abandon the running launches, now and from now on. */
  public void cancel() {
    cancelled = true;
  }

  /**
   * Simulates until a launch ends or the clock reaches {@code until}. How the caller slices time
   * changes nothing.
   *
   * @param alone whether nothing outside the running launches can help one that waits, so that a
   *     deadlock is to be reported
   */
  public void advance(long until, boolean alone) {
    if (!alone) {
      functional.forEach(FunctionalLaunch::reconsider);
    }
    while (!running.isEmpty() && now < until) {
      boolean healthy = stepFunctional() && stepTimed(until, alone);
      if (cancelled || !healthy) {
        abandon(RunningLaunch.Outcome.ABANDONED);
      } else if (isOverBudget()) {
        abandon(RunningLaunch.Outcome.TRUNCATED);
      } else if (alone && isDeadlocked()) {
        functional.forEach(FunctionalLaunch::reportDeadlock);
        if (machine != null) {
          machine.reportDeadlock();
        }
        abandon(RunningLaunch.Outcome.ABANDONED);
      }
      if (forgetEnded()) {
        return;
      }
    }
    now = until == Long.MAX_VALUE ? now : Math.max(now, until);
  }

  private boolean stepFunctional() {
    for (int i = 0; i < functional.size(); i++) {
      FunctionalLaunch next = functional.get(i);
      long instructions = next.step();
      if (machine == null || machine.isIdle()) {
        now +=
            1
                + instructions
                    / ((long) parameters.chip().smCount() * parameters.core().sm().schedulers());
      }
      if (next.launch.outcome() != RunningLaunch.Outcome.RUNNING) {
        return false;
      }
      if (next.launch.allBlocksEnded()) {
        functional.remove(i--).end(parameters.chip().clockMhz());
      }
    }
    return true;
  }

  /** Windows are never cut short, so that when the host looks changes nothing. */
  private boolean stepTimed(long until, boolean alone) {
    TimedMachine timed = machine;
    idleMachine = false;
    if (timed == null || timed.isIdle()) {
      return true;
    }
    long window = timed.nextWindow();
    long completion = timed.nextCompletion();
    long next = Math.min(window, completion);
    if (next == Long.MAX_VALUE && alone) {
      idleMachine = true;
      return true;
    }
    now = Math.max(now, Math.min(next, until));
    if (completion <= window && completion <= until) {
      timed.complete(completion);
      return true;
    }
    return window >= until || runWindow(timed, window);
  }

  private boolean runWindow(TimedMachine timed, long start) {
    if (WARMED_NANOSECONDS.get() >= warmUp) {
      return timed.runWindow(start, true);
    }
    long before = System.nanoTime();
    boolean healthy = timed.runWindow(start, false);
    WARMED_NANOSECONDS.addAndGet(System.nanoTime() - before);
    return healthy;
  }

  private boolean isDeadlocked() {
    for (FunctionalLaunch launch : functional) {
      if (!launch.isStuck()) {
        return false;
      }
    }
    return machine == null || machine.isIdle()
        ? !functional.isEmpty()
        : idleMachine || machine.isStuck();
  }

  private boolean isOverBudget() {
    if (instructionBudget == Long.MAX_VALUE) {
      return false;
    }
    long spent = 0;
    for (RunningLaunch launch : running) {
      spent += launch.warpInstructions();
    }
    return spent >= instructionBudget;
  }

  private void abandon(RunningLaunch.Outcome outcome) {
    for (RunningLaunch launch : running) {
      if (launch.outcome() == RunningLaunch.Outcome.RUNNING) {
        launch.fail(outcome, "");
      }
    }
    for (FunctionalLaunch launch : functional) {
      launch.end(parameters.chip().clockMhz());
    }
    functional.clear();
    if (machine != null && !machine.isIdle()) {
      machine.abandon(now);
      machine = null;
    }
  }

  /** Returns whether any launch has ended. */
  private boolean forgetEnded() {
    int before = running.size();
    for (int i = before - 1; i >= 0; i--) {
      if (running.get(i).outcome() != RunningLaunch.Outcome.RUNNING) {
        RunningLaunch ended = running.remove(i);
        instructionBudget -= instructionBudget == Long.MAX_VALUE ? 0 : ended.warpInstructions();
      }
    }
    return running.size() < before;
  }

  /** Stops its host threads. */
  @Override
  public void close() {
    workers.close();
  }
}
