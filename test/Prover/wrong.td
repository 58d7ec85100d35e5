// REQUIRES: z3
// RUN: not %wavesel-prove -I %S/Inputs %s -json=%t.json 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s
// RUN: FileCheck --check-prefix=JSON %s < %t.json

include "Toy.td"

// One input in four billion.
// CHECK: wrong.td:[[@LINE+4]]:5: error: rule 'needle' is wrong: source = 0x00000007, result = 0x00000000 for $a = 0x13572468
// JSON:      "needle": {
// JSON-NEXT:   "reason": "is wrong: source = 0x00000007, {{.*}}",
// JSON-NEXT:   "status": "failed"
def needle : Pat<(select (i1 (seteq i32:$a, 0x13572468)), (i32 7), (i32 0)), (MOV 0)>;

// CHECK: [[@LINE+1]]:5: error: rule 'swapped' is wrong:
def swapped : Pat<(sub i32:$a, i32:$b), (SUB $b, $a)>;

// CHECK: [[@LINE+1]]:5: error: rule 'atZero' is wrong: source = 0x00000020, result = 0xffffffff for $a = 0x00000000
def atZero : Pat<(i32 (ctlz i32:$a)), (FFBH $a)>;

// CHECK: [[@LINE+1]]:5: error: rule 'unflagged' is wrong:
def unflagged : Pat<(or i32:$a, i32:$b), (ADD $a, $b)>;

// A host that does not know a fact has not denied it.
// CHECK: [[@LINE+1]]:5: error: rule 'denied' is wrong:
def denied : Pat<(and i32:$a, 1), (MOV 1)>, Where<(not (knownZero $a, 1))>;

// CHECK: [[@LINE+1]]:5: error: rule 'upperBits' is wrong:
def upperBits : Pat<(srl i16:$a, i16:$n), (SHR $a, $n)>;

// CHECK: [[@LINE+1]]:5: error: rule 'acrossHalves' is wrong:
def acrossHalves : Pat<(add v2i16:$a, v2i16:$b), (ADD $a, $b)>;

// CHECK: [[@LINE+1]]:5: error: rule 'notZeroOrOne' is wrong: source = 0x0000000{{[01]}}, result = 0xfffffff{{[ef]}}
def notZeroOrOne : Pat<(not Bool:$a), (NOT $a)>;

// CHECK: [[@LINE+1]]:5: error: rule 'oneLane' is wrong: {{.*}} lane = 0x
def oneLane : Pat<(not Mask:$a), (COPY_TO_REGCLASS (i32 (XOR $a, (MOV 1))), Mask)>;

// CHECK: [[@LINE+1]]:5: error: rule 'carryTooLate' is wrong:
def carryTooLate : Pat<(add i64:$a, i64:$b),
  (REG_SEQUENCE Pair,
    (i32 (ADDE (i32 (EXTRACT_SUBREG $a, hi)), (i32 (EXTRACT_SUBREG $b, hi)))), hi,
    (i32 (ADDC (i32 (EXTRACT_SUBREG $a, lo)), (i32 (EXTRACT_SUBREG $b, lo)))), lo)>;

// CHECK: [[@LINE+1]]:5: error: rule 'oneBitTooMany' is wrong:
def oneBitTooMany : Pat<(mul i32:$a, i32:$b), (MUL24 $a, $b)>,
    Where<(and (knownZero $a, 0xfe000000), (knownZero $b, 0xff000000))>;

// CHECK: [[@LINE+1]]:5: error: rule 'signedZero' is wrong: source = 0x80000000, result = 0x00000000
def signedZero : Pat<(fneg (fadd f32:$a, f32:$b)), (FADD 1, $a, 1, $b)>;

// CHECK: [[@LINE+1]]:5: error: rule 'denormal' is wrong: {{.*}} keepsDenormals32 = 1
def denormal : Pat<(fadd (fmul Mods:$a, Mods:$b), Mods:$c), (FMAD $a, $b, $c)>;

// CHECK: [[@LINE+1]]:5: error: rule 'signaling' is wrong: {{.*}} ieeeMode = 1
def signaling : Pat<(fmaximumnum Mods:$a, Mods:$b), (FMAX $a, $b)>;

// Negation is exact, so no arithmetic can stand in for it.
// CHECK: [[@LINE+1]]:5: error: rule 'payload' is wrong:
def payload : Pat<(fneg f32:$a), (FMAX 1, $a, 1, $a)>;

def BadMods : OperandForms<f32, 2, [Form<(fabs (fneg f32:$x)), (ops 3, $x)>,
                                    Form<(f32 f32:$x), (ops 0, $x)>]>;
// CHECK: [[@LINE+1]]:5: error: rule 'badForm' is wrong:
def badForm : Pat<(fmul BadMods:$a, Mods:$b), (FMUL $a, $b)>;

def Early : RewriteSet;
// CHECK: [[@LINE+1]]:5: error: rule 'addsPoison' is wrong: {{.*}} (poison)
def addsPoison : Rewrite<Early, (i32 (ctlz i32:$a)), (i32 (ctlz_zero_undef $a))>;

def even : PatFrag<(ops node:$a), (xor $a, 1)> {
  let GISelPredicateCode = "return isEven(MI);";
}
// CHECK: [[@LINE+1]]:5: error: rule 'opaque' is wrong:
def opaque : Pat<(i32 (even i32:$a)), (ADD $a, (MOV 1))>;

// CHECK: [[@LINE+1]]:5: error: rule 'never' can never match: its conditions contradict each other
def never : Pat<(add i32:$a, imm:$k), (MOV 0)>, Where<(and (setult $k, 4), (setugt $k, 9))>;

let Predicates = [Old, New] in
// CHECK: [[@LINE+1]]:5: error: rule 'nowhere' can never match
def nowhere : Pat<(xor i32:$a, i32:$b), (XOR $a, $b)>;

// CHECK: [[@LINE+1]]:5: error: rule 'undeclared' cannot be proved: 'ld' has no Meaning
def undeclared : Pat<(i32 (load i32:$p)), (NOT $p)>;

def MYSTERY : Instruction {
  let OutOperandList = (outs Word:$d);
  let InOperandList = (ins Word:$a);
}
// CHECK: [[@LINE+1]]:5: error: rule 'unspecified' cannot be proved: 'MYSTERY' does not say what it Computes
def unspecified : Pat<(abs i32:$a), (MYSTERY $a)>;

def TYPO : Unary<(bitreverse $z)>;
// CHECK: [[@LINE+2]]:5: error: rule 'misspelt' cannot be proved: 'z' is not among the operands or Uses
// CHECK: [[@LINE-2]]:5: note: while reading this
def misspelt : Pat<(bitreverse i32:$a), (TYPO $a)>;

// The offset is taken as signed.
def Address : OperandForms<i32, 2, [
  Form<(i32 i32:$base), (ops $base, 0)>,
  // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: rule 'Address' is wrong:
  FormWhere<(add i32:$base, imm:$k), (ops $base, $k), (fitsUnsigned $k, 8)>]>,
  Denotes<(ops $base, $offset), (add $base, (sext (i8 $offset)))>;

// CHECK: 24 rules: 0 proved, 0 declared unproved, 24 failed
