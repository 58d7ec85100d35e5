//===- FloatFunctions.td - Approximations and the steps of division -------===//
//
// Each intrinsic here is defined as what its instruction does. A proof checks
// that the right operands, with the right modifiers, reach that instruction.
//
//===----------------------------------------------------------------------===//

def HasScalarFunctions : Features<["pseudo-scalar-trans"]>;

def G_AMDGPU_RCP_IFLAG : TargetGeneric<(outs type0:$dst), (ins type1:$a)>;
def rcpForIntegers : GenericNode<G_AMDGPU_RCP_IFLAG, SDTFPUnaryOp>;

//===----------------------------------------------------------------------===//
// Functions of one operand
//===----------------------------------------------------------------------===//

def approximateRcp : Uninterpreted;
def approximateRsq : Uninterpreted;
def approximateSqrt : Uninterpreted;
def approximateSin : Uninterpreted;
def approximateCos : Uninterpreted;
def fraction : Uninterpreted;
def significand : Uninterpreted;
def exponent : Uninterpreted<32>;

class Approximation<string name, Intrinsic intrinsic, dag value,
                    list<Encoding> encodings, bit scalar = false>
    : Meaning<(intrinsic $a), [value]> {
  string Name = name;
  Intrinsic Call = intrinsic;
  dag Value = value;
  list<Encoding> Encodings = encodings;
  bit Scalar = scalar;
}

foreach f = [
  Approximation<"RCP", int_amdgcn_rcp, (approximateRcp $a), Floats, true>,
  Approximation<"RSQ", int_amdgcn_rsq, (approximateRsq $a), Floats, true>,
  Approximation<"SQRT", int_amdgcn_sqrt, (approximateSqrt $a), Floats, true>,
  Approximation<"EXP", int_amdgcn_exp2, (powerOfTwo $a), Narrow, true>,
  Approximation<"LOG", int_amdgcn_log, (approximateLog2 $a), Narrow, true>,
  Approximation<"SIN", int_amdgcn_sin, (approximateSin $a), Narrow>,
  Approximation<"COS", int_amdgcn_cos, (approximateCos $a), Narrow>,
  Approximation<"FRACT", int_amdgcn_fract, (fraction $a), Floats>,
  Approximation<"FREXP_MANT", int_amdgcn_frexp_mant, (significand $a), Floats>,
] in {
  foreach e = f.Encodings in {
    def V_#f.Name#e.Suffix : FloatOp<e, e.Ins1, f.Value>;
    def : Unary<f.Call, "V_" # f.Name, e>;
  }
  // The vector unit does the work, but what follows can stay scalar.
  if f.Scalar then {
    def V_S_#f.Name#_F32_e64
        : SALU<SReg_32, !con((ins ScalarIn32:$a), OutputMods),
               (clampIf $clamp, (scaleBy $omod, f.Value)), [HasScalarFunctions]>;
    def : Unary<f.Call, "V_S_" # f.Name, F32>;
  }
}

// For f16, the instructions are as accurate as the generic operations ask.
foreach e = Halves in {
  def : Unary<fexp2, "V_EXP", e>;
  def : Unary<flog2, "V_LOG", e>;
  def : Unary<fsqrt, "V_SQRT", e>,
        Unproved<"the manual gives the error of V_SQRT_F16, not its value">;
}

def : Meaning<(rcpForIntegers $a), [(approximateRcp $a)]>;
def V_RCP_IFLAG_F32_e64 : FloatOp<F32, F32.Ins1, (approximateRcp $a)>;
def : Unary<rcpForIntegers, "V_RCP_IFLAG", F32>;

def : Meaning<(int_amdgcn_frexp_exp $a), [(resize (exponent $a))]>;
def V_FREXP_EXP_I32_F32_e64
    : VALU<VGPR_32, (ins In32:$a, Off:$clamp), (exponent $a)>;
