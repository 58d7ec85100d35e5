//===- FloatFormats.td - Modes, modifiers and encodings of floats ---------===//

//===----------------------------------------------------------------------===//
// Modes and facts
//===----------------------------------------------------------------------===//

def FlushesF32 : Predicate<"Host.flushesF32()">, Means<(not keepsDenormals32)>;
def InIEEEMode : Predicate<"Host.inIEEEMode()">;
def InDX10ClampMode : Predicate<"Host.inDX10ClampMode()">;

// gfx12 has lost these two mode bits.
def heedsSignals : Function<(ops), (and (has InIEEEMode), (not (has FromGFX12)))>;
def clampsNaN : Function<(ops), (or (has InDX10ClampMode), (has FromGFX12))>;
def : Axiom<(and (seteq ieeeMode, heedsSignals), (seteq dx10Clamp, clampsNaN))>;

def HasScalarFloat : Features<["salu-float"]>;

def canonical : Fact<(ops $x), (isCanonical $x)>;
def quiet : Fact<(ops $x), (not (isSignaling $x))>;
def unmodified : Fact<(ops $x)>; // Neither an fneg nor an fabs.

//===----------------------------------------------------------------------===//
// Sources of 16 bits: the low half of a register, or either half under True16
//===----------------------------------------------------------------------===//

def Src16 : Source<VGPR_32, isInlineInteger, anyConstant>, Wide<16>;
def SrcHalf : Source<VGPR_16, isInlineInteger, anyConstant>;
def SrcF16 : Source<VGPR_32, isInline16, anyConstant>, Wide<16>;
def SrcHalfF16 : Source<VGPR_16, isInline16, anyConstant>;
def SSrcF16 : Source<SReg_32, isInline16, anyConstant>, Wide<16>;

def lowI16 : PatFrag<(ops node:$x), (i16 (trunc (i32 $x)))>;
def highI16 : PatFrag<(ops node:$x), (i16 (trunc (srl (i32 $x), (i32 16))))>;
def lowF16 : PatFrag<(ops node:$x), (f16 (bitconvert (lowI16 $x)))>;
def highF16 : PatFrag<(ops node:$x), (f16 (bitconvert (highI16 $x)))>;

//===----------------------------------------------------------------------===//
// Source modifiers
//===----------------------------------------------------------------------===//

defvar Neg = 1;
defvar Abs = 2;
defvar NegAbs = 3;

def fnegIf : Function<(ops $condition, $x), (select $condition, (fneg $x), $x)>;
def modified : Function<(ops $mods, $x),
  (fnegIf (slice $mods, 0, 0), (select (slice $mods, 1, 1), (fabs $x), $x))>;

class WithMods<ValueType type, DAGOperand source>
    : Operand<type>, Reads<(modified $mods, $x)> {
  let MIOperandInfo = (ops i32imm:$mods, source:$x);
}
def In16 : WithMods<f16, SrcF16>;
def InHalf : WithMods<f16, SrcHalfF16>;
def In32 : WithMods<f32, Src32>;
def In64 : WithMods<f64, SrcF64>;
def ScalarIn32 : WithMods<f32, SSrc32>;

// An integer source with room for modifiers, which must be zero.
class WithoutMods<ValueType type, DAGOperand source>
    : Operand<type>, Reads<(select (seteq $mods, 0), $x, undef)> {
  let MIOperandInfo = (ops i32imm:$mods, source:$x);
}
def Bare16 : WithoutMods<i16, Src16>;
def BareHalf : WithoutMods<i16, SrcHalf>;
def Bare32 : WithoutMods<i32, Src32>;

class ModForms<ValueType type> : OperandForms<type, 2, [
  Form<(fneg (fabs type:$x)), (ops NegAbs, $x)>,
  Form<(fneg type:$x), (ops Neg, $x)>,
  Form<(fabs type:$x), (ops Abs, $x)>,
  Form<(type type:$x), (ops 0, $x)>,
]>;
def Mods16 : ModForms<f16>;
def Mods32 : ModForms<f32>;
def Mods64 : ModForms<f64>;

