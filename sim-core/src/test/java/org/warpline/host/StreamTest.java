package org.warpline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.warpline.host.Fixtures.assertRefused;
import static org.warpline.host.Fixtures.first;
import static org.warpline.host.Fixtures.kernel;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.warpline.profile.Activity;
import org.warpline.statistics.LaunchStatistics;

class StreamTest {
  private static final int MEGABYTE = 1_000_000;

  private final Device device = Fixtures.open();
  private final GpuStream left = device.createStream();
  private final GpuStream right = device.createStream();

  @AfterEach
  void close() {
    device.close();
  }

  @Test
  void timeMovesOnlyWhenTheHostWaitsOrAsks() {
    kernel(device, "spin").launch(Launch.of(1, 32).on(left), 5000);
    assertThat(device.cycle()).isZero();
    assertThat(left.isDone()).isFalse();
    assertThat(device.cycle()).isBetween(1980L, 4000L);
    assertThat(right.isDone()).isTrue();
    while (!device.isDone()) {
      assertThat(device.progress()).isPresent();
    }
  }

  @Test
  void kernelsOfTwoStreamsShareTheSms() {
    Kernel spin = kernel(device, "spin");
    QueuedLaunch one = spin.launch(Launch.of(1, 32).on(left), 1000);
    QueuedLaunch beside = spin.launch(Launch.of(1, 32).on(right), 1000);
    QueuedLaunch inDefault = spin.launch(Launch.of(1, 32), 1000);
    QueuedLaunch apart =
        spin.launch(Launch.of(1, 32).on(device.createStream(GpuStream.Flag.NON_BLOCKING, 0)), 1000);
    QueuedLaunch last = spin.launch(Launch.of(1, 32).on(left), 1000);
    last.await();
    assertThat(device.cycle()).isLessThan(4 * one.await().cycles());
    assertThat(beside.await().startCycle()).isZero();
    assertThat(apart.await().startCycle()).isZero();
    assertThat(inDefault.await().startCycle())
        .isGreaterThanOrEqualTo(Math.max(end(one), end(beside)));
    assertThat(last.await().startCycle()).isGreaterThanOrEqualTo(end(inDefault));
  }

  @Test
  void aHigherPriorityGetsItsBlocksFirst() {
    Kernel spin = kernel(device, "spin");
    GpuStream urgent = device.createStream(GpuStream.Flag.BLOCKING, -99);
    QueuedLaunch earlier = spin.launch(Launch.of(32, 1024).on(left), 5);
    QueuedLaunch later = spin.launch(Launch.of(32, 1024).on(urgent), 5);
    assertThat(end(later)).isLessThan(end(earlier));
    assertThat(urgent.priority())
        .isEqualTo(device.config().attribute(Attribute.GREATEST_STREAM_PRIORITY));
  }

  @Test
  void aCopyTakesItsLatencyAndItsBytesOverTheBandwidth() {
    GpuEvent start = device.createEvent();
    GpuEvent stop = device.createEvent();
    left.record(start);
    left.copy(device.allocate(55 * 1000), device.allocate(GpuBuffer.Kind.PINNED, 55 * 1000));
    left.record(stop);
    assertRefused(ErrorCode.NOT_READY, "synchronize first", () -> stop.cyclesSince(start));
    stop.synchronize();
    assertThat(stop.cyclesSince(start)).isEqualTo(3 * 1980);
    assertThat(stop.millisecondsSince(start)).isBetween(0.002999, 0.003001);
  }

  @Test
  void eachRouteHasItsOwnBandwidth() {
    GpuConfig config =
        Fixtures.SMALL.with(
            Map.of(
                "copy.latency_nanoseconds",
                "0",
                "copy.device_bandwidth",
                "4",
                "copy.peer_bandwidth",
                "2"));
    List<Device> pair = Device.openAll(config, Fixtures.OPTIONS, 2);
    try (Device near = pair.get(0);
        Device far = pair.get(1)) {
      GpuBuffer data = near.allocate(4000).fill(1);
      assertThat(near.cycle()).isEqualTo(1980);
      far.allocate(4000).copyFrom(data);
      assertThat(near.cycle()).isEqualTo(3 * 1980);
    }
  }

  @Test
  void aKernelWaitingForACopyIsNoDeadlock() {
    GpuBuffer flag = device.allocate(MEGABYTE);
    Kernel await = kernel(device, "await");
    QueuedLaunch waiting = await.launch(Launch.of(1, 1).on(left), flag);
    right.copy(flag, GpuBuffer.wrap(ByteBuffer.allocate(MEGABYTE).put(0, (byte) 1)));
    assertThat(waiting.await().nanoseconds()).isGreaterThan(MEGABYTE / 55);
    assertRefused(
        ErrorCode.LAUNCH_TIMEOUT,
        "deadlock",
        () -> await.launch(Launch.of(1, 1), flag.slice(4)).await());
  }

  @Test
  void copiesOverlapOnlyOnDifferentRoutesAndEngines() {
    assertThat(startOfSecondCopy(3, false)).isZero();
    assertThat(startOfSecondCopy(3, true)).isPositive();
    assertThat(startOfSecondCopy(1, false)).isPositive();
  }

