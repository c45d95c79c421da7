package org.warpline.cli.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.warpline.cli.Warpline;

/** The command around a program: its options, its files, its refusals and its ends. */
class ExecTest {
  private static final int KILLED_BY_ABORT = 134;
  private static final int KILLED_BY_TERM = 143;

  @TempDir static Path shared;
  private static Path client;
  @TempDir Path out;

  @BeforeAll
  static void build() throws Exception {
    assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "exec needs Linux on x86-64");
    assumeTrue(Warpline.onPath("cc").isPresent(), "cc is not on the PATH");
    client = shared.resolve("client");
    compile(
        "cc",
        Warpline.RESOURCES.resolve("exec/client.c").toString(),
        "-o",
        client.toString(),
        "-ldl");
  }

  private static void compile(String... command) throws Exception {
    Process compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
    String messages = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(messages).isZero();
  }

  private Warpline exec(String options, Object... steps) {
    Object[] words = Splitter.on(' ').omitEmptyStrings().splitToList(options).toArray();
    return Warpline.run("exec", "--out", out, "--threads", 1, words, "--", client, steps);
  }

  private List<Boolean> timedLaunches() {
    List<Boolean> timed = new ArrayList<>();
    Warpline.stats(out)
        .get("launches")
        .forEach(launch -> timed.add(launch.path("cycles").asLong() > 0));
    return timed;
  }

  @Test
  void writesTheFilesOfRunEvenForLaunchesThatAreNeverWaitedFor() {
    Warpline run = exec("", "first", "second").assertStatus(0);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("first", "second", "report.html");
    assertThat(timedLaunches()).containsExactly(true, true);
    assertThat(Warpline.csv(out.resolve("lines.csv")).get(1).get("ptx_line")).isEqualTo("5");
    assertThat(out.resolve("module.ptx")).content().contains(".entry second");
  }

  @Test
  void timesOnlyTheChosenLaunches() {
    Object[] steps = {"first", "wait", "second", "wait", "profile", "first", "wait", "second"};
    assertThat(exec("--time-launches 0,3-", steps).assertStatus(0).err())
        .contains("2 launches of 2 kernels", "2 more ran functionally");
    assertThat(timedLaunches()).containsExactly(true, false, false, true);
    exec("--time-kernel ^sec --time-launches 0-2", steps).assertStatus(0);
    assertThat(timedLaunches()).containsExactly(false, true, false, false);
    exec("--time-profiled", steps).assertStatus(0);
    assertThat(timedLaunches()).containsExactly(false, false, true, true);
    assertThat(exec("--time-kernel third", steps).err()).contains("no launch matched");
    exec("--time-launches 5-2", steps).assertRefused("--time-launches", "5-2");
    exec("--time-kernel (", steps).assertRefused("--time-kernel");
  }

  @Test
  void leavesAFaultToTheProgramAndSaysWhereItWas() {
    assertThat(exec("", "fault", "wait").assertStatus(719 % 100).err()).contains("module.ptx:7");
  }

  @Test
  void aMarginLetsAStrayAccessPass() {
    assertThat(exec("", "stray", "free").err()).contains("illegal address", "--allocation-margin");
    assertThat(exec("--allocation-margin 8", "stray", "free").assertStatus(0).err())
        .doesNotContain("illegal address");
  }

  @Test
  void endsTheProgramAtALimit() {
    assertThat(exec("--max-cycles 20000", "spin", "wait", "pause").assertStatus(3).err())
        .contains("spin");
    exec("--stop-after-instructions 1000", "spin", "wait", "pause").assertStatus(0);
    assertThat(Warpline.stats(out).get("truncated").asBoolean()).isTrue();
  }

  @Test
  void namesACallThatIsNotSupportedOnce() {
    assertThat(exec("", "ipc", "ipc").assertStatus(801 % 100).err())
        .containsOnlyOnce("cuIpcCloseMemHandle is not supported");
  }

  @Test
  void keepsFinishedLaunchesWhenTheProgramCrashes() {
    exec("", "first", "wait", "spin", "abort").assertStatus(KILLED_BY_ABORT);
    assertThat(Warpline.stats(out).get("launches").get(0).get("kernel").asText())
        .isEqualTo("first");
  }

  @Test
  void letsProcessesUseTheGpuInTurnButNotAtOnce() {
    String twice = client + " fault; " + client + " second wait";
    Warpline.run("exec", "--out", out, "--", "sh", "-c", twice).assertStatus(0);
    assertThat(timedLaunches()).containsExactly(true, true);
    assertThat(exec("", "nest", client).assertStatus(46).err()).contains("one process at a time");
  }

  @Test
  void passesOnInputAndSignals() throws Exception {
    Process warpline = start("first", "wait", "catch", "echo", "spin", "ready", "wait");
    try (OutputStream input = warpline.getOutputStream()) {
      input.write('#');
    }
    List<String> ready = awaitReady(warpline);
    Path folder = Path.of(ready.get(1)).getParent();
    assertThat(ready.get(0)).startsWith("#");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    warpline.toHandle().destroy();
    assertThat(warpline.waitFor()).as("what its handler of SIGTERM exits with").isEqualTo(115);
    assertThat(folder).doesNotExist();
    assertThat(timedLaunches()).startsWith(true);
  }

  @Test
  void theProgramEndsAndCleansUpIfTheSimulatorIsKilled() throws Exception {
    Process warpline = start("ready", "pause");
    List<String> ready = awaitReady(warpline);
    assertThat(Path.of("/proc", ready.get(0), "exe")).exists();
    warpline.toHandle().destroyForcibly();
    assertEnds(ready.get(0));
    assertThat(Path.of(ready.get(1)).getParent()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exec", "check"})
  void aCompilerEndsWithTheSimulator(String command) throws Exception {
    Path started = out.resolve("started");
    compile("mkfifo", started.toString());
    Path nvcc = out.resolve("nvcc");
    Files.writeString(nvcc, "#!/bin/sh\nsleep 600 &\necho $! $TMPDIR >'" + started + "'\nwait\n");
    assertThat(nvcc.toFile().setExecutable(true)).isTrue();
    ProcessBuilder builder = Warpline.process("1g", command, Files.createFile(out.resolve("a.cu")));
    builder.environment().merge("PATH", out.toString(), (rest, first) -> first + ":" + rest);
    Process warpline = builder.start();
    List<String> child = Splitter.on(' ').limit(2).splitToList(Files.readString(started).strip());
    warpline.toHandle().destroy();
    assertThat(warpline.waitFor()).isEqualTo(KILLED_BY_TERM);
    assertEnds(child.get(0));
    assertThat(Path.of(child.get(1))).doesNotExist();
  }

  private static void assertEnds(String process) throws InterruptedException {
    Path executable = Path.of("/proc", process, "exe");
    for (int tries = 0; Files.exists(executable) && tries < 6000; tries++) {
      Thread.sleep(10);
    }
    assertThat(Files.exists(executable)).as("the process lives").isFalse();
  }

  private Process start(Object... steps) throws IOException {
    return Warpline.process("1g", "exec", "--out", out, "--threads", 1, "--", client, steps)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private static List<String> awaitReady(Process warpline) throws IOException {
    BufferedReader output = warpline.inputReader(UTF_8);
    return Splitter.on(' ').limit(2).splitToList(output.readLine());
  }

  @Test
  void refusesWhatCannotRun() throws Exception {
    Warpline.run("exec").assertRefused("needs a program");
    Warpline.run("exec", "--out", out, "--", "./absent").assertRefused("absent", "no such program");
    Path source = Files.writeString(out.resolve("empty.c"), "int main(void) { return 0; }");
    Warpline.run("exec", "--out", out, "--", source).assertRefused("can be executed");
    String library = out.resolve("libcublas.so").toString();
    String program = out.resolve("blas").toString();
    compile("cc", "-shared", "-Wl,-soname,libcublas.so.13", source.toString(), "-o", library);
    compile("cc", source.toString(), "-Wl,--no-as-needed", library, "-o", program);
    Warpline.run("exec", "--out", out, "--", program)
        .assertRefused("libcublas.so.13", "not supported");
  }

  @Test
  void compilesCudaSourceAndExplainsBuildsThatCannotRun() throws Exception {
    assumeTrue(Warpline.onPath("nvcc").isPresent(), "nvcc is not on the PATH");
    String text =
        """
        __managed__ int value;
        __global__ void store(int given) { value = given; }
        int main(int count, char **) { store<<<1, 1>>>(40 + count); cudaDeviceSynchronize(); return value; }
        """;
    Path source = Files.writeString(out.resolve("store.cu"), text);
    assertThat(Warpline.run("exec", "--out", out, "--", source, "one").assertStatus(42).err())
        .contains("store");

    String program = out.resolve("store").toString();
    compile(
        "nvcc",
        "-gencode",
        "arch=compute_90,code=sm_90",
        "-cudart",
        "shared",
        source.toString(),
        "-o",
        program);
    Warpline.run("exec", "--out", out, "--", program).assertRefused("no PTX", "code=compute_90");
    compile("nvcc", "-arch=compute_90", source.toString(), "-o", program);
    Warpline.run("exec", "--out", out, "--", program).assertRefused("statically", "-cudart shared");
    Warpline check = Warpline.run("check", program).assertStatus(2);
    assertThat(check.out()).contains("1 kernel", "_Z5storei");
    assertThat(check.err()).contains("-cudart shared");
  }
}
