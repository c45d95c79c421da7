package org.warpline.execution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.warpline.program.Routine;
import org.warpline.ptx.Instruction;
import org.warpline.ptx.Operand;
import org.warpline.ptx.ScalarType;
import org.warpline.ptx.Variable;

/** What each slot of one routine's frames holds. It grows while the routine is decoded. */
public final class FrameLayout {
  /** Predicate slots 0 and 1 are {@link Warp#ALWAYS} and {@link Warp#CARRY}. */
  static final int PREDICATE_SINK = 2;

  static final int EXPLICIT_CLUSTER = 3;

  /** The predicate slot in which a tool's calls keep the guard of their instruction. */
  public static final int SAVED_GUARD = 4;

  static final int RESERVED_PREDICATES = 5;

  /** A slot, and its read-only contents if it has any. */
  record Row(Bank bank, int slot, @Nullable RowSource source) {}

  private final Symbols symbols;
  private final Routine routine;
  private final Liveness liveness;
  private final @Nullable RowSource[] fixed;
  private final RegisterSlots registers;
  private final boolean compact;
  private final int[] counts = new int[Bank.values().length];
  private final int[] sinks = {-1, -1, PREDICATE_SINK};
  private final Map<String, Integer> sourceSlots = new HashMap<>();
  private final Map<String, Integer> firstOfKinds = new HashMap<>();
  private final Map<Variable, int[]> parameterRows = new IdentityHashMap<>();

  /** The rows that a launch's frames share. */
  final List<Row> launchRows = new ArrayList<>();

  /** The rows set when a frame is entered; those without a source are cleared. */
  final List<Row> entryRows = new ArrayList<>();

  final List<Row> clockRows = new ArrayList<>();

  /** {@code compact} is false when a tool may read or write any register at any instruction. */
  public FrameLayout(Symbols symbols, Routine routine, boolean compact) {
    this.symbols = symbols;
    this.routine = routine;
    this.compact = compact;
    List<Operand.Register> all = routine.function().registers();
    liveness = new Liveness(symbols.program(), routine);
    fixed = compact ? FixedRegisters.find(symbols, routine) : new RowSource[all.size()];
    registers = new RegisterSlots(symbols.program(), routine, liveness, fixed, compact);
    for (Bank bank : Bank.values()) {
      counts[bank.ordinal()] = registers.count(bank);
    }
    // Frames are reused, and what a thread reads before writing must not depend on the last user.
    int[] unwritten = liveness.atStart(routine.firstSegment());
    for (Operand.Register register : all) {
      Bank bank = Bank.of(register.type());
      if ((!compact || Arrays.binarySearch(unwritten, register.index()) >= 0)
          && fixed[register.index()] == null
          && bank != Bank.PREDICATE) {
        for (int half = 0; half <= register.type().bits() / 128; half++) {
          entryRows.add(new Row(bank, registers.slot(register) + half, null));
        }
      }
    }
  }

  public Symbols symbols() {
    return symbols;
  }

  public Routine routine() {
    return routine;
  }

  int count(Bank bank) {
    return counts[bank.ordinal()];
  }

  /** A register's slot in the bank of its type. */
  public int slot(Operand.Register register) {
    RowSource source = fixed[register.index()];
    return source == null ? registers.slot(register) : slot(Bank.of(register.type()), source);
  }

  /** An instruction's guard as a source for {@link Warp#predicate}. */
  public int guard(Instruction instruction) {
    Instruction.Guard guard = instruction.guard();
    return guard == null ? Warp.ALWAYS : slot(guard.predicate()) << 1 | (guard.negated() ? 1 : 0);
  }

  /** Whether all that an instruction does is to write a register that already has its value. */
  public boolean isRedundant(int index) {
    List<Operand.Register> writes = symbols.program().registerUse(index).writes();
    return writes.size() == 1 && fixed[writes.get(0).index()] != null;
  }

  /** What an operand is known to hold when the routine is entered, or null. */
  @Nullable RowSource source(@Nullable Operand operand, ScalarType type) {
    return FixedRegisters.valueOf(symbols, routine, operand, type, fixed);
  }

  int slot(Bank bank, RowSource source) {
    String key = bank.ordinal() + " " + source.kind.ordinal() + " " + source.value;
    Integer slot = sourceSlots.get(key);
    if (slot == null) {
      slot = counts[bank.ordinal()]++;
      sourceSlots.put(key, slot);
      (source.isSameInLaunch() ? launchRows : source.isClock() ? clockRows : entryRows)
          .add(new Row(bank, slot, source));
    }
    return slot;
  }

  /**
   * The first instruction that was decoded with a description, so that like ones can share work.
   */
  public int firstOfKind(String kind, int instruction) {
    Integer first = firstOfKinds.putIfAbsent(kind, instruction);
    return first == null ? instruction : first;
  }

  /** A slot for results that nobody reads; the next wide one is one too. */
  int sink(Bank bank) {
    if (sinks[bank.ordinal()] < 0) {
      sinks[bank.ordinal()] = counts[bank.ordinal()];
      counts[bank.ordinal()] += bank == Bank.WIDE ? 2 : 1;
    }
    return sinks[bank.ordinal()];
  }

  /** The word slots that hold a {@code .param} variable of a call, one for each four bytes. */
  public int[] rowsOf(Variable parameter) {
    int[] rows = parameterRows.get(parameter);
    if (rows == null) {
      long bytes = parameter.bytes() == 0 ? symbols.largestArgument() : parameter.bytes();
      rows = new int[(int) (bytes + 3) / 4];
      for (int i = 0; i < rows.length; i++) {
        rows[i] = counts[Bank.WORD.ordinal()]++;
        if (!parameter.dimensions().isEmpty() || parameter.bytes() < Integer.BYTES) {
          entryRows.add(new Row(Bank.WORD, rows[i], null));
        }
      }
      parameterRows.put(parameter, rows);
    }
    return rows;
  }

  /** The slots of a bank whose contents after an instruction may still be read. */
  public BitSet liveSlotsAfter(int index, Bank bank) {
    BitSet slots = new BitSet();
    int firstRegister = bank == Bank.PREDICATE ? RESERVED_PREDICATES : 0;
    slots.set(0, count(bank));
    if (compact) {
      slots.clear(firstRegister, registers.count(bank));
    }
    if (sinks[bank.ordinal()] >= 0) {
      slots.clear(sinks[bank.ordinal()]);
    }
    BitSet live = liveness.after(index);
    for (int i = live.nextSetBit(0); i >= 0; i = live.nextSetBit(i + 1)) {
      Operand.Register register = routine.function().registers().get(i);
      if (fixed[i] == null && Bank.of(register.type()) == bank) {
        slots.set(
            registers.slot(register), registers.slot(register) + 1 + register.type().bits() / 128);
      }
    }
    return slots;
  }

  /** A lane's value of an operand that is no register, or nothing if it has no single value. */
  public OptionalLong valueOf(Operand operand, ScalarType type, Warp warp, int lane) {
    RowSource source = symbols.source(routine, operand, type);
    return source == null ? OptionalLong.empty() : OptionalLong.of(source.inWarp(warp, lane));
  }
}
