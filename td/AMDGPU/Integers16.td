//===- Integers16.td - Arithmetic and comparisons of 16-bit integers ------===//

def Plain16GFX8 : Features<["16-bit-insts"], ["gfx10-insts"]>;
def Plain16GFX10 : Features<["gfx10-insts"], ["true16"]>;

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

// How an instruction takes its operands. Some have room for modifiers.
class Shape16<RegisterClass result, DAGOperand source, dag tail> {
  RegisterClass Result = result;
  bit HasMods = !isa<WithoutMods>(source);
  dag Ins2 = !con((ins source:$a, source:$b), tail);
  dag Ins3 = !con((ins source:$a, source:$b, source:$c), tail);
}
def Short16 : Shape16<VGPR_32, Src16, (ins)>;
def Clamping16 : Shape16<VGPR_32, Src16, (ins Off:$clamp)>;
def Long16 : Shape16<VGPR_32, Bare16, (ins Off:$clamp, Off:$op_sel)>;
def ShortHalf : Shape16<VGPR_16, BareHalf, (ins Off:$op_sel)>;
def LongHalf : Shape16<VGPR_16, BareHalf, (ins Off:$clamp, Off:$op_sel)>;

// One generation's version of an instruction.
class Version16<string suffix, Shape16 shape, list<Predicate> where> {
  string Suffix = suffix # "_e64";
  Shape16 Shape = shape;
  list<Predicate> When = where;
}
defvar ShortVersions = [
  Version16<"", Short16, [Plain16GFX8]>, Version16<"_opsel", Long16, [Plain16GFX10]>,
  Version16<"_fake16", Short16, [Fake16]>, Version16<"_t16", ShortHalf, [True16]>];
defvar LongVersions = [
  Version16<"", Long16, [Plain16]>,
  Version16<"_fake16", Long16, [Fake16]>, Version16<"_t16", LongHalf, [True16]>];
defvar CompareVersions = [
  Version16<"", Short16, [Plain16]>,
  Version16<"_fake16", Short16, [Fake16]>, Version16<"_t16", ShortHalf, [True16]>];
defvar GFX8Version = Version16<"", Clamping16, [Plain16GFX8]>;

class Op16<Version16 v, dag value, list<Predicate> where = []>
    : VALU<v.Shape.Result, v.Shape.Ins2, value, v.When # where>;
class Op16Of3<Version16 v, dag value, list<Predicate> where = []>
    : VALU<v.Shape.Result, v.Shape.Ins3, value, v.When # where>;

// The instruction applied to $a and $b, or to $c as well.
class Apply16<string name, Version16 v> {
  Instruction Op = !cast<Instruction>(name # v.Suffix);
  dag Two = !if(v.Shape.HasMods, (Op 0, $a, 0, $b), (Op $a, $b));
  dag Clamped = !con(Two, (Op 1));
  dag Three = (Op 0, $a, 0, $b, 0, $c);
}
class Binary16<SDPatternOperator node, string name, Version16 v>
    : Pat<(node i16:$a, i16:$b), Apply16<name, v>.Two>;
class Saturating16<SDPatternOperator node, string name, Version16 v>
    : Pat<(node i16:$a, i16:$b), Apply16<name, v>.Clamped>;

//===----------------------------------------------------------------------===//
// Sums and products
//===----------------------------------------------------------------------===//

class OrSaturated<SDNode wrapping, SDNode saturating> : Function<(ops $clamp, $a, $b),
  (select (setne $clamp, 0), (saturating $a, $b), (wrapping $a, $b))>;
def addUnsigned : OrSaturated<add, uaddsat>;
def subUnsigned : OrSaturated<sub, usubsat>;
def addSigned : OrSaturated<add, saddsat>;
def subSigned : OrSaturated<sub, ssubsat>;
// With clamp set, this would saturate. No pattern sets it.
def multiplyAdd : Function<(ops $clamp, $a, $b, $c),
  (select (seteq $clamp, 0), (add (mul $a, $b), $c), undef)>;

foreach v = [GFX8Version] # LongVersions in {
  defvar U16 = !if(v.Shape.HasMods, "_NC_U16", "_U16");
  defvar where = !if(v.Shape.HasMods, [FromGFX10], []<Predicate>);
  def V_ADD#U16#v.Suffix : Op16<v, (addUnsigned $clamp, $a, $b), where>;
  def V_SUB#U16#v.Suffix : Op16<v, (subUnsigned $clamp, $a, $b), where>;

