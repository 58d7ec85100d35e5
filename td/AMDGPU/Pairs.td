//===- Pairs.td - Putting two 16-bit values into one register -------------===//

def HasConvertPair : Features<["cvt-pk-f16-f32-inst"]>;

def S_PACK_LL_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 15, 0), (slice $a, 15, 0)), [FromGFX9]>;
def S_PACK_LH_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 31, 16), (slice $a, 15, 0)), [FromGFX9]>;
def S_PACK_HH_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 31, 16), (slice $a, 31, 16)), [FromGFX9]>;
def S_PACK_HL_B32_B16 : SALU<SReg_32, S2, (join (slice $b, 15, 0), (slice $a, 31, 16)), [FromGFX11]>;

// This is a float operation: it may flush a denormal or quiet a NaN.
def keptIfCanonical : Function<(ops $x), (select (isCanonical $x), $x, undef)>;
foreach e = [F16, F16Fake] in
  def V_PACK_B32#e.Suffix
      : VALU<VGPR_32, (ins In16:$a, In16:$b, Off:$clamp, Off:$op_sel),
             (join (keptIfCanonical $b), (keptIfCanonical $a)), e.When # [FromGFX9]>;

def V_CVT_PK_F16_F32_e64
    : VALU<VGPR_32, F32.Ins2, (join (f16 (fpround $b)), (f16 (fpround $a))), [HasConvertPair]>;

def pair : PatFrag<(ops node:$low, node:$high), (v2i16 (build_vector (i16 $low), (i16 $high)))>;

def : Pat<(pair imm:$a, imm:$b), (S_MOV_B32 (Calc (join $b, $a)))>;
def : Pat<(pair i16:$a, i16:$b), (S_PACK_LL_B32_B16 $a, $b)>;
def : Pat<(pair i16:$a, (highI16 i32:$b)), (S_PACK_LH_B32_B16 $a, $b)>;
def : Pat<(pair (highI16 i32:$a), i16:$b), (S_PACK_HL_B32_B16 $a, $b)>;
def : Pat<(pair (highI16 i32:$a), (highI16 i32:$b)), (S_PACK_HH_B32_B16 $a, $b)>;

let Predicates = [True16] in
def : Pat<(pair i16:$a, i16:$b), (REG_SEQUENCE VGPR_32, $a, lo16, $b, hi16)>;

let Predicates = [NotTrue16] in {
  def : Pat<(pair i16:$a, i16:$b), (V_PERM_B32_e64 $b, $a, (i32 0x05040100))>;
  def : Pat<(pair i16:$a, (highI16 i32:$b)), (V_PERM_B32_e64 $b, $a, (i32 0x07060100))>;
  def : Pat<(pair (highI16 i32:$a), i16:$b), (V_PERM_B32_e64 $b, $a, (i32 0x05040302))>;
  def : Pat<(pair (highI16 i32:$a), (highI16 i32:$b)),
            (V_PERM_B32_e64 $b, $a, (i32 0x07060302))>;
  def : Pat<(pair i16:$a, 0), (V_AND_B32_e64 (i32 0xffff), $a)>;
  def : Pat<(pair 0, i16:$b), (V_LSHLREV_B32_e64 (i32 16), $b)>;
  def : Pat<(pair undef, i16:$b), (V_LSHLREV_B32_e64 (i32 16), $b)>;
  def : Pat<(pair VGPR_32:$a, undef), (COPY_TO_REGCLASS $a, VGPR_32)>;
}

// The same, under the other names that the legalizer has for it.
def truncatedPair : GenericNode<G_BUILD_VECTOR_TRUNC, SDTypeProfile<1, 2, []>>;
def : Meaning<(truncatedPair $low, $high), [(join (i16 (trunc $high)), (i16 (trunc $low)))]>;
foreach from = [(i32 (merge i16:$a, i16:$b)), (v2i16 (truncatedPair i32:$a, i32:$b))] in {
  def : Pat<from, (S_PACK_LL_B32_B16 $a, $b)>;
  def : Pat<from, (V_PERM_B32_e64 $b, $a, (i32 0x05040100))>;
}

// No selector to load.
foreach e = [F16, F16Fake] in
  def : Pat<(v2f16 (build_vector Mods16:$a, Mods16:$b)), (In<"V_PACK_B32", e>.Op $a, $b)>,
        Where<(and (canonical $a), (canonical $b))>;

def : Pat<(v2f16 (fpround v2f32:$x)), (V_CVT_PK_F16_F32_e64 0, (Lo $x), 0, (Hi $x))>;
let AddedComplexity = 20 in
def : Pat<(v2f16 (build_vector (f16 (fpround Mods32:$a)), (f16 (fpround Mods32:$b)))),
          (V_CVT_PK_F16_F32_e64 $a, $b)>;
