package org.warpline.ptx.parse;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.warpline.ptx.Samples.kernel;
import static org.warpline.ptx.Samples.module;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.warpline.ptx.Directives;
import org.warpline.ptx.Function;
import org.warpline.ptx.Initializer;
import org.warpline.ptx.Instruction;
import org.warpline.ptx.Operand;
import org.warpline.ptx.Operand.Immediate;
import org.warpline.ptx.Operand.Register;
import org.warpline.ptx.Pragma;
import org.warpline.ptx.PtxModule;
import org.warpline.ptx.Samples;
import org.warpline.ptx.ScalarType;
import org.warpline.ptx.SourcePosition;
import org.warpline.ptx.SpecialRegister;
import org.warpline.ptx.StateSpace;
import org.warpline.ptx.Target;
import org.warpline.ptx.Variable;
import org.warpline.ptx.input.InputText;
import org.warpline.ptx.text.InputException;

class PtxParserTest {
  private static final Path FILE = Samples.SEEDS.resolve("ptx/grammar.ptx");
  private static final PtxModule MODULE = PtxParser.parse(FILE);
  private static final Function KERNEL = MODULE.kernels().get(0);

  private static Instruction instruction(int index) {
    return KERNEL.instructions().get(index);
  }

  private static Variable variable(String name) {
    return MODULE.variable(name).orElseThrow();
  }

  @Test
  void aFileCutAnywhereInAStatementSaysSo() {
    String start =
        ".version 8.0\n.target sm_90\n.entry k(.param .u64 pointer) { .reg .b64 %rd<2>;\n";
    String statement = "ld.param.u64 %rd1, [pointer+0x0]";
    for (int length = 0; length <= statement.length(); length++) {
      String text = start + statement.substring(0, length);
      assertThatThrownBy(() -> PtxParser.parse("k.ptx", text)).hasMessageContaining("cut short");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "10.0, PTX version 10.0 is newer than this Warpline",
    "99.0, PTX version 99.0 is newer than this Warpline",
    "9, expected a version such as 8.5",
    "0.9, expected a version such as 8.5",
    "9.0e1, expected a version such as 8.5"
  })
  void refusesALaterMajorVersionAndWhatIsNoVersion(String version, String message) {
    assertThatThrownBy(() -> PtxParser.parse("k.ptx", "\n.version " + version + "\n.target sm_90"))
        .hasMessageStartingWith("k.ptx:2: " + message);
  }

  @Test
  void readsALaterMinorVersionAndNamesItWhereSomethingIsUnknown() {
    String text = ".version %s .target sm_90 .entry k() { %s; }";
    assertThat(PtxParser.parse("k.ptx", text.formatted("9.12", "ret")).kernels()).hasSize(1);
    assertThatThrownBy(() -> PtxParser.parse("k.ptx", text.formatted("9.1", "ret.novel")))
        .hasMessageContainingAll("novel", "the file is PTX 9.1");
    assertThatThrownBy(() -> PtxParser.parse("k.ptx", text.formatted("8.8", "ret.novel")))
        .hasMessageContaining("novel")
        .hasMessageNotContaining("the file is PTX");
  }

  @Test
  void readsHeadings() {
    assertThat(MODULE.target()).isEqualTo(new Target("8.5", "sm_90a", 90, List.of(), 64));
    assertThat(KERNEL.directives())
        .isEqualTo(
            new Directives(
                List.of(64, 2, 1), List.of(), 3, 40, List.of(2, 1, 1), 0, false, false, false));
    assertThat(KERNEL.parameters()).extracting(Variable::bytes).containsExactly(8L, 16L);
    assertThat(KERNEL.parameters()).extracting(Variable::alignment).containsExactly(8, 8);
    assertThat(KERNEL.parameters().get(0).pointee()).isEqualTo(StateSpace.GLOBAL);
    assertThat(MODULE.function("vprintf").orElseThrow().isDefined()).isFalse();
    assertThat(MODULE.function("doubled")).isEqualTo(MODULE.function("twice"));
    assertThat(variable("dynamic").isDynamicShared()).isTrue();
    assertThat(variable("table").isManaged()).isTrue();
  }

