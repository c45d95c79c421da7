package org.warpline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.warpline.host.Fixtures.HEADER;
import static org.warpline.host.Fixtures.assertRefused;
import static org.warpline.host.Fixtures.first;
import static org.warpline.host.Fixtures.kernel;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.warpline.ptx.text.InputException;
import org.warpline.statistics.Counter;
import org.warpline.statistics.Dimensions;
import org.warpline.statistics.LaunchStatistics;
import org.warpline.statistics.Occupancy;

class LaunchTest {
  private static final Launch ONE = Launch.of(1, 1);

  private final Device device = Fixtures.open();

  @AfterEach
  void close() {
    device.close();
  }

  @Test
  void bothModesGiveTheSameResultAndCounts() {
    Kernel add = kernel(device, "add");
    GpuBuffer data = device.allocate(4 * 256);
    LaunchStatistics timed = add.launch(Launch.of(4, 64), data, 5).await();
    LaunchStatistics functional =
        add.launch(Launch.of(4, 64).withMode(Mode.FUNCTIONAL), data, -2).await();
    assertThat(data.copyTo(new int[256])).containsOnly(3);
    assertThat(functional.get(Counter.WARP_INSTRUCTIONS))
        .isEqualTo(timed.get(Counter.WARP_INSTRUCTIONS))
        .isEqualTo(8 * 11);
    assertThat(timed.cycles()).isPositive();
    assertThat(functional.timed()).isFalse();
  }

  @Test
  void argumentsAreConvertedAndAligned() {
    Kernel echo = kernel(device, "echo");
    GpuBuffer out = device.allocate(GpuBuffer.Kind.MANAGED, 20);
    byte[] pair = {0, 0, 0, 0, 9, 0, 0, 0};
    echo.launch(ONE, out, 200, 3, 0.5, pair).await();
    ByteBuffer got = out.hostView();
    assertThat(List.<Object>of(got.getDouble(), got.getInt(), got.getFloat(), got.getInt()))
        .containsExactly(3.0, 200, 0.5f, 9);
    assertThat(echo.parameterOffset(2)).isEqualTo(16);

    assertRefused(ErrorCode.INVALID_VALUE, "takes 5 arguments, not 1", () -> echo.launch(ONE, out));
    assertRefused(
        ErrorCode.INVALID_VALUE,
        "argument 1 of echo is the Integer 256",
        () -> echo.launch(ONE, out, 256, 3, 0.5, pair));
    assertRefused(
        ErrorCode.INVALID_VALUE, "small (.u8)", () -> echo.launch(ONE, out, 1.5, 3, 0.5, pair));
    assertRefused(
        ErrorCode.INVALID_VALUE, "argument 2", () -> echo.launch(ONE, out, 1, out, 0.5, pair));
    assertRefused(
        ErrorCode.INVALID_VALUE,
        "copy it to a GpuBuffer",
        () -> echo.launch(ONE, new int[1], 1, 3, 0.5, pair));
    assertRefused(ErrorCode.INVALID_VALUE, "takes 36 bytes", () -> echo.launchRaw(ONE, pair));
  }

  @Test
  void shapesAreCheckedAsCudaDoes() {
    Kernel scale = kernel(device, "scale");
    assertRefused(ErrorCode.INVALID_VALUE, "limit of 1024", () -> scale.launch(Launch.of(1, 1025)));
    assertRefused(ErrorCode.INVALID_VALUE, "grid of 0x1x1", () -> scale.launch(Launch.of(0, 1)));
    assertRefused(
        ErrorCode.INVALID_VALUE,
        "block of 1x1x65",
        () -> scale.launch(Launch.of(Dimensions.ONE, new Dimensions(1, 1, 65))));
    assertRefused(
        ErrorCode.INVALID_VALUE,
        ".maxntid",
        () -> kernel(device, "bounded").launch(Launch.of(1, 128)));
    assertRefused(
        ErrorCode.LAUNCH_OUT_OF_RESOURCES,
        "does not fit",
        () -> scale.launch(Launch.of(1, 1024).withRegisters(128)));
    assertRefused(
        ErrorCode.INVALID_CLUSTER_SIZE,
        "does not divide",
        () -> scale.launch(Launch.of(3, 1).withCluster(Dimensions.of(2))));
    assertRefused(
        ErrorCode.COOPERATIVE_LAUNCH_TOO_LARGE,
        "the 8 that",
        () -> scale.launch(Launch.of(9, 1024).cooperative()));
    assertRefused(
        ErrorCode.INVALID_VALUE, "opt in", () -> scale.launch(ONE.withSharedBytes(65536)));
    assertRefused(ErrorCode.INVALID_VALUE, "232448", () -> scale.setMaxDynamicSharedBytes(1 << 20));
    scale.setMaxDynamicSharedBytes(65536);
    assertThat(scale.launch(ONE.withSharedBytes(65536)).await().complete()).isTrue();
  }

