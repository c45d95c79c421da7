package org.warpline.host;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.warpline.ptx.Directives;
import org.warpline.ptx.text.InputException;
import org.warpline.runtime.DeviceConfig;
import org.warpline.statistics.Dimensions;
import org.warpline.statistics.Occupancy;
import org.warpline.tool.Warp;

/**
 * What a kernel and a device allow a launch to be, with the error that CUDA gives for each breach.
 */
final class LaunchRules {
  private final Context context;
  private final Kernel kernel;
  private final GpuConfig config;
  private final Directives directives;

  LaunchRules(Context context, Kernel kernel) {
    this.context = context;
    this.kernel = kernel;
    this.config = context.device().config();
    this.directives = kernel.function().directives();
  }

  void check(Launch launch) {

    DeviceConfig device = context.card().config();
    checkExtent("grid", launch.grid(), device.maxGrid());
    checkBlock(launch.block(), device);
    require(
        kernel.parameterBytes() <= device.maxParameterBytes(),
        ErrorCode.INVALID_VALUE,
        "its parameters take %d bytes, and the limit is %d",
        kernel.parameterBytes(),
        device.maxParameterBytes());
    require(
        kernel.localBytes() <= device.maxLocalBytes(),
        ErrorCode.INVALID_VALUE,
        "its local variables take %d bytes in each thread, and the limit is %d",
        kernel.localBytes(),
        device.maxLocalBytes());
    require(
        launch.sharedBytes() >= 0 && launch.sharedBytes() <= kernel.maxDynamicSharedBytes(),
        ErrorCode.INVALID_VALUE,
        "%d bytes of dynamic shared memory are outside its limit of %d, which it can opt in to"
            + " raise",
        launch.sharedBytes(),
        kernel.maxDynamicSharedBytes());
    Occupancy occupancy = occupancy(launch);
    require(
        occupancy.blocksPerSm() > 0,
        ErrorCode.LAUNCH_OUT_OF_RESOURCES,
        "a block of %d threads, with %d registers each and %d bytes of shared memory, does not fit"
            + " on an SM",
        launch.block().count(),
        occupancy.registersPerThread(),
        occupancy.sharedBytesPerBlock());
    checkCluster(launch);
    long resident = residentClusters(launch) * clusterBlocks(launch);
    require(
        resident > 0,
        ErrorCode.INVALID_CLUSTER_SIZE,
        "a cluster of %d of its blocks does not fit in a GPC",
        clusterBlocks(launch));
    require(
        !launch.isCooperative() || launch.grid().count() <= resident,
        ErrorCode.COOPERATIVE_LAUNCH_TOO_LARGE,
        "a cooperative grid of %d blocks is more than the %d that can be resident at once",
        launch.grid().count(),
        resident);
    List<InputException> unsupported = kernel.code().unsupported(launch.registers());
    if (!unsupported.isEmpty()) {
      throw unsupported.get(0);
    }
  }

  int residentClusters(Launch launch) {
    long blocks = clusterBlocks(launch);
    return blocks < 1 || blocks > Integer.MAX_VALUE
        ? 0
        : context.card().residentClusters(occupancy(launch).blocksPerSm(), (int) blocks);
  }

  private long clusterBlocks(Launch launch) {
    return Objects.requireNonNullElse(cluster(launch), Dimensions.ONE).count();
  }

  Occupancy occupancy(Launch launch) {
    long threads = launch.block().count();
    require(
        threads > 0
            && threads <= Integer.MAX_VALUE
            && launch.sharedBytes() >= 0
            && launch.sharedBytes() <= Integer.MAX_VALUE / 2,
        ErrorCode.INVALID_VALUE,
        "a block cannot have %d threads and %d bytes of shared memory",
        threads,
        launch.sharedBytes());
    long most = config.attribute(Attribute.MAX_REGISTERS_PER_THREAD);
    require(
        launch.registers() >= 0 && launch.registers() <= most,
        ErrorCode.INVALID_VALUE,
        "a thread can have at most %d registers, not %d",
        most,
        launch.registers());
    return kernel
        .code()
        .occupancy(
            (int) threads,
            (int) launch.sharedBytes(),
            launch.registers(),
            carveout(),
            cluster(launch) != null);
  }

