package org.warpline.bridge.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.warpline.ptx.text.InputException;

/** The libraries that a program loads in place of CUDA's. They are built once, into a cache. */
public final class StandIns {
  /**
   * @param version what it reports as its CUDA version; 0 for the driver
   */
  private record Library(String file, int version) {
    boolean exports(String function) {
      return (version == 0) == isDriverFunction(function);
    }
  }

  private static final List<Library> LIBRARIES =
      List.of(
          new Library("libcuda.so.1", 0),
          new Library("libcudart.so.11.0", 11080),
          new Library("libcudart.so.12", 12090),
          new Library("libcudart.so.13", 13000));

  /** CUDA's headers add these to a name for a revised signature, and per-thread default streams. */
  private static final List<String> REVISIONS = List.of("", "_v2", "_v3", "_v4");

  private static final List<String> STREAM_RULES = List.of("", "_ptsz", "_ptds");
  private static final String CORE = "libwarpline-forward.so";
  private static final int KEY_DIGITS = 20;

  private final Path folder;

  private StandIns(Path folder) {
    this.folder = folder;
  }

  /** The libraries that export these functions, which are built unless the cache has them. */
  public static StandIns in(Path cache, Collection<String> functions) {
    if (!System.getProperty("os.name").equals("Linux")
        || !System.getProperty("os.arch").equals("amd64")) {
      throw new InputException("CUDA programs run only on Linux for x86-64");
    }
    String inputs =
        resource("forward.c")
            + resource("entry.s")
            + LIBRARIES.stream().map(Library::file).toList()
            + REVISIONS
            + STREAM_RULES
            + functions;
    String key = Hashing.sha256().hashString(inputs, UTF_8).toString().substring(0, KEY_DIGITS);
    Path folder = cache.toAbsolutePath().resolve("cuda-" + key);
    if (!Files.isDirectory(folder)) {
      try {
        install(folder, functions);
      } catch (IOException failure) {
        throw new InputException(
            cache.toString(),
            0,
            "the CUDA libraries cannot be built here ("
                + failure
                + "); set XDG_CACHE_HOME to a folder that you can write",
            failure);
      }
    }
    return new StandIns(folder);
  }

  /** Whether a name such as {@code cuInit} is the driver's and not the runtime's. */
  private static boolean isDriverFunction(String function) {
    return !function.startsWith("cuda") && !function.startsWith("__cuda");
  }

  /** Whether there is a stand-in for a library such as {@code libcudart.so.12}. */
  public static boolean has(String file) {
    return LIBRARIES.stream().anyMatch(library -> library.file.equals(file));
  }

  public Path folder() {
    return folder;
  }

  /** Builds beside the folder and then renames, so that runs may start at the same time. */
  private static void install(Path folder, Collection<String> functions) throws IOException {
    try (Scratch scratch =
        Scratch.in(Files.createDirectories(folder.resolve("..").normalize()), "warpline-")) {
      Path build = Files.createDirectory(scratch.folder().resolve("build"));
      Files.writeString(build.resolve("forward.c"), resource("forward.c"));
      link(scratch, build, CORE, "forward.c", "-pthread", "-ldl");
      for (Library library : LIBRARIES) {
        build(scratch, build, library, functions);
      }
      Files.createSymbolicLink(build.resolve("libcuda.so"), Path.of("libcuda.so.1"));
      try {
        Files.move(build, folder, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException failure) {
        if (!Files.isDirectory(folder)) {
          throw failure;
        }
      }
    }
  }

  private static void build(
      Scratch scratch, Path build, Library library, Collection<String> functions)
      throws IOException {
    StringBuilder text = new StringBuilder(resource("entry.s"));
    for (String function : functions.stream().filter(library::exports).toList()) {
      for (String revision : REVISIONS) {
        for (String rule : STREAM_RULES) {
          text.append("\tentry " + function + revision + rule + ", " + library.version + "\n");
        }
      }
    }
    Path source = Files.writeString(build.resolve("entries.s"), text);
    // The runtime's symbols carry its file's name as their version; the driver's carry none.
    String version = library.version == 0 ? "" : library.file;
    Path script = Files.writeString(build.resolve("versions.map"), version + " { global: *; };");
    link(
        scratch,
        build,
        library.file,
        "entries.s",
        CORE,
        "-Wl,--version-script=versions.map,-rpath,$ORIGIN");
    Files.delete(source);
    Files.delete(script);
  }

  private static void link(Scratch scratch, Path build, String file, String... inputs) {
    List<String> command =
        new ArrayList<>(List.of("cc", "-shared", "-fPIC", "-s", "-o", file, "-Wl,-soname," + file));
    command.addAll(List.of(inputs));
    Compilers.run(command, scratch, build, "the stand-in for CUDA's libraries");
  }

  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(StandIns.class, name), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
