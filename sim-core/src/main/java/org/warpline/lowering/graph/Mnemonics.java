package org.warpline.lowering.graph;

import org.warpline.machine.OperationKind;

/** The cost class of every machine instruction that lowering can name. */
public final class Mnemonics {
  private Mnemonics() {}

  /** Looks the whole name up, then its first word. */
  public static OperationKind kindOf(String mnemonic) {
    return switch (mnemonic) {
      case "FADD", "FMUL", "FFMA", "HADD2.F32" -> OperationKind.FP32;
      case "IMAD", "IDP" -> OperationKind.MULTIPLY;
      case "IMAD.WIDE", "IMAD.HI" -> OperationKind.WIDE_MULTIPLY;
      case "MOV",
          "IADD3",
          "LEA",
          "LOP3",
          "PLOP3",
          "SHF",
          "PRMT",
          "SEL",
          "IABS",
          "SGXT",
          "BMSK",
          "VIMNMX",
          "VIMNMX3",
          "VIADDMNMX",
          "VABSDIFF",
          "FMNMX",
          "HMNMX2",
          "ISETP",
          "FSETP",
          "FSET",
          "I2FP",
          "I2IP",
          "F2FP",
          "CS2R",
          "QSPC" ->
          OperationKind.INTEGER;
      case "HADD2", "HMUL2", "HFMA2", "HSETP2", "HSET2" -> OperationKind.HALF;
      case "DADD", "DMUL", "DFMA", "DSETP" -> OperationKind.FP64;
      case "MUFU", "POPC", "FLO", "BREV", "F2I", "I2F", "I2I", "F2F", "FRND", "FCHK" ->
          OperationKind.SPECIAL;
      case "F2I.64", "I2F.64", "F2F.64", "FRND.64" -> OperationKind.WIDE_CONVERT;
      case "ULDC",
          "UMOV",
          "UIADD3",
          "ULEA",
          "ULOP3",
          "USHF",
          "UIMAD",
          "UPRMT",
          "USEL",
          "UISETP",
          "USGXT",
          "UIMAD.WIDE",
          "UFLO",
          "UPOPC" ->
          OperationKind.UNIFORM;
      case "VOTE", "VOTEU", "R2UR", "ELECT" -> OperationKind.VOTE;
      case "CS2R.CLOCK" -> OperationKind.CLOCK;
      case "S2R", "S2UR" -> OperationKind.SPECIAL_REGISTER;
      case "SHFL", "MOVM" -> OperationKind.SHUFFLE;
      case "MATCH" -> OperationKind.MATCH;
      case "REDUX" -> OperationKind.WARP_REDUCE;
      case "B2R" -> OperationKind.BARRIER_RESULT;
      case "BRA", "BRX", "CALL", "RET", "EXIT", "BPT" -> OperationKind.BRANCH;
      case "BSYNC", "WARPSYNC" -> OperationKind.CONVERGE;
      case "BSSY", "BMOV", "NOP", "ERRBAR", "CGAERRBAR", "CCTL", "WARPGROUP" ->
          OperationKind.CONTROL;
      case "BAR" -> OperationKind.BLOCK_BARRIER;
      case "BAR.NAMED" -> OperationKind.NAMED_BARRIER;
      case "UCGABAR" -> OperationKind.CLUSTER_BARRIER;
      case "MEMBAR.CTA", "FENCE" -> OperationKind.BLOCK_FENCE;
      case "MEMBAR" -> OperationKind.DEVICE_FENCE;
      case "NANOSLEEP" -> OperationKind.SLEEP;
      case "CALL.RUNTIME" -> OperationKind.RUNTIME_CALL;
      case "LD", "LDG", "LDS", "LDL", "LDSM" -> OperationKind.LOAD;
      case "LD.STRONG", "LDG.STRONG" -> OperationKind.COHERENT_LOAD;
      case "ST", "STG", "STS", "STL", "STSM", "SUST" -> OperationKind.STORE;
      case "ATOM", "ATOMG", "ATOMS" -> OperationKind.ATOMIC;
      case "RED", "REDG", "ATOMS.RED", "SURED" -> OperationKind.REDUCTION;
      case "ATOMS.CAST" -> OperationKind.ATOMIC_LOOP;
      case "LDC" -> OperationKind.CONSTANT_LOAD;
      case "TEX", "TLD4", "SULD" -> OperationKind.TEXTURE;
      case "CCTL.PF" -> OperationKind.PREFETCH;
      case "SYNCS" -> OperationKind.MBARRIER;
      case "LDGSTS" -> OperationKind.ASYNC_COPY;
      case "LDGDEPBAR" -> OperationKind.ASYNC_COMMIT;
      case "DEPBAR" -> OperationKind.ASYNC_WAIT;
      case "ARRIVES" -> OperationKind.ASYNC_ARRIVE;
      case "UTMALDG", "STAS" -> OperationKind.BULK_LOAD;
      case "UTMASTG" -> OperationKind.BULK_STORE;
      case "UTMACMDFLUSH" -> OperationKind.BULK_COMMIT;
      case "DEPBAR.BULK" -> OperationKind.BULK_WAIT;
      case "HMMA", "IMMA", "BMMA" -> OperationKind.MMA;
      case "DMMA" -> OperationKind.MMA_FP64;
      case "HGMMA" -> OperationKind.WGMMA;
      case "WARPGROUP.COMMIT" -> OperationKind.WGMMA_COMMIT;
      case "WARPGROUP.DEPBAR" -> OperationKind.WGMMA_WAIT;
      default -> {
        int dot = mnemonic.lastIndexOf('.');
        if (dot < 0) {
          throw new IllegalArgumentException("no machine instruction is named " + mnemonic);
        }
        yield kindOf(mnemonic.substring(0, dot));
      }
    };
  }
}