def V_FREXP_EXP_I32_F64_e64 : VALU<VGPR_32, F64.Ins1, (exponent $a)>;
foreach e = Halves in
  def V_FREXP_EXP_I16#e.Suffix
      : VALU<e.Result, e.Ins1, (i16 (trunc (exponent $a))), e.When>;

foreach e = [F32, F64] in
  def : Pat<(i32 (int_amdgcn_frexp_exp e.Mods:$a)), (In<"V_FREXP_EXP_I32", e>.Op $a)>;
foreach e = Halves in
  def : Pat<(i16 (int_amdgcn_frexp_exp Mods16:$a)), (In<"V_FREXP_EXP_I16", e>.Op $a)>;

def twoOverPiBits : Uninterpreted;
def : Meaning<(int_amdgcn_trig_preop $a, $n), [(twoOverPiBits $a, $n)]>;
def V_TRIG_PREOP_F64_e64
    : FloatOp<F64, !con((ins In64:$a, Bare32:$n), OutputMods), (twoOverPiBits $a, $n)>;
def : Pat<(int_amdgcn_trig_preop Mods64:$a, i32:$n), (V_TRIG_PREOP_F64_e64 $a, 0, $n)>;

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

// (value, denominator, numerator), where the value is one of the other two.
def scaledForDivision : Uninterpreted;
def needsRescaling : Uninterpreted<1>;
def rescaledFma : Uninterpreted;
def fixedQuotient : Uninterpreted;

def : Meaning<(int_amdgcn_div_scale $n, $d, $first), [
  (scaledForDivision (select $first, $n, $d), $d, $n),
  (needsRescaling (select $first, $n, $d), $d, $n)]>;
def : Meaning<(int_amdgcn_div_fmas $a, $b, $c, $rescale),
              [(rescaledFma $a, $b, $c, $rescale)]>;
def : Meaning<(int_amdgcn_div_fixup $q, $d, $n), [(fixedQuotient $q, $d, $n)]>;

class NegForms<ValueType type> : OperandForms<type, 2, [
  Form<(fneg type:$x), (ops Neg, $x)>,
  Form<(type type:$x), (ops 0, $x)>,
]>;

foreach e = [F32, F64] in {
  // The second result takes the place of the abs modifiers in the encoding.
  def V_DIV_SCALE#e.Suffix
      : Machine<(outs e.Result:$dst, LaneMask:$rescale), e.Ins3>,
        Computes<[(scaledForDivision $a, $b, $c), (needsRescaling $a, $b, $c)]>;
  let Uses = [VCC] in
  def V_DIV_FMAS#e.Suffix
      : FloatOp<e, e.Ins3, (rescaledFma $a, $b, $c, (i1 VCC))>;
  def V_DIV_FIXUP#e.Suffix : FloatOp<e, e.Ins3, (fixedQuotient $a, $b, $c)>;

  defvar Signed = NegForms<e.Type>;
  defvar Scale = (int_amdgcn_div_scale Signed:$n, Signed:$d, timm:$first);
  def : Pat<Scale, (In<"V_DIV_SCALE", e>.Op $n, $d, $n)>, Where<(setne $first, 0)>;
  def : Pat<Scale, (In<"V_DIV_SCALE", e>.Op $d, $d, $n)>, Where<(seteq $first, 0)>;
  def : Pat<(int_amdgcn_div_fmas e.Mods:$a, e.Mods:$b, e.Mods:$c, (i1 VCC)),
            (In<"V_DIV_FMAS", e>.Op $a, $b, $c)>;
  def : Ternary<int_amdgcn_div_fixup, "V_DIV_FIXUP", e>;
}

foreach e = Halves in {
  defvar name = "V_DIV_FIXUP_F16_gfx9" # e.Variant;
  def name : FloatOp<e, e.Ins3, (fixedQuotient $a, $b, $c)>;
  def : Pat<(int_amdgcn_div_fixup Mods16:$a, Mods16:$b, Mods16:$c),
            (!cast<Instruction>(name) $a, $b, $c)>;
}
