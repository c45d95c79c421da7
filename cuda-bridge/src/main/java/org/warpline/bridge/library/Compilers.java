package org.warpline.bridge.library;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.warpline.ptx.input.InputText;
import org.warpline.ptx.text.InputException;

/** Runs {@code cc} or {@code nvcc}. */
public final class Compilers {
  private Compilers() {}

  /**
   * Runs a command in a folder within {@code scratch}; a failure is an {@link InputException} with
   * what it printed.
   */
  public static void run(List<String> command, Scratch scratch, Path folder, String product) {
    String compiler = command.get(0);
    try {
      Process process =
          scratch.start(
              new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true));
      process.getOutputStream().close();
      String messages = InputText.decode(process.getInputStream().readAllBytes());
      if (process.onExit().join().exitValue() != 0) {
        scratch.checkNotInterrupted();
        throw new InputException(
            compiler + " could not build " + product + ":\n" + messages.strip());
      }
    } catch (IOException missing) {
      scratch.checkNotInterrupted();
      throw new InputException(
          "building "
              + product
              + " needs "
              + compiler
              + " on the PATH ("
              + missing.getMessage()
              + ")");
    }
  }
}
