package org.warpline.machine;

/**
 * The classes of machine instruction that timing tells apart, each with the SASS it stands for. A
 * memory operation finds its space, sectors and banks in the trace.
 */
public enum OperationKind {
  /**
   * FADD, FMUL, FFMA. For this and the next four, the argument is how many distinct vector
   * registers it reads.
   */
  FP32(Pipe.FP32),
  /** IMAD, also as a move, add or shift; IDP. */
  MULTIPLY(Pipe.MULTIPLY),
  /** IMAD.WIDE, IMAD.HI. */
  WIDE_MULTIPLY(Pipe.MULTIPLY),
  /** IADD3, LOP3, SHF, LEA, PRMT, SEL, MOV, IMNMX, FMNMX, ISETP, FSETP, I2FP, F2FP. */
  INTEGER(Pipe.INTEGER),
  /** HADD2, HMUL2, HFMA2. */
  HALF(Pipe.HALF),
  /** DADD, DMUL, DFMA, DSETP. */
  FP64(Pipe.FP64),
  /** MUFU, POPC, FLO, BREV, and F2I, I2F, F2F and FRND of up to 32 bits. */
  SPECIAL(Pipe.SPECIAL),
  /** Conversions to or from 64 bits. */
  WIDE_CONVERT(Pipe.SPECIAL),
  /** ULDC, UMOV, UIADD3 and the rest of the uniform path. */
  UNIFORM(Pipe.UNIFORM),
  /** VOTE, VOTEU, R2UR. */
  VOTE(Pipe.INTEGER),
  /** CS2R. */
  CLOCK(Pipe.INTEGER),
  /** S2R, S2UR. */
  SPECIAL_REGISTER(Pipe.MEMORY),
  SHUFFLE(Pipe.MEMORY),
  MATCH(Pipe.MEMORY),
  /** REDUX. */
  WARP_REDUCE(Pipe.MEMORY),

  /** BRA, BRX, CALL, RET, EXIT. */
  BRANCH(Pipe.CONTROL),
  /** BSYNC, WARPSYNC. */
  CONVERGE(Pipe.CONTROL),
  /** BSSY, NOP, YIELD, WARPGROUP.ARRIVE, and whatever else only takes an issue slot. */
  CONTROL(Pipe.CONTROL),
  /** A BAR for the whole block, which execution runs ahead through. */
  BLOCK_BARRIER(Pipe.CONTROL),
  /** A barrier with a thread count, or {@code bar.arrive}. */
  NAMED_BARRIER(Pipe.CONTROL),
  /** B2R, which fetches what a barrier has counted. */
  BARRIER_RESULT(Pipe.CONTROL),
  CLUSTER_BARRIER(Pipe.CONTROL),
  /** MEMBAR.CTA, and proxy fences. */
  BLOCK_FENCE(Pipe.CONTROL),
  /** A MEMBAR of wider scope, which waits until the warp's stores are acknowledged. */
  DEVICE_FENCE(Pipe.CONTROL),
  SLEEP(Pipe.CONTROL),
  /** The whole of {@code printf}, {@code malloc}, {@code free} or a failed {@code assert}. */
  RUNTIME_CALL(Pipe.CONTROL),

  /** LDG, LDS, LDL, LD, LDSM. For loads and stores the argument is the bytes of one lane. */
  LOAD(Pipe.MEMORY),
  /** A load that L1 may not serve: {@code .cg}, {@code .cv}, volatile, relaxed or acquiring. */
  COHERENT_LOAD(Pipe.MEMORY),
  /** STG, STS, STL, ST, STSM, SUST. */
  STORE(Pipe.MEMORY),
  /** ATOMG, ATOMS. For this and the next, the argument is 1 if it adds floats. */
  ATOMIC(Pipe.MEMORY),
  /** RED, or an ATOMS whose result is unused. */
  REDUCTION(Pipe.MEMORY),
  /** The ATOMS.CAST of a compare-and-swap loop, which goes round once for each pass. */
  ATOMIC_LOOP(Pipe.MEMORY),
  /** LDC, from the lines of its record, or else from {@link Operation#constantOffset}. */
  CONSTANT_LOAD(Pipe.MEMORY),
  /** TEX, TLD4, SULD. */
  TEXTURE(Pipe.MEMORY),
  PREFETCH(Pipe.MEMORY),
  /** SYNCS: any mbarrier operation. */
  MBARRIER(Pipe.MEMORY),

  /** LDGSTS; the argument is 1 if it passes L1 by. */
  ASYNC_COPY(Pipe.MEMORY),
  /** LDGDEPBAR. */
  ASYNC_COMMIT(Pipe.CONTROL),
  /** DEPBAR; the argument is how many groups may stay pending. */
  ASYNC_WAIT(Pipe.CONTROL),
  /** {@code cp.async.mbarrier.arrive}: completes when the warp's earlier copies have. */
  ASYNC_ARRIVE(Pipe.MEMORY),
  /** UTMALDG, UBLKCP into shared memory, {@code st.async}. */
  BULK_LOAD(Pipe.MEMORY),
  /** UTMASTG, UTMAREDG, UBLKCP into global memory. */
  BULK_STORE(Pipe.MEMORY),
  BULK_COMMIT(Pipe.CONTROL),
  /** The argument is how many groups may stay pending. */
  BULK_WAIT(Pipe.CONTROL),

  /**
   * HMMA, IMMA, BMMA. The argument is its multiply-adds scaled to dense f16: 2,048 for m16n8k16 of
   * f16, m16n8k8 of tf32 and m16n8k32 of s8.
   */
  MMA(Pipe.TENSOR),
  /** DMMA; the argument is its multiply-adds. */
  MMA_FP64(Pipe.TENSOR),
  /** HGMMA; the argument is one warp's multiply-adds, scaled likewise. It writes no register. */
  WGMMA(Pipe.TENSOR),
  /** Closes a group. Hardware marks the last HGMMA instead, so this takes no issue slot. */
  WGMMA_COMMIT(Pipe.CONTROL),
  /** The argument is how many groups may stay pending. */
  WGMMA_WAIT(Pipe.CONTROL);

  private final Pipe pipe;

  OperationKind(Pipe pipe) {
    this.pipe = pipe;
  }

  public Pipe pipe() {
    return pipe;
  }

  public boolean isAtomic() {
    return this == ATOMIC || this == REDUCTION || this == ATOMIC_LOOP;
  }

  public boolean isBulkCopy() {
    return this == BULK_LOAD || this == BULK_STORE;
  }

  /** Whether a profiler counts its sectors as those of loads. */
  public boolean isLoad() {
    return this == LOAD || this == COHERENT_LOAD || this == ASYNC_COPY;
  }
}
