package org.warpline.sm;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An SM's requests: those that are free, and those that queue for L1, with their lines. */
final class Requests {
  private Request[] byToken = {};
  private int made;
  private int[] freeTokens = {};
  private int free;
  private @Nullable Request first;
  private @Nullable Request last;

  /** The lines of the queued requests, in their order. */
  private long[] lines = new long[32];

  private int firstLine;
  private int lineEnd;

  Request get(int token) {
    return byToken[token];
  }

  Request take() {
    if (free > 0) {
      return byToken[freeTokens[--free]];
    }
    if (made == byToken.length) {
      byToken = Arrays.copyOf(byToken, 2 * made + 16);
      freeTokens = new int[byToken.length];
    }
    byToken[made] = new Request(made);
    return byToken[made++];
  }

  void giveBack(Request request) {
    freeTokens[free++] = request.token;
  }

  /** Puts a request at the end of the queue. Its lines are added next. */
  void enqueue(Request request) {
    request.lineCount = 0;
    request.behind = null;
    if (first == null) {
      first = request;
      firstLine = 0;
      lineEnd = 0;
    } else {
      Objects.requireNonNull(last).behind = request;
    }
    last = request;
  }

  void addLine(Request request, long line) {
    if (lineEnd == lines.length) {
      long[] old = lines;
      lines = 2 * firstLine > lineEnd ? old : new long[2 * old.length];
      System.arraycopy(old, firstLine, lines, 0, lineEnd - firstLine);
      lineEnd -= firstLine;
      firstLine = 0;
    }
    lines[lineEnd++] = line;
    request.lineCount++;
  }

  /** The front of the queue, if there is one. */
  @Nullable Request first() {
    return first;
  }

  /**
   * Removes the front, and returns where its {@link #lines} start. They stay until more are added.
   */
  int dequeue(Request front) {
    first = front.behind;
    firstLine += front.lineCount;
    return firstLine - front.lineCount;
  }

  long[] lines() {
    return lines;
  }

  /** Whether an asynchronous copy is still on its way. */
  boolean awaitCompletions() {
    for (int token = 0; token < made; token++) {
      if (byToken[token].completion != null) {
        return true;
      }
    }
    return false;
  }

  long touch() {
    return lines[first == null ? 0 : Math.min(firstLine, lines.length - 1)];
  }
}
