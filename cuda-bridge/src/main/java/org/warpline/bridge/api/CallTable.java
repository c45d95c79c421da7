package org.warpline.bridge.api;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every function that the libraries export, and the methods of those that are supported. */
public final class CallTable {
  private static final List<Class<?>> FAMILIES =
      List.of(
          RegistrationCalls.class,
          ErrorCalls.class,
          DeviceCalls.class,
          PropertyCalls.class,
          ContextCalls.class,
          AllocationCalls.class,
          PointerCalls.class,
          ManagedMemoryCalls.class,
          PoolCalls.class,
          VirtualMemoryCalls.class,
          CopyCalls.class,
          ArrayCopyCalls.class,
          FillCalls.class,
          ArrayCalls.class,
          TextureCalls.class,
          TextureReferenceCalls.class,
          TensorMapCalls.class,
          StreamCalls.class,
          StreamValueCalls.class,
          EventCalls.class,
          ModuleCalls.class,
          LinkCalls.class,
          FunctionCalls.class,
          LaunchCalls.class,
          CaptureCalls.class,
          GraphCalls.class,
          NodeCalls.class,
          GraphExecCalls.class);

  private static final Pattern SYMBOL = Pattern.compile("((\\w+?)(?:_v\\d)?)(_pt(?:sz|ds))?");

  /** A method by the CUDA version from which a name means it. */
  private final Map<String, NavigableMap<Integer, Method>> methods = new HashMap<>();

  /** What a plain name means from each version on. */
  private final Map<String, NavigableMap<Integer, String>> meanings = new HashMap<>();

  private final SortedSet<String> functions = new TreeSet<>();

  public CallTable() {
    for (Class<?> family : FAMILIES) {
      for (Method method : family.getDeclaredMethods()) {
        Cuda names = method.getAnnotation(Cuda.class);
        for (String name : names == null ? new String[0] : names.value()) {
          declare(name, method);
        }
      }
    }
    Tables.rows("unsupported.txt").forEach(functions::addAll);
  }

  private void declare(String declaration, Method method) {
    int at = declaration.indexOf('@');
    String name = at < 0 ? declaration : declaration.substring(0, at);
    int since = at < 0 ? 0 : Integer.parseInt(declaration.substring(at + 1));
    String plain = parse(name).group(2);
    functions.add(plain);
    if (!name.equals(plain)) {
      put(name, 0, method);
    }
    if (name.equals(plain) || at >= 0) {
      put(plain, since, method);
      meanings.computeIfAbsent(plain, unused -> new TreeMap<>()).put(since, name);
    }
  }

  private void put(String name, int since, Method method) {
    if (methods.computeIfAbsent(name, unused -> new TreeMap<>()).put(since, method) != null) {
      throw new IllegalStateException(name + " is declared twice");
    }
  }

  /** The plain names, supported or not. */
  public SortedSet<String> functions() {
    return Collections.unmodifiableSortedSet(functions);
  }

  /** What a symbol means in the library of a runtime version, or with 0 in the driver's. */
  Entry entry(String symbol, int runtimeVersion) {
    Matcher parts = parse(symbol);
    NavigableMap<Integer, Method> byVersion =
        methods.getOrDefault(parts.group(1), methods.get(parts.group(2)));
    Map.Entry<Integer, Method> found =
        byVersion == null ? null : byVersion.floorEntry(runtimeVersion);
    return new Entry(
        parts.group(2),
        runtimeVersion,
        parts.group(3) != null,
        found == null ? null : found.getValue());
  }

  /** The symbol that a plain name means in a version of CUDA, if there is such a function. */
  Optional<String> symbolIn(String plain, int version) {
    Map.Entry<Integer, String> meaning =
        meanings.getOrDefault(plain, Collections.emptyNavigableMap()).floorEntry(version);
    return functions.contains(plain)
        ? Optional.of(meaning == null ? plain : meaning.getValue())
        : Optional.empty();
  }

  private static Matcher parse(String symbol) {
    Matcher parts = SYMBOL.matcher(symbol);
    if (!parts.matches()) {
      throw new IllegalArgumentException(symbol + " is no C name");
    }
    return parts;
  }
}
