package org.warpline.ptx.input;

import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Suggestions {
  /** Longer names are compared by their start, which bounds the quadratic cost. */
  private static final int COMPARED_LENGTH = 256;

  /** A shorter text is part of too many names to point at one. */
  private static final int SHORTEST_PART = 4;

  private Suggestions() {}

  /** {@code "; did you mean 'x'?"} to end a message with, or empty if no name is near. */
  public static String didYouMean(String wrong, Iterable<String> known) {
    Optional<String> nearest = nearest(wrong, known);
    return nearest.isPresent() ? "; did you mean '" + nearest.get() + "'?" : "";
  }

  /**
   * The known name that is fewest edits away, ignoring case, if about half of the name or more is
   * right or one name holds the other. A name that was only left unfinished counts as two edits
   * away at most. Of equally near names the first in alphabetical order wins.
   */
  public static Optional<String> nearest(String wrong, Iterable<String> known) {
    String typed = folded(wrong);
    String best = null;
    int bestDistance = Integer.MAX_VALUE;
    for (String name : known) {
      String candidate = folded(name);
      int distance = distance(typed, candidate);
      if (typed.length() >= SHORTEST_PART && candidate.startsWith(typed)) {
        distance = Math.min(distance, 2);
      }
      boolean contained =
          Math.min(typed.length(), candidate.length()) >= SHORTEST_PART
              && (candidate.contains(typed) || typed.contains(candidate));
      if (!contained && distance > Math.max(1, typed.length() / 2)) {
        continue;
      }
      if (best == null
          || distance < bestDistance
          || (distance == bestDistance && name.compareTo(best) < 0)) {
        best = name;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  private static String folded(String name) {
    return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[] older = new int[b.length() + 1];
    int[] previous = new int[b.length() + 1];
    int[] row = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      previous[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replaced, Math.min(previous[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], older[j - 2] + 1);
        }
      }
      int[] spare = older;
      older = previous;
      previous = row;
      row = spare;
    }
    return previous[b.length()];
  }
}
