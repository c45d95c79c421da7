package org.warpline.memory;

/** What an atomic does to one value of 2, 4 or 8 bytes. */
public interface AtomicOperation {
  int bytes();

  /** The new contents, in the low bits, given the old ones zero-extended. */
  long apply(long old, long operand);

  /** Whether it adds 32-bit integers, which is common enough to be done without a call. */
  default boolean addsWords() {
    return false;
  }
}
