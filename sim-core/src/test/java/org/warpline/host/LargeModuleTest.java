package org.warpline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.warpline.host.Fixtures.HEADER;
import static org.warpline.host.Fixtures.first;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** Set-up is to grow linearly. Allocated bytes stand for its work, as they need no clock. */
class LargeModuleTest {
  @Test
  void tenTimesTheLinesOfAKernelCostTenTimesAsMuch() {
    long small = bytesToRun(1, 1000);
    assertThat(bytesToRun(1, 10_000)).isLessThan(12 * small);
  }

  @Test
  void tenTimesTheKernelsCostTenTimesAsMuch() {
    long small = bytesToRun(200, 5);
    assertThat(bytesToRun(2000, 5)).isLessThan(12 * small);
  }

  /** What loading a module and timing its last kernel allocate. */
  private static long bytesToRun(int kernels, int steps) {
    StringBuilder ptx = new StringBuilder(HEADER);
    for (int kernel = 1; kernel <= kernels; kernel++) {
      ptx.append(counter("count" + kernel, steps));
    }
    try (Device device = Fixtures.open()) {
      GpuBuffer count = device.allocate(4).fill(0);
      long before = allocatedBytes();
      device
          .loadModule("large.ptx", ptx.toString())
          .kernel("count" + kernels)
          .launch(Launch.of(1, 1), count);
      assertThat(first(count)).isEqualTo(steps);
      return allocatedBytes() - before;
    }
  }

  /** A kernel that counts in memory, with a new register and a branch for each step. */
  private static String counter(String name, int steps) {
    StringBuilder text = new StringBuilder();
    text.append(".visible .entry %s(.param .u64 count) {\n".formatted(name));
    text.append(".reg .b32 %%r<%d>;\n.reg .b64 %%a;\n.reg .pred %%p;\n".formatted(steps));
    text.append("ld.param.u64 %a, [count];\n");
    for (int step = 0; step < steps; step++) {
      text.append(
          """
          ld.global.u32 %r#, [%a];
          setp.ne.u32 %p, %r#, #;
          @%p bra skip#;
          add.u32 %r#, %r#, 1;
          st.global.u32 [%a], %r#;
          skip#:
          """
              .replace("#", Integer.toString(step)));
    }
    return text.append("ret;\n}\n").toString();
  }

  private static long allocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
  }
}
