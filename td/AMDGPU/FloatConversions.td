//===- FloatConversions.td - Between formats, and to and from integers ----===//

//===----------------------------------------------------------------------===//
// Between formats
//===----------------------------------------------------------------------===//

def V_CVT_F64_F32_e64 : FloatOp<F64, F32.Ins1, (f64 (fpextend $a))>;
def V_CVT_F32_F64_e64 : FloatOp<F32, F64.Ins1, (f32 (fpround $a))>;
foreach e = Halves in {
  def V_CVT_F32#e.Suffix : FloatOp<F32, e.Ins1, (f32 (fpextend $a)), e.When>;
  def V_CVT_F16_F32#e.Variant
      : FloatOp<e, !con(F32.Ins1, e.OpSel), (f16 (fpround $a))>;
}
def S_CVT_F32_F16 : ScalarFloatOp<ScalarF16.Ins1, (f32 (fpextend $a))>;
def S_CVT_HI_F32_F16 : ScalarFloatOp<S1, (f32 (fpextend (slice $a, 31, 16)))>;
def S_CVT_F16_F32 : ScalarFloatOp<S1, (f16 (fpround $a))>;

def : Pat<(f64 (fpextend Mods32:$a)), (V_CVT_F64_F32_e64 $a)>;
def : Pat<(f32 (fpround Mods64:$a)), (V_CVT_F32_F64_e64 $a)>;
foreach e = Halves in {
  def : Pat<(f32 (fpextend Mods16:$a)), (In<"V_CVT_F32", e>.Op $a)>;
  def : Pat<(f16 (fpround Mods32:$a)),
            (!cast<Instruction>("V_CVT_F16_F32" # e.Variant) $a)>;
}
def : Pat<(f32 (fpextend f16:$a)), (S_CVT_F32_F16 $a)>;
def : Pat<(f32 (fpextend (highF16 i32:$a))), (S_CVT_HI_F32_F16 $a)>;
def : Pat<(f16 (fpround f32:$a)), (S_CVT_F16_F32 $a)>;

def roundTowardZero : Uninterpreted<16>;
def packTowardZero : Function<(ops $a, $b),
  (join (roundTowardZero $b), (roundTowardZero $a))>;
def : Meaning<(int_amdgcn_cvt_pkrtz $a, $b), [(packTowardZero $a, $b)]>;

def V_CVT_PKRTZ_F16_F32_e64 : VALU<VGPR_32, F32.Ins2, (packTowardZero $a, $b)>;
def S_CVT_PK_RTZ_F16_F32 : ScalarFloatOp<S2, (packTowardZero $a, $b)>;

def : Pat<(int_amdgcn_cvt_pkrtz Mods32:$a, Mods32:$b),
          (V_CVT_PKRTZ_F16_F32_e64 $a, $b)>;
def : Pat<(int_amdgcn_cvt_pkrtz f32:$a, f32:$b), (S_CVT_PK_RTZ_F16_F32 $a, $b)>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

class Signedness<string letter, SDNode toFloat, SDNode toInteger, SDNode saturating> {
  string Letter = letter;
  SDNode ToFloat = toFloat;
  SDNode ToInteger = toInteger;
  SDNode Saturating = saturating;
}

foreach s = [Signedness<"I", sint_to_fp, fp_to_sint, fp_to_sint_sat_gi>,
             Signedness<"U", uint_to_fp, fp_to_uint, fp_to_uint_sat_gi>] in {
  defvar I32 = "_" # s.Letter # "32";
  defvar I16 = "_" # s.Letter # "16";

  foreach e = [F32, F64] in {
    defvar FromInteger = "V_CVT_F" # e.Type.Size # I32 # "_e64";
    def FromInteger : FloatOp<e, !con(V1, OutputMods), (e.Type (s.ToFloat $a))>;
    def V_CVT#I32#e.Suffix : VALU<VGPR_32, e.Ins1, (i32 (s.Saturating $a))>;

    def : Pat<(e.Type (s.ToFloat i32:$a)), (!cast<Instruction>(FromInteger) $a)>;
    foreach node = [s.ToInteger, s.Saturating] in
      def : Pat<(i32 (node e.Mods:$a)), (In<"V_CVT" # I32, e>.Op $a)>;
  }

  defvar V_CVT_F32 = !cast<Instruction>("V_CVT_F32" # I32 # "_e64");
  foreach e = Halves in {
    defvar FromInteger = "V_CVT_F16" # I16 # e.Variant;
    defvar IsTrue = !eq(e, F16True);
    def FromInteger : FloatOp<e, !con((ins !if(IsTrue, BareHalf, Src16):$a), e.Tail),
                              (f16 (s.ToFloat $a))>;
    def V_CVT#I16#e.Suffix : VALU<e.Result, e.Ins1, (i16 (s.Saturating $a)), e.When>;

    defvar Convert = !cast<Instruction>(FromInteger);
    def : Pat<(f16 (s.ToFloat i16:$a)), !if(IsTrue, (Convert 0, $a), (Convert $a))>;
    def : Pat<(i16 (s.ToInteger Mods16:$a)), (In<"V_CVT" # I16, e>.Op $a)>;
    // What f32 would round is too large for f16 anyway.
    def : Pat<(f16 (s.ToFloat i32:$a)),
              (!cast<Instruction>("V_CVT_F16_F32" # e.Variant) 0, (f32 (V_CVT_F32 $a)))>;
    def : Pat<(i32 (s.ToInteger Mods16:$a)),
              (In<"V_CVT" # I32, F32>.Op 0, (f32 (In<"V_CVT_F32", e>.Op $a)))>;
  }

  def S_CVT_F32#I32 : ScalarFloatOp<S1, (f32 (s.ToFloat $a))>;
  def S_CVT#I32#_F32 : ScalarFloatOp<S1, (i32 (s.Saturating $a))>;
  def : Pat<(f32 (s.ToFloat i32:$a)), (!cast<Instruction>("S_CVT_F32" # I32) $a)>;
  def : Pat<(i32 (s.ToInteger f32:$a)),
            (!cast<Instruction>("S_CVT" # I32 # "_F32") $a)>;
}

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

foreach n = 0...3 in {
  defvar low = !mul(n, 8);
  defvar value = (f32 (uint_to_fp (i32 (zext (slice $a, !add(low, 7), low)))));
  def G_AMDGPU_CVT_F32_UBYTE#n : TargetGeneric<(outs type0:$dst), (ins type0:$a)>;
  def byteToFloat#n : GenericNode<!cast<Instruction>("G_AMDGPU_CVT_F32_UBYTE" # n),
                                  SDTIntToFPOp>;
  defvar node = !cast<SDNode>("byteToFloat" # n);
  def : Meaning<(node $a), [value]>;

  def V_CVT_F32_UBYTE#n#_e64 : FloatOp<F32, !con(V1, OutputMods), value>;
  defvar V_CVT_F32_UBYTE = !cast<Instruction>("V_CVT_F32_UBYTE" # n # "_e64");

  def : Pat<(f32 (node i32:$a)), (V_CVT_F32_UBYTE $a)>;
  def : Pat<(f32 (node (and i32:$a, imm:$mask))), (V_CVT_F32_UBYTE $a)>,
        Where<(seteq (slice $mask, !add(low, 7), low), -1)>;
  if n then
    def : Pat<(f32 (!cast<SDNode>("byteToFloat0") (ubfx i32:$a, (i32 low), (i32 8)))), (V_CVT_F32_UBYTE $a)>;
}

// The scalar unit converts whole registers only.
def : Pat<(f32 (byteToFloat0 i32:$a)), (S_CVT_F32_U32 (i32 (S_AND_B32 $a, (i32 255))))>;
