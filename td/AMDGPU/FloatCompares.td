//===- FloatCompares.td - Comparisons and class tests ---------------------===//

class FloatCondition<string name, CondCode code_> {
  string Name = name;
  CondCode Code = code_;
}
defvar FloatConditions = [
  FloatCondition<"LT", SETOLT>, FloatCondition<"NLT", SETUGE>,
  FloatCondition<"LE", SETOLE>, FloatCondition<"NLE", SETUGT>,
  FloatCondition<"GT", SETOGT>, FloatCondition<"NGT", SETULE>,
  FloatCondition<"GE", SETOGE>, FloatCondition<"NGE", SETULT>,
  FloatCondition<"EQ", SETOEQ>, FloatCondition<"NEQ", SETUNE>,
  FloatCondition<"LG", SETONE>, FloatCondition<"NLG", SETUEQ>,
  FloatCondition<"O", SETO>,    FloatCondition<"U", SETUO>,
];

foreach c = FloatConditions in {
  foreach e = Floats in {
    def V_CMP_#c.Name#e.Suffix
        : VALU<LaneMask, !con((ins e.In:$a, e.In:$b, Off:$clamp), e.OpSel),
               (fcmp $a, $b, c.Code), e.When>;
    def : Pat<(i1 (setcc e.Mods:$a, e.Mods:$b, c.Code)),
              (In<"V_CMP_" # c.Name, e>.Op $a, $b)>;
  }
  foreach e = ScalarFloats in {
    defvar name = "S_CMP_" # c.Name # e.Suffix;
    def name : Machine<(outs), e.Ins2, [HasScalarFloat]>,
               Computes<[(fcmp $a, $b, c.Code)]> {
      let Defs = [SCC];
    }
    def : Pat<(i1 (setcc e.Type:$a, e.Type:$b, c.Code)),
              (!cast<Instruction>(name) $a, $b)>;
  }
}

//===----------------------------------------------------------------------===//
// Classes
//===----------------------------------------------------------------------===//

def : Meaning<(int_amdgcn_class $x, $mask), [(is_fpclass $x, $mask)]>;

class ClassTest<Encoding e, DAGOperand mask>
    : VALU<LaneMask, !con((ins e.In:$a, mask:$mask), e.OpSel),
           (is_fpclass $a, $mask), e.When>;
def V_CMP_CLASS_F16_e64 : ClassTest<F16, Src32>;
def V_CMP_CLASS_F16_fake16_e64 : ClassTest<F16Fake, Bare16>;
def V_CMP_CLASS_F16_t16_e64 : ClassTest<F16True, BareHalf>;
def V_CMP_CLASS_F32_e64 : ClassTest<F32, Src32>;
def V_CMP_CLASS_F64_e64 : ClassTest<F64, Src32>;

foreach e = [F16, F32, F64] in {
  def : Pat<(i1 (is_fpclass e.Mods:$a, (i32 timm:$mask))),
            (In<"V_CMP_CLASS", e>.Op $a, $mask)>;
  def : Pat<(int_amdgcn_class e.Mods:$a, i32:$mask),
            (In<"V_CMP_CLASS", e>.Op $a, $mask)>;
}
foreach e = [F16Fake, F16True] in
  def : Pat<(i1 (is_fpclass Mods16:$a, (i32 timm:$mask))),
            (In<"V_CMP_CLASS", e>.Op $a, 0, (Calc (i16 (trunc $mask))))>;
