package org.warpline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.warpline.policy.Policy;
import org.warpline.ptx.text.InputException;

class SettingsTest {
  enum Order {
    OLDEST_FIRST,
    RANDOM
  }

  private static final Key<Integer> WAYS =
      Key.integer("cache.ways", "ways", "Associativity", 1, 64);
  private static final Key<Long> BYTES =
      Key.longInteger("cache.bytes", "bytes", "Size", 0, 1L << 40);
  private static final Key<Double> CLOCK = Key.decimal("cache.clock", "MHz", "Clock", 1, 5000);
  private static final Key<Boolean> SECTORED =
      Key.flag("cache.sectored", "Whether lines have sectors");
  private static final Key<Order> ORDER = Key.choice("queue.order", "Order", Order.class);
  private static final Key<List<Integer>> SIZES =
      Key.integers("queue.sizes", "entries", "Sizes", 1, 4096);
  private static final List<Key<?>> KEYS = List.of(WAYS, BYTES, CLOCK, SECTORED, ORDER, SIZES);
  private static final Key<PolicyFactory<Policy>> POLICY =
      Key.policy("cache.policy", "A policy", Policy.class);

  private static final String BASE =
      """
      version = 1
      [cache]
      ways = 4 # a comment
      bytes = "1.5MiB"
      clock = 1000
      sectored = true
      [queue]
      order = "Oldest_First"
      sizes = [1, "2KiB"]
      """;

  @TempDir Path folder;

  @Test
  void readsEveryKindOfValue() throws IOException {
    Settings settings = load(BASE);
    assertThat(settings.entries())
        .extracting(Settings.Entry::value)
        .containsExactly(4, 1_572_864L, 1000.0, true, "oldest-first", List.of(1, 2048));
    assertThat(settings.get(ORDER)).isEqualTo(Order.OLDEST_FIRST);
  }

