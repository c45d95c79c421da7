package org.warpline.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.warpline.profile.Activity;
import org.warpline.profile.Domain;
import org.warpline.runtime.Card;
import org.warpline.runtime.Recorder;
import org.warpline.runtime.Scheduler;
import org.warpline.runtime.Work;
import org.warpline.runtime.WorkQueue;

/**
 * A device's state between one reset and the next, and the gate that every API call goes through:
 * it takes the lock, tells subscribers, and refuses a device that is closed or has faulted.
 */
final class Context {
  private final Device device;
  private final Scheduler scheduler;
  private final Observers observers;
  private final Card card;
  private final Heap heap;
  private final Transfers transfers;
  private final GpuStream defaultStream;

  /** Copies to or from its memory that peers have queued. */
  private final List<Work> peerCopies = new ArrayList<>();

  private volatile boolean closed;

  Context(Device device, Scheduler scheduler, Observers observers, Card card) {
    this.device = device;
    this.scheduler = scheduler;
    this.observers = observers;
    this.card = card;
    heap = new Heap(this);
    transfers = new Transfers(this);
    defaultStream =
        new GpuStream(
            this, new WorkQueue(card, 0, WorkQueue.Kind.DEFAULT, 0), GpuStream.Flag.BLOCKING);
  }

  Device device() {
    return device;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  Observers observers() {
    return observers;
  }

  Card card() {
    return card;
  }

  Heap heap() {
    return heap;
  }

  Transfers transfers() {
    return transfers;
  }

  GpuStream defaultStream() {
    return defaultStream;
  }

  /** The other open devices of its group. */
  List<Context> peers() {
    List<Context> peers = new ArrayList<>();
    for (Device peer : device.peers()) {
      if (!peer.context().closed) {
        peers.add(peer.context());
      }
    }
    return peers;
  }

  <T> T call(Domain domain, String name, Supplier<T> body, Object... arguments) {
    return callEvenIfFailed(
        domain,
        name,
        () -> {
          checkOpen();
          checkHealthy();
          return body.get();
        },
        arguments);
  }

  void run(Domain domain, String name, Runnable body, Object... arguments) {
    call(domain, name, returningNothing(body), arguments);
  }

  /**
   * Destroys something that queued work may use. Closing never throws, so that it hides no fault.
   */
  void release(String name, Runnable body, Object... arguments) {
    discard(name, () -> afterQueuedWork(body), arguments);
  }

  /** Waits for the device and runs the body; a callback, which cannot wait, queues it instead. */
  void afterQueuedWork(Runnable body) {
    if (scheduler.isInCallback()) {
      Work marker = Work.marker();
      unfinishedUses().forEach(marker::after);
      marker.whenDone(body);
      scheduler.enqueue(defaultStream.queue(this), marker);
    } else {
      drain();
      if (!closed) {
        body.run();
      }
    }
  }

  /** Has the freeing of its memory wait for a copy that a peer has queued. */
  void notePeerCopy(Work copy) {
    peerCopies.removeIf(Work::isDone);
    peerCopies.add(copy);
  }

  private List<Work> unfinishedUses() {
    peerCopies.removeIf(Work::isDone);
    List<Work> uses = new ArrayList<>(scheduler.tails(card));
    uses.addAll(peerCopies);
    return uses;
  }

  /** Destroys something at once, unless the device is gone already. */
  void discard(String name, Runnable body, Object... arguments) {
    callEvenIfFailed(
        Domain.RESOURCE,
        name,
        returningNothing(
            () -> {
              if (!closed) {
                body.run();
              }
            }),
        arguments);
  }

  <T> T callEvenIfFailed(Domain domain, String name, Supplier<T> body, Object... arguments) {
    return locked(() -> observers.recorder().call(domain, name, arguments, body));
  }

  static Supplier<Object> returningNothing(Runnable body) {
    return () -> {
      body.run();
      return Recorder.Nothing.RESULT;
    };
  }

  <T> T locked(Supplier<T> body) {
    scheduler.lock();
    try {
      return body.get();
    } finally {
      scheduler.unlock();
    }
  }

  void checkOpen() {
    GpuException.require(
        !closed, ErrorCode.CONTEXT_IS_DESTROYED, "%s has been closed or reset", device);
  }

  void checkPeer(Context owner, String what) {
    owner.checkOpen();
    GpuException.require(
        owner.scheduler == scheduler,
        ErrorCode.INVALID_DEVICE,
        "the %s belongs to an unrelated device; devices that work together come from"
            + " Device.openAll",
        what);
  }

  private void checkHealthy() {
    RuntimeException failure = card.failure();
    if (failure != null) {
      observers.noteFailureSeen();
      throw failure;
    }
  }

  /** Queues work, which is reported as an activity once it is done. */
  void enqueue(GpuStream stream, Work work, Activity.Kind kind, String name, long bytes) {
    recordWhenDone(stream, work, kind, name, bytes);
    enqueue(stream, work);
  }

  void recordWhenDone(GpuStream stream, Work work, Activity.Kind kind, String name, long bytes) {
    long correlationId = observers.recorder().correlationId();
    work.whenDone(
        () ->
            record(
                kind, name, correlationId, stream.id(), work.startCycle(), work.endCycle(), bytes));
  }

  void enqueue(GpuStream stream, Work work) {
    WorkQueue queue = stream.queue(this);
    int depth = card.config().queueDepth();
    if (!scheduler.isInCallback() && scheduler.unfinished() >= depth) {
      scheduler.await(() -> scheduler.unfinished() < depth);
      checkOpen();
    }
    observers.noteQueued(work);
    scheduler.enqueue(queue, work);
  }

  void await(List<Work> awaited) {
    checkMayWait();
    scheduler.await(() -> allDone(awaited));
    checkOpen();
    checkHealthy();
  }

  /** As {@link #await}, for a wait that is the call's whole purpose. */
  void synchronize(String what, List<Work> awaited) {
    long start = scheduler.now();
    boolean waits = !allDone(awaited);
    try {
      await(awaited);
    } finally {
      if (waits) {
        recordOnHost(Activity.Kind.SYNCHRONIZATION, "wait for " + what, start, 0);
      }
    }
    checkNotStopped();
  }

  void checkNotStopped() {
    if (card.isStopped()) {
      throw new SimulationStoppedException(card.isCancelled());
    }
  }

  boolean poll(List<Work> awaited) {
    if (allDone(awaited) || scheduler.isInCallback()) {
      return allDone(awaited);
    }
    boolean done = scheduler.poll(() -> allDone(awaited), card.queryCycles());
    checkHealthy();
    return done;
  }

  /** Finishes the queued work, and leaves a fault for the next call to throw. */
  void drain() {
    checkMayWait();
    List<Work> uses = unfinishedUses();
    scheduler.await(() -> allDone(uses));
  }

  void close() {
    // Other threads may queue more while this one waits.
    do {
      drain();
    } while (!unfinishedUses().isEmpty());
    if (!closed) {
      heap.freeAll();
      closed = true;
      card.close();
    }
  }

  void recordOnHost(Activity.Kind kind, String name, long startCycle, long bytes) {
    record(
        kind,
        name,
        observers.recorder().correlationId(),
        Activity.HOST,
        startCycle,
        scheduler.now(),
        bytes);
  }

  void record(
      Activity.Kind kind,
      String name,
      long correlationId,
      int stream,
      long start,
      long end,
      long bytes) {
    observers
        .recorder()
        .record(
            new Activity(
                kind,
                name,
                correlationId,
                device.ordinal(),
                stream,
                card.nanoseconds(start),
                card.nanoseconds(end),
                bytes));
  }

  private void checkMayWait() {
    GpuException.require(
        !scheduler.isInCallback(),
        ErrorCode.NOT_PERMITTED,
        "a callback, listener or tool cannot wait for the device, which is waiting for it");
  }

  private static boolean allDone(List<Work> works) {
    for (Work work : works) {
      if (!work.isDone()) {
        return false;
      }
    }
    return true;
  }
}
