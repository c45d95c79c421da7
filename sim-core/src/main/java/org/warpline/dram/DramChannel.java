package org.warpline.dram;

import java.util.LinkedHashMap;
import java.util.Map;
import org.warpline.interconnect.PacketQueue;
import org.warpline.interconnect.Route;
import org.warpline.interconnect.Ticks;
import org.warpline.policy.AddressMapping;
import org.warpline.policy.DramScheduler;
import org.warpline.trace.Lines;

/**
 * One DRAM channel. Its scheduler chooses a request at a time, early enough for the row to open
 * while the bus is still busy with earlier ones; data then takes the bus in the order chosen.
 * Writes are gathered and served in batches, since turning the bus round costs time.
 *
 * <p>The words half of a request's line holds its line number within the channel.
 */
final class DramChannel implements DramScheduler.Queue {
  private final DramConfig config;
  private final DramTiming timing;
  private final Banks banks;
  private final RequestWindow reads;
  private final RequestWindow writes;
  private final DramScheduler scheduler;
  private final AddressMapping mapping;
  private final PacketQueue[] replies;
  private final int rowShift;

  private RequestWindow serving;
  private long now;
  private long nextTime = Ticks.NEVER;
  private long chooseAt;
  private long blockedUntil;
  private long busFreeAt;
  private boolean busWrites;
  private int batchLeft;

  /** Reads to serve before the next batch, so that a stream of writes cannot starve them. */
  private int readsOwed;

  private long readSectors;
  private long writeSectors;
  private long rowHitRequests;
  private long activates;
  private long turnarounds;
  private long queueTicks;

  /** A request is answered in the queue of {@code replies} that its sender's number selects. */
  DramChannel(DramConfig config, DramTiming timing, double refreshPhase, PacketQueue[] replies) {
    this.config = config;
    this.timing = timing;
    this.banks = new Banks(config, timing, refreshPhase);
    this.reads = new RequestWindow(config.readQueue(), config.banks());
    this.writes = new RequestWindow(config.writeQueue(), config.banks());
    this.scheduler = config.scheduler().get();
    this.mapping = config.mapping().get();
    this.replies = replies;
    this.rowShift = Integer.numberOfTrailingZeros(config.rowBytes() / Lines.LINE_BYTES);
    this.serving = reads;
  }

  void add(long time, long route, long line, long origin) {
    (Route.writes(route) ? writes : reads).arrivals.insert(time, route, line, origin);
    if (time < nextTime) {
      nextTime = findNextTime();
    }
  }

  /** When the scheduler next has a choice to make. */
  long nextTime() {
    return nextTime;
  }

  private long findNextTime() {
    long time = reads.count() + writes.count() == 0 ? Ticks.NEVER : blockedUntil;
    if (time > chooseAt) {
      time = Math.min(time, Math.min(nextArrival(reads), nextArrival(writes)));
    }
    return Math.max(time, chooseAt);
  }

  void advance(long until) {
    for (; nextTime < until; nextTime = findNextTime()) {
      now = nextTime;
      chooseAt = now;
      admit(reads);
      admit(writes);
      chooseDirection();
      int position = scheduler.pick(this);
      if (position == DramScheduler.NONE) {
        blockedUntil = nextBankFree();
      } else {
        serve(checked(position));
      }
    }
  }

  @Override
  public long waiting() {
    return serving.waitingByAge();
  }

  @Override
  public long rowHits() {
    return serving.rowHitsByAge();
  }

  @Override
  public boolean isReady(int position) {
    int bank = bank(position);
    refresh(bank);
    return banks.openRow(bank) == row(position) || banks.freeAt(bank) <= now;
  }

  @Override
  public int bank(int position) {
    return serving.bank(serving.slot(position));
  }

  @Override
  public int row(int position) {
    return serving.row(serving.slot(position));
  }

