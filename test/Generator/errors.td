// Every mistake gets a message at its line, all in one run, and the previous
// output stays as it was.

// RUN: rm -rf %t && mkdir %t && echo previous > %t/Wavesel.cpp
// RUN: not %wavesel-tblgen -DBOUND -I %S/Inputs %s -o %t/Wavesel.cpp 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: cat %t/* | FileCheck %s --check-prefix=KEPT
// KEPT: {{^previous$}}
// KEPT-NOT: {{.}}

include "Target.td"

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'V_MOV_B32_e64' has no output $dst; did you mean '$vdst'?
def V_MOV_B32_e64 : Op<(outs VGPR_32:$vdst), (ins VGPR_32:$a)> {
  let Pattern = [(set i32:$dst, (ctlz i32:$a))];
}

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the operand $b does not appear in the Pattern
def V_XOR_B32_e64 : Vector<(ins VGPR_32:$a, VGPR_32:$b)> {
  let Pattern = [(set i32:$d, (cttz i32:$a))];
}

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: type clash: f32:$b is f32, but must be i32
def : Pat<(i32 (ctpop (i32 f32:$b))), (V_NOT_B32_e64 $b)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: type clash: {{.*}}$a{{.*}} is i64, but must be i32 or f32
def : Pat<(i32 (trunc i64:$a)), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: cannot infer the type of $b: it may be i1 or i32 or i64
def : Pat<(shl i32:$a, $b), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the result uses $valeu, which the pattern does not name; did you mean '$value'?
def : Pat<(ctpop i32:$value), (V_NOT_B32_e64 $valeu)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'add' takes 2 operands, not 1
def : Pat<(add i32:$a), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'V_ADD_U32_e64' takes 2 to 3 operands, not 1
def : Pat<(add i32:$a, i32:$b), (V_ADD_U32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'V_NOT_B32_e64' takes 1 operand, not 2
def : Pat<(add i32:$a, i32:$b), (V_NOT_B32_e64 $a, $b)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 4294967296 does not fit in i32
def : Pat<(add i32:$a, 0x100000000), (V_NOT_B32_e64 $a)>;

def again : PatFrag<(ops node:$a), (ctpop (again $a))>;
// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the fragment 'again' contains itself
def : Pat<(again i32:$a), (V_NOT_B32_e64 $a)>;

def doubled0 : PatFrag<(ops node:$a), (sub $a, $a)>;
foreach n = 1...9 in {
  defvar half = !cast<PatFrag>("doubled" # !sub(n, 1));
  def doubled # n : PatFrag<(ops node:$a), (half (half $a))>;
}
// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the pattern is too large once its fragments are expanded
def : Pat<(doubled9 i32:$a), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'V_NOT_B32_e64' can stand only in a result
def : Pat<(V_NOT_B32_e64 i32:$a), (V_NOT_B32_e64 $a)>;

def foreign : SDNode<"Test::FOREIGN", SDTIntUnaryOp>;
// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: an operator has no GlobalISel equivalent: foreign
def : Pat<(foreign i32:$a), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+2]]:{{.*}} error: the form yields 1 operands, but 'Short' has 2
def Short : OperandForms<i32, 2, [
  Form<(i32 i32:$x), (ops $x)>
]>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the class 'VReg_64' has no subregister 'sub2'
def : Pat<(i64 (zext i32:$a)), (REG_SEQUENCE VReg_64, $a, sub0, $a, sub2)>;

def onlyDag : PatFrag<(ops node:$a), (abs $a), [{ return N->hasOneUse(); }]>;
// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: a predicate has no GlobalISel code: onlyDag
def : Pat<(onlyDag i32:$a), (V_NOT_B32_e64 $a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the condition uses $k, which is not bound
def : Pat<(bswap i32:$a), (V_NOT_B32_e64 $a)>, Where<(seteq $k, 1)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the code of 'past' reads Operands[2], but the fragment has 2 arguments
def past : PatFrag<(ops node:$a, node:$b), (udiv $a, $b)> {
  let PredicateCodeUsesOperands = 1;
  let GISelPredicateCode = [{ return Operands[1] != Operands[2]; }];
}
def : Pat<(past i32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the code of 'unset' reads Operands, but PredicateCodeUsesOperands is not set
def unset : PatFrag<(ops node:$a, node:$b), (urem $a, $b)> {
  let GISelPredicateCode = [{ return Operands[0]->isReg(); }];
}
def : Pat<(unset i32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the installed LLVM has no register class 'VReg_65' for amdgcn--; did you mean 'VReg_64'?
def VReg_65 : RegisterClass<"AMDGPU", [i64], 32, (add)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the installed LLVM has no instruction 'V_ALIGNBITT_B32_e64' for amdgcn--; did you mean 'V_ALIGNBIT_B32_e64'?
def V_ALIGNBITT_B32_e64 : Vector<(ins)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: 'V_BFE_U32_e64' has 2 operands here, but 4 in the installed LLVM
def V_BFE_U32_e64 : Vector<(ins VGPR_32:$a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: operand 1 of 'V_BFREV_B32_e64' (VReg_64) is 64 bits wide here, but 32 in the installed LLVM
def V_BFREV_B32_e64 : Vector<(ins VReg_64:$a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: operand 0 of 'S_MOV_B32' (i32imm) is an immediate here, but a register in the installed LLVM
def S_MOV_B32 : Op<(outs i32imm:$d), (ins SReg_32:$a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: in the installed LLVM, 'S_NOT_B32' also defines SCC
def S_NOT_B32 : Op<(outs SReg_32:$d), (ins SReg_32:$a)>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: the installed LLVM has no feature 'gfx10-inst' for amdgcn--; did you mean 'gfx10-insts'?
def Misspelt : Features<["gfx10-inst"]>;

// CHECK: errors.td:[[#@LINE+1]]:{{.*}} error: no instruction of the installed LLVM matches 'W_*'
def : Budget<[SGPR], VGPR, [], [Limit<"W_*", [], 1, 0>]>;
