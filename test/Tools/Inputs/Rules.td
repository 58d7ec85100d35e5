// A small description for wavesel-rules.
include "Wavesel.td"

def Instructions : InstrInfo;
def AMDGPU : Target, Bound<"amdgcn--", "Host", "Host.h"> { let InstructionSet = Instructions; }
include "AMDGPU/Subtargets.td"
include "AMDGPU/Registers.td"
include "AMDGPU/ConstantBus.td"
include "AMDGPU/Formats.td"

def V_XOR_B32_e64 : VALU<VGPR_32, V2, (xor $a, $b)>;
def V_OR3_B32_e64 : VALU<VGPR_32, V3, (or $a, $b, $c), [FromGFX9]>;
def addOrSub : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (sub $a, $b)]>;

def plain : Pat<(i32 (xor $a, $b)), (V_XOR_B32_e64 $a, $b)>;
def fused : Pat<(i32 (or (or $a, $b), $c)), (V_OR3_B32_e64 $a, $b, $c)>;
def wrong : Pat<(i32 (addOrSub $a, $b)), (V_XOR_B32_e64 $a, $b)>;
def marked : Pat<(i32 (mul $a, $b)), (V_XOR_B32_e64 $a, $b)>,
             Unproved<"</table><script>document.body.remove()</script> & é">;