  @Test
  void aHeldStreamReadsPinnedMemoryLateAndPageableMemoryAtOnce() {
    Semaphore gate = new Semaphore(0);
    GpuBuffer pinned = device.allocate(GpuBuffer.Kind.PINNED, 4);
    int[] pageable = {1};
    GpuBuffer data = device.allocate(8);
    left.addCallback(gate::acquireUninterruptibly);
    left.copy(data, pinned);
    left.copy(data.slice(4), GpuBuffer.wrap(IntBuffer.wrap(pageable)));
    assertThat(left.isDone()).isFalse();
    kernel(device, "scale").launch(Launch.of(1, 1).on(right)).await();
    pinned.hostView().putInt(2);
    pageable[0] = 2;
    gate.release();
    assertThat(data.copyTo(new int[2])).containsExactly(2, 1);
  }

  @Test
  void aCallbackSeesEarlierWorkAndMayNotWait() {
    GpuBuffer data = device.allocate(4);
    CompletableFuture<Integer> seen = new CompletableFuture<>();
    Kernel add = kernel(device, "add");
    add.launch(Launch.of(1, 1).on(left), data, 1);
    left.addCallback(() -> seen.complete(first(data)));
    add.launch(Launch.of(1, 1).on(left), data, 1);
    left.addCallback(device::synchronize);
    assertThatThrownBy(left::synchronize).hasMessageContaining("cannot wait for the device");
    assertThat(seen).isCompletedWithValue(1);
  }

  @Test
  void aStreamWaitsForAWordUntilItPassesOrTheDeviceIsCancelled() {
    GpuBuffer word = device.allocate(4);
    GpuBuffer copy = device.allocate(4);
    left.waitUntil(word, value -> value == 2);
    left.copy(copy, word);
    kernel(device, "add").launch(Launch.of(1, 1).on(right), word, 1).await();
    assertThat(left.isDone()).isFalse();
    kernel(device, "add").launch(Launch.of(1, 1).on(right), word, 1);
    assertThat(first(copy)).isEqualTo(2);
    assertRefused(
        ErrorCode.INVALID_VALUE, "not 2", () -> left.waitUntil(word.slice(2), value -> true));
    left.waitUntil(word, value -> false);
    device.cancel();
    assertThatThrownBy(left::synchronize).isInstanceOf(SimulationStoppedException.class);
  }

  @Test
  void aStreamFreesInOrder() {
    Kernel add = kernel(device, "add");
    long free = device.freeMemory();
    GpuBuffer data = device.allocate(MEGABYTE);
    add.launch(Launch.of(1, 1).on(left), data, 1);
    left.free(data);
    left.close();
    assertThat(device.freeMemory()).isLessThan(free);
    device.synchronize();
    assertThat(device.freeMemory()).isEqualTo(free);
    assertRefused(ErrorCode.INVALID_RESOURCE_HANDLE, "stream 1 has been closed", left::synchronize);
  }

  @Test
  void aFullQueueMakesTheHostWait() {
    try (Device shallow =
        Device.open(Fixtures.SMALL.with("device.queue_depth", 2), Fixtures.OPTIONS)) {
      List<LaunchReport> reports = new ArrayList<>();
      shallow.onLaunchEnd(reports::add);
      Kernel scale = kernel(shallow, "scale");
      for (int i = 0; i < 5; i++) {
        scale.launch(Launch.of(1, 1));
      }
      assertThat(reports).extracting(LaunchReport::index).containsExactly(0L, 1L, 2L);
    }
  }

  @Test
  void hostThreadsShareADevice() {
    Kernel add = kernel(device, "add");
    List<CompletableFuture<Integer>> sums = new ArrayList<>();
    for (int thread = 1; thread <= 4; thread++) {
      int amount = thread;
      sums.add(
          CompletableFuture.supplyAsync(
              () -> {
                try (GpuStream stream = device.createStream();
                    GpuBuffer data = device.allocate(128)) {
                  for (int i = 0; i < 10; i++) {
                    add.launch(Launch.of(1, 32).on(stream), data, amount).await();
                  }
                  return first(data);
                }
              },
              task -> new Thread(task).start()));
    }
    assertThat(sums).extracting(CompletableFuture::join).containsExactly(10, 20, 30, 40);
  }

  private static long end(QueuedLaunch launch) {
    LaunchStatistics statistics = launch.await();
    return statistics.startCycle() + statistics.cycles();
  }

  private static long startOfSecondCopy(int engines, boolean sameDirection) {
    List<Activity> activities = new ArrayList<>();
    try (Device gpu = Device.open(Fixtures.SMALL.with("copy.engines", engines), Fixtures.OPTIONS)) {
      GpuBuffer host = gpu.allocate(GpuBuffer.Kind.PINNED, 4096);
      GpuBuffer data = gpu.allocate(4096);
      gpu.profiler().onActivity(activities::add);
      gpu.createStream().copy(data, host);
      gpu.createStream().copy(sameDirection ? data : host, sameDirection ? host : data);
    }
    return activities.get(1).startNanoseconds();
  }
}