  def : Binary16<add, "V_ADD" # U16, v>;
  def : Binary16<sub, "V_SUB" # U16, v>;
  def : Saturating16<uaddsat, "V_ADD" # U16, v>;
  def : Saturating16<usubsat, "V_SUB" # U16, v>;
}

foreach v = ShortVersions in {
  def V_MUL_LO_U16#v.Suffix : Op16<v, (mul $a, $b)>;
  def : Binary16<mul, "V_MUL_LO_U16", v>;
}

foreach v = LongVersions in {
  def V_ADD_I16#v.Suffix : Op16<v, (addSigned $clamp, $a, $b)>;
  def V_SUB_I16#v.Suffix : Op16<v, (subSigned $clamp, $a, $b)>;
  // Despite its name, LLVM cannot encode this one for gfx9.
  def V_MAD_U16_gfx9#v.Suffix
      : Op16Of3<v, (multiplyAdd $clamp, $a, $b, $c), [FromGFX10]>;

  def : Saturating16<saddsat, "V_ADD_I16", v>;
  def : Saturating16<ssubsat, "V_SUB_I16", v>;
  def : Pat<(add (mul i16:$a, i16:$b), i16:$c), Apply16<"V_MAD_U16_gfx9", v>.Three>;
}

def V_MAD_U16_e64 : Op16Of3<GFX8Version, (multiplyAdd $clamp, $a, $b, $c)>;
def : Pat<(add (mul i16:$a, i16:$b), i16:$c), (V_MAD_U16_e64 $a, $b, $c)>;

def : Pat<(add i16:$a, i16:$b), (S_ADD_I32 $a, $b)>;
def : Pat<(sub i16:$a, i16:$b), (S_SUB_I32 $a, $b)>;
def : Pat<(mul i16:$a, i16:$b), (S_MUL_I32 $a, $b)>;

//===----------------------------------------------------------------------===//
// Bits of half a register
//===----------------------------------------------------------------------===//

// The 32-bit instructions would need a high half moved down first.
defvar HalfVersion = Version16<"_t16", ShortHalf, [True16]>;
def V_AND_B16_t16_e64 : Op16<HalfVersion, (and $a, $b)>;
def V_OR_B16_t16_e64 : Op16<HalfVersion, (or $a, $b)>;
def V_XOR_B16_t16_e64 : Op16<HalfVersion, (xor $a, $b)>;
defvar OneHalf = (ins BareHalf:$a, Off:$op_sel);
def V_CVT_U32_U16_t16_e64 : VALU<VGPR_32, OneHalf, (i32 (zext $a)), [True16]>;
def V_CVT_I32_I16_t16_e64 : VALU<VGPR_32, OneHalf, (i32 (sext $a)), [True16]>;

let AddedComplexity = 1 in {
  def : Binary16<and, "V_AND_B16", HalfVersion>;
  def : Binary16<or, "V_OR_B16", HalfVersion>;
  def : Binary16<xor, "V_XOR_B16", HalfVersion>;
  def : Pat<(fneg f16:$x), (V_XOR_B16_t16_e64 0, (i16 -32768), 0, $x)>;
  def : Pat<(fabs f16:$x), (V_AND_B16_t16_e64 0, (i16 0x7fff), 0, $x)>;
  def : Pat<(i32 (zext i16:$a)), (V_CVT_U32_U16_t16_e64 0, $a)>;
  def : Pat<(i32 (sext i16:$a)), (V_CVT_I32_I16_t16_e64 0, $a)>;
}

//===----------------------------------------------------------------------===//
// Shifts
//===----------------------------------------------------------------------===//

// The scalar unit has 32-bit operations only.
def SZext16 : OutPatFrag<(ops node:$x), (i32 (S_AND_B32 $x, (i32 0xffff)))>;
def SSext16 : OutPatFrag<(ops node:$x), (i32 (S_SEXT_I32_I16 $x))>;

class Named16<string name, SDNode node, OutPatFrag widen = SZext16> {
  string Name = name;
  SDNode Node = node;
  OutPatFrag Widen = widen;
}
defvar Shifts16 = [Named16<"LSHLREV_B16", shl>, Named16<"LSHRREV_B16", srl>,
                   Named16<"ASHRREV_I16", sra>];

