package org.warpline.cache;

import java.util.LinkedHashMap;
import java.util.Map;
import org.warpline.counting.Ledger;
import org.warpline.interconnect.PacketQueue;
import org.warpline.interconnect.PacketSink;
import org.warpline.interconnect.Route;
import org.warpline.interconnect.Ticks;

/**
 * One slice of L2. It looks up a request at a time, from the crossbar or the fabric, and takes the
 * replies in between. An input stalls while {@link L2Protocol} has its first request wait, and
 * resumes with the next reply.
 */
public final class L2Slice {
  /** So few do not repay touching. */
  private static final int FEW_REQUESTS = 4;

  private final int[] touchedAhead = new int[2];

  private final SlicePort port;
  private final FabricPort fabric;
  private final PacketQueue dramReplies;
  private final L2Protocol protocol;
  private final long lookupTicks;
  private final long inputSlack;

  private long lookupFreeAt;
  private boolean portStalled;
  private boolean fabricStalled;

  private long requests;
  private long requestsWhenTouched;
  private long queueTicks;

  /** The slice is known to {@code dram} by {@code number}, and answered in {@code dramReplies}. */
  public L2Slice(
      L2Config config,
      Ticks ticks,
      int partition,
      int number,
      SlicePort port,
      PacketSink dram,
      PacketQueue dramReplies) {
    this.port = port;
    this.fabric = new FabricPort(config, ticks);
    this.dramReplies = dramReplies;
    this.protocol = new L2Protocol(config, ticks, partition, number, port, fabric, dram);
    this.lookupTicks = ticks.ofCycles(config.lookupCycles(), config.clockMHz());
    this.inputSlack = config.inputQueue() * lookupTicks;
  }

  /** Gives the slice its peer in the other partition, {@code latency} away. */
  public void connect(L2Slice other, long latency) {
    protocol.connect(other.protocol);
    fabric.connect(other.fabric, latency);
  }

  /** When the slice next has something to do, of what has been sent to it so far. */
  public long nextTime() {
    return Math.min(
        Math.min(dramReplies.time(), fabric.replies.time()),
        Math.max(lookupFreeAt, Math.min(portReadyAt(), fabricReadyAt())));
  }

  /**
   * Touches what it will need for as much work as it had last time, and for the replies that are
   * due.
   */
  public long touch(long horizon) {
    int served = (int) (requests - requestsWhenTouched);
    int opened = protocol.misses.takeOpened();
    requestsWhenTouched = requests;
    if (served < FEW_REQUESTS) {
      return 0;
    }
    // About half of the lines have their home in the other partition.
    long sum =
        port.touch(served)
            + protocol.misses.touchNext(opened)
            + fabric.requests.touchRoom(served / 4)
            + fabric.replies.touchRoom(served / 4)
            + dramReplies.touchRoom(opened / 2);
    if (opened == 0) {
      return sum;
    }
    return sum + touchEntries(dramReplies, horizon) + touchEntries(fabric.replies, horizon);
  }

  private long touchEntries(PacketQueue replies, long horizon) {
    long sum = 0;
    for (int i = 0, size = replies.size(); i < size && replies.time(i) < horizon; i++) {
      sum += protocol.misses.firstWaiter(Route.slot(replies.route(i)));
    }
    return sum;
  }

  /** Does everything that happens before {@code until}, in order. */
  public void advance(long until, Ledger ledger) {
    protocol.countWith(ledger);
    while (true) {
      long fromDram = dramReplies.time();
      long reply = Math.min(fromDram, fabric.replies.time());
      long fromPort = portReadyAt();
      long ready = Math.min(fromPort, fabricReadyAt());
      long request = Math.max(lookupFreeAt, ready);
      if (Math.min(reply, request) >= until) {
        return;
      }
      if (reply <= request) {
        takeReply(reply, reply == fromDram);
      } else {
        takeRequest(request, ready == fromPort);
      }
    }
  }

  /** Takes a line that the host wrote. This takes no time, nor do the write-backs it causes. */
  public void upload(int name) {
    protocol.upload(name);
  }

  /** Empties the slice at once. */
  public void flush() {
    protocol.contents.clear();
  }

  public Map<String, Long> counters() {
    Map<String, Long> counters = new LinkedHashMap<>();
    counters.put("requests", requests);
    counters.put("hit_sectors", protocol.hitSectors);
    counters.put("miss_sectors", protocol.missSectors);
    counters.put("write_back_sectors", protocol.writeBackSectors);
    counters.put("queue_request_cycles", queueTicks >> Ticks.SHIFT);
    return counters;
  }

  private long portReadyAt() {
    return portStalled ? Ticks.NEVER : port.readyAt();
  }

  private long fabricReadyAt() {
    return fabricStalled ? Ticks.NEVER : fabric.requests.time();
  }

  private void takeRequest(long now, boolean fromPort) {
    PacketQueue queue = fromPort ? port.requests : fabric.requests;
    if (--touchedAhead[fromPort ? 0 : 1] < 0) {
      int count = Math.min(queue.size(), L2Contents.MOST_TOUCHED);
      protocol.contents.touch(queue, count);
      touchedAhead[fromPort ? 0 : 1] = count - 1;
    }
    long route = queue.route();
    long line = queue.line();
    long origin = queue.origin();
    long arrival = queue.time();
    lookupFreeAt = now + lookupTicks;
    if (!protocol.serve(now, route, line, origin)) {
      portStalled |= fromPort;
      fabricStalled |= !fromPort;
      return;
    }
    // Lookups stall while the queue for atomics and partial writes is full.
    lookupFreeAt = Math.max(lookupFreeAt, protocol.modifierFreeAt - inputSlack);
    requests++;
    queueTicks += now - arrival;
    if (fromPort) {
      port.accept(now, inputSlack);
    } else {
      queue.remove();
    }
  }

  private void takeReply(long now, boolean fromDram) {
    if (portStalled || fabricStalled) {
      portStalled = false;
      fabricStalled = false;
      lookupFreeAt = Math.max(lookupFreeAt, now);
    }
    if (fromDram) {
      protocol.takeDramReply(now, dramReplies.route(), dramReplies.line(), dramReplies.origin());
      dramReplies.remove();
    } else {
      protocol.takeFabricReply(now, fabric.takeReply());
    }
  }
}