  int maxThreadsPerBlock() {
    long threads = Math.min(config.attribute(Attribute.MAX_THREADS_PER_BLOCK), boundedThreads());
    while (threads > Warp.LANES
        && kernel.code().occupancy((int) threads, 0, 0, carveout(), false).blocksPerSm() == 0) {
      threads = (threads - 1) / Warp.LANES * Warp.LANES;
    }
    return (int) threads;
  }

  int carveout() {
    return kernel.sharedCarveout() >= 0
        ? kernel.sharedCarveout()
        : context.device().cachePreference().carveoutPercent();
  }

  @Nullable Dimensions cluster(Launch launch) {
    return launch.cluster() != null ? launch.cluster() : dimensions(directives.requiredCluster());
  }

  private void checkBlock(Dimensions block, DeviceConfig device) {
    long most = config.attribute(Attribute.MAX_THREADS_PER_BLOCK);
    require(
        block.count() <= most,
        ErrorCode.INVALID_VALUE,
        "a block of %d threads is more than the GPU's limit of %d",
        block.count(),
        most);
    checkExtent("block", block, device.maxBlock());
    Dimensions required = dimensions(directives.requiredThreads());
    require(
        required == null || required.equals(block),
        ErrorCode.INVALID_VALUE,
        "its .reqntid asks for a block of %s, not %s",
        Launch.text(Objects.requireNonNullElse(required, block)),
        Launch.text(block));
    require(
        block.count() <= boundedThreads(),
        ErrorCode.INVALID_VALUE,
        "its .maxntid allows %d threads in a block, not %d",
        boundedThreads(),
        block.count());
  }

  private void checkCluster(Launch launch) {
    Dimensions cluster = cluster(launch);
    if (cluster == null) {
      require(
          !directives.explicitCluster(),
          ErrorCode.INVALID_CLUSTER_SIZE,
          "it has .explicitcluster, so the launch must give a cluster");
      return;
    }
    long most = config.attribute(Attribute.MAX_BLOCKS_PER_CLUSTER);
    require(
        most > 1 || cluster.count() == 1,
        ErrorCode.NOT_SUPPORTED,
        "%s has no clusters",
        config.name());
    if (directives.maxClusterRank() > 0) {
      most = Math.min(most, directives.maxClusterRank());
    }
    require(
        cluster.x() > 0 && cluster.y() > 0 && cluster.z() > 0 && cluster.count() <= most,
        ErrorCode.INVALID_CLUSTER_SIZE,
        "a cluster has 1 to %d blocks, so it cannot be %s",
        most,
        Launch.text(cluster));
    Dimensions required =
        Objects.requireNonNullElse(dimensions(directives.requiredCluster()), cluster);
    require(
        required.equals(cluster),
        ErrorCode.INVALID_CLUSTER_SIZE,
        "its .reqnctapercluster asks for a cluster of %s, not %s",
        Launch.text(required),
        Launch.text(cluster));
    Dimensions grid = launch.grid();
    require(
        grid.x() % cluster.x() == 0 && grid.y() % cluster.y() == 0 && grid.z() % cluster.z() == 0,
        ErrorCode.INVALID_CLUSTER_SIZE,
        "a cluster of %s does not divide a grid of %s",
        Launch.text(cluster),
        Launch.text(grid));
  }

  private void checkExtent(String what, Dimensions size, List<Integer> most) {
    boolean within =
        size.x() > 0
            && size.y() > 0
            && size.z() > 0
            && size.x() <= most.get(0)
            && size.y() <= most.get(1)
            && size.z() <= most.get(2);
    require(
        within,
        ErrorCode.INVALID_VALUE,
        "a %s of %s is not from 1x1x1 to %dx%dx%d",
        what,
        Launch.text(size),
        most.get(0),
        most.get(1),
        most.get(2));
  }

  private long boundedThreads() {
    Dimensions bound =
        dimensions(
            directives.requiredThreads().isEmpty()
                ? directives.maxThreads()
                : directives.requiredThreads());
    return bound == null ? Long.MAX_VALUE : bound.count();
  }

  private static @Nullable Dimensions dimensions(List<Integer> sizes) {
    return sizes.isEmpty() ? null : new Dimensions(sizes.get(0), sizes.get(1), sizes.get(2));
  }

  private void require(boolean condition, ErrorCode code, String format, Object... arguments) {
    if (!condition) {
      throw new GpuException(
          code, "cannot launch " + kernel + ": " + String.format(Locale.ROOT, format, arguments));
    }
  }
}
