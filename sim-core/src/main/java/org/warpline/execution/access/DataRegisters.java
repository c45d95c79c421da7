package org.warpline.execution.access;

import java.util.List;
import org.warpline.execution.Bank;
import org.warpline.execution.Decoder;
import org.warpline.execution.Frame;
import org.warpline.execution.Warp;
import org.warpline.memory.Words;
import org.warpline.ptx.Operand;
import org.warpline.ptx.ScalarType;

/**
 * The registers that an access moves data to or from: its elements in the order of their addresses.
 * A 128-bit register counts as two 64-bit elements.
 */
final class DataRegisters {
  private final int[] slots;
  private final boolean[] wide;
  private final int elementBytes;
  private final boolean signed;

  private DataRegisters(
      Decoder decoder, Operand operand, ScalarType type, int length, boolean written) {
    List<Operand> operands = Decoder.elements(operand);
    if (operands.size() != length && !(operand instanceof Operand.Sink)) {
      throw decoder.unsupported("it needs a vector of " + length + " operands");
    }
    if (type.bits() < Byte.SIZE) {
      throw decoder.unsupported("memory holds no ." + type.text());
    }
    int halves = type == ScalarType.B128 ? 2 : 1;
    slots = new int[length * halves];
    wide = new boolean[slots.length];
    elementBytes = type.bytes() / halves;
    signed = type.isSigned();
    for (int i = 0; i < slots.length; i++) {
      Operand element = operands.get(Math.min(i / halves, operands.size() - 1));
      Bank bank = Decoder.bank(element, type) == Bank.WIDE ? Bank.WIDE : Bank.of(type);
      if (halves == 2 && !written && !(element instanceof Operand.Register)) {
        throw decoder.unsupported("a 128-bit operand must be a register");
      }
      wide[i] = bank == Bank.WIDE;
      slots[i] =
          (written ? decoder.destination(element, bank) : decoder.source(element, type, bank))
              + i % halves;
    }
  }

  static DataRegisters destination(Decoder decoder, Operand operand, ScalarType type, int length) {
    return new DataRegisters(decoder, operand, type, length, true);
  }

  static DataRegisters source(Decoder decoder, Operand operand, ScalarType type, int length) {
    return new DataRegisters(decoder, operand, type, length, false);
  }

  int count() {
    return slots.length;
  }

  int elementBytes() {
    return elementBytes;
  }

  /** What one lane moves. */
  int bytes() {
    return slots.length * elementBytes;
  }

  int slot(int element) {
    return slots[element];
  }

  Bank bank(int element) {
    return wide[element] ? Bank.WIDE : Bank.WORD;
  }

  /** Whether the data is exactly one row of words. */
  boolean isOneWord() {
    return slots.length == 1 && isWord(0);
  }

  boolean isWord(int element) {
    return elementBytes == Integer.BYTES && !wide[element];
  }

  long get(Frame frame, int element, int lane) {
    return wide[element] ? frame.wides[slots[element]][lane] : frame.words[slots[element]][lane];
  }

  /** Sets an element from zero-extended bits, extending the sign if the type has one. */
  void set(Frame frame, int element, int lane, long bits) {
    int unused = signed ? Long.SIZE - 8 * elementBytes : 0;
    long value = bits << unused >> unused;
    if (wide[element]) {
      frame.wides[slots[element]][lane] = value;
    } else {
      frame.words[slots[element]][lane] = (int) value;
    }
  }

  /** Loads the lanes' data, the first lane's being at a byte offset in {@code memory}. */
  void load(Warp warp, int mask, LanePattern pattern, int[] memory, int start) {
    int[] deltas = pattern.deltas;
    for (int element = 0; element < slots.length; element++, start += elementBytes) {
      if (isWord(element)) {
        loadWords(warp.words[slots[element]], mask, pattern, memory, start >>> 2);
      } else if (elementBytes == Long.BYTES) {
        long[] row = warp.wides[slots[element]];
        for (int rest = mask; rest != 0; rest &= rest - 1) {
          int lane = Integer.numberOfTrailingZeros(rest);
          int at = start + deltas[lane] >>> 2;
          row[lane] = Words.join(memory[at], memory[at + 1]);
        }
      } else if (!wide[element]) {
        loadNarrow(warp.words[slots[element]], mask, deltas, memory, start);
      } else {
        for (int rest = mask; rest != 0; rest &= rest - 1) {
          int lane = Integer.numberOfTrailingZeros(rest);
          set(warp.frame(), element, lane, Words.load(memory, start + deltas[lane], elementBytes));
        }
      }
    }
  }

  /** Loads bytes or halves of words into a row of words. */
  private void loadNarrow(int[] row, int mask, int[] deltas, int[] memory, int start) {
    int unused = Integer.SIZE - Byte.SIZE * elementBytes;
    int kept = signed ? -1 : -1 >>> unused;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int lane = Integer.numberOfTrailingZeros(rest);
      int at = start + deltas[lane];
      row[lane] = memory[at >>> 2] << unused - Byte.SIZE * (at & 3) >> unused & kept;
    }
  }

  private void loadWords(int[] row, int mask, LanePattern pattern, int[] memory, int word) {
    int[] deltas = pattern.deltas;
    if (slots.length == 1 && pattern.isOneRun()) {
      System.arraycopy(
          memory, word, row, Integer.numberOfTrailingZeros(mask), Integer.bitCount(mask));
    } else if (mask != Warp.ALL_LANES) {
      for (int rest = mask; rest != 0; rest &= rest - 1) {
        int lane = Integer.numberOfTrailingZeros(rest);
        row[lane] = memory[word + (deltas[lane] >> 2)];
      }
    } else if (pattern.isUniform()) {
      int value = memory[word];
      for (int lane = 0; lane < Warp.LANES; lane++) {
        row[lane] = value;
      }
    } else {
      for (int lane = 0; lane < Warp.LANES; lane++) {
        row[lane] = memory[word + (deltas[lane] >> 2)];
      }
    }
  }

  /** Stores each lane's data at its distance from a byte offset, from the highest lane down. */
  void store(Warp warp, int mask, int[] deltas, int[] memory, int start) {
    for (int element = 0; element < slots.length; element++, start += elementBytes) {
      if (isWord(element)) {
        storeWords(warp.words[slots[element]], mask, deltas, memory, start);
        continue;
      }
      for (int rest = mask; rest != 0; rest ^= Integer.highestOneBit(rest)) {
        int lane = Warp.highestLane(rest);
        Words.store(memory, start + deltas[lane], elementBytes, get(warp.frame(), element, lane));
      }
    }
  }

  private static void storeWords(int[] row, int mask, int[] deltas, int[] memory, int start) {
    if (mask == Warp.ALL_LANES) {
      for (int lane = Warp.LANES - 1; lane >= 0; lane--) {
        memory[start + deltas[lane] >>> 2] = row[lane];
      }
      return;
    }
    // Reversed, since finding and clearing the lowest bit is quicker than the highest.
    for (int rest = Integer.reverse(mask); rest != 0; rest &= rest - 1) {
      int lane = Warp.LANES - 1 - Integer.numberOfTrailingZeros(rest);
      memory[start + deltas[lane] >>> 2] = row[lane];
    }
  }

  /** A hash of what the lanes of a mask hold. */
  long digest(Frame frame, int mask) {
    long digest = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      for (int element = 0; element < slots.length; element++) {
        digest = 31 * digest + get(frame, element, Integer.numberOfTrailingZeros(rest));
      }
    }
    return digest;
  }
}
