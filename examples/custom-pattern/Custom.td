// Wavesel's own rules, and ours on top.
include "AMDGPU/AMDGPU.td"

// The instruction, under LLVM's name, and what one lane computes.
def V_SAD_U32_e64 : VALU<VGPR_32, V3Clamp, (add (abdu $a, $b), $c)>;

// The distance between two numbers. If both are uniform, the scalar unit should keep the work.
def distance : PatFrag<(ops node:$a, node:$b), (sub (umax $a, $b), (umin $a, $b))> {
  let PredicateCodeUsesOperands = 1;
  let GISelPredicateCode = [{
    return !Host.isScalar(Operands[0]->getReg()) || !Host.isScalar(Operands[1]->getReg());
  }];
}

def sad : Pat<(i32 (distance $a, $b)), (V_SAD_U32_e64 $a, $b, 0)>;
def sadAdd : Pat<(i32 (add (distance $a, $b), $c)), (V_SAD_U32_e64 $a, $b, $c)>;
