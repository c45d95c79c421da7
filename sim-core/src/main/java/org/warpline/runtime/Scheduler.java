package org.warpline.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Runs the streams of a group of devices on one clock. The clock moves only inside {@link #await}
 * and {@link #poll}, on the thread that calls them. One lock guards the whole group; a waiting
 * thread lets go of it between steps, so that other host threads can queue work.
 */
public final class Scheduler {
  /** The most cycles in a step: how soon progress shows, and other threads get their turn. */
  private static final long STEP_CYCLES = 2048;

  /** How soon a thread that waits for a host callback notices a cancellation. */
  private static final long IDLE_WAIT_NANOSECONDS = 50_000_000;

  private final ReentrantLock lock = new ReentrantLock(true);
  private final Condition changed = lock.newCondition();
  private final List<Card> cards = new ArrayList<>();

  /** The queues that hold work, by priority and then by how long they have held it. */
  private final List<WorkQueue> busy = new ArrayList<>();

  private long now;
  private int unfinished;
  private boolean driving;

  public void lock() {
    lock.lock();
  }

  public void unlock() {
    lock.unlock();
  }

  public long now() {
    return now;
  }

  /** The items of work that are queued or running. */
  public int unfinished() {
    return unfinished;
  }

  /**
   * Whether this thread is in a callback, listener or tool, which the simulation is waiting for.
   */
  public boolean isInCallback() {
    return driving || HostCall.isCurrentThread();
  }

  void add(Card card) {
    cards.add(card);
  }

  void remove(Card card) {
    cards.remove(card);
  }

  public void enqueue(WorkQueue queue, Work work) {
    for (WorkQueue other : busy) {
      if (queue.follows(other)) {
        work.after(other.pending().peekLast());
      }
    }
    if (!busy.contains(queue)) {
      int place = busy.size();
      while (place > 0 && busy.get(place - 1).priority() > queue.priority()) {
        place--;
      }
      busy.add(place, queue);
    }
    queue.pending().addLast(work);
    unfinished++;
    changed.signalAll();
    if (!driving) {
      settle();
    }
  }

  /** The last unfinished work of a stream, and of those that new work in it would wait for. */
  public List<Work> tails(WorkQueue queue) {
    return tails(other -> other == queue || queue.follows(other));
  }

  /** The last unfinished work of each of a device's streams. */
  public List<Work> tails(Card card) {
    return tails(queue -> queue.card() == card);
  }

  private List<Work> tails(Predicate<WorkQueue> wanted) {
    List<Work> tails = new ArrayList<>();
    for (WorkQueue queue : busy) {
      if (wanted.test(queue) && !queue.pending().isEmpty()) {
        tails.add(queue.pending().getLast());
      }
    }
    return tails;
  }

  /** Simulates until the condition holds. Only work that is queued may be waited for. */
  public void await(BooleanSupplier condition) {
    for (settle(); !condition.getAsBoolean(); settle()) {
      if (!step(Long.MAX_VALUE)) {
        pause(IDLE_WAIT_NANOSECONDS);
      }
    }
  }

  /**
   * Simulates until the condition holds, or for about {@code cycles}, and says whether it holds.
   */
  public boolean poll(BooleanSupplier condition, long cycles) {
    long limit = now + cycles;
    for (settle(); !condition.getAsBoolean(); settle()) {
      if (now >= limit || !step(limit)) {
        return false;
      }
    }
    return true;
  }

  void wake() {
    lock.lock();
    try {
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Ends and starts all work that can, at the present cycle. */
  private void settle() {
    driving = true;
    try {
      boolean moved = true;
      while (moved) {
        moved = false;
        for (WorkQueue queue : List.copyOf(busy)) {
          moved |= settle(queue);
        }
      }
      busy.removeIf(queue -> queue.pending().isEmpty());
    } finally {
      driving = false;
    }
  }

  /** What a tool, a listener or a callback throws fails its device, as a kernel's fault does. */
  private boolean settle(WorkQueue queue) {
    Work head = queue.pending().peekFirst();
    if (head == null) {
      return false;
    }
    Card card = queue.card();
    try {
      if (head.isStarted() && head.hasEnded(now)) {
        retire(queue).finish(now);
      } else if (card.refuses(head)) {
        retire(queue).drop(now);
      } else {
        return !head.isStarted() && head.tryStart(now);
      }
    } catch (RuntimeException e) {
      card.fail(e);
    }
    return true;
  }

  private Work retire(WorkQueue queue) {
    unfinished--;
    return queue.pending().removeFirst();
  }

  /** Moves the clock towards {@code limit}; returns false if only the host can move work on. */
  private boolean step(long limit) {
    long due = Long.MAX_VALUE;
    boolean alone = limit == Long.MAX_VALUE;
    for (WorkQueue queue : busy) {
      Work head = queue.pending().getFirst();
      if (head.isStarted()) {
        long hold = head.clockHold();
        if (hold > 0) {
          pause(hold);
          return true;
        }
        due = Math.min(due, head.dueCycle());
        alone &= head instanceof KernelWork;
      }
    }
    long reached = advanceCards(Math.min(Math.min(due, limit), now + STEP_CYCLES), alone);
    if (reached == Long.MAX_VALUE) {
      if (due == Long.MAX_VALUE) {
        return false;
      }
      reached = Math.min(due, limit);
    }
    now = Math.max(now, reached);
    if (lock.hasQueuedThreads()) {
      settle();
      pause(1);
    }
    return true;
  }

  /**
   * The cycle that all cards with running kernels have reached; the greatest long if none runs any.
   */
  private long advanceCards(long until, boolean alone) {
    long reached = Long.MAX_VALUE;
    int busyCards = 0;
    for (Card card : cards) {
      busyCards += card.isRunningKernels() ? 1 : 0;
    }
    driving = true;
    try {
      for (Card card : cards) {
        if (card.isRunningKernels()) {
          reached =
              Math.min(
                  reached, card.advance(until, alone && (busyCards == 1 || !card.sharesMemory())));
        }
      }
    } finally {
      driving = false;
    }
    return reached;
  }

  /**
   * Lets go of the lock for a while. Waits cannot be interrupted: a device is cancelled instead.
   */
  @SuppressWarnings("WaitNotInLoop") // every caller loops
  private void pause(long nanoseconds) {
    boolean interrupted = Thread.interrupted();
    try {
      changed.awaitNanos(nanoseconds);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
