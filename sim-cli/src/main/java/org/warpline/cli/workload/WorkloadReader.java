package org.warpline.cli.workload;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.warpline.cli.input.JsonReader;
import org.warpline.cli.input.JsonValue;
import org.warpline.cli.input.Place;
import org.warpline.statistics.Dimensions;

/** Reads a workload file, and finds every mistake that can be seen without its module. */
final class WorkloadReader {
  private static final int VERSION = 1;
  private static final int MAX_REGISTERS = 255;

  private final Path file;
  private final Map<String, BufferSpec> buffers = new LinkedHashMap<>();
  private final ArgumentReader arguments = new ArgumentReader(buffers);
  private final List<Path> dataFiles = new ArrayList<>();

  private WorkloadReader(Path file) {
    this.file = file;
  }

  static Workload read(Path file) {
    return new WorkloadReader(file).workload(JsonReader.read(file));
  }

  private Workload workload(JsonValue root) {
    root.requireVersion(VERSION)
        .allowOnly("version", "description", "ptx", "buffers", "symbols", "launches", "expect");
    for (Map.Entry<String, JsonValue> entry : root.membersOf("buffers").entrySet()) {
      buffers.put(entry.getKey(), buffer(entry.getKey(), entry.getValue()));
    }
    List<BufferSpec> symbols = new ArrayList<>();
    for (Map.Entry<String, JsonValue> entry : root.membersOf("symbols").entrySet()) {
      symbols.add(buffer(entry.getKey(), entry.getValue()));
    }
    List<LaunchSpec> launches = new ArrayList<>();
    for (JsonValue launch : root.get("launches").elements()) {
      launches.add(launch(launch));
    }
    List<Expectation> expectations = new ArrayList<>();
    for (Map.Entry<String, JsonValue> entry : root.membersOf("expect").entrySet()) {
      JsonValue expected = entry.getValue();
      expectations.add(expectation(arguments.buffer(entry.getKey(), expected.place()), expected));
    }
    Path ptx = path(root.get("ptx"));
    if (!Files.exists(ptx)) {
      throw root.get("ptx").place().mistake(ptx + ": no such file");
    }
    return new Workload(
        root.text("description", ""), ptx, buffers, symbols, launches, expectations, dataFiles);
  }

  private Path path(JsonValue name) {
    try {
      // A file written on Windows may separate folders with backslashes.
      return file.resolveSibling(name.text().replace('\\', '/'));
    } catch (InvalidPathException error) {
      throw name.mistake("is not a path: " + error.getReason());
    }
  }

  private BufferSpec buffer(String name, JsonValue buffer) {
    buffer.allowOnly("type", "count", "init");
    ElementType type = ElementType.named(buffer.get("type").text(), buffer.get("type").place());
    long count = buffer.get("count").integer(1, BufferSpec.MAX_COUNT);
    JsonValue init = buffer.find("init");
    return new BufferSpec(
        name, type, count, init == null ? null : contents(init, type, count), buffer.place());
  }

  private Contents contents(JsonValue init, ElementType type, long count) {
    if (init.allowOnly("fill", "values", "iota", "random", "file").members().size() != 1) {
      throw init.mistake("needs exactly one of fill, values, iota, random and file");
    }
    String form = init.members().keySet().iterator().next();
    JsonValue value = init.get(form);
    Place place = value.place();
    return switch (form) {
      case "fill" -> repeating(type, List.of(value), place);
      case "values" -> repeating(type, value.elements(), place);
      case "iota" -> {
        value.allowOnly("start", "step", "modulo");
        Number modulo = optionalNumber(value, "modulo");
        yield Generator.iota(
            type, value.number("start", 0L), value.number("step", 1L), modulo, place);
      }
      case "random" -> {
        value.allowOnly("seed", "min", "max");
        long seed = ElementType.U64.whole(value.number("seed", 0L), place);
        yield Generator.random(
            type, seed, optionalNumber(value, "min"), optionalNumber(value, "max"), place);
      }
      default -> dataFile(value, type, count);
    };
  }

