// Rules that never fire, that tie, or that cannot meet the budget.

// RUN: not %wavesel-tblgen -DBOUND -I %S/Inputs %s -o %t.cpp 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

include "Target.td"

def New : Features<["gfx10-insts"]>;
def Old : Features<[], ["gfx10-insts"]>;
def never : Function<(ops $k), (setne $k, $k)>;
def Either : Source<VGPR_32, never, never>;
def V_OR3_B32_e64 : Vector<(ins Either:$a, Either:$b, Either:$c)>;
def V_XOR3_B32_e64 : Vector<(ins SReg_32:$a, SReg_32:$b, Either:$c)>;

let AddedComplexity = 10 in
def general : Pat<(sub i32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;
// CHECK: rivals.td:[[#@LINE+2]]:{{.*}} error: 'special' can never fire: it is shadowed by 'general'
// CHECK: rivals.td:[[#@LINE-2]]:{{.*}} note: 'general' is (sub.i32 i32:$a, i32:$b) => (V_AND_B32_e64 $a, $b)
def special : Pat<(sub (not i32:$a), i32:$b), (V_OR_B32_e64 $a, $b)>;

def first : Pat<(shl i32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;
// CHECK: rivals.td:[[#@LINE+2]]:{{.*}} error: 'second' overlaps 'first' at equal priority, with a different result, and can never fire
// CHECK: rivals.td:[[#@LINE-2]]:{{.*}} note: 'first' is
def second : Pat<(shl i32:$x, i32:$y), (V_AND_B32_e64 $y, $x)>;

def left : Pat<(srl SReg_32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;
// CHECK: rivals.td:[[#@LINE+2]]:{{.*}} warning: 'right' overlaps 'left' at equal priority, with a different result; give one of them an AddedComplexity
// CHECK: rivals.td:[[#@LINE-2]]:{{.*}} note: 'left' is
def right : Pat<(srl i32:$a, SReg_32:$b), (V_OR_B32_e64 $a, $b)>;

let AddedComplexity = 1 in
def fused : Pat<(sra (not i32:$a), i32:$b), (V_AND_B32_e64 $a, $b)>;
// CHECK: rivals.td:[[#@LINE+1]]:{{.*}} warning: 'spare' is shadowed by 'fused', and can fire only where that is turned down as too dear
def spare : Pat<(sra (not i32:$a), i32:$b), (V_OR_B32_e64 $a, $b)>;

// CHECK: rivals.td:[[#@LINE+3]]:{{.*}} error: this form can never fire: it is shadowed by an earlier form
def Backwards : OperandForms<i32, 1, [
  Form<(i32 i32:$x), (ops $x)>,
  Form<(not i32:$x), (ops $x)>
]>;

// None of these is a mistake: other subtargets, another bank, a special case
// before the general one, and conditions that may exclude each other.
let Predicates = [New] in def : Pat<(udiv i32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;
let Predicates = [Old] in def : Pat<(udiv i32:$a, i32:$b), (V_OR_B32_e64 $a, $b)>;
def : Pat<(udiv i32:$a, i32:$b), (S_ADD_U32 $a, $b)>;
def : Pat<(urem i32:$a, i32:$b), (V_OR_B32_e64 $a, $b)>;
def : Pat<(urem SReg_32:$a, i32:$b), (V_AND_B32_e64 $a, $b)>;
def : Pat<(sdiv i32:$a, imm:$k), (V_OR_B32_e64 $a, $k)>, Where<(seteq $k, 1)>;
def : Pat<(sdiv i32:$a, imm:$k), (V_AND_B32_e64 $a, $k)>, Where<(seteq $k, 2)>;

def : Budget<[SGPR], VGPR, [], [
  Limit<"V_*", [New], 2, 1>,
  Limit<"V_*", [], 1, 0>
]>;

// CHECK: rivals.td:[[#@LINE+3]]:{{.*}} error: the result can never meet the bus limit: V_XOR3_B32_e64 reads 2 scalar values, and at most 1 can be read
// CHECK: rivals.td:[[#@LINE-4]]:{{.*}} note: this is the limit
let Predicates = [Old] in
def : Pat<(fshl i32:$a, i32:$b, i32:$c), (V_XOR3_B32_e64 $a, $b, $c)>;
let Predicates = [New] in
def : Pat<(fshl i32:$a, i32:$b, i32:$c), (V_XOR3_B32_e64 $a, $b, $c)>;
let Predicates = [Old] in
def : Pat<(rotl i32:$a, i32:$c), (V_XOR3_B32_e64 $a, $a, $c)>;

// CHECK: rivals.td:[[#@LINE+1]]:{{.*}} warning: the result can never meet the bus limit without a move: V_OR3_B32_e64 reads 3 scalar values, and at most 2 can be read
def : Pat<(fshr SReg_32:$a, SReg_32:$b, SReg_32:$c), (V_OR3_B32_e64 $a, $b, $c)>;
