//===- FloatArithmetic.td - Sums, products, signs and rounding ------------===//

def HasMad : Features<["mad-mac-f32-insts"]>;
def HasFmac : Features<["dl-insts"]>;
def HasFmac64 : Features<["fmacf64-inst"]>;
def HasFmaLiteral : Features<[], [], ["gfx940-insts", "gfx10-insts"]>;
def HasRounding64 : Features<["ci-insts"]>;

//===----------------------------------------------------------------------===//
// Sums and products
//===----------------------------------------------------------------------===//

foreach e = Narrow in {
  def V_ADD#e.Suffix : FloatOp<e, e.Ins2, (fadd $a, $b)>;
  def V_SUB#e.Suffix : FloatOp<e, e.Ins2, (fsub $a, $b)>;
  def V_MUL#e.Suffix : FloatOp<e, e.Ins2, (fmul $a, $b)>;

  def : Binary<any_fadd, "V_ADD", e>;
  def : Binary<any_fsub, "V_SUB", e>;
  def : Binary<any_fmul, "V_MUL", e>;
}

def V_ADD_F64_e64 : FloatOp<F64, F64.Ins2, (fadd $a, $b), [BeforeGFX12]>;
def V_MUL_F64_e64 : FloatOp<F64, F64.Ins2, (fmul $a, $b), [BeforeGFX12]>;
def V_ADD_F64_pseudo_e64 : FloatOp<F64, F64.Ins2, (fadd $a, $b), [FromGFX12]>;
def V_MUL_F64_pseudo_e64 : FloatOp<F64, F64.Ins2, (fmul $a, $b), [FromGFX12]>;

def : Binary<any_fadd, "V_ADD", F64>;
def : Binary<any_fmul, "V_MUL", F64>;
def : Pat<(any_fadd Mods64:$a, Mods64:$b), (V_ADD_F64_pseudo_e64 $a, $b)>;
def : Pat<(any_fmul Mods64:$a, Mods64:$b), (V_MUL_F64_pseudo_e64 $a, $b)>;

foreach e = ScalarFloats in {
  def S_ADD#e.Suffix : ScalarFloatOp<e.Ins2, (fadd $a, $b)>;
  def S_SUB#e.Suffix : ScalarFloatOp<e.Ins2, (fsub $a, $b)>;
  def S_MUL#e.Suffix : ScalarFloatOp<e.Ins2, (fmul $a, $b)>;

  def : ScalarBinary<any_fadd, "S_ADD", e>;
  def : ScalarBinary<any_fsub, "S_SUB", e>;
  def : ScalarBinary<any_fmul, "S_MUL", e>;
}

//===----------------------------------------------------------------------===//
// Multiply-add
//===----------------------------------------------------------------------===//

// MAD rounds twice, and knows no denormals whatever the mode.
def madFlushing : Function<(ops $a, $b, $c),
  (flushed (ieeeAdd (flushed (ieeeMul (flushed $a), (flushed $b))), (flushed $c)))>;
def : Meaning<(int_amdgcn_fmad_ftz $a, $b, $c), [(madFlushing $a, $b, $c)]>;

// LLVM's peephole pass turns a constant addend into a literal without asking
// whether a factor is one already. So these get none; later passes fold them in.
def Factor16 : Source<VGPR_32, isInline16, noConstant>, Wide<16>;
def FactorHalf : Source<VGPR_16, isInline16, noConstant>;
def Factor32 : Source<VGPR_32, isInline32, noConstant>;
def Factor64 : Source<VReg_64, isInline64, noConstant>;

class MultiplyAdd<Encoding e, Source factor, dag value, list<Predicate> where = [],
                  Operand term = WithMods<e.Type, factor>>
    : FloatOp<e, !con((ins term:$a, term:$b, term:$c), e.Tail), value, where>;
// The addend is the register that is written, which allows a short encoding.
class Accumulates<Encoding e, Source factor, DAGOperand addend, dag value,
                  list<Predicate> where = [], Operand term = WithMods<e.Type, factor>>
    : FloatOp<e, !con((ins term:$a, term:$b, WithoutMods<e.Type, addend>:$c), e.Tail),
              value, where>;
def Low16 : RegisterOperand<VGPR_32>, Wide<16>;

defvar Fused = (fma $a, $b, $c);
defvar Unfused = (madFlushing $a, $b, $c);
foreach e = Halves in
  def V_FMA_F16_gfx9#e.Variant : FloatOp<e, e.Ins3, Fused>;
def V_FMA_F32_e64 : MultiplyAdd<F32, Factor32, Fused>;
def V_FMA_F64_e64 : MultiplyAdd<F64, Factor64, Fused>;
def V_MAD_F32_e64 : MultiplyAdd<F32, Factor32, Unfused, [HasMad]>;
def V_FMAC_F16_e64 : Accumulates<F16, Factor16, Low16, Fused, [FromGFX10]>;
def V_FMAC_F16_fake16_e64 : Accumulates<F16Fake, Factor16, Low16, Fused>;
def V_FMAC_F16_t16_e64 : Accumulates<F16True, FactorHalf, VGPR_16, Fused>;
def V_FMAC_F32_e64 : Accumulates<F32, Factor32, VGPR_32, Fused, [HasFmac]>;
def V_FMAC_F64_e64 : Accumulates<F64, Factor64, VReg_64, Fused, [HasFmac64]>;
def V_MAC_F32_e64 : Accumulates<F32, Factor32, VGPR_32, Unfused, [HasMad]>;
def V_FMAMK_F32
    : VALU<VGPR_32, (ins VGPR_32:$a, f32imm:$b, VGPR_32:$c), Fused, [HasFmaLiteral]>;
