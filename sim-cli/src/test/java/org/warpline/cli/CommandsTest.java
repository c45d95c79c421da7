package org.warpline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.host.GpuConfig;

class CommandsTest {
  @TempDir Path folder;

  @Test
  void everyCommandHasHelpWithExamples() {
    for (String name : Main.commands().keySet()) {
      assertThat(Warpline.run("--help").assertDone().out()).contains("\n  " + name + " ");
      assertThat(Warpline.run(name, "--help").assertDone().out())
          .containsSubsequence("Usage:", "Examples:", "warpline " + name);
    }
  }

  @Test
  void aWrongCommandGetsTheNearest() {
    Warpline.run("rnu").assertRefused("did you mean 'run'");
    assertThat(Warpline.run().assertStatus(2).err()).contains("Commands:");
  }

  @Test
  void aWrongOptionGetsTheNearestEvenBeforeAProgram() {
    Warpline.run("run", "--cold").assertRefused("did you mean '--cold-caches'");
    Warpline.run("exec", "--mdoe", "functional", "--", "./app")
        .assertRefused("unknown option --mdoe; did you mean '--mode'");
  }

  @Test
  void checkListsKernelsAndGoesOnPastABadFile() throws IOException {
    Path cubin = Files.write(folder.resolve("k.cubin"), new byte[] {0x7f, 'E', 'L', 'F', 2, 1});
    Warpline run = Warpline.run("check", cubin, Paper.PTX);
    run.assertRefused("k.cubin", "cut short");
    assertThat(run.out())
        .contains("7 kernels", "echo(u64, b32, f64, b8[2])", "8,192 bytes of shared memory");
  }

  @Test
  void checkNamesWhatCannotRunAndOtherKernelsStillDo() throws IOException {
    Path ptx =
        Files.writeString(
            folder.resolve("k.ptx"),
            """
            .version 8.0
            .target sm_90
            .address_size 64
            .extern .func elsewhere();
            .entry good() { ret; }
            .entry bad() { call elsewhere; ret; }
            """);
    Warpline.run("check", ptx).assertRefused("k.ptx:6: ", "elsewhere");
    Warpline.run("run", ptx, "--kernel", "bad", "--grid", 1, "--block", 1, "--out", folder)
        .assertRefused("k.ptx:6: ");
    Warpline.run("run", ptx, "--kernel", "good", "--grid", 1, "--block", 1, "--out", folder)
        .assertDone();
  }

  @Test
  void lowerPrintsOneKernelBesideItsPtx() {
    assertThat(Warpline.run("lower", Paper.PTX, "--kernel", "banks").assertDone().out())
        .contains("st.shared.u32 [%r5], %r2")
        .doesNotContain("ld.global");
  }

  @Test
  void whatConfigShowPrintsIsAConfigFile() throws IOException {
    assertThat(Warpline.run("config", "list").assertDone().out()).contains(GpuConfig.presets());
    String shown =
        Warpline.run("config", "show", "H100", "--set", "gpu.sm_count=66").assertDone().out();
    assertThat(
            GpuConfig.load(Files.writeString(folder.resolve("shown.toml"), shown).toString())
                .entries())
        .isEqualTo(GpuConfig.load("h100").with("gpu.sm_count", 66).entries());
  }

  @ParameterizedTest
  @CsvSource({
    "co, config correlate completion",
    "run x --col, --cold-caches",
    "run --mode f, functional",
    "config l, list",
    "config show h2, h200",
    "run --set gpu.sm_c, gpu.sm_count="
  })
  void bashCompletes(String typed, String offered) throws IOException {
    assumeTrue(Warpline.onPath("bash").isPresent(), "bash is not installed");
    String script =
        Warpline.run("completion", "bash").assertDone().out()
            + "COMP_WORDS=(warpline %s); COMP_CWORD=%d; _warpline; echo ${COMPREPLY[*]}"
                .formatted(typed, typed.split(" ", -1).length);
    assertThat(output("bash", script)).isEqualTo(offered + "\n");
  }

  @Test
  void fishCompletes() throws IOException {
    assumeTrue(Warpline.onPath("fish").isPresent(), "fish is not installed");
    String script = Warpline.run("completion", "fish").assertDone().out();
    assertThat(output("fish", script + "complete -C 'warpline run --col'"))
        .hasLineCount(1)
        .startsWith("--cold-caches\tempties");
  }

  /** Its completion system needs a terminal, so two functions stand in for it. */
  @Test
  void zshCompletes() throws IOException {
    assumeTrue(Warpline.onPath("zsh").isPresent(), "zsh is not installed");
    String script =
        "compdef() { true }; compadd() { print -r -- $@ }\n"
            + Warpline.run("completion", "zsh").assertDone().out()
            + "words=(warpline run --mode f) CURRENT=4 PREFIX=f; _warpline";
    assertThat(output("zsh", script)).isEqualTo("-- timing functional\n");
  }

  private static String output(String shell, String script) throws IOException {
    Process process = new ProcessBuilder(shell, "-c", script).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
