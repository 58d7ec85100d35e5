//===- Lanes.td - Instructions that see other lanes, or set EXEC ----------===//

class CrossLane<dag outputs, dag inputs, list<Predicate> where = []>
    : Machine<outputs, inputs, where>, Unproved<"reads other lanes">;
class AcrossLanes<dag from, dag to> : Pat<from, to>, Unproved<"reads other lanes">;

def SSrcInline : Source<SReg_32, isInline32, noConstant>;

// The legalizer has split wider values and widened narrower ones.
defvar LaneTypes = [i32, v2i16];

//===----------------------------------------------------------------------===//
// One lane
//===----------------------------------------------------------------------===//

def laneOfWave : Function<(ops $n), (and $n, (sub waveSize, 1))>;
def isActiveLane : Function<(ops $lane), (i1 (trunc (srl activeLanes, $lane)))>;

// With no lane active, the first counts.
def V_READFIRSTLANE_B32 : CrossLane<(outs SReg_32:$dst), (ins VGPR_32:$a)>,
  Computes<[(valueInLane $a, (laneOfWave (trunc (cttz activeLanes))))]>;
def V_READLANE_B32 : CrossLane<(outs SReg_32:$dst), (ins VGPR_32:$a, SSrcInline:$lane)>,
  Computes<[(valueInLane $a, (laneOfWave $lane))]>;
def V_WRITELANE_B32
    : CrossLane<(outs VGPR_32:$dst), (ins SSrcInline:$a, SSrcInline:$lane, VGPR_32:$old)>,
      Computes<[(select (seteq laneId, (laneOfWave $lane)), $a, $old)]>, WritesAllLanes;

foreach t = LaneTypes in {
  def : Pat<(t (int_amdgcn_readfirstlane $x)), (V_READFIRSTLANE_B32 $x)>;
  def : Pat<(t (int_amdgcn_readlane $x, $lane)), (V_READLANE_B32 $x, $lane)>;
  let AddedComplexity = 1 in {
    def : AcrossLanes<(t (int_amdgcn_readfirstlane SReg_32:$x)), (t SReg_32:$x)>;
    def : AcrossLanes<(t (int_amdgcn_readlane SReg_32:$x, $lane)), (t SReg_32:$x)>;
  }

  let Predicates = [FromGFX10] in
  def : Pat<(t (int_amdgcn_writelane $x, $lane, $old)),
            (V_WRITELANE_B32 $x, $lane, $old)>;
  // Before gfx10 the lane must stay off the constant bus, as M0 does here.
  let Predicates = [BeforeGFX10] in {
    def : Pat<(t (int_amdgcn_writelane $x, imm:$lane, $old)),
              (V_WRITELANE_B32 $x, (Calc (and $lane, 63)), $old)>;
    def : Pat<(t (int_amdgcn_writelane $x, (i32 M0), $old)),
              (V_WRITELANE_B32 $x, M0, $old)>;
  }
}

//===----------------------------------------------------------------------===//
// Masks as numbers
//===----------------------------------------------------------------------===//

def lowerLanes : Function<(ops), (i64 (lowMask laneId))>;
def V_MBCNT_LO_U32_B32_e64 : CrossLane<(outs VGPR_32:$dst), V2>,
  Computes<[(add (ctpop (and $a, (slice lowerLanes, 31, 0))), $b)]>;
def V_MBCNT_HI_U32_B32_e64 : CrossLane<(outs VGPR_32:$dst), V2>,
  Computes<[(add (ctpop (and $a, (slice lowerLanes, 63, 32))), $b)]>;

// All four bits of each quad that has any.
def wholeQuads : Function<(ops $x),
  (mul (and (or $x, (srl $x, 1), (srl $x, 2), (srl $x, 3)), (udiv -1, 15)), 15)>;
let Defs = [SCC] in {
  def S_WQM_B32 : CrossLane<(outs SReg_32:$dst), S1>, Computes<[(wholeQuads $a), (setne $a, 0)]>;
  def S_WQM_B64 : CrossLane<(outs SReg_64:$dst), S1Wide>, Computes<[(wholeQuads $a), (setne $a, 0)]>;
}

def : Pat<(int_amdgcn_mbcnt_lo $mask, $sum), (V_MBCNT_LO_U32_B32_e64 $mask, $sum)>;
def : Pat<(int_amdgcn_mbcnt_hi $mask, $sum), (V_MBCNT_HI_U32_B32_e64 $mask, $sum)>;

// The bits of inactive lanes in a mask are arbitrary, so they are cleared first.
def Active32 : OutPatFrag<(ops node:$c),
  (i32 (S_AND_B32 (i32 (COPY_TO_REGCLASS (Mask $c), SReg_32)), EXEC_LO))>;
