// REQUIRES: z3
// RUN: %wavesel-prove -I %S/Inputs %s -mutate -v | FileCheck --match-full-lines %s

// CHECK:      survivor: scaled: dropped predicate: New
// CHECK-NEXT: survivor: sum: swapped operands: operand 2 of ADD and the value before it
// CHECK-NEXT: swapped operands: 2 refuted, 0 otherwise rejected, 1 survived
// CHECK-NEXT: another opcode: 3 refuted, 0 otherwise rejected, 0 survived
// CHECK-NEXT: constant off by one: 1 refuted, 0 otherwise rejected, 0 survived
// CHECK-NEXT: dropped condition: 1 refuted, 0 otherwise rejected, 0 survived
// CHECK-NEXT: dropped predicate: 0 refuted, 0 otherwise rejected, 1 survived

include "Toy.td"

let Predicates = [New] in
def scaled : Pat<(mul i32:$a, imm:$k), (SHL $a, (MOV (Calc (cttz $k))))>,
             Where<(isPowerOf2 $k)>;
def sum : Pat<(add i32:$a, i32:$b), (ADD $a, $b)>;
def difference : Pat<(sub i32:$a, i32:$b), (SUB $a, $b)>;