def V_FMAAK_F32
    : VALU<VGPR_32, (ins VGPR_32:$a, VGPR_32:$b, f32imm:$c), Fused, [HasFmaLiteral]>;
def S_FMAC_F16 : ScalarFloatOp<(ins SSrcF16:$a, SSrcF16:$b, SReg_32:$c),
                               (fma $a, $b, (f16 $c))>;
def S_FMAC_F32 : ScalarFloatOp<(ins SSrc32:$a, SSrc32:$b, SReg_32:$c), Fused>;

foreach e = Halves in
  def : Pat<(any_fma Mods16:$a, Mods16:$b, Mods16:$c),
            (!cast<Instruction>("V_FMA_F16_gfx9" # e.Variant) $a, $b, $c)>;
def : Ternary<any_fma, "V_FMA", F32>;
def : Ternary<any_fma, "V_FMA", F64>;
def : Ternary<int_amdgcn_fmad_ftz, "V_MAD", F32>;
def : Pat<(any_fma f16:$a, f16:$b, f16:$c), (S_FMAC_F16 $a, $b, $c)>;
def : Pat<(any_fma f32:$a, f32:$b, f32:$c), (S_FMAC_F32 $a, $b, $c)>;

// The short encoding has no modifiers, and a scalar addend would need a move.
class Accumulate<SDPatternOperator node, string name, Encoding e>
    : Pat<(e.Type (node e.Type:$a, e.Type:$b, e.Type:$c)),
          (In<name, e>.Op 0, $a, 0, $b, 0, $c)>,
      Where<(and (not (isScalar $c)), (unmodified $a), (unmodified $b),
                 (unmodified $c))> {
  let AddedComplexity = 30;
}
foreach e = Floats in
  def : Accumulate<fma, "V_FMAC", e>;

let AddedComplexity = 31 in {
  defvar Fits = (and (not (isInline32 (i64 (sext $k)))), (unmodified $a), (unmodified $b));
  def : Pat<(fma (f32 VGPR_32:$a), fpimm:$k, VGPR_32:$b), (V_FMAMK_F32 $a, $k, $b)>,
        Where<Fits>;
  def : Pat<(fma (f32 VGPR_32:$a), VGPR_32:$b, fpimm:$k), (V_FMAAK_F32 $a, $b, $k)>,
        Where<Fits>;
}

// Looking at a constant addend, LLVM's peephole pass takes any 64-bit constant in
// an SGPR for an inline one. It does not look at an addend that comes in halves.
let Predicates = [BeforeGFX10], AddedComplexity = 31 in
def : Pat<(any_fma f64:$a, (f64 fpimm:$k), (f64 fpimm:$c)),
          (V_FMA_F64_e64 0, $a, 0, $k, 0, (f64 (VPair (Lo $c), (Hi $c))))>,
      Where<(and (not (isInline64 $k)), (not (isInline64 $c)))>;

let Predicates = [FlushesF32] in {
  def : Ternary<fmad, "V_MAD", F32>;
  def : Accumulate<fmad, "V_MAC", F32>;
}

//===----------------------------------------------------------------------===//
// Scaling and rounding
//===----------------------------------------------------------------------===//

def V_LDEXP_F32_e64 : FloatOp<F32, !con((ins In32:$a, Bare32:$n), OutputMods),
                              (fldexp $a, $n)>;
def V_LDEXP_F64_e64 : FloatOp<F64, !con((ins In64:$a, Bare32:$n), OutputMods),
                              (fldexp $a, $n)>;
foreach e = Halves in
  def V_LDEXP#e.Suffix
      : FloatOp<e, !con((ins e.In:$a, !if(!eq(e, F16True), BareHalf, Bare16):$n),
                        e.Tail), (fldexp $a, $n)>;

foreach e = Floats in
  def : Pat<(e.Type (any_fldexp e.Mods:$a, !if(!eq(e.Type, f16), i16, i32):$n)),
            (In<"V_LDEXP", e>.Op $a, 0, $n)>;

class Rounding<string name, SDNode node> {
  string Name = name;
  SDNode Node = node;
}
foreach r = [Rounding<"TRUNC", ftrunc>, Rounding<"RNDNE", froundeven>,
             Rounding<"CEIL", fceil>, Rounding<"FLOOR", ffloor>] in {
  foreach e = Floats in {
    def V_#r.Name#e.Suffix
        : FloatOp<e, e.Ins1, (r.Node $a), !if(!eq(e, F64), [HasRounding64], [])>;
    def : Unary<r.Node, "V_" # r.Name, e>;
  }
  foreach e = ScalarFloats in {
    def S_#r.Name#e.Suffix : ScalarFloatOp<e.Ins1, (r.Node $a)>;
    def : ScalarUnary<r.Node, "S_" # r.Name, e>;
  }
}

// By now the fence has kept LLVM from reassociating and contracting.
def : Meaning<(int_arithmetic_fence $x), [(like $x, $x)]>;
foreach type = [f16, f32, f64, v2f16, v2f32, v4f32] in
  def : Rewrite<Late, (type (int_arithmetic_fence $x)), (COPY $x)>;
