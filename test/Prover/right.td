// REQUIRES: z3
// RUN: %wavesel-prove -I %S/Inputs %s -json=%t.json | FileCheck %s
// RUN: FileCheck --check-prefix=JSON %s < %t.json
// RUN: %wavesel-prove -I %S/Inputs %s -filter=^mul | FileCheck --check-prefix=FEW %s

// CHECK:      unproved (memory): 1
// CHECK-NEXT: 26 rules: 25 proved, 1 declared unproved, 0 failed
// FEW: 3 rules: 3 proved, 0 declared unproved, 0 failed

include "Toy.td"

def plain : Pat<(add i32:$a, i32:$b), (ADD $a, $b)>;

// JSON:      "computed": {
// JSON-NEXT:   "status": "proved",
// JSON-NEXT:   "witness": {
// JSON-NEXT:     "a": "0x{{[0-9a-f]+}}",
// JSON-NEXT:     "k": "0x12345678"
def computed : Pat<(sub i32:$a, imm:$k), (ADD $a, (MOV (Calc (ineg $k))))>,
               Where<(seteq $k, 0x12345678)>;

// Poison lets the result be anything.
def shift : Pat<(shl i32:$a, i32:$n), (SHL $a, $n)>;
def count : Pat<(i32 (ctlz_zero_undef i32:$a)), (FFBH $a)>;
def flagged : Pat<(or i32:$a, i32:$b), (ADD $a, $b)>, Where<(disjoint $value)>;

// Upper bits.
def narrow : Pat<(add i16:$a, i16:$b), (ADD16 $a, $b)>;
def widened : Pat<(i32 (anyext i16:$a)), (COPY $a)>;
def cleared : Pat<(i32 (zext i16:$a)), (AND $a, (MOV 0xffff))>;
def packed : Pat<(add v2i16:$a, v2i16:$b), (PKADD $a, $b)>;
def half : Pat<(v2i16 (build_vector (i16 undef), i16:$a)), (SHL $a, (MOV 16))>;

// Booleans.
def inverted : Pat<(not Bool:$a), (XOR $a, (MOV 1))>;
def lanes : Pat<(not Mask:$a), (COPY_TO_REGCLASS (i32 (NOT $a)), Mask)>;

class Low<dag x> { dag V = (i32 (EXTRACT_SUBREG x, lo)); }
class High<dag x> { dag V = (i32 (EXTRACT_SUBREG x, hi)); }
defvar aLow = Low<(i64 $a)>.V;
defvar bLow = Low<(i64 $b)>.V;
defvar aHigh = High<(i64 $a)>.V;
defvar bHigh = High<(i64 $b)>.V;
def carried : Pat<(add i64:$a, i64:$b),
  (REG_SEQUENCE Pair, (i32 (ADDC aLow, bLow)), lo, (i32 (ADDE aHigh, bHigh)), hi)>;

def mul16 : Pat<(mul i16:$a, i16:$b), (MUL24 $a, $b)>;
def mul24 : Pat<(mul i32:$a, i32:$b), (MUL24 $a, $b)>,
            Where<(and (knownZero $a, 0xff000000), (knownZero $b, 0xff000000))>;
def mul64 : Pat<(mul i64:$a, i64:$b),
  (REG_SEQUENCE Pair, (i32 (MUL aLow, bLow)), lo,
    (i32 (ADD (i32 (ADD (i32 (MULHI aLow, bLow)), (i32 (MUL aHigh, bLow)))),
              (i32 (MUL aLow, bHigh)))), hi)>;

def sum : Pat<(fadd Mods:$a, Mods:$b), (FADD $a, $b)>;
def difference : Pat<(fsub Mods:$a, (Mods i32:$m, f32:$b)),
                     (FADD $a, (Calc (xor $m, 1)), $b)>;
def negatedProduct : Pat<(fneg (fmul f32:$a, f32:$b)), (FMUL 1, $a, 0, $b)>;
def negatedSum : Pat<(fneg (fadd:$sum f32:$a, f32:$b)), (FADD 1, $a, 1, $b)>,
                 Where<(nsz $sum)>;
def doubled : Pat<(fmul f32:$a, (f32 fpimm:$k)), (FADD 0, $a, 0, $a)>,
              Where<(seteq $k, "2.0")>;
def canonical : Pat<(fcanonicalize Mods:$a), (FMAX $a, $a)>;
let Predicates = [FlushesF32] in
def unfused : Pat<(fadd (fmul Mods:$a, Mods:$b), Mods:$c), (FMAD $a, $b, $c)>;

def Address : OperandForms<i32, 2, [
  FormWhere<(add i32:$base, imm:$k), (ops $base, $k), (fitsSigned $k, 8)>,
  Form<(i32 i32:$base), (ops $base, 0)>]>,
  Denotes<(ops $base, $offset), (add $base, (sext (i8 $offset)))>;

def Early : RewriteSet;
def rewritten : Rewrite<Early, (udiv i32:$a, imm:$k), (srl $a, (i32 (Calc (cttz $k))))>,
                Where<(isPowerOf2 $k)>;

// JSON:      "loaded": {
// JSON-NEXT:   "reason": "memory",
// JSON-NEXT:   "status": "unproved"
def LOAD : Unary<(undef)>, Unproved<"memory">;
def loaded : Pat<(i32 (load i32:$p)), (LOAD $p)>;
