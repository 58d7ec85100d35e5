//===- FloatMixed.td - Multiply-add in f32, with f16 operands or results --===//

def HasFmaMix : Features<["fma-mix-insts"]>;
def HasMadMix : Features<["mad-mix-insts"]>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

// Two more modifiers say that the source is an f16, and which half it is in.
defvar MixLow = 8;
defvar MixHigh = 12;

// Which format an inline float would have depends on the modifiers. LLVM always
// takes it for an f16, so it encodes the f32 with the bits 0x4000 as 2.0.
// The plugin undoes that, in Workarounds/MachinePasses.cpp.
def asInlineConstant : Function<(ops $k, $isHalf),
  (select (not (or (fitsUnsigned $k, 16), (fitsSigned $k, 16))), $k,
  (select (isInlineInteger (i16:$low (trunc $k))), (sext $low),
  (select (and (isInline16 (i64 (sext $low))), (not $isHalf)), (ieeeConvert $low), $k)))>;
def SrcMix : Source<VGPR_32, isInlineInteger, noConstant>;
def InMix : Operand<f32>,
            Reads<(modified $mods,
                    (select (slice $mods, 3, 3),
                            (f32 (fpextend (select (slice $mods, 2, 2),
                                                   (slice $x, 31, 16),
                                                   (slice $x, 15, 0)))), $x))>,
            ReadsConstant<(asInlineConstant $x, (slice $mods, 3, 3))> {
  let MIOperandInfo = (ops i32imm:$mods, SrcMix:$x);
}

class ExtendedForms<dag half, int mods> {
  list<Form> Forms = [
    Form<(fneg (fabs (fpextend half))), (ops !or(mods, NegAbs), $x)>,
    Form<(fneg (fpextend half)), (ops !or(mods, Neg), $x)>,
    Form<(fabs (fpextend half)), (ops !or(mods, Abs), $x)>,
    Form<(fpextend (fneg (fabs half))), (ops !or(mods, NegAbs), $x)>,
    Form<(fpextend (fneg half)), (ops !or(mods, Neg), $x)>,
    Form<(fpextend (fabs half)), (ops !or(mods, Abs), $x)>,
    Form<(fpextend half), (ops mods, $x)>,
  ];
}
def Extended : OperandForms<f32, 2,
  ExtendedForms<(highF16 i32:$x), MixHigh>.Forms #
  ExtendedForms<(f16 f16:$x), MixLow>.Forms>;
def Mixed : OperandForms<f32, 2, [
  Form<(f32 Extended:$x), (ops $x)>,
  Form<(f32 Mods32:$x), (ops $x)>,
]>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

defvar MixSources = (ins InMix:$a, InMix:$b, InMix:$c);
defvar MixSelects = (ins Off:$op_sel, Off:$op_sel_hi);

class MixF32<dag value, Predicate where>
    : VALU<VGPR_32, !con(MixSources, (ins Off:$clamp), MixSelects),
           (clampIf $clamp, value), [where]>;
// The other half of the register keeps its value.
class MixLowF16<dag value, list<Predicate> where>
    : VALU<VGPR_32, !con(MixSources, (ins i32imm:$clamp, VGPR_32:$old), MixSelects),
           (join (slice $old, 31, 16), (clampIf $clamp, (f16 (fpround value)))), where>;

class MixHighF16<dag value, list<Predicate> where>
    : VALU<VGPR_32, !con(MixSources, (ins i32imm:$clamp, VGPR_32:$old), MixSelects),
           (join (clampIf $clamp, (f16 (fpround value))), (slice $old, 15, 0)), where>;

def NotTrue16 : Features<[], ["real-true16"]>;

def V_FMA_MIX_F32 : MixF32<(fma $a, $b, $c), HasFmaMix>;
def V_MAD_MIX_F32 : MixF32<(madFlushing $a, $b, $c), HasMadMix>;
def V_FMA_MIXLO_F16 : MixLowF16<(fma $a, $b, $c), [HasFmaMix, NotTrue16]>;
def V_FMA_MIXHI_F16 : MixHighF16<(fma $a, $b, $c), [HasFmaMix, NotTrue16]>;
def V_MAD_MIXLO_F16 : MixLowF16<(madFlushing $a, $b, $c), [HasMadMix]>;
def V_FMA_MIX_F16_t16
    : VALU<VGPR_16, !con(MixSources, (ins Off:$clamp), MixSelects),
           (clampIf $clamp, (f16 (fpround (fma $a, $b, $c)))), [HasFmaMix, True16]>;

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

let AddedComplexity = 40 in {
  def : Pat<(fma Extended:$a, Mixed:$b, Mixed:$c), (V_FMA_MIX_F32 $a, $b, $c)>;
  def : Pat<(fma Mixed:$a, Mixed:$b, Extended:$c), (V_FMA_MIX_F32 $a, $b, $c)>;
  let Predicates = [FlushesF32] in {
    def : Pat<(fmad Extended:$a, Mixed:$b, Mixed:$c), (V_MAD_MIX_F32 $a, $b, $c)>;
    def : Pat<(fmad Mixed:$a, Mixed:$b, Extended:$c), (V_MAD_MIX_F32 $a, $b, $c)>;
  }
}

def : Pat<(f16 (fpround (fma Mixed:$a, Mixed:$b, Mixed:$c))),
          (V_FMA_MIXLO_F16 $a, $b, $c, 0, (i32 (IMPLICIT_DEF)))>;
def : Pat<(f16 (fpround (fma Mixed:$a, Mixed:$b, Mixed:$c))),
          (V_FMA_MIX_F16_t16 $a, $b, $c)>;
let Predicates = [FlushesF32] in
def : Pat<(f16 (fpround (fmad Mixed:$a, Mixed:$b, Mixed:$c))),
          (V_MAD_MIXLO_F16 $a, $b, $c, 0, (i32 (IMPLICIT_DEF)))>;

// Adding -0 changes nothing, where adding +0 would lose the sign of a zero.
def : Pat<(f16 (fpround (fmul Mixed:$a, Mixed:$b))),
          (V_FMA_MIXLO_F16 $a, $b, Neg, 0, 0, (i32 (IMPLICIT_DEF)))>;
def : Pat<(f16 (fpround (fmul Mixed:$a, Mixed:$b))),
          (V_FMA_MIX_F16_t16 $a, $b, Neg, 0)>;
let AddedComplexity = 40 in
def : Pat<(fmul Extended:$a, Mixed:$b), (V_FMA_MIX_F32 $a, $b, Neg, 0)>,
      Where<(oneUse $a)>;

// The second element of a pair is written next to the first.
let AddedComplexity = 20 in {
  def : Pat<(v2f16 (build_vector f16:$low, (f16 (fpround (fma Mixed:$a, Mixed:$b, Mixed:$c))))),
            (V_FMA_MIXHI_F16 $a, $b, $c, 0, $low)>;
  def : Pat<(v2f16 (build_vector f16:$low, (f16 (fpround (fmul Mixed:$a, Mixed:$b))))),
            (V_FMA_MIXHI_F16 $a, $b, Neg, 0, 0, $low)>;
}

// A sum is a product with one.
defvar One32 = 0x3f800000;
let AddedComplexity = 40 in {
  def : Pat<(fadd Extended:$a, Mixed:$b), (V_FMA_MIX_F32 $a, 0, (i32 One32), $b)>,
        Where<(oneUse $a)>;
  def : Pat<(fsub Mixed:$b, Extended:$a), (V_FMA_MIX_F32 $a, Neg, (i32 One32), $b)>,
        Where<(oneUse $a)>;
}
