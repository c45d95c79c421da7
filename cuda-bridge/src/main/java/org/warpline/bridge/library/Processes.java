package org.warpline.bridge.library;

import java.util.List;

/** Ends processes that Warpline started. */
public final class Processes {
  private Processes() {}

  /** Kills a process, if it is alive, and all that it has started. */
  public static void kill(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