  @Test
  void attributesAndOccupancyAreTheH100s() {
    Kernel bounded = kernel(device, "bounded");
    assertThat(bounded.staticSharedBytes()).isEqualTo(16384);
    assertThat(bounded.maxDynamicSharedBytes()).isEqualTo(32768);
    assertThat(bounded.maxThreadsPerBlock()).isEqualTo(64);
    Occupancy occupancy = bounded.occupancy(Launch.of(1, 64));
    assertThat(occupancy.blocksPerSm()).isEqualTo(13);
    assertThat(occupancy.limiter()).isEqualTo(Occupancy.Limiter.SHARED_MEMORY);
    device.setCachePreference(CachePreference.L1);
    assertThat(bounded.launch(Launch.of(1, 64)).await().occupancy().sharedCarveoutBytes())
        .isLessThan(occupancy.sharedCarveoutBytes());
  }

  @Test
  void theConfigsLimitsHold() {
    try (Device tight =
        Device.open(
            Fixtures.SMALL.with(
                Map.of("device.max_parameter_bytes", "8", "device.max_registers_per_thread", "63")),
            Fixtures.OPTIONS)) {
      assertRefused(
          ErrorCode.INVALID_VALUE, "the limit is 8", () -> kernel(tight, "add").check(ONE));
      assertRefused(
          ErrorCode.INVALID_VALUE,
          "at most 63 registers",
          () -> kernel(tight, "scale").check(ONE.withRegisters(64)));
    }
    try (Device tight =
        Device.open(Fixtures.SMALL.with("device.constant_bytes", 3), Fixtures.OPTIONS)) {
      assertThatThrownBy(() -> Fixtures.module(tight))
          .hasMessageContaining("has 4 bytes of constants");
    }
  }

  @Test
  void theLinkerCapsRegisters() {
    StringBuilder loads = new StringBuilder();
    StringBuilder stores = new StringBuilder();
    for (int i = 0; i < 60; i++) {
      loads.append("ld.volatile.global.u32 %r" + i + ", [%a+" + 4 * i + "];");
      stores.append("st.volatile.global.u32 [%a], %r" + i + ";");
    }
    String ptx =
        HEADER
            + ".entry wide(.param .u64 data) { .reg .b32 %r<60>; .reg .b64 %a; ld.param.u64 %a,"
            + " [data];"
            + loads
            + stores
            + "ret; }";
    assertThat(device.loadModule("wide.ptx", ptx).kernel("wide").registersPerThread())
        .isGreaterThan(60);
    assertThat(
            device
                .linker()
                .add("wide.ptx", ptx)
                .maxRegisters(32)
                .load()
                .kernel("wide")
                .registersPerThread())
        .isEqualTo(32);
  }

  @Test
  void variablesAreFoundByName() {
    GpuModule module = Fixtures.module(device);
    module.global("factor").fill(4);
    module.kernel("scale").launch(ONE).await();
    assertThat(module.global("tally").hostView().getInt()).isEqualTo(20);
    assertRefused(
        ErrorCode.SYMBOL_NOT_FOUND, "did you mean 'scale'?", () -> module.kernel("scales"));
    Kernel scale = module.kernel("scale");
    GpuBuffer factor = module.global("factor");
    module.close();
    assertRefused(ErrorCode.INVALID_RESOURCE_HANDLE, "closed", () -> scale.launch(ONE));
    assertRefused(ErrorCode.INVALID_RESOURCE_HANDLE, "freed", () -> first(factor));
    assertThat(device.freeMemory()).isEqualTo(device.totalMemory());
  }

  @Test
  void theLinkerJoinsUnits() {
    String user =
        HEADER + ".extern .func mark();\n.visible .entry main() { call.uni mark, (); ret; }";
    String library =
        HEADER
            + ".visible .global .u32 flag;\n"
            + ".visible .func mark() { st.global.u32 [flag], 7; ret; }";
    assertThatThrownBy(() -> device.loadModule("user.ptx", user).kernel("main").launch(ONE))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("user.ptx:5")
        .hasMessageContaining("mark");

    List<String> log = new ArrayList<>();
    GpuModule module =
        device.linker().add("user.ptx", user).add("library.ptx", library).log(log::add).load();
    module.kernel("main").launch(ONE);
    assertThat(first(module.global("flag"))).isEqualTo(7);
    assertThat(log).singleElement().asString().startsWith("main: ").contains("registers");
  }

