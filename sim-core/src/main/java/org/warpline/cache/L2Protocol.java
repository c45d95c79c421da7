package org.warpline.cache;

import static org.warpline.cache.TagArray.ABSENT;

import org.warpline.counting.Ledger;
import org.warpline.interconnect.PacketSink;
import org.warpline.interconnect.Route;
import org.warpline.interconnect.SliceMap;
import org.warpline.interconnect.Ticks;
import org.warpline.statistics.Counter;
import org.warpline.trace.Lines;

/**
 * What a request or a reply does to one slice of the write-back L2, and what the slice sends on.
 *
 * <p>An SM always asks its own partition. For a line whose home is the other, this slice keeps a
 * clean copy: it fetches misses over the fabric, and passes stores and atomics on. A request must
 * wait while it lacks a credit for the fabric or DRAM, or reads a copy whose last store its home
 * has yet to acknowledge.
 */
final class L2Protocol {
  final L2Contents contents;
  final MissTable misses = new MissTable();

  long hitSectors;
  long missSectors;
  long writeBackSectors;

  /** When the unit for atomics and partial writes is next free. */
  long modifierFreeAt;

  private final L2Config config;
  private final int partition;
  private final int number;
  private final SlicePort port;
  private final FabricPort fabric;
  private final PacketSink dram;
  private final TagArray tags;
  private final ModifyUnit modifier;

  private L2Protocol peer = this;
  private Ledger ledger = new Ledger();
  private long now;
  private int readCredits;
  private int writeCredits;
  private boolean uploading;

  L2Protocol(
      L2Config config,
      Ticks ticks,
      int partition,
      int number,
      SlicePort port,
      FabricPort fabric,
      PacketSink dram) {
    this.config = config;
    this.partition = partition;
    this.number = number;
    this.port = port;
    this.fabric = fabric;
    this.dram = dram;
    this.contents = new L2Contents(config, this::writeBack);
    this.tags = contents.tags;
    this.modifier = new ModifyUnit(config, ticks);
    this.readCredits = config.missEntries();
    this.writeCredits = config.writeBackEntries();
  }

  void connect(L2Protocol other) {
    peer = other;
  }

  void countWith(Ledger workerLedger) {
    ledger = workerLedger;
  }

  void upload(int name) {
    uploading = true;
    contents.upload(name);
    uploading = false;
    if (peer != this) {
      peer.contents.invalidate(name);
    }
  }

  void takeFabricReply(long time, long route) {
    now = time;
    if (Route.type(route) == Route.READ) {
      fill(route);
    } else {
      answer(route);
    }
  }

  void takeDramReply(long time, long route, long line, long origin) {
    now = time;
    if (Route.writes(route)) {
      writeCredits++;
    } else if (Route.has(route, Route.THEN_WRITE)) {
      sendToDram(Route.of(Route.WRITE, number, 0, Route.slot(route)), line, origin);
    } else {
      readCredits++;
      fill(route);
    }
  }

  /** Returns false, having changed nothing that matters, if the request must wait for a reply. */
  boolean serve(long time, long route, long line, long origin) {
    if (writeCredits <= 0) {
      return false;
    }
    now = time;
    int name = (int) Lines.line(line);
    if (!Route.writes(route)) {
      return read(route, name, origin);
    }
    if (!isHome(name)) {
      return forward(route, line, origin);
    }
    if (Route.type(route) == Route.WRITE) {
      write(route, line, origin);
      return true;
    }
    return atomic(route, line, origin);
  }

  private boolean read(long route, int name, long origin) {
    int line = contents.findOrAllocate(name);
    int state = line == ABSENT ? 0 : tags.state(line);
    int sectors = Route.sectors(route);
    if ((state & LineState.WRITTEN) != 0) {
      if (fabric.isStoringTo(name)) {
        return false;
      }
      state &= ~LineState.WRITTEN;
      tags.setState(line, state);
    }
    int hits = sectors & LineState.held(state);
    if (hits != sectors && !(isHome(name) ? readCredits > 0 : fabric.hasCredit())) {
      return false;
    }
    if (Route.has(route, Route.FROM_PEER)) {
      state |= LineState.COPIED;
      if (line != ABSENT) {
        tags.setState(line, state);
      }
    } else if (Route.type(route) == Route.READ && !Route.has(route, Route.FETCH)) {
      charge(origin, Counter.L2_READ_SECTORS, sectors);
      charge(origin, Counter.L2_READ_HIT_SECTORS, hits);
    }
    answerWithData(route, name, line, state, origin);
    return true;
  }

  private boolean atomic(long route, long word, long origin) {
    int name = (int) Lines.line(word);
    int line = contents.findOrAllocate(name);
    int state = line == ABSENT ? 0 : tags.state(line);
    int sectors = Route.sectors(route);
    if ((sectors & ~LineState.held(state)) != 0 && readCredits <= 0) {
      return false;
    }
    charge(origin, Counter.L2_ATOMIC_SECTORS, sectors);
    modify(route, word);
    answerWithData(route, name, line, state, origin);
    if (line == ABSENT) {
      writeBack(name, sectors, 0, origin);
    } else {
      contents.modify(line, sectors, origin);
      invalidateCopy(route, name, state);
    }
    return true;
  }

