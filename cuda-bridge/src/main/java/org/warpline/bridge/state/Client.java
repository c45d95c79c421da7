package org.warpline.bridge.state;

import static org.warpline.bridge.state.CudaException.require;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.warpline.bridge.channel.NativeProcess;
import org.warpline.host.Device;
import org.warpline.host.ErrorCode;
import org.warpline.host.KernelFaultException;

/** One process's use of CUDA. What a reset destroys is in its {@link Session}. */
public final class Client {
  private final Gpu gpu;
  private final NativeProcess process;
  private final Registry registry;
  private final Contexts contexts = new Contexts();
  private volatile @Nullable Session session;
  private volatile boolean ended;
  private volatile @Nullable KernelFaultException fault;
  private @Nullable Device device;

  /** A process that was forked starts with what its parent had registered. */
  public Client(Gpu gpu, NativeProcess process, @Nullable Client parent) {
    this.gpu = gpu;
    this.process = process;
    this.registry = parent == null ? new Registry() : parent.registry.copy();
  }

  public Gpu gpu() {
    return gpu;
  }

  public NativeProcess process() {
    return process;
  }

  public Registry registry() {
    return registry;
  }

  public Contexts contexts() {
    return contexts;
  }

  /** Its state on the device, which is taken at the first use. */
  public Session session() {
    Session current = session;
    return current != null ? current : open();
  }

  private synchronized Session open() {
    if (session == null) {
      require(!ended, Status.DEVICES_UNAVAILABLE);
      device = device == null ? gpu.acquire(process) : device;
      session = new Session(this, device);
    }
    return session;
  }

  /** Finishes the queued work, then destroys all that the process has on the device. */
  public void reset() {
    Session old = session;
    if (old == null) {
      return;
    }
    finishWork(old.device());
    flushPrinted();
    old.device().reset();
    session = null;
    fault = null;
    old.hostMemory().releaseAll();
    old.modules().withManagedVariables().forEach(binary -> session().modules().load(binary));
  }

  private void finishWork(Device held) {
    try {
      held.synchronize();
    } catch (KernelFaultException failure) {
      if (failure.code() == ErrorCode.LAUNCH_TIMEOUT) {
        throw failure;
      }
      gpu.report(failure);
    }
  }

  /** Prints what kernels have printed. CUDA does so whenever the host has waited for the device. */
  public void flushPrinted() {
    if (session != null && gpu.printedBytes() > 0) {
      process.print(gpu.takePrinted());
    }
  }

  /** The session, unless the process has none just now. */
  public Optional<Session> openSession() {
    return Optional.ofNullable(session);
  }

  /** Notes a kernel's fault that a call has met. Only a reset clears it. */
  public void noteFault(KernelFaultException failure) {
    fault = failure;
    gpu.report(failure);
    openSession().ifPresent(current -> current.failCallbacks(failure.code().number()));
  }

  /** Throws that fault again, for a call that does not itself ask the device. */
  public void checkNoFault() {
    KernelFaultException known = fault;
    if (known != null) {
      throw known;
    }
  }

  public boolean hasEnded() {
    return ended;
  }

  /** After the process has ended: simulates what it left queued, and passes the device on. */
  public void end() {
    Device held;
    synchronized (this) {
      ended = true;
      held = device;
    }
    if (held != null) {
      try {
        finishWork(held);
      } finally {
        session = null;
        gpu.release();
      }
    }
  }
}