  @Test
  void readsWhatPowerShellWrites() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("wide.toml"),
            "\uFEFF" + BASE.strip().replace("\n", "\r\n"),
            StandardCharsets.UTF_16LE);
    assertThat(Settings.load(file.toString(), Map.of(), KEYS).entries())
        .isEqualTo(load(BASE).entries());
  }

  @Test
  void laterBasesThenTheFileThenOverridesWin() throws IOException {
    Files.createDirectory(folder.resolve("my bases"));
    Files.writeString(folder.resolve("my bases/base.toml"), BASE);
    Files.writeString(
        folder.resolve("my bases/wide.toml"), "extends = 'base'\ncache.ways = 8\ncache.clock = 8");
    Files.writeString(folder.resolve("fast.toml"), "cache.clock = 2000\ncache.bytes = 1");
    Settings settings =
        load("extends = ['my bases/wide.toml', 'fast']\ncache.bytes = 2")
            .with(Map.of("Queue.Sizes", "[3, 0x10]"));
    assertThat(settings.entries())
        .extracting(Settings.Entry::value)
        .containsExactly(8, 2L, 2000.0, true, "oldest-first", List.of(3, 16));
  }

  @Test
  void mistakesNameTheirLineAndCause() {
    assertMistake(
        BASE.replace("ways", "wayz"), 3, "unknown key 'cache.wayz'; did you mean 'cache.ways'?");
    assertMistake(BASE.replace("[queue]", ""), 8, "did you mean 'queue.order'?");
    assertMistake(
        BASE.replace("= 4", "= 65"),
        3,
        "cache.ways must be a whole number from 1 to 64 (ways), not '65'");
    assertMistake(BASE.replace("= 4", "= 4.5"), 3, "not '4.5'");
    assertMistake(BASE.replace("1000", "nan"), 5, "a number from 1 to 5000");
    assertMistake(BASE.replace("Oldest_First", "newest"), 8, "one of oldest-first, random");
    assertMistake(BASE.replace("\"Oldest_First\"", "random"), 8, "text in quotes");
    assertMistake(BASE.replace("ways =", "ways\u00A0="), 3, "NO-BREAK SPACE");
    assertMistake(BASE.replace("clock = 1000", "ways = 2"), 5, "Duplicate key");
    assertMistake(BASE + "sizes = [1]", 10, "Duplicate key");
    assertMistake(BASE.replace("version = 1", "version = 2"), 1, "use a newer Warpline");
    assertMistake(BASE.replace("sectored = true", ""), 0, "no value for cache.sectored");
    assertMistake("\nextends = 'h1000'", 2, "did you mean 'h100'?");
    assertMistake("extends = 'gpu.toml'", 1, "extends itself");
  }

  @Test
  void aBadCombinationPointsAtTheKeySetLast() throws IOException {
    Files.writeString(folder.resolve("base.toml"), BASE);
    InputException mistake =
        load("extends = 'base'\n\n[cache]\nways = 7")
            .reject("the ways must divide the size", WAYS, BYTES);
    assertThat(mistake)
        .hasMessageEndingWith(
            "gpu.toml:4: the ways must divide the size (cache.ways = 7, cache.bytes = 1572864)");
  }

  @Test
  void aPolicyFromSourceHasParametersAndCounters() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("any name.java"),
            """
            import org.warpline.policy.*;
            public class Mine implements Policy {
              public String name() { return "mine"; }
              public void configure(PolicyContext context) {
                context.counter("made", "units", "Grows with each instance").add(context.integer("step", "units", "Step", 1, 1, 9));
              }
            }
            """);
    Settings settings =
        Settings.parse(
            "text",
            "[cache]\npolicy = 'Mine'\nmine.step = 3",
            Map.of(),
            List.of(POLICY),
            Extensions.load(List.of(source)));
    long before = settings.policyCounts().get(0).value();
    settings.get(POLICY).get();
    settings.get(POLICY).get();
    assertThat(settings.policyCounts())
        .containsExactly(
            new PolicyFactory.Count(
                "cache.mine.made", "units", "Grows with each instance", before + 6));
    assertThat(settings.with(Map.of("cache.policy", "lru")).get(POLICY).name()).isEqualTo("lru");
    assertThatThrownBy(() -> settings.with(Map.of("cache.mine.step", "10")))
        .hasMessageContaining("from 1 to 9");
    assertThatThrownBy(() -> settings.with(Map.of("cache.mine.stap", "1")))
        .hasMessageContaining("'cache.mine.step'?");
    assertThatThrownBy(() -> settings.with(Map.of("cache.policy", "mien")))
        .hasMessageContaining("did you mean 'mine'?");
  }

  @Test
  void aCompilerErrorNamesItsLine() throws IOException {
    Path source = Files.writeString(folder.resolve("Bad.java"), "class Bad {\n  int x = y;\n}");
    assertThatThrownBy(() -> Extensions.load(List.of(source)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Bad.java:2: cannot find symbol");
  }

  @Test
  void aPolicyLoadsFromAJar() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Packed.java"),
            "public class Packed implements org.warpline.policy.Policy { public String name() {"
                + " return \"packed\"; } }");
    javax.tools.ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-proc:none", source.toString());
    Path jar = folder.resolve("packed.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Packed.class"));
      Files.copy(folder.resolve("Packed.class"), out);
    }
    assertThat(Extensions.load(List.of(jar)).instancesOf(Policy.class))
        .extracting(Policy::name)
        .containsExactly("packed");
  }

  private Settings load(String toml) throws IOException {
    return Settings.load(
        Files.writeString(folder.resolve("gpu.toml"), toml).toString(), Map.of(), KEYS);
  }

  private void assertMistake(String toml, int line, String cause) {
    InputException mistake = catchThrowableOfType(InputException.class, () -> load(toml));
    assertThat(mistake).hasMessageContaining("gpu.toml").hasMessageContaining(cause);
    assertThat(mistake.line()).as(mistake.getMessage()).isEqualTo(line);
  }
}
