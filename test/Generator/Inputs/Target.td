// A small description over a few of AMDGPU's instructions. With BOUND it is
// bound to the installed LLVM; without, it is like one of LLVM's own.

#ifdef BOUND
include "Wavesel.td"
def Simplify : RewriteSet;
def Test : Target, Bound<"amdgcn--", "TestHost", "TestHost.h"> {
#else
include "llvm/Target/Target.td"
def Test : Target {
#endif
  let InstructionSet = InstrInfo<>;
}

let Namespace = "AMDGPU" in {
  def SCC : Register<"scc">;
  def M0 : Register<"m0">;
  def sub0 : SubRegIndex<32>;
  def sub1 : SubRegIndex<32, 32>;
  def sub2 : SubRegIndex<32, 64>;
  def VGPR0 : Register<"v0">;
  def VGPR1 : Register<"v1">;
  def VGPR0_VGPR1 : Register<"v[0:1]"> {
    let SubRegs = [VGPR0, VGPR1];
    let SubRegIndices = [sub0, sub1];
  }
}

def SReg_32 : RegisterClass<"AMDGPU", [i32, f32], 32, (add M0)>;
def VGPR_32 : RegisterClass<"AMDGPU", [i32, f32], 32, (add VGPR0, VGPR1)>;
def VReg_64 : RegisterClass<"AMDGPU", [i64], 32, (add VGPR0_VGPR1)>;
def SCC_CLASS : RegisterClass<"AMDGPU", [i1], 32, (add SCC)> {
  let Size = 1;
}
def SGPR : RegisterBank<"SGPR", [SReg_32, SCC_CLASS]>;
def VGPR : RegisterBank<"VGPR", [VGPR_32, VReg_64]>;

class Op<dag outputs, dag inputs> : Instruction {
  let Namespace = "AMDGPU";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let hasSideEffects = 0;
}
class Vector<dag inputs> : Op<(outs VGPR_32:$d), inputs>;
def Zero : OperandWithDefaultOps<i32, (ops (i32 0))>;

def V_MOV_B32_e32 : Vector<(ins VGPR_32:$a)>;
def V_NOT_B32_e64 : Vector<(ins VGPR_32:$a)>;
def V_AND_B32_e64 : Vector<(ins VGPR_32:$a, VGPR_32:$b)>;
def V_OR_B32_e64 : Vector<(ins VGPR_32:$a, VGPR_32:$b)>;
def V_ADD_U32_e64 : Vector<(ins VGPR_32:$a, VGPR_32:$b, Zero:$clamp)>;
def V_BFI_B32_e64 : Vector<(ins VGPR_32:$a, VGPR_32:$b, VGPR_32:$c)>;
def V_MUL_F32_e64 : Vector<(ins i32imm:$am, VGPR_32:$a, i32imm:$bm, VGPR_32:$b,
                                Zero:$clamp, Zero:$omod)>;
let mayLoad = 1 in
def FLAT_LOAD_DWORD : Vector<(ins VReg_64:$address, Zero:$offset, Zero:$cpol)>;
let Defs = [SCC] in {
  def S_ADD_U32 : Op<(outs SReg_32:$d), (ins SReg_32:$a, SReg_32:$b)>;
  def S_CMP_EQ_U32 : Op<(outs), (ins SReg_32:$a, SReg_32:$b)>;
}
let Uses = [SCC] in
def S_CSELECT_B32 : Op<(outs SReg_32:$d), (ins SReg_32:$a, SReg_32:$b)>;
