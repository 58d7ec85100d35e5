//===- Bits.td - Counting, reversing and permuting bits -------------------===//

// Where the first set bit is, counted by $count, or -1 if there is none.
def orNone : Function<(ops $x, $count), (select (seteq $x, 0), -1, (i32 (resize $count)))>;

def S_BCNT1_I32_B32 : SLogic<SReg_32, S1, (ctpop $a)>;
def S_BCNT1_I32_B64 : SLogic<SReg_32, S1Wide, (i32 (trunc (ctpop $a)))>;
def S_FLBIT_I32_B32 : SALU<SReg_32, S1, (orNone $a, (ctlz $a))>;
def S_FLBIT_I32_B64 : SALU<SReg_32, S1Wide, (orNone $a, (ctlz $a))>;
def S_FF1_I32_B32 : SALU<SReg_32, S1, (orNone $a, (cttz $a))>;
def S_FF1_I32_B64 : SALU<SReg_32, S1Wide, (orNone $a, (cttz $a))>;
def S_BREV_B32 : SALU<SReg_32, S1, (bitreverse $a)>;
def S_BREV_B64 : SALU<SReg_64, S1Wide, (bitreverse $a)>;

def V_BCNT_U32_B32_e64 : VALU<VGPR_32, V2, (add (ctpop $a), $b)>;
def V_FFBH_U32_e64 : VALU<VGPR_32, V1, (orNone $a, (ctlz $a))>;
def V_FFBH_I32_e64 : VALU<VGPR_32, V1, (orNone (xor:$x $a, (sra $a, 31)), (ctlz $x))>;
def V_FFBL_B32_e64 : VALU<VGPR_32, V1, (orNone $a, (cttz $a))>;
def V_BFREV_B32_e64 : VALU<VGPR_32, V1, (bitreverse $a)>;

// A selector takes one of eight bytes, repeats the sign of one of four halves,
// or gives 0x00 (12) or 0xff (above).
def pickByte : Function<(ops $bytes, $selector),
  (select (setult $selector, 8),
          (i8 (trunc (srl $bytes, (i64 (zext (shl $selector, 3)))))),
    (select (setult $selector, 12),
            (sext (i1 (trunc (srl $bytes, (i64 (zext (add (shl (and $selector, 3), 4), 15))))))),
            (sext (setne $selector, 12))))>;
def permute : Function<(ops $a, $b, $c),
  (join (pickByte (join:$bytes $a, $b), (slice $c, 31, 24)),
        (pickByte $bytes, (slice $c, 23, 16)),
        (pickByte $bytes, (slice $c, 15, 8)),
        (pickByte $bytes, (slice $c, 7, 0)))>;
def V_PERM_B32_e64 : VALU<VGPR_32, V3, (permute $a, $b, $c)>;

//===----------------------------------------------------------------------===//
// Counts
//===----------------------------------------------------------------------===//

def G_AMDGPU_FFBH_U32 : TargetGeneric<(outs type0:$dst), (ins type1:$src)>;
def G_AMDGPU_FFBL_B32 : TargetGeneric<(outs type0:$dst), (ins type1:$src)>;
def ffbh : GenericNode<G_AMDGPU_FFBH_U32, SDTIntBitCountUnaryOp>;
def ffbl : GenericNode<G_AMDGPU_FFBL_B32, SDTIntBitCountUnaryOp>;
def : Meaning<(ffbh $x), [(orNone $x, (ctlz $x))]>;
def : Meaning<(ffbl $x), [(orNone $x, (cttz $x))]>;
def : Meaning<(int_amdgcn_sffbh $a), [(orNone (xor:$x $a, (sra $a, 31)), (ctlz $x))]>;

defm : Both<(i32 (ctpop i32:$a)), (S_BCNT1_I32_B32 $a), (V_BCNT_U32_B32_e64 $a, 0)>;
defm : Both<(i32 (ctpop i64:$a)), (S_BCNT1_I32_B64 $a),
            (V_BCNT_U32_B32_e64 (Hi $a), (i32 (V_BCNT_U32_B32_e64 (Lo $a), 0)))>;
let AddedComplexity = 3 in
def : Pat<(add (i32 (ctpop i32:$a)), $b), (V_BCNT_U32_B32_e64 $a, $b)>;

// In 64 bits, the half that comes second counts from 32, and none stays -1.
def firstOfTwo : OutPatFrag<(ops node:$first, node:$second),
  (V_MIN_U32_e64 $first, (i32 (V_OR_B32_e64 32, $second)))>;
foreach leading = [ffbh, ctlz_zero_undef] in {
  defm : Both<(i32 (leading i32:$a)), (S_FLBIT_I32_B32 $a), (V_FFBH_U32_e64 $a)>;
  defm : Both<(i32 (leading i64:$a)), (S_FLBIT_I32_B64 $a),
              (firstOfTwo (i32 (V_FFBH_U32_e64 (Hi $a))), (i32 (V_FFBH_U32_e64 (Lo $a))))>;
}
foreach trailing = [ffbl, cttz_zero_undef] in {
  defm : Both<(i32 (trailing i32:$a)), (S_FF1_I32_B32 $a), (V_FFBL_B32_e64 $a)>;
  defm : Both<(i32 (trailing i64:$a)), (S_FF1_I32_B64 $a),
              (firstOfTwo (i32 (V_FFBL_B32_e64 (Lo $a))), (i32 (V_FFBL_B32_e64 (Hi $a))))>;
}
def : Pat<(int_amdgcn_sffbh i32:$a), (V_FFBH_I32_e64 $a)>;

//===----------------------------------------------------------------------===//
// Reversals and permutations
//===----------------------------------------------------------------------===//

defm : Both<(i32 (bitreverse $a)), (S_BREV_B32 $a), (V_BFREV_B32_e64 $a)>;
defm : Both<(i64 (bitreverse $a)), (S_BREV_B64 $a),
            (VPair (V_BFREV_B32_e64 (Hi $a)), (V_BFREV_B32_e64 (Lo $a)))>;

def : Meaning<(int_amdgcn_perm $a, $b, $c), [(permute $a, $b, $c)]>;
def : Pat<(int_amdgcn_perm $a, $b, $c), (V_PERM_B32_e64 $a, $b, $c)>;
def : Pat<(i32 (bswap $a)), (V_PERM_B32_e64 0, $a, 0x00010203)>;
def : Pat<(i16 (bswap $a)), (V_PERM_B32_e64 0, $a, 0x0c0c0001)>;
def : Pat<(v2i16 (bswap $a)), (V_PERM_B32_e64 0, $a, 0x02030001)>;