  private static @Nullable Number optionalNumber(JsonValue object, String key) {
    JsonValue member = object.find(key);
    return member == null ? null : member.number();
  }

  private static Contents repeating(ElementType type, List<JsonValue> values, Place place) {
    if (values.isEmpty()) {
      throw place.mistake("\"values\" needs at least one number");
    }
    long[] pattern = new long[values.size()];
    for (int i = 0; i < pattern.length; i++) {
      pattern[i] = type.bitsOf(values.get(i).number(), values.get(i).place());
    }
    return Generator.repeating(type, pattern);
  }

  private Contents dataFile(JsonValue name, ElementType type, long count) {
    DataFile data = DataFile.open(path(name), type, count, name.place());
    dataFiles.add(data.path());
    return data;
  }

  private LaunchSpec launch(JsonValue launch) {
    launch.allowOnly(
        "kernel",
        "grid",
        "block",
        "args",
        "sharedBytes",
        "cluster",
        "cooperative",
        "description",
        "registers");
    List<ArgumentSpec> values = new ArrayList<>();
    for (JsonValue argument : launch.elementsOf("args")) {
      values.add(arguments.read(argument));
    }
    JsonValue cluster = launch.find("cluster");
    return new LaunchSpec(
        launch.get("kernel").text(),
        extent(launch.get("grid")),
        extent(launch.get("block")),
        values,
        (int) launch.integer("sharedBytes", 0, Integer.MAX_VALUE, 0),
        cluster == null ? null : extent(cluster),
        launch.flag("cooperative"),
        launch.text("description", ""),
        (int) launch.integer("registers", 1, MAX_REGISTERS, 0),
        launch.get("kernel").place());
  }

  private static Dimensions extent(JsonValue value) {
    List<JsonValue> numbers = value.isArray() ? value.elements() : List.of(value);
    if (numbers.isEmpty() || numbers.size() > 3) {
      throw value.mistake("must have one to three numbers");
    }
    int[] extent = {1, 1, 1};
    for (int i = 0; i < numbers.size(); i++) {
      extent[i] = (int) numbers.get(i).integer(1, Integer.MAX_VALUE);
    }
    return new Dimensions(extent[0], extent[1], extent[2]);
  }

  private Expectation expectation(BufferSpec buffer, JsonValue expected) {
    expected.allowOnly("sha256", "file", "ulps", "rtol", "atol", "every");
    JsonValue digest = expected.find("sha256");
    if (digest != null) {
      if (expected.members().size() > 1) {
        throw digest.mistake("goes with no other key");
      }
      if (!isDigest(digest.text())) {
        throw digest.mistake("must be 64 hexadecimal digits");
      }
      return new Expectation.Digest(buffer, digest.text());
    }
    long every = expected.integer("every", 1, BufferSpec.MAX_COUNT, 1);
    long samples = Expectation.Elements.samples(buffer.count(), every);
    Contents wanted = dataFile(expected.get("file"), buffer.type(), samples);
    return new Expectation.Elements(buffer, wanted, every, tolerance(expected));
  }

  private static boolean isDigest(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.digit(text.charAt(i), 16) < 0) {
        return false;
      }
    }
    return text.length() == 64;
  }

  private static @Nullable Tolerance tolerance(JsonValue expected) {
    Map<String, JsonValue> keys = expected.members();
    if (!keys.containsKey("ulps") && !keys.containsKey("rtol") && !keys.containsKey("atol")) {
      return null;
    }
    return new Tolerance(
        expected.integer("ulps", 0, Long.MAX_VALUE, 0),
        bound(expected, "rtol"),
        bound(expected, "atol"));
  }

  private static double bound(JsonValue expected, String key) {
    double bound = expected.number(key, 0L).doubleValue();
    if (!(bound >= 0)) {
      throw expected.get(key).mistake("must be at least 0, not " + bound);
    }
    return bound;
  }
}