def Active64 : OutPatFrag<(ops node:$c),
  (i64 (S_AND_B64 (i64 (COPY_TO_REGCLASS (Mask $c), SReg_64)), EXEC))>;
def AllActive32 : OutPatFrag<(ops), (i32 (COPY_TO_REGCLASS (i32 EXEC_LO), SReg_32))>;

let Predicates = [Wave32] in {
  def : AcrossLanes<(i32 (int_amdgcn_ballot $c)), (Active32 $c)>;
  def : AcrossLanes<(i64 (int_amdgcn_ballot $c)), (SPair (Active32 $c), (i32 0))>;
  def : AcrossLanes<(i32 (int_amdgcn_ballot -1)), (AllActive32)>;
  def : AcrossLanes<(i64 (int_amdgcn_ballot -1)), (SPair (AllActive32), (i32 0))>;
  def : Pat<(int_amdgcn_wqm_vote $c), (Mask (i1 (S_WQM_B32 (Active32 $c))))>;
}
let Predicates = [Wave64] in {
  def : AcrossLanes<(i64 (int_amdgcn_ballot $c)), (Active64 $c)>;
  def : AcrossLanes<(i32 (int_amdgcn_ballot $c)), (Lo (Active64 $c))>;
  def : AcrossLanes<(i64 (int_amdgcn_ballot -1)),
                    (i64 (COPY_TO_REGCLASS (i64 EXEC), SReg_64))>;
  def : Pat<(int_amdgcn_wqm_vote $c), (Mask (i1 (S_WQM_B64 (Active64 $c))))>;
}

//===----------------------------------------------------------------------===//
// Permutations
//===----------------------------------------------------------------------===//

