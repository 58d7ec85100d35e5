//===- LocalMemory.td - LDS loads and stores ------------------------------===//
//
// The _gfx9 instructions need no bound in M0.
//
//===----------------------------------------------------------------------===//

def AtLocal : MemoryPlace<(workgroupSpace), (LocalAddress $base, $offset)>;

class LocalLoad<RegisterClass data, PatFrags access, list<Predicate> where = []>
    : Access<(outs data:$dst), (ins VGPR_32:$base, i32imm:$offset, Off:$gds), where>,
      LoadsFrom<access, AtLocal>;
class LocalStore<RegisterClass data, PatFrags access, list<Predicate> where = []>
    : Access<(outs), (ins VGPR_32:$base, data:$data, i32imm:$offset, Off:$gds), where>,
      StoresTo<access, AtLocal>;

def DS_READ_U8_gfx9 : LocalLoad<VGPR_32, loadU8>;
def DS_READ_I8_gfx9 : LocalLoad<VGPR_32, loadI8>;
def DS_READ_U16_gfx9 : LocalLoad<VGPR_32, loadU16>;
def DS_READ_I16_gfx9 : LocalLoad<VGPR_32, loadI16>;
def DS_READ_U16_t16 : LocalLoad<VGPR_16, loadHalf, [True16, LoadsHalves]>;
def DS_READ_B32_gfx9 : LocalLoad<VGPR_32, load32>;
def DS_READ_B64_gfx9 : LocalLoad<VReg_64, load64>;
def DS_READ_B96_gfx9 : LocalLoad<VReg_96, load96>;
def DS_READ_B128_gfx9 : LocalLoad<VReg_128, load128>;
def DS_READ_U16_D16_HI : Access<(outs VGPR_32:$dst),
  (ins VGPR_32:$base, i32imm:$offset, i32imm:$gds, VGPR_32:$low),
  [LoadsHalves, NotTrue16]>, LoadsHighHalf<loadU16, AtLocal>;

def DS_WRITE_B8_gfx9 : LocalStore<VGPR_32, store8>;
def DS_WRITE_B16_gfx9 : LocalStore<VGPR_32, store16>;
def DS_WRITE_B16_t16 : LocalStore<VGPR_16, storeHalf, [True16]>;
def DS_WRITE_B8_D16_HI : LocalStore<VGPR_32, storeHigh8>;
def DS_WRITE_B16_D16_HI : LocalStore<VGPR_32, storeHigh16>;
def DS_WRITE_B32_gfx9 : LocalStore<VGPR_32, store32>;
def DS_WRITE_B64_gfx9 : LocalStore<VReg_64, store64>;
def DS_WRITE_B96_gfx9 : LocalStore<VReg_96, store96>;
def DS_WRITE_B128_gfx9 : LocalStore<VReg_128, store128>;

// Two elements, each at an offset that counts steps of `stride` bytes.
defvar TwoOffsets = (ins i32imm:$first, i32imm:$second, Off:$gds);
class LocalLoadPair<RegisterClass data, ValueType element, int stride>
    : Access<(outs data:$dst), !con((ins VGPR_32:$base), TwoOffsets), []>,
      Computes<[(join (element (readMemory workgroupSpace, (elementAddress $base, $second, stride))),
                      (element (readMemory workgroupSpace, (elementAddress $base, $first, stride))))]>;
class LocalStorePair<RegisterClass half, int stride>
    : Access<(outs), !con((ins VGPR_32:$base, half:$a, half:$b), TwoOffsets), []>,
      HasEffect<(and (writeMemory workgroupSpace, (elementAddress $base, $first, stride), $a),
                     (writeMemory workgroupSpace, (elementAddress $base, $second, stride), $b))>;

def DS_READ2_B32_gfx9 : LocalLoadPair<VReg_64, i32, 4>;
def DS_READ2_B64_gfx9 : LocalLoadPair<VReg_128, i64, 8>;
def DS_WRITE2_B32_gfx9 : LocalStorePair<VGPR_32, 4>;
def DS_WRITE2_B64_gfx9 : LocalStorePair<VReg_64, 8>;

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
