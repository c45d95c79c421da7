package org.warpline.host;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.warpline.execution.ModuleImage;
import org.warpline.memory.Allocation;
import org.warpline.profile.Domain;
import org.warpline.program.Program;
import org.warpline.ptx.Function;
import org.warpline.ptx.PtxModule;
import org.warpline.ptx.ScalarType;
import org.warpline.ptx.Variable;
import org.warpline.ptx.input.Suggestions;
import org.warpline.ptx.text.InputException;

/** PTX on a device: its kernels, variables, textures and surfaces, by name. */
public final class GpuModule implements AutoCloseable {
  private final Context context;
  private final ModuleImage image;
  private final int maxRegisters;
  private final Map<String, Kernel> kernels = new HashMap<>();
  private volatile boolean closed;

  GpuModule(Context context, ModuleImage image, int maxRegisters) {
    this.context = context;
    this.image = image;
    this.maxRegisters = maxRegisters;
    Allocation bank = image.constantBank();
    int limit = context.card().config().constantBytes();
    if (bank != null && bank.size() > limit) {
      allocations().forEach(context.heap()::forget);
      image.unload();
      throw new InputException(
          toString(),
          "has " + bank.size() + " bytes of constants, and device.constant_bytes is " + limit);
    }
    allocations().forEach(context.heap()::backingOf);
  }

  /** The PTX that it was made from. */
  public List<PtxModule> units() {
    return image.modules().modules();
  }

  /** The names of its kernels, in text order. */
  public List<String> kernelNames() {
    return image.modules().kernels().stream().map(Function::name).toList();
  }

  /** The kernel of a name, as the PTX spells it. */
  public Kernel kernel(String name) {
    return call("kernel", name, () -> kernels.computeIfAbsent(name, this::link));
  }

  /** A {@code .global} or {@code .const} variable. Closing the buffer does nothing. */
  public GpuBuffer global(String name) {
    return call(
        "global",
        name,
        () -> {
          Variable variable = variable(name, "variable");
          Backing backing = context.heap().backingOf(image.allocation(variable));
          return new GpuBuffer(
              backing, image.address(variable) - backing.address(), variable.bytes(), false);
        });
  }

  /** Waits for the device, then makes a {@code .texref} variable sample an array. */
  public void bindTexture(String name, GpuArray array, Sampling sampling) {
    bind(
        name,
        ScalarType.TEXREF,
        array,
        handle ->
            context
                .card()
                .textures()
                .bindTexture(handle, Images.texture(array.image(), sampling.sampler())));
  }

  /** Waits for the device, then makes a {@code .surfref} variable read and write an array. */
  public void bindSurface(String name, GpuArray array) {
    bind(
        name,
        ScalarType.SURFREF,
        array,
        handle -> context.card().textures().bindSurface(handle, array.image()));
  }

  /** Waits for the device, then frees the variables and ends the use of the kernels. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      context.release(
          "GpuModule.close",
          () -> {
            for (Allocation allocation : allocations()) {
              context.card().textures().remove(allocation.address());
              context.heap().forget(allocation);
            }
            image.unload();
          },
          this);
    }
  }

  @Override
  public String toString() {
    return units().stream().map(PtxModule::file).collect(Collectors.joining(" + "));
  }

  void checkOpen() {
    GpuException.require(
        !closed, ErrorCode.INVALID_RESOURCE_HANDLE, "the module %s has been closed", this);
  }

  void describeKernels(Consumer<String> log) {
    for (String name : kernelNames()) {
      Kernel kernel = kernel(name);
      kernel.unsupported().forEach(mistake -> log.accept(name + ": " + mistake.getMessage()));
      if (kernel.unsupported().isEmpty()) {
        log.accept(
            name
                + ": "
                + kernel.registersPerThread()
                + " registers, "
                + kernel.staticSharedBytes()
                + " bytes of shared memory, "
                + kernel.localBytes()
                + " bytes of local memory");
      }
    }
  }

  private Kernel link(String name) {
    Function entry =
        image.modules().kernel(name).orElseThrow(() -> notFound("kernel", name, kernelNames()));
    return new Kernel(
        context,
        this,
        context.card().load(Program.link(image.modules(), entry), image, maxRegisters));
  }

  private void bind(String name, ScalarType type, GpuArray array, LongConsumer binder) {
    context.run(
        Domain.RESOURCE,
        "GpuModule.bind",
        () -> {
          checkOpen();
          context.checkPeer(array.context(), "array");
          Variable variable = variable(name, "." + type.text());
          GpuException.require(
              variable.type() == type,
              ErrorCode.INVALID_VALUE,
              "%s is not a .%s",
              name,
              type.text());
          context.await(context.scheduler().tails(context.card()));
          binder.accept(image.address(variable));
        },
        this,
        name,
        array);
  }

  private Variable variable(String name, String kind) {
    return image
        .variable(name)
        .orElseThrow(() -> notFound(kind, name, variables().stream().map(Variable::name).toList()));
  }

  private List<Variable> variables() {
    return units().stream()
        .flatMap(unit -> unit.variables().stream())
        .filter(image::defines)
        .toList();
  }

  private Set<Allocation> allocations() {
    Set<Allocation> allocations = new LinkedHashSet<>();
    for (PtxModule unit : units()) {
      for (Variable variable : unit.variables()) {
        if (image.defines(variable)) {
          allocations.add(image.allocation(variable));
        }
      }
    }
    return allocations;
  }

  private GpuException notFound(String kind, String name, List<String> known) {
    return new GpuException(
        ErrorCode.SYMBOL_NOT_FOUND,
        this + " has no " + kind + " named '" + name + "'" + Suggestions.didYouMean(name, known));
  }

  private <T> T call(String method, String name, Supplier<T> body) {
    return context.call(
        Domain.RESOURCE,
        "GpuModule." + method,
        () -> {
          checkOpen();
          return body.get();
        },
        this,
        name);
  }
}
