//===- Moves.td - Constants, and values made of parts ---------------------===//

def S_MOV_B32 : SALU<SReg_32, S1, (i32 $a)>;
def S_MOV_B64 : SALU<SReg_64, S1Wide, (i64 $a)>;
def S_MOV_B64_IMM_PSEUDO : SALU<SReg_64, (ins i64imm:$a), (i64 $a)>;
def V_MOV_B32_e32 : VALU<VGPR_32, V1, (i32 $a)>;
def V_MOV_B64_PSEUDO : VALU<VReg_64, (ins AnySrc64:$a), (i64 $a)>;
def V_MOV_B16_t16_e64
    : VALU<VGPR_16, (ins i32imm:$mods, SrcHalf:$a, Off:$opsel), (i16 $a), [True16]>;

// Users take most constants as operands; these rules are for the rest.
foreach type = [i16, i32] in
  defm : Both<(type imm:$k), (S_MOV_B32 $k), (V_MOV_B32_e32 $k)>;
defm : Both<(i64 imm:$k), (S_MOV_B64_IMM_PSEUDO $k), (V_MOV_B64_PSEUDO $k)>;
let AddedComplexity = 1 in {
  def : Pat<(i16 imm:$k), (V_MOV_B16_t16_e64 0, $k)>;
  def : Pat<(i64 imm:$k), (S_MOV_B64 $k)>, Where<(isInline64 $k)>;
}

def merge : GenericNode<G_MERGE_VALUES, SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>]>>;
def : Meaning<(merge $low, $high), [(join $high, $low)]>;

defm : Both<(i64 (merge i32:$a, i32:$b)), (SPair $a, $b), (VPair $a, $b)>;
defm : Both<(v2i32 (build_vector i32:$a, i32:$b)), (SPair $a, $b), (VPair $a, $b)>;
foreach class_ = [SGPR_96, VReg_96] in
  def : Pat<(v3i32 (build_vector i32:$a, i32:$b, i32:$c)),
            (REG_SEQUENCE class_, $a, sub0, $b, sub1, $c, sub2)>;
foreach class_ = [SGPR_128, VReg_128] in
  def : Pat<(v4i32 (build_vector i32:$a, i32:$b, i32:$c, i32:$d)),
            (REG_SEQUENCE class_, $a, sub0, $b, sub1, $c, sub2, $d, sub3)>;

// For rewrites: the halves of an i64, which cost no instruction.
def lowHalf : OutPatFrag<(ops node:$x), (i32 (trunc $x))>;
def highHalf : OutPatFrag<(ops node:$x), (i32 (trunc (i64 (srl $x, (i32 32)))))>;