def LaneAddress : OperandForms<i32, 2, [
  FormWhere<(add i32:$base, imm:$k), (ops $base, $k), (fitsUnsigned $k, 16)>,
  Form<(i32 $base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add (i32 $base), (and (i32 $offset), 0xffff))>;

// From gfx10 to gfx11, a wave of 64 lanes permutes each half by itself.
def addressedLane : Function<(ops $address),
  (select (and (has FromGFX10), (not (has FromGFX12))),
          (or (and laneId, 32), (and (srl $address, 2), 31)), (laneOfWave (srl $address, 2)))>;
def fromActiveLane : Function<(ops $x, $lane),
  (select (isActiveLane $lane), (valueInLane $x, $lane), 0)>;
// Each lane of a quad has two bits of $pattern.
def laneOfQuad : Function<(ops $pattern),
  (or (and laneId, -4), (and (srl $pattern, (shl (and laneId, 3), 1)), 3))>;
// The patterns from 0xc000, which rotate and reverse, have no meaning here.
def swizzledLane : Function<(ops $pattern),
  (select (slice $pattern, 15, 15), (select (slice $pattern, 14, 14), undef, (laneOfQuad $pattern)),
          (xor (or (and laneId, (or $pattern, -32)), (and (srl $pattern, 5), 31)),
               (and (srl $pattern, 10), 31)))>;

defvar Permute = (ins VGPR_32:$address, VGPR_32:$a, i32imm:$offset);
def DS_PERMUTE_B32 : CrossLane<(outs VGPR_32:$dst), Permute>,
  Computes<[(valueSentHere $a, (addressedLane (LaneAddress $address, $offset)))]>;
def DS_BPERMUTE_B32 : CrossLane<(outs VGPR_32:$dst), Permute>,
  Computes<[(fromActiveLane $a, (addressedLane (LaneAddress $address, $offset)))]>;
def DS_SWIZZLE_B32 : CrossLane<(outs VGPR_32:$dst), (ins VGPR_32:$a, i32imm:$pattern, Off:$gds)>,
  Computes<[(fromActiveLane $a, (swizzledLane $pattern))]>;

// Run/Encodings.td says what every DPP instruction does.
def V_MOV_B32_dpp : CrossLane<(outs VGPR_32:$dst),
  (ins VGPR_32:$old, VGPR_32:$a, i32imm:$control, i32imm:$rows, i32imm:$banks,
       i32imm:$zeroMissing)>;

// Each lane of a row of 16 has four bits of $high and $low, and reads its own row
// or the neighbouring one. The first two modifiers say whether to read inactive
// lanes, and whether to give zero for them if not.
class PermutesRow<int otherRow,
                  dag lane = (or (xor (and laneId, -16), otherRow),
                                 (and (trunc (srl (join $high, $low), (shl (and laneId, 15), 2))), 15))>
    : CrossLane<(outs VGPR_32:$dst),
                (ins i32imm:$inactive, VGPR_32:$a, i32imm:$zeroMissing, SSrcInline:$low,
                     Off:$unused, SSrcInline:$high, VGPR_32:$old, Off:$select), [FromGFX10]>,
      Computes<[(select (or (isActiveLane lane), (setne $inactive, 0)), (valueInLane $a, lane),
                        (select (setne $zeroMissing, 0), 0, $old))]>;
def V_PERMLANE16_B32_e64 : PermutesRow<0>;
def V_PERMLANEX16_B32_e64 : PermutesRow<16>;
def V_PERMLANE64_B32 : CrossLane<(outs VGPR_32:$dst), (ins VGPR_32:$a), [FromGFX11]>,
  Computes<[(valueInLane $a, (laneOfWave (xor laneId, 32)))]>;

def : Pat<(int_amdgcn_ds_permute (LaneAddress $base, $offset), $x),
          (DS_PERMUTE_B32 $base, $x, $offset)>;
def : Pat<(int_amdgcn_ds_bpermute (LaneAddress $base, $offset), $x),
          (DS_BPERMUTE_B32 $base, $x, $offset)>;
def : Pat<(int_amdgcn_ds_swizzle $x, timm:$pattern),
          (DS_SWIZZLE_B32 $x, (Calc (and $pattern, 0xffff)))>;

def : Pat<(i32 (int_amdgcn_mov_dpp $x, timm:$control, timm:$rows, timm:$banks,
                                   timm:$zero)),
          (V_MOV_B32_dpp $x, $x, $control, $rows, $banks, (Calc (i32 (zext $zero))))>;

foreach t = LaneTypes in {
  def : Pat<(t (int_amdgcn_update_dpp $old, $x, timm:$control, timm:$rows,
                                      timm:$banks, timm:$zero)),
            (V_MOV_B32_dpp $old, $x, $control, $rows, $banks,
                           (Calc (i32 (zext $zero))))>;
  def : Pat<(t (int_amdgcn_permlane16 $old, $x, $low, $high, timm:$inactive, timm:$zero)),
            (V_PERMLANE16_B32_e64 (Calc (i32 (select $inactive, 4, 0))), $x,
                                  (Calc (i32 (select $zero, 4, 0))), $low, $high, $old)>;
  def : Pat<(t (int_amdgcn_permlanex16 $old, $x, $low, $high, timm:$inactive, timm:$zero)),
            (V_PERMLANEX16_B32_e64 (Calc (i32 (select $inactive, 4, 0))), $x,
                                   (Calc (i32 (select $zero, 4, 0))), $low, $high, $old)>;
  def : Pat<(t (int_amdgcn_permlane64 $x)), (V_PERMLANE64_B32 $x)>;
}

//===----------------------------------------------------------------------===//
// Whole waves and whole quads
//===----------------------------------------------------------------------===//

// These are copies that tell LLVM which lanes must compute their operand.
foreach name = ["WQM", "SOFT_WQM", "STRICT_WQM", "STRICT_WWM"] in
  def name : CrossLane<(outs VGPR_32:$dst), (ins VGPR_32:$a)>;

// This becomes a V_CNDMASK_B32 into a new register, so its source is untouched.
// LLVM supplies the mask once it has saved EXEC.
def V_SET_INACTIVE_B32 : CrossLane<(outs VGPR_32:$dst),
  (ins Off:$aMods, Src32:$a, Off:$otherMods, Src32:$other, LaneMask:$active)>;

foreach t = LaneTypes in {
  def : Pat<(t (int_amdgcn_wqm VGPR_32:$x)), (WQM $x)>;
  def : Pat<(t (int_amdgcn_softwqm VGPR_32:$x)), (SOFT_WQM $x)>;
  def : Pat<(t (int_amdgcn_strict_wqm VGPR_32:$x)), (STRICT_WQM $x)>;
  def : Pat<(t (int_amdgcn_strict_wwm VGPR_32:$x)), (STRICT_WWM $x)>;
  def : Pat<(t (int_amdgcn_wwm VGPR_32:$x)), (STRICT_WWM $x)>;
  def : Pat<(t (int_amdgcn_set_inactive $x, $other)),
            (V_SET_INACTIVE_B32 $x, $other, (i1 (IMPLICIT_DEF)))>;
}

//===----------------------------------------------------------------------===//
// Setting EXEC
//===----------------------------------------------------------------------===//

// LLVM expands these at the very top of the entry block, after it has placed the
// frame's base registers there.
class SetsExec<dag inputs> : Machine<(outs), inputs>, Unproved<"sets EXEC"> {
  let Defs = [EXEC];
}
def SI_INIT_EXEC : SetsExec<(ins i64imm:$lanes)>;
def SI_INIT_EXEC_FROM_INPUT : SetsExec<(ins SReg_32:$input, i32imm:$shift)>;

def : Pat<(int_amdgcn_init_exec timm:$lanes), (SI_INIT_EXEC $lanes)>;
def : Pat<(int_amdgcn_init_exec_from_input $input, timm:$shift),
          (SI_INIT_EXEC_FROM_INPUT $input, $shift)>;
