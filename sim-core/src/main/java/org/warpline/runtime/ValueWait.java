package org.warpline.runtime;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongPredicate;

/** Holds a stream until a word of memory passes a test. It is read after each step of the clock. */
public final class ValueWait extends Work {
  private final Card card;
  private final Storage storage;
  private final long offset;
  private final int bytes;
  private final LongPredicate test;

  public ValueWait(Card card, Storage storage, long offset, int bytes, LongPredicate test) {
    this.card = card;
    this.storage = storage;
    this.offset = offset;
    this.bytes = bytes;
    this.test = test;
  }

  @Override
  long dueCycle() {
    return Long.MAX_VALUE;
  }

  /** After a fault or a stop, the launch that would have written the word never runs. */
  @Override
  boolean hasEnded(long now) {
    return card.failure() != null || card.isStopped() || test.test(word());
  }

  private long word() {
    ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    storage.read(offset, word.slice(0, bytes));
    return word.getLong();
  }
}
