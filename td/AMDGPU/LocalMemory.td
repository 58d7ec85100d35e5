//===- LocalMemory.td - LDS loads and stores ------------------------------===//
//
// The _gfx9 instructions need no bound in M0.
//
//===----------------------------------------------------------------------===//

class LocalLoad<RegisterClass data, list<Predicate> where = []>
    : Access<(outs data:$dst), (ins VGPR_32:$base, i32imm:$offset, Off:$gds),
             [FromGFX9] # where>;
class LocalStore<RegisterClass data, list<Predicate> where = []>
    : Access<(outs), (ins VGPR_32:$base, data:$data, i32imm:$offset, Off:$gds),
             [FromGFX9] # where>;

def DS_READ_U8_gfx9 : LocalLoad<VGPR_32>;
def DS_READ_I8_gfx9 : LocalLoad<VGPR_32>;
def DS_READ_U16_gfx9 : LocalLoad<VGPR_32>;
def DS_READ_I16_gfx9 : LocalLoad<VGPR_32>;
def DS_READ_U16_t16 : LocalLoad<VGPR_16, [True16, LoadsHalves]>;
def DS_READ_B32_gfx9 : LocalLoad<VGPR_32>;
def DS_READ_B64_gfx9 : LocalLoad<VReg_64>;
def DS_READ_B96_gfx9 : LocalLoad<VReg_96>;
def DS_READ_B128_gfx9 : LocalLoad<VReg_128>;
def DS_READ_U16_D16_HI : Access<(outs VGPR_32:$dst),
  (ins VGPR_32:$base, i32imm:$offset, i32imm:$gds, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>;

def DS_WRITE_B8_gfx9 : LocalStore<VGPR_32>;
def DS_WRITE_B16_gfx9 : LocalStore<VGPR_32>;
def DS_WRITE_B16_t16 : LocalStore<VGPR_16, [True16]>;
def DS_WRITE_B8_D16_HI : LocalStore<VGPR_32>;
def DS_WRITE_B16_D16_HI : LocalStore<VGPR_32>;
def DS_WRITE_B32_gfx9 : LocalStore<VGPR_32>;
def DS_WRITE_B64_gfx9 : LocalStore<VReg_64>;
def DS_WRITE_B96_gfx9 : LocalStore<VReg_96>;
def DS_WRITE_B128_gfx9 : LocalStore<VReg_128>;

defvar TwoOffsets = (ins i32imm:$first, i32imm:$second, Off:$gds);
class LocalLoadPair<RegisterClass data>
    : Access<(outs data:$dst), !con((ins VGPR_32:$base), TwoOffsets), [FromGFX9]>;
class LocalStorePair<RegisterClass half>
    : Access<(outs), !con((ins VGPR_32:$base, half:$a, half:$b), TwoOffsets),
             [FromGFX9]>;

def DS_READ2_B32_gfx9 : LocalLoadPair<VReg_64>;
def DS_READ2_B64_gfx9 : LocalLoadPair<VReg_128>;
def DS_WRITE2_B32_gfx9 : LocalStorePair<VGPR_32>;
def DS_WRITE2_B64_gfx9 : LocalStorePair<VReg_64>;

class LocalLoadRule<PatFrags access, Instruction inst, int alignment = 0>
    : Pat<(LoadIn<Local, access, alignment> LocalAddress:$p), (inst $p)>;
class LocalStoreRule<PatFrags access, Instruction inst, int alignment = 0>
    : Pat<(StoreIn<Local, access, alignment> $x, (LocalAddress $base, $offset)),
          (inst $base, $x, $offset)>;

def : LocalLoadRule<loadU8, DS_READ_U8_gfx9>;
def : LocalLoadRule<loadI8, DS_READ_I8_gfx9>;
def : LocalLoadRule<loadU16, DS_READ_U16_gfx9>;
def : LocalLoadRule<loadI16, DS_READ_I16_gfx9>;
def : LocalLoadRule<load32, DS_READ_B32_gfx9>;
def : LocalLoadRule<load96, DS_READ_B96_gfx9>;
def : Pat<(PairWithLoad<Local> $low, LocalAddress:$p),
          (DS_READ_U16_D16_HI $p, 0, $low)>;

def : LocalStoreRule<store8, DS_WRITE_B8_gfx9>;
def : LocalStoreRule<store16, DS_WRITE_B16_gfx9>;
def : LocalStoreRule<storeHigh8, DS_WRITE_B8_D16_HI>;
def : LocalStoreRule<storeHigh16, DS_WRITE_B16_D16_HI>;
def : LocalStoreRule<store32, DS_WRITE_B32_gfx9>;
def : LocalStoreRule<store96, DS_WRITE_B96_gfx9>;

let AddedComplexity = 1 in {
  def : LocalLoadRule<loadHalf, DS_READ_U16_t16>;
  def : LocalStoreRule<storeHalf, DS_WRITE_B16_t16>;
}

// A wide access is fastest whole if it is aligned to its size, and otherwise as
// two halves. The legalizer leaves one that is not even aligned to a word only
// where the hardware takes it whole.
let AddedComplexity = 4 in {
  def : LocalLoadRule<load64, DS_READ_B64_gfx9, 8>;
  def : LocalLoadRule<load128, DS_READ_B128_gfx9, 16>;
  def : LocalStoreRule<store64, DS_WRITE_B64_gfx9, 8>;
  def : LocalStoreRule<store128, DS_WRITE_B128_gfx9, 16>;
}

def : Pat<(LoadIn<Local, load64, 4> LocalPair32:$p), (DS_READ2_B32_gfx9 $p)>;
def : Pat<(LoadIn<Local, load128, 4> LocalPair64:$p), (DS_READ2_B64_gfx9 $p)>;
def : Pat<(StoreIn<Local, store64, 4> $x, (LocalPair32 $base, $first, $second)),
          (DS_WRITE2_B32_gfx9 $base, (Lo $x), (Hi $x), $first, $second)>;
def : Pat<(StoreIn<Local, store128, 4> $x, (LocalPair64 $base, $first, $second)),
          (DS_WRITE2_B64_gfx9 $base, (i64 (EXTRACT_SUBREG $x, sub0_sub1)),
                              (i64 (EXTRACT_SUBREG $x, sub2_sub3)), $first, $second)>;

def : LocalLoadRule<load64, DS_READ_B64_gfx9>;
def : LocalLoadRule<load128, DS_READ_B128_gfx9>;
def : LocalStoreRule<store64, DS_WRITE_B64_gfx9>;
def : LocalStoreRule<store128, DS_WRITE_B128_gfx9>;
