// Faulty expressions are reported at their lines.

// REQUIRES: z3
// RUN: not %wavesel-prove -I %S/Inputs %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Toy.td"

multiclass Try<dag value> {
  def _inst : Unary<value>;
  def "" : Pat<(abs i32:$a), (!cast<Instruction>(NAME # "_inst") $a)>;
}

// CHECK: error: rule 'arity' cannot be proved: 'sub' takes 2 operands, not 1
// CHECK: expressions.td:[[@LINE+1]]:{{[0-9]+}}: note: instantiated from multiclass
defm arity : Try<(sub $a)>;
// CHECK: error: rule 'widths' cannot be proved: a value must be both 32 and 16 bits wide
defm widths : Try<(add $a, (slice $a, 15, 0))>;
// CHECK: error: rule 'large' cannot be proved: 4294967296 does not fit in 32 bits
defm large : Try<(add $a, 0x100000000)>;
// CHECK: error: rule 'beyond' cannot be proved: a value of 32 bits has no bit 32
defm beyond : Try<(slice $a, 32, 1)>;
// CHECK: error: rule 'backwards' cannot be proved: there are no bits from 1 down to 2
defm backwards : Try<(slice $a, 1, 2)>;
// CHECK: error: rule 'shrinks' cannot be proved: cannot extend 32 bits to 8
defm shrinks : Try<(i8 (zext $a))>;
// CHECK: error: rule 'format' cannot be proved: there is no float of 8 bits
defm format : Try<(fadd (i8 $a), $a)>;
// CHECK: error: rule 'text' cannot be proved: "one" is no floating-point number
defm text : Try<(fadd $a, "one")>;
// CHECK: error: rule 'parts' cannot be proved: cannot tell how wide the parts of a join are
defm parts : Try<(join 0, 1)>;
// CHECK: error: rule 'meaningless' cannot be proved: 'ftan' has no meaning in an expression
defm meaningless : Try<(ftan $a)>;
// CHECK: error: rule 'wide' cannot be proved: Computes gives 64 bits for an output of 32
defm wide : Try<(join $a, $a)>;

def stray : Function<(ops $x), (add $x, $y)>;
// CHECK: error: rule 'scope' cannot be proved: unknown name $y, in 'stray'
defm scope : Try<(stray $a)>;

def : Meaning<(fsin $x), [(fneg (fsin $x))]>;
// CHECK: error: rule 'circular' cannot be proved: 'fsin' is defined in terms of itself
defm circular : Try<(fsin $a)>;

def twice0 : Function<(ops $x), (add $x, $x)>;
foreach n = 1...40 in {
  defvar half = !cast<Function>("twice" # !sub(n, 1));
  def twice#n : Function<(ops $x), (half (half $x))>;
}
// CHECK: error: rule 'huge' cannot be proved: the expression has more than 20000 operators
defm huge : Try<(twice40 $a)>;