  @Test
  void laysOutInitializers() {
    assertThat(variable("table").initializer().bytes()).containsExactly(1, 0, -2, -1, 0, 0, 3, 0);
    assertThat(variable("weights").dimensions()).containsExactly(3L);
    ByteBuffer weights = ByteBuffer.wrap(variable("weights").initializer().bytes());
    assertThat(weights.order(ByteOrder.LITTLE_ENDIAN).getFloat(4)).isEqualTo(-2f);
    assertThat(variable("pointer").initializer().relocations())
        .containsExactly(new Initializer.Relocation(0, 8, "table", 4, true, 0));
    assertThat(variable("pieces").initializer().relocations())
        .endsWith(new Initializer.Relocation(1, 1, "table", 2, false, 8));
  }

  @Test
  void readsEveryKindOfOperand() {
    Register address = (Register) instruction(0).operand(0);
    assertThat(instruction(1).operand(1)).isEqualTo(new Operand.Special(SpecialRegister.TID, 1));
    assertThat(instruction(2).modifiers()).containsExactly("global", "L2::128B", "v4", "f32");
    assertThat(instruction(2).operand(1)).isEqualTo(new Operand.Address(address, -16));
    assertThat(((Operand.Vector) instruction(3).operand(0)).elements())
        .endsWith(new Operand.Sink());
    Operand.Pair pair = (Operand.Pair) instruction(4).operand(0);
    assertThat(instruction(4).operand(2)).isEqualTo(new Immediate(ScalarType.S64, 48));
    assertThat(instruction(4).operand(3)).isEqualTo(new Operand.Not((Register) pair.second()));
    assertThat(instruction(5).operand(1))
        .isEqualTo(new Operand.Selected((Register) instruction(1).operand(0), "b0", true));
    List<Operand> vector = ((Operand.Vector) instruction(2).operand(0)).elements();
    assertThat(instruction(6).operand(1))
        .isEqualTo(new Operand.Coordinates(address, null, vector.subList(0, 2)));
  }

  @Test
  void resolvesCallsLabelsAndPragmas() {
    Operand none = new Operand.Arguments(List.of());
    assertThat(instruction(8).operands())
        .containsExactly(none, new Operand.FunctionName("nothing"), none);
    assertThat(instruction(10).operand(3)).isInstanceOf(Operand.Prototype.class);
    assertThat(instruction(11).guard().negated()).isTrue();
    assertThat(((Operand.BranchTargets) instruction(12).operand(1)).labels())
        .containsExactly(new Operand.Label("again", 11), new Operand.Label("last", 12));
    assertThat(KERNEL.pragmas()).containsExactly(new Pragma("nounroll", 11));
  }

  @Test
  void followsInliningToTheKernel() {
    SourcePosition position = instruction(2).source();
    assertThat(position.file()).isEqualTo("déjà.h");
    assertThat(position.inlinedAt().line()).isEqualTo(20);
    assertThat(position.outermost()).isEqualTo(new SourcePosition("main.cu", 10, 2, null));
  }

  @Test
  void scopesKeepNamesApart() {
    String block = "{ .reg .b32 t; .param .b32 a; bra out; st.param.b32 [a], t; out: }";
    Function function = kernel(block + block);
    List<Instruction> code = function.instructions();
    assertThat(function.registers()).extracting(Register::index).containsExactly(0, 1);
    assertThat(code.get(1).operand(0)).isNotEqualTo(code.get(3).operand(0));
    assertThat(code.get(0).operand(0)).isEqualTo(new Operand.Label("out", 2));
    assertThat(code.get(2).operand(0)).isEqualTo(new Operand.Label("out", 4));
  }

  @Test
  void aGlobalInABodyJoinsTheModule() {
    PtxModule module =
        module(".global .u32 g; .entry k() { .global .u32 g = 7; .global .u64 p = g; }");
    assertThat(module.variables()).hasSize(3);
    String symbol = module.variables().get(2).initializer().relocations().get(0).symbol();
    assertThat(module.variable(symbol)).containsSame(module.variables().get(1));
  }

