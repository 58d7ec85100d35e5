//===- Registers.td - Registers, classes and banks ------------------------===//
//
// A class here stands for a bank and a size. The runtime takes the exact class,
// with its alignment, from the installed LLVM.
//
// Patterns see a pointer as an integer, and any type over 64 bits as vNi32.
//
//===----------------------------------------------------------------------===//

let Namespace = "AMDGPU" in {
  foreach name = ["SCC", "VCC", "VCC_LO", "EXEC", "EXEC_LO", "M0", "MODE", "SP_REG", "FP_REG",
                  "SRC_SHARED_BASE", "SRC_PRIVATE_BASE"] in
    def name : Register<!tolower(name)>;

  def lo16 : SubRegIndex<16, 0>;
  def hi16 : SubRegIndex<16, 16>;
  foreach i = 0...7 in
    def sub#i : SubRegIndex<32, !mul(i, 32)>;
  def sub0_sub1 : SubRegIndex<64, 0>;
  def sub2_sub3 : SubRegIndex<64, 64>;
}

defvar Types16 = [i16, f16];
defvar Types32 = [i32, f32, v2i16, v2f16];
defvar Types64 = [i64, f64, v2i32, v2f32, v4i16, v4f16];

class Registers<list<ValueType> types, dag members = (add)>
    : RegisterClass<"AMDGPU", types, 32, members> {
  let Size = types[0].Size;
}

def SReg_32 : Registers<Types32 # Types16 # [i1]>;
def SReg_64 : Registers<Types64 # [i1]>;
def SGPR_96 : Registers<[v3i32]>;
def SGPR_128 : Registers<[v4i32]>;
def SGPR_256 : Registers<[v8i32]>;
def SGPR_512 : Registers<[v16i32]>;

def VGPR_16 : Registers<Types16>;
def VGPR_32 : Registers<Types32 # Types16>;
def VReg_64 : Registers<Types64>;
def VReg_96 : Registers<[v3i32]>;
def VReg_128 : Registers<[v4i32]>;
def VReg_256 : Registers<[v8i32]>;

// An i1 is a bit for each lane, or, if it is uniform, SCC or a saved copy of it.
// The runtime converts between them where an operand calls for it. The bits of
// inactive lanes in a mask are arbitrary.
def LaneMask : Registers<[i1]>, HostChosen;
def ScalarBool : Registers<[i1], (add SCC)>, HostChosen, Wide<32>,
                 Keeps<i1, Function<(ops $b), (i32 (zext $b))>>;

// A saved EXEC: an integer of the wave's size.
def WaveMask : Registers<[i64, i32]>, HostChosen;

def SGPRBank : RegisterBank<"SGPR", [SReg_32, SReg_64, SGPR_96, SGPR_128,
                                     SGPR_256, SGPR_512, ScalarBool, WaveMask]>;
def VGPRBank : RegisterBank<"VGPR", [VGPR_16, VGPR_32, VReg_64, VReg_96,
                                     VReg_128, VReg_256]>;
def VCCBank : RegisterBank<"VCC", [LaneMask]>;
