package org.warpline.config;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.warpline.policy.Policy;

/**
 * A configuration key, declared once beside the code that reads it. Its name is {@code
 * section.whole_words}. A key has no default: values live in the presets, each with its source.
 *
 * @param <T> the type of its value
 */
public final class Key<T> {
  /** Turns what a file or an override holds into a value, or into null if the key refuses it. */
  private interface Reader<T> {
    @Nullable T read(Object written);
  }

  private final String name;
  private final String unit;
  private final String meaning;
  private final String range;
  private final Reader<T> reader;
  private final @Nullable Class<? extends Policy> policyType;

  private Key(String name, String unit, String meaning, String range, Reader<T> reader) {
    this(name, unit, meaning, range, reader, null);
  }

  private Key(
      String name,
      String unit,
      String meaning,
      String range,
      Reader<T> reader,
      @Nullable Class<? extends Policy> policyType) {
    this.name = name;
    this.unit = unit;
    this.meaning = meaning;
    this.range = range;
    this.reader = reader;
    this.policyType = policyType;
  }

  public static Key<Integer> integer(String name, String unit, String meaning, int min, int max) {
    return new Key<>(
        name,
        unit,
        meaning,
        wholeRange("a whole number", min, max),
        new Reader<>() {
          @Override
          public @Nullable Integer read(Object written) {
            Long value = Literals.whole(written, min, max);
            return value == null ? null : Integer.valueOf(value.intValue());
          }
        });
  }

  public static Key<Long> longInteger(
      String name, String unit, String meaning, long min, long max) {
    return new Key<>(
        name,
        unit,
        meaning,
        wholeRange("a whole number", min, max),
        written -> Literals.whole(written, min, max));
  }

  public static Key<Double> decimal(
      String name, String unit, String meaning, double min, double max) {
    String range = "a number from " + Literals.plain(min) + " to " + Literals.plain(max);
    return new Key<>(name, unit, meaning, range, written -> Literals.decimal(written, min, max));
  }

  public static Key<Boolean> flag(String name, String meaning) {
    return new Key<>(name, "", meaning, "true or false", Literals::flag);
  }

  /** A key whose values are an enum's constants, written in lower case with hyphens. */
  public static <E extends Enum<E>> Key<E> choice(String name, String meaning, Class<E> type) {
    StringJoiner range = new StringJoiner(", ", "one of ", "");
    for (E constant : type.getEnumConstants()) {
      range.add(Literals.spelling(constant.name()));
    }
    return new Key<>(
        name, "", meaning, range.toString(), written -> Literals.choice(written, type));
  }

  public static Key<String> text(String name, String meaning) {
    return new Key<>(name, "", meaning, "text", Literals::text);
  }

  /** A key whose value is a list, perhaps empty, of whole numbers that are each in a range. */
  public static Key<List<Integer>> integers(
      String name, String unit, String meaning, int min, int max) {
    return new Key<>(
        name,
        unit,
        meaning,
        wholeRange("a list of whole numbers", min, max),
        written -> Literals.wholes(written, min, max));
  }

  /** A key that names a policy of the given type. Its value makes an instance for each unit. */
  public static <P extends Policy> Key<PolicyFactory<P>> policy(
      String name, String meaning, Class<P> type) {
    // Settings resolves these keys itself, as the choices depend on the extensions that are loaded.
    return new Key<>(
        name, "", meaning, "the name of any " + type.getSimpleName(), written -> null, type);
  }

  public String name() {
    return name;
  }

  /** The unit of the value, or the empty string if it has none. */
  public String unit() {
    return unit;
  }

  public String meaning() {
    return meaning;
  }

  /** The values that this key takes, as a phrase that can follow "must be". */
  public String range() {
    return range;
  }

  @Nullable T read(Object written) {
    return reader.read(written);
  }

  @Nullable Class<? extends Policy> policyType() {
    return policyType;
  }

  @Override
  public String toString() {
    return name;
  }

  private static String wholeRange(String kind, long min, long max) {
    return kind + " from " + min + " to " + max;
  }
}