//===----------------------------------------------------------------------===//
// Encodings
//===----------------------------------------------------------------------===//

defvar OutputMods = (ins Off:$clamp, Off:$omod);

// What the instructions for one type, in one set of instructions, have in common.
class Encoding<ValueType type, string variant, RegisterClass result,
               Operand source, OperandForms mods, list<Predicate> where> {
  ValueType Type = type;
  string Variant = variant # "_e64";
  string Suffix = "_F" # type.Size # Variant;
  RegisterClass Result = result;
  Operand In = source;
  OperandForms Mods = mods;
  list<Predicate> When = where;

  // Halves are chosen by the register allocator, so op_sel is always zero.
  dag OpSel = !if(!eq(variant, "_t16"), (ins Off:$op_sel), (ins));
  dag Tail = !con(OutputMods, OpSel);
  dag Ins1 = !con((ins source:$a), Tail);
  dag Ins2 = !con((ins source:$a, source:$b), Tail);
  dag Ins3 = !con((ins source:$a, source:$b, source:$c), OutputMods,
                  !if(!eq(type.Size, 16), (ins Off:$op_sel), (ins)));
}

def F16 : Encoding<f16, "", VGPR_32, In16, Mods16, [Plain16]>;
def F16Fake : Encoding<f16, "_fake16", VGPR_32, In16, Mods16, [Fake16]>;
def F16True : Encoding<f16, "_t16", VGPR_16, InHalf, Mods16, [True16]>;
def F32 : Encoding<f32, "", VGPR_32, In32, Mods32, []>;
def F64 : Encoding<f64, "", VReg_64, In64, Mods64, []>;

defvar Halves = [F16, F16Fake, F16True];
defvar Narrow = Halves # [F32];
defvar Floats = Narrow # [F64];

// An instruction whose result passes through the output modifiers. LLVM's
// operand folding moves clamps and scalings into them after selection.
class FloatOp<Encoding e, dag inputs, dag value, list<Predicate> where = []>
    : VALU<e.Result, inputs, (clampIf $clamp, (scaleBy $omod, value)),
           e.When # where>;

// The instruction of this name in an encoding: In<"V_ADD", F32> is V_ADD_F32_e64.
class In<string name, Encoding e> {
  Instruction Op = !cast<Instruction>(name # e.Suffix);
}

// A node that is one instruction, with the source modifiers of its operands.
class Unary<SDPatternOperator node, string name, Encoding e>
    : Pat<(e.Type (node e.Mods:$a)), (In<name, e>.Op $a)>;
class Binary<SDPatternOperator node, string name, Encoding e>
    : Pat<(e.Type (node e.Mods:$a, e.Mods:$b)), (In<name, e>.Op $a, $b)>;
class Ternary<SDPatternOperator node, string name, Encoding e>
    : Pat<(e.Type (node e.Mods:$a, e.Mods:$b, e.Mods:$c)),
          (In<name, e>.Op $a, $b, $c)>;

// The scalar unit has no modifiers.
class ScalarEncoding<ValueType type, RegisterOperand source> {
  ValueType Type = type;
  string Suffix = "_F" # type.Size;
  RegisterOperand In = source;
  dag Ins1 = (ins source:$a);
  dag Ins2 = (ins source:$a, source:$b);
}
def ScalarF16 : ScalarEncoding<f16, SSrcF16>;
def ScalarF32 : ScalarEncoding<f32, SSrc32>;
defvar ScalarFloats = [ScalarF16, ScalarF32];

class ScalarFloatOp<dag inputs, dag value, list<Predicate> where = []>
    : SALU<SReg_32, inputs, value, [HasScalarFloat] # where>;
class ScalarUnary<SDPatternOperator node, string name, ScalarEncoding e>
    : Pat<(e.Type (node e.Type:$a)), (!cast<Instruction>(name # e.Suffix) $a)>;
class ScalarBinary<SDPatternOperator node, string name, ScalarEncoding e>
    : Pat<(e.Type (node e.Type:$a, e.Type:$b)),
          (!cast<Instruction>(name # e.Suffix) $a, $b)>;