  @Test
  void operandsThatComputeBecomeInstructions() {
    Function function =
        kernel(".local .u32 a[8]; ld.local.u32 {%r1}, a[%r2+1]; mov.u32 %r3, %r1+4;");
    List<Instruction> code = function.instructions();
    assertThat(code)
        .extracting(each -> each.mnemonic().toString())
        .containsExactly(
            "mov.u64", "cvt.s64.u32", "mad.lo.s64", "ld.local.u32", "add.s32", "mov.u32");
    assertThat(code.get(3).operand(1)).isEqualTo(new Operand.Address(code.get(2).operand(0), 4));
    assertThat(code.get(4).operand(1)).isEqualTo(code.get(3).operand(0));
  }

  @ParameterizedTest
  @CsvSource({
    "1 + 2 * 3 - 4, 3",
    "010 + 0b11 + 0x1e+1, 42",
    "-8 >> 1, -4",
    "(.u64) -8 >> 60, 15",
    "-1 < 1, 1",
    "-1 < 1U, 0",
    "-7 / 2, -3",
    "7 % 4, 3",
    "!0 + ~0, 0",
    "0 ? 1 : 2 | 4, 6",
    "1.5 * 2. > .5e1, 0",
    "0xFFFFFFFFFFFFFFFF, -1"
  })
  void foldsConstantExpressions(String expression, long value) {
    Operand folded = kernel("mov.b64 %rd1, " + expression + ";").instructions().get(0).operand(1);
    assertThat(((Immediate) folded).bitsAs(ScalarType.B64)).isEqualTo(value);
  }

  @Test
  void floatConstantsTakeTheWidthOfTheirUse() {
    assertThat(Literals.number("0.1").bitsAs(ScalarType.F32)).isEqualTo(0x3DCCCCCDL);
    assertThat(Literals.number("0f7F800001").bitsAs(ScalarType.F32)).isEqualTo(0x7F800001L);
    assertThat(Literals.number("0f3F800000").bitsAs(ScalarType.F64)).isEqualTo(0x3FF0L << 48);
  }

  @Test
  void bannersAndEncodingsChangeNoInstruction() {
    String banner = "\nFatbin ptx code:\n================\narch = sm_90\ncompressed\n\n";
    String text = banner + InputText.read(FILE).replace("\n", "\r\n") + banner + "\0";
    assertThat(PtxParser.parse("dump", text.getBytes(UTF_16LE)).kernels().get(0).instructions())
        .extracting(Instruction::text)
        .isEqualTo(KERNEL.instructions().stream().map(Instruction::text).toList());
  }

  @Test
  void textIsOneTidyLine() {
    Instruction add =
        kernel("\n@%p1\tadd.s32 %r1, // why\n %r2, /* ; */ 1 ;").instructions().get(0);
    assertThat(add.text()).isEqualTo("@%p1 add.s32 %r1, %r2, 1");
    assertThat(add.line()).isEqualTo(Samples.BODY_LINE + 1);
  }

  @Test
  void everyTruncationParsesOrIsAnInputError() {
    String text = InputText.read(FILE);
    int refused = 0;
    for (int length = 0; length < text.length(); length++) {
      try {
        PtxParser.parse("cut", text.substring(0, length));
      } catch (InputException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(text.length() * 9 / 10);
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() {
    assertThatThrownBy(() -> PtxParser.parse("a", "\177ELF....".getBytes(UTF_8)))
        .hasMessageContaining("cubin");
    assertThatThrownBy(() -> PtxParser.parse(Samples.SEEDS.resolve("fatbin/none.fatbin")))
        .hasMessageContaining("is a fat binary");
    assertThatThrownBy(() -> module(Samples.HEADER)).hasMessageContaining("4: a second module");
  }

  @Test
  void inputPastALimitIsRefused() {
    for (String statements :
        List.of(
            "{".repeat(100_000),
            "mov.b32 %r1, " + "(".repeat(100_000),
            ".reg .b32 x<999999999999>;",
            ".global .b8 a[2][1 << 40] = {{1}, {1}};")) {
      assertThatThrownBy(() -> kernel(statements))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("past the limit");
    }
  }
}