  @Test
  void aFaultIsStickyUntilReset() {
    List<LaunchReport> reports = new ArrayList<>();
    device.onLaunchEnd(reports::add);
    Kernel add = kernel(device, "add");
    add.launch(ONE.withLabel("wild"), 64L, 1);
    add.launch(ONE, device.allocate(4), 1);
    KernelFaultException fault =
        catchThrowableOfType(KernelFaultException.class, device::synchronize);
    assertThat(fault.code().number()).isEqualTo(700);
    assertThat(fault.statistics().complete()).isFalse();
    assertThat(reports).extracting(LaunchReport::label).containsExactly("wild");
    assertThatThrownBy(() -> device.allocate(4)).isSameAs(fault);

    device.reset();
    assertRefused(ErrorCode.CONTEXT_IS_DESTROYED, "reset", () -> add.launch(ONE, 64L, 1));
    assertThat(kernel(device, "scale").launch(ONE).await().complete()).isTrue();
  }

  @Test
  void closingReportsAFaultThatNoCallHas() {
    kernel(device, "add").launch(ONE, 2L, 1);
    assertThatThrownBy(device::close).isInstanceOf(KernelFaultException.class);
  }

  @Test
  void limitsEndALaunchAndKeepItsStatistics() {
    for (Mode mode : Mode.values()) {
      try (Device guarded =
          Device.open(Fixtures.SMALL, Fixtures.OPTIONS.withMode(mode).withMaxCycles(20_000))) {
        KernelFaultException fault =
            catchThrowableOfType(
                KernelFaultException.class, kernel(guarded, "spin").launch(ONE, 1 << 30)::await);
        assertThat(fault.code()).isEqualTo(ErrorCode.LAUNCH_TIMEOUT);
        assertThat(fault.statistics().get(Counter.WARP_INSTRUCTIONS)).isPositive();
      }
      try (Device budgeted =
          Device.open(
              Fixtures.SMALL, Fixtures.OPTIONS.withMode(mode).withInstructionBudget(5000))) {
        List<LaunchReport> reports = new ArrayList<>();
        budgeted.onLaunchEnd(reports::add);
        GpuBuffer kept = budgeted.allocate(4).fill(6);
        kernel(budgeted, "spin").launch(ONE, 1 << 30);
        assertThat(
                catchThrowableOfType(SimulationStoppedException.class, budgeted::synchronize)
                    .wasCancelled())
            .isFalse();
        assertThat(reports.get(0).statistics().get(Counter.WARP_INSTRUCTIONS))
            .isBetween(5000L, 1_000_000L);
        assertThat(first(kept)).isEqualTo(6);
      }
    }
  }

  @Test
  void anotherThreadWatchesAndCancels() throws InterruptedException {
    List<LaunchReport> reports = new ArrayList<>();
    device.onLaunchEnd(reports::add);
    Thread watcher =
        new Thread(
            () -> {
              while (device.progress().map(Progress::blocksDone).orElse(0L) == 0) {
                Thread.yield();
              }
              device.cancel();
            });
    watcher.start();
    QueuedLaunch endless = kernel(device, "spin").launch(Launch.of(Integer.MAX_VALUE, 32), 10);
    assertThat(
            catchThrowableOfType(SimulationStoppedException.class, endless::await).wasCancelled())
        .isTrue();
    watcher.join();
    assertThat(reports.get(0).statistics().complete()).isFalse();
    assertThat(reports.get(0).statistics().get(Counter.WARP_INSTRUCTIONS)).isPositive();
  }

  @Test
  void printfKeepsTheNewestTextThatFits() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Device printing = Device.open(Fixtures.SMALL, Fixtures.OPTIONS.withPrintfOutput(output))) {
      printing.setLimit(Limit.PRINTF_BYTES, 7);
      kernel(printing, "greet").launch(Launch.of(5, 1)).await();
      assertThat(output.toString(StandardCharsets.UTF_8)).isEqualTo("hi\nhi\n");
    }
  }

  @Test
  void uploadsWarmL2UnlessCachesAreCold() {
    for (boolean cold : List.of(false, true)) {
      try (Device gpu = Device.open(Fixtures.SMALL, Fixtures.OPTIONS.withColdCaches(cold))) {
        GpuBuffer data = gpu.allocate(65536).copyFrom(new int[16384]);
        long read =
            kernel(gpu, "add")
                .launch(Launch.of(16, 1024), data, 1)
                .await()
                .get(Counter.DRAM_READ_BYTES);
        assertThat(read >= 65536).as("%d bytes read", read).isEqualTo(cold);
      }
    }
  }
}
