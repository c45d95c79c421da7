package org.warpline.bridge;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.warpline.bridge.library.Processes;
import org.warpline.host.KernelFaultException;

/** A program that has been started. Closing it ends the program, and leaves nothing behind. */
public final class RunningProgram implements AutoCloseable {
  /**
   * How a run ended.
   *
   * @param status the program's, which is 128 and the number if a signal ended it
   * @param usedDevice whether any process used the device
   * @param interrupted whether the simulation was cancelled, as when a signal ended the program
   * @param fault the first kernel's fault, which the program may have dealt with
   * @param stop why the program was ended early: a deadlock or a limit, a {@link
   *     org.warpline.host.SimulationStoppedException}, or a failure of the simulator
   */
  public record Result(
      int status,
      boolean usedDevice,
      boolean interrupted,
      Optional<KernelFaultException> fault,
      Optional<Throwable> stop) {}

  private static final int SIGNALLED = 128;
  private static final int LAST_SIGNAL = 64;

  /** How long a program that the simulator has told to end may take. */
  private static final int PATIENCE_SECONDS = 2;

  private final Process process;
  private final Server server;

  RunningProgram(Process process, Server server) {
    this.process = process;
    this.server = server;
    server
        .stop()
        .thenRunAsync(
            () -> Processes.kill(process),
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS));
  }

  /** The process, for example to signal it. */
  public ProcessHandle process() {
    return process.toHandle();
  }

  /** Waits for the program, then simulates what it left queued, unless a signal ended it. */
  public Result await() {
    int status = process.onExit().join().exitValue();
    boolean signalled = status > SIGNALLED && status <= SIGNALLED + LAST_SIGNAL;
    if (signalled || server.isAnswering()) {
      server.cancel();
    }
    server.close();
    return new Result(
        status,
        server.usedDevice(),
        server.wasCancelled(),
        server.fault(),
        Optional.ofNullable(server.stop().getNow(null)));
  }

  /** Stops simulating soon. Any thread may ask. */
  public void cancel() {
    server.cancel();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      Processes.kill(process);
      server.cancel();
    }
    server.close();
  }
}
