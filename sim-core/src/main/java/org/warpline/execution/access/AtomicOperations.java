package org.warpline.execution.access;

import org.jspecify.annotations.Nullable;
import org.warpline.execution.numeric.FloatFormat;
import org.warpline.memory.AtomicOperation;
import org.warpline.ptx.ScalarType;

/** What {@code atom}, {@code red} and the reducing copies compute. */
public final class AtomicOperations implements AtomicOperation {
  private enum Kind {
    ADD,
    MIN,
    MAX,
    INC,
    DEC,
    AND,
    OR,
    XOR,
    EXCH
  }

  private static final long DOUBLE_QUIET_BIT = 1L << 51;
  private static final long DOUBLE_INVALID = 0xfff8000000000000L;

  private final Kind kind;
  private final ScalarType type;
  private final int bytes;
  private final boolean global;

  private AtomicOperations(Kind kind, ScalarType type, boolean global) {
    this.kind = kind;
    this.type = type;
    this.global = global;
    bytes = Math.min(type.bytes(), Long.BYTES);
  }

  /**
   * An operation, named as its modifier is, as global memory performs it; null if there is none.
   */
  public static @Nullable AtomicOperation of(String name, ScalarType type) {
    return of(name, type, true);
  }

  /** Unlike global memory, shared memory keeps subnormals when it adds {@code f32}. */
  public static @Nullable AtomicOperation inShared(String name, ScalarType type) {
    return of(name, type, false);
  }

  private static @Nullable AtomicOperation of(String name, ScalarType type, boolean global) {
    for (Kind kind : Kind.values()) {
      if (kind.name().equalsIgnoreCase(name) && exists(kind, type)) {
        return new AtomicOperations(kind, type, global);
      }
    }
    return null;
  }

  private static boolean exists(Kind kind, ScalarType type) {
    return switch (type) {
      case B32, B64, U32, U64, S32, S64 -> true;
      case B128 -> kind == Kind.EXCH;
      case F32, F64 -> kind == Kind.ADD;
      case F16, F16X2, BF16, BF16X2 -> kind == Kind.ADD || kind == Kind.MIN || kind == Kind.MAX;
      default -> false;
    };
  }

  @Override
  public int bytes() {
    return bytes;
  }

  @Override
  public boolean addsWords() {
    return kind == Kind.ADD && bytes == Integer.BYTES && !type.isFloat();
  }

  @Override
  public long apply(long old, long operand) {
    if (type.isFloat()) {
      return applyToFloats(old, operand);
    }
    long a = extend(old);
    long b = extend(operand);
    return switch (kind) {
      case ADD -> a + b;
      case MIN -> isBelow(a, b) ? a : b;
      case MAX -> isBelow(a, b) ? b : a;
      case INC -> isBelow(a, b) ? a + 1 : 0;
      case DEC -> a == 0 || isBelow(b, a) ? b : a - 1;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case EXCH -> b;
    };
  }

  private long extend(long bits) {
    return bytes == Long.BYTES ? bits : type.isSigned() ? (int) bits : bits & 0xffffffffL;
  }

  private boolean isBelow(long a, long b) {
    return type.isSigned() ? a < b : Long.compareUnsigned(a, b) < 0;
  }

  private long applyToFloats(long old, long operand) {
    if (type == ScalarType.F32) {
      return addSingles((int) old, (int) operand);
    }
    if (type == ScalarType.F64) {
      return addDoubles(old, operand);
    }
    FloatFormat format =
        type == ScalarType.F16 || type == ScalarType.F16X2 ? FloatFormat.F16 : FloatFormat.BF16;
    long result = 0;
    for (int shift = 0; shift < 8 * bytes; shift += Short.SIZE) {
      result |=
          (long)
                  applyToHalves(
                      format, (int) (old >>> shift) & 0xffff, (int) (operand >>> shift) & 0xffff)
              << shift;
    }
    return result;
  }

  private int addSingles(int a, int b) {
    float sum = Float.intBitsToFloat(flush(a)) + Float.intBitsToFloat(flush(b));
    return Float.isNaN(sum) ? FloatFormat.F32.nan() : flush(Float.floatToRawIntBits(sum));
  }

  private int flush(int bits) {
    return global ? FloatFormat.F32.flush(bits) : bits;
  }

  private long addDoubles(long old, long operand) {
    double a = Double.longBitsToDouble(old);
    double b = Double.longBitsToDouble(operand);
    if (!Double.isNaN(a + b)) {
      return Double.doubleToRawLongBits(a + b);
    }
    if (!Double.isNaN(a) && !Double.isNaN(b)) {
      return DOUBLE_INVALID;
    }
    // As measured on the H100: L2 passes a NaN on as it is, and the SM quiets it.
    return global
        ? (Double.isNaN(b) ? operand : old)
        : (Double.isNaN(a) ? old : operand) | DOUBLE_QUIET_BIT;
  }

  /** A double has over twice the bits of these formats, so rounding its sum again does no harm. */
  private int applyToHalves(FloatFormat format, int old, int operand) {
    double a = format.toFloat(old);
    double b = format.toFloat(operand);
    if (kind == Kind.ADD) {
      return format.round(a + b);
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return format.round(Double.isNaN(a) ? b : a);
    }
    return format.round(kind == Kind.MIN ? Math.min(a, b) : Math.max(a, b));
  }
}