  Map<String, Long> counters() {
    Map<String, Long> counters = new LinkedHashMap<>();
    counters.put("read_bytes", readSectors * Lines.SECTOR_BYTES);
    counters.put("write_bytes", writeSectors * Lines.SECTOR_BYTES);
    counters.put("row_hit_requests", rowHitRequests);
    counters.put("row_miss_requests", activates);
    counters.put("turnarounds", turnarounds);
    counters.put("busy_cycles", (readSectors + writeSectors) * timing.sector() >> Ticks.SHIFT);
    counters.put("queue_request_cycles", queueTicks >> Ticks.SHIFT);
    return counters;
  }

  private static long nextArrival(RequestWindow window) {
    return window.hasRoom() ? window.arrivals.time() : Ticks.NEVER;
  }

  private void admit(RequestWindow window) {
    while (nextArrival(window) <= now) {
      int piece = Lines.words(window.arrivals.line()) >>> rowShift;
      int row = piece / config.banks();
      int bank = mapping.unit(row, piece - row * config.banks(), config.banks());
      window.admit(bank, row, banks.openRow(bank) == row);
    }
  }

  /** Reads go first. Once they run out or the write queue fills, one batch of writes does. */
  private void chooseDirection() {
    if (writes.count() == 0) {
      batchLeft = 0;
    } else if (batchLeft == 0 && (reads.count() == 0 || (!writes.hasRoom() && readsOwed <= 0))) {
      batchLeft = config.writeBatch();
      readsOwed = Math.min(reads.count(), batchLeft);
    }
    serving = batchLeft > 0 ? writes : reads;
  }

  private void serve(int slot) {
    RequestWindow window = serving;
    boolean write = window == writes;
    int bank = window.bank(slot);
    int row = window.row(slot);
    long route = window.route(slot);
    refresh(bank);
    if (banks.openRow(bank) == row) {
      rowHitRequests++;
    } else {
      activates++;
      banks.open(bank, row, now);
      rowChanged(bank);
    }
    long busReady = busFreeAt;
    if (write != busWrites) {
      busReady += write ? timing.readToWrite() : timing.writeToRead();
      busWrites = write;
      turnarounds++;
    }
    long column = Math.max(Math.max(now, banks.columnAt(bank)), busReady);
    int sectors = Route.sectorCount(route);
    busFreeAt = column + Math.max(sectors * timing.sector(), timing.access());
    banks.holdOpen(bank, busFreeAt + (write ? timing.writeRecovery() : 0));
    if (write) {
      writeSectors += sectors;
      batchLeft--;
    } else {
      readSectors += sectors;
      readsOwed = Math.max(readsOwed - 1, 0);
    }
    queueTicks += column - window.arrival(slot);
    long done = write ? now + timing.latency() : busFreeAt + timing.latency();
    replies[Route.sender(route)].insert(done, route, window.line(slot), window.origin(slot));
    window.remove(slot);
    chooseAt = Math.max(now, busFreeAt - timing.precharge() - timing.activateToColumn());
    blockedUntil = 0;
  }

  private void refresh(int bank) {
    if (banks.refresh(bank, now)) {
      rowChanged(bank);
    }
  }

  private void rowChanged(int bank) {
    reads.rowChanged(bank, banks.openRow(bank));
    writes.rowChanged(bank, banks.openRow(bank));
  }

  /** When to ask the scheduler again, if no request arrives before. */
  private long nextBankFree() {
    long next = Ticks.NEVER;
    for (long left = waiting(); left != 0; left &= left - 1) {
      long freeAt = banks.freeAt(bank(Long.numberOfTrailingZeros(left)));
      next = freeAt > now ? Math.min(next, freeAt) : next;
    }
    return next == Ticks.NEVER ? now + timing.sector() : next;
  }

  private int checked(int position) {
    if (position < 0 || position >= RequestWindow.MAX_SIZE || (waiting() >>> position & 1) == 0) {
      throw new IllegalStateException(
          "The DRAM scheduler " + scheduler.name() + " chose the empty position " + position);
    }
    return serving.slot(position);
  }
}