  /** Answers now if the sectors are here, and otherwise once they have been fetched. */
  private void answerWithData(long route, int name, int line, int state, long origin) {
    int sectors = Route.sectors(route);
    int pending = misses.pending(line, state);
    int known = LineState.held(state) | pending;
    int missed = sectors & ~known;
    hitSectors += Integer.bitCount(sectors & known);
    missSectors += Integer.bitCount(missed);
    if ((missed | sectors & pending) == 0) {
      answer(route);
      return;
    }
    int entry = pending != 0 ? LineState.entry(state) : misses.open(line);
    if (missed != 0) {
      int fetched = Sectors.widen(missed, config.fetchBytes()) & ~known;
      misses.expect(entry, fetched);
      if (line != ABSENT) {
        contents.setState(line, LineState.withEntry(state | fetched, entry));
      }
      fetch(Route.of(Route.READ, number, entry, fetched), name, origin);
    }
    if (Route.type(route) == Route.PREFETCH) {
      answer(route);
    } else {
      misses.await(entry, route);
    }
  }

  private void fetch(long route, int name, long origin) {
    if (isHome(name)) {
      readCredits--;
      sendToDram(route, Lines.ofWords(name, 0), origin);
    } else {
      charge(origin, Counter.L2_FABRIC_SECTORS, Route.sectors(route));
      fabric.request(now, route, Lines.ofWords(name, 0), origin);
    }
  }

  private void write(long route, long word, long origin) {
    int name = (int) Lines.line(word);
    int line = contents.findOrAllocate(name);
    int state = line == ABSENT ? 0 : tags.state(line);
    int sectors = Route.sectors(route);
    int partial = sectors & ~Sectors.whole(Lines.words(word));
    if (partial != 0) {
      modify(route, word);
    }
    if (line == ABSENT) {
      writeBack(name, sectors, partial, origin);
    } else {
      if (Route.has(route, Route.FROM_PEER)) {
        tags.setState(line, state | LineState.COPIED);
      }
      contents.write(line, Lines.words(word), origin);
      invalidateCopy(route, name, state);
    }
    if (!Route.has(route, Route.FROM_PEER)) {
      chargeWrite(origin, sectors, state);
    }
    answer(route);
  }

  /** Passes a store or an atomic on to the line's home. */
  private boolean forward(long route, long word, long origin) {
    if (!fabric.hasCredit()) {
      return false;
    }
    int name = (int) Lines.line(word);
    int sectors = Route.sectors(route);
    if (Route.type(route) == Route.WRITE) {
      int whole = Sectors.whole(Lines.words(word));
      int line = whole == 0 ? contents.find(name) : contents.findOrAllocate(name);
      int state = line == ABSENT ? 0 : tags.state(line);
      if (line != ABSENT) {
        tags.setState(line, state | whole | LineState.WRITTEN);
      }
      chargeWrite(origin, sectors, state);
    } else {
      contents.invalidate(name);
    }
    charge(origin, Counter.L2_FABRIC_SECTORS, sectors);
    fabric.request(now, route, word, origin);
    return true;
  }

  private void modify(long route, long word) {
    modifierFreeAt = modifier.perform(now, route, word);
  }

  private void invalidateCopy(long route, int name, int state) {
    if ((state & LineState.COPIED) != 0 && !Route.has(route, Route.FROM_PEER)) {
      peer.contents.invalidate(name);
    }
  }

  private void writeBack(int name, int sectors, int partial, long origin) {
    if (uploading) {
      return;
    }
    writeCredits--;
    writeBackSectors += Integer.bitCount(sectors);
    long route =
        partial != 0 && config.fillsPartialWrites()
            ? Route.of(Route.READ, number, sectors, partial) | Route.THEN_WRITE
            : Route.of(Route.WRITE, number, 0, sectors);
    sendToDram(route, Lines.ofWords(name, 0), origin);
  }

  private void sendToDram(long route, long line, long origin) {
    Counter counter = Route.writes(route) ? Counter.DRAM_WRITE_BYTES : Counter.DRAM_READ_BYTES;
    ledger.add(origin, counter, (long) Route.sectorCount(route) * Lines.SECTOR_BYTES);
    dram.add(now, route, line, origin);
  }

  private void fill(long route) {
    int answered = misses.fill(Route.slot(route), Route.sectors(route));
    for (int i = 0; i < answered; i++) {
      answer(misses.done(i));
    }
  }

  private void answer(long route) {
    if (Route.has(route, Route.FROM_PEER)) {
      fabric.reply(now, route);
    } else {
      port.reply(now, route);
    }
  }

  private boolean isHome(int name) {
    return SliceMap.home(name) == partition;
  }

  private void chargeWrite(long origin, int sectors, int state) {
    charge(origin, Counter.L2_WRITE_SECTORS, sectors);
    charge(
        origin,
        Counter.L2_WRITE_HIT_SECTORS,
        sectors & (LineState.held(state) | LineState.dirty(state)));
  }

  private void charge(long origin, Counter counter, int sectors) {
    if (sectors != 0) {
      ledger.add(origin, counter, Integer.bitCount(sectors));
    }
  }
}