foreach s = Shifts16 in
  foreach v = ShortVersions in {
    def V_#s.Name#v.Suffix : Op16<v, (s.Node $b, (and $a, 15))>;
    def : Pat<(s.Node i16:$b, i16:$a), Apply16<"V_" # s.Name, v>.Two>;
  }

def : Pat<(shl i16:$x, i16:$n), (S_LSHL_B32 $x, $n)>;
def : Pat<(srl i16:$x, i16:$n), (S_LSHR_B32 (SZext16 $x), $n)>;
def : Pat<(sra i16:$x, i16:$n), (S_ASHR_I32 (SSext16 $x), $n)>;

//===----------------------------------------------------------------------===//
// Minimum and maximum
//===----------------------------------------------------------------------===//

defvar Extrema16 = [Named16<"MIN_I", smin, SSext16>, Named16<"MAX_I", smax, SSext16>,
                    Named16<"MIN_U", umin>, Named16<"MAX_U", umax>];

foreach m = Extrema16 in {
  foreach v = ShortVersions in {
    def V_#m.Name#"16"#v.Suffix : Op16<v, (m.Node $a, $b)>;
    def : Binary16<m.Node, "V_" # m.Name # "16", v>;
  }
  defvar OfThree = "V_" # !substr(m.Name, 0, 3) # "3" # !substr(m.Name, 3) # "16";
  foreach v = LongVersions in {
    def OfThree#v.Suffix : Op16Of3<v, (m.Node (m.Node $a, $b), $c)>;
    def : Pat<(m.Node (m.Node:$inner i16:$a, i16:$b), i16:$c), Apply16<OfThree, v>.Three>;
  }
  def : Pat<(m.Node i16:$a, i16:$b),
            (!cast<Instruction>("S_" # m.Name # "32") (m.Widen $a), (m.Widen $b))>;
}

def : Pat<(abs i16:$x), (S_ABS_I32 (SSext16 $x))>;
def : Pat<(abs i16:$x), (V_MAX_I16_e64 $x, (i16 (V_SUB_U16_e64 0, $x)))>;
def : Pat<(abs i16:$x),
          (V_MAX_I16_opsel_e64 0, $x, 0, (i16 (V_SUB_NC_U16_e64 0, 0, 0, $x)))>;
def : Pat<(abs i16:$x),
          (V_MAX_I16_fake16_e64 $x, (i16 (V_SUB_NC_U16_fake16_e64 0, 0, 0, $x)))>;
def : Pat<(abs i16:$x),
          (V_MAX_I16_t16_e64 0, $x, 0, (i16 (V_SUB_NC_U16_t16_e64 0, 0, 0, $x)))>;

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

class Condition16<string name, CondCode code_, string scalar = name> {
  string Name = name;
  string ScalarName = scalar;
  CondCode Code = code_;
  bit Signed = !eq(!substr(name, 3), "I");
}
foreach c = [Condition16<"EQ_U", SETEQ>, Condition16<"NE_U", SETNE, "LG_U">,
             Condition16<"LT_I", SETLT>, Condition16<"LT_U", SETULT>,
             Condition16<"LE_I", SETLE>, Condition16<"LE_U", SETULE>,
             Condition16<"GT_I", SETGT>, Condition16<"GT_U", SETUGT>,
             Condition16<"GE_I", SETGE>, Condition16<"GE_U", SETUGE>] in {
  defvar name = "V_CMP_" # c.Name # "16";
  foreach v = CompareVersions in {
    def name#v.Suffix : VALU<LaneMask, v.Shape.Ins2, (setcc $a, $b, c.Code), v.When>;
    def : Pat<(i1 (setcc i16:$a, i16:$b, c.Code)), Apply16<name, v>.Two>;
  }

  defvar S_CMP = !cast<Instruction>("S_CMP_" # c.ScalarName # "32");
  defvar Widen = !if(c.Signed, SSext16, SZext16);
  defvar Extend = !if(c.Signed, sext, zext);
  def : Pat<(i1 (setcc i16:$a, i16:$b, c.Code)), (S_CMP (Widen $a), (Widen $b))>;
  def : Pat<(i1 (setcc i16:$a, imm:$k, c.Code)),
            (S_CMP (Widen $a), (Calc (i32 (Extend $k))))>;
}
