package org.warpline.cache;

import java.util.LinkedHashMap;
import java.util.Map;
import org.warpline.interconnect.PacketSink;
import org.warpline.interconnect.Route;
import org.warpline.trace.Lines;

/**
 * The contents of one SM's write-through L1. A miss takes its line at once and asks only for the
 * sectors that are neither there nor on their way.
 */
public final class L1Cache {
  /** In the result of {@link #load}: the load must wait for a {@link #fill}. */
  public static final int WAITS = 1 << 4;

  /** The access of a load that nothing waits for. */
  public static final int NO_ACCESS = -1;

  private final L1Config config;
  private final int sm;
  private final TagArray tags;
  private final MissTable misses = new MissTable();
  private final PacketSink below;

  /** For lines in the state {@link LineState#WRITTEN}, the words that stores left there. */
  private int[] written = {};

  private int lookups;
  private long hitSectors;
  private long missSectors;

  public L1Cache(L1Config config, int sm, PacketSink below) {
    this.config = config;
    this.sm = sm;
    this.below = below;
    this.tags =
        new TagArray(
            config.lines(0), config.ways(), config.replacement().get(), config.setMapping().get());
  }

  /** Gives shared memory its part of the storage. A change of size empties the cache. */
  public void setSharedCarveout(int bytes) {
    int lines = config.lines(bytes);
    if (lines / config.ways() != tags.sets()) {
      tags.resize(lines);
    }
  }

  public void invalidate() {
    tags.clear();
  }

  /** Whether as many lines are on their way as the cache can hold. */
  public boolean isFull() {
    return misses.size() >= tags.lines() && tags.lines() > 0;
  }

  /** Looks up a load. Returns the sectors that missed, and perhaps {@link #WAITS}. */
  public int load(long time, long word, int access, long origin) {
    int number = (int) Lines.line(word);
    int line = findOrAllocate(number);
    int state = line == TagArray.ABSENT ? 0 : tags.state(line);
    int pending = misses.pending(line, state);
    int known = LineState.held(state) | pending;
    int sectors = Lines.sectors(Lines.words(word) & ~writtenWords(line, state));
    int missed = sectors & ~known;
    if (access != NO_ACCESS) {
      hitSectors += Integer.bitCount(Lines.sectors(word) & ~missed);
      missSectors += Integer.bitCount(missed);
    }
    if ((missed | sectors & pending) == 0) {
      return 0;
    }
    int entry = pending != 0 ? LineState.entry(state) : misses.open(line);
    if (missed != 0) {
      int fetched = Sectors.widen(missed, config.fetchBytes()) & ~known;
      misses.expect(entry, fetched);
      if (line != TagArray.ABSENT) {
        tags.setState(line, LineState.withEntry(state | fetched, entry));
      }
      long route = Route.of(Route.READ, sm, entry, fetched) | Route.FILLS_L1;
      below.add(time, route, Lines.ofWords(number, 0), origin);
    }
    if (access != NO_ACCESS) {
      misses.await(entry, Route.of(Route.READ, sm, access, sectors));
    }
    return missed | WAITS;
  }

  /**
   * Notes a store on its way through. Returns the sectors of it that the cache held.
   *
   * @param local it is to local memory, which is kept whatever the write policy
   */
  public int store(long word, boolean local) {
    int number = (int) Lines.line(word);
    int sectors = Lines.sectors(word);
    L1Config.WritePolicy policy = local ? L1Config.WritePolicy.ALLOCATE : config.writePolicy();
    boolean allocates = policy == L1Config.WritePolicy.ALLOCATE;
    int line = allocates ? findOrAllocate(number) : find(number);
    if (line == TagArray.ABSENT) {
      return 0;
    }
    int state = tags.state(line);
    if (policy == L1Config.WritePolicy.EVICT) {
      evict(word);
    } else {
      keep(line, state, Lines.words(word));
    }
    return sectors & LineState.held(state);
  }

  /** Empties a line that an atomic or a bulk copy changes in L2. */
  public void evict(long word) {
    int line = find((int) Lines.line(word));
    if (line != TagArray.ABSENT) {
      tags.setState(line, tags.state(line) & ~(Lines.ALL_SECTORS | LineState.WRITTEN));
    }
  }

  /** Takes the reply to a miss. Returns how many loads it {@link #answered}. */
  public int fill(long route) {
    return misses.fill(Route.slot(route), Route.sectors(route));
  }

  /** The access of one of the loads that the last fill answered. */
  public int answered(int index) {
    return Route.slot(misses.done(index));
  }

  /**
   * The access that probably waits for a reply; for other routes, some number that is not negative.
   */
  public int firstWaiter(long route) {
    return Route.slot(misses.firstWaiter(Route.slot(route)));
  }

  /** Touches the tags, if they have been used enough since the last call to repay it. */
  public long touch() {
    long sum = misses.touchNext(misses.takeOpened()) + (lookups > 2 ? tags.touchAll() : 0);
    lookups /= 2;
    return sum;
  }

  public Map<String, Long> counters() {
    Map<String, Long> counters = new LinkedHashMap<>();
    counters.put("hit_sectors", hitSectors);
    counters.put("miss_sectors", missSectors);
    return counters;
  }

  private void keep(int line, int state, int words) {
    int all = words | writtenWords(line, state);
    int kept = state | Sectors.whole(all);
    if ((Lines.sectors(all) & ~kept) != 0) {
      if (written.length == 0) {
        written = new int[config.lines(0)];
      }
      written[tags.position(line)] = all;
      kept |= LineState.WRITTEN;
    }
    tags.setState(line, kept);
  }

  private int writtenWords(int line, int state) {
    return (state & LineState.WRITTEN) == 0 ? 0 : written[tags.position(line)];
  }

  private int setOf(int number) {
    return tags.setOf(config.shufflesLines() ? LineShuffle.apply(number, tags.sets()) : number);
  }

  private int find(int number) {
    lookups++;
    return tags.sets() == 0 ? TagArray.ABSENT : tags.find(setOf(number), number);
  }

  private int findOrAllocate(int number) {
    if (tags.sets() == 0) {
      return TagArray.ABSENT;
    }
    lookups++;
    int set = setOf(number);
    int line = tags.find(set, number);
    if (line != TagArray.ABSENT) {
      tags.reuse(line);
      return line;
    }
    line = tags.victim(set);
    tags.replace(line, number);
    return line;
  }
}
