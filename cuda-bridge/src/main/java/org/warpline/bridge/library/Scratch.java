package org.warpline.bridge.library;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.warpline.ptx.text.InputException;

/**
 * A new folder that only its user can enter, which closing, or the end of the JVM, deletes with all
 * that it holds, after killing the process that works in it.
 */
public final class Scratch implements AutoCloseable {
  private final Path folder;
  private final Thread atExit = new Thread(this::delete, "warpline-scratch");
  private @Nullable Process worker;
  private boolean deleted;

  private Scratch(Path folder) {
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  /** One in the system's folder for temporary files. */
  public static Scratch temporary() {
    return temporaryIn(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** Its name holds this process's id, so that a later run can tell what a killed one has left. */
  static Scratch temporaryIn(Path parent) {
    String prefix = "warpline-" + processNamespace() + "-";
    Scratch scratch = in(parent, prefix + ProcessHandle.current().pid() + "-");
    scratch.deleteAbandoned(parent, Pattern.compile(prefix + "(\\d{1,9})-\\d+"));
    return scratch;
  }

  static Scratch in(Path parent, String prefix) {
    try {
      return new Scratch(Files.createTempDirectory(parent.toAbsolutePath(), prefix));
    } catch (IOException failure) {
      throw new UncheckedIOException("no folder can be made in " + parent, failure);
    }
  }

  /** Containers may share a folder, and cannot see one another's processes. */
  private static String processNamespace() {
    try {
      String link = Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
      return CharMatcher.inRange('0', '9').retainFrom(link);
    } catch (IOException noNamespaces) {
      return "0";
    }
  }

  private void deleteAbandoned(Path parent, Pattern names) {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, "warpline-*")) {
      for (Path other : others) {
        Matcher name = names.matcher(String.valueOf(other.getFileName()));
        if (name.matches()
            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
            && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
          MoreFiles.deleteRecursively(other);
        }
      }
    } catch (IOException contested) {
      // Another run is deleting them too, or else a later one will.
    }
  }

  public Path folder() {
    return folder;
  }

  /** Starts a process that keeps its temporary files here, and does not outlive the folder. */
  synchronized Process start(ProcessBuilder process) throws IOException {
    checkNotInterrupted();
    process.environment().put("TMPDIR", folder.toString());
    worker = process.start();
    return worker;
  }

  /** Only the end of the JVM deletes a folder that is still in use. */
  synchronized void checkNotInterrupted() {
    if (deleted) {
      throw new InputException("interrupted");
    }
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook has run, or will find nothing left.
    }
  }

  private synchronized void delete() {
    deleted = true;
    if (worker != null) {
      Processes.kill(worker);
    }
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(folder + " cannot be deleted", failure);
    }
  }
}
