// A rule that the solver cannot settle fails, though it is right.

// REQUIRES: z3
// RUN: not %wavesel-prove -I %S/Inputs %s -effort=1 2>&1 | FileCheck %s
// RUN: not %wavesel-prove -I %S/Inputs %s -effort=0 2>&1 | FileCheck --check-prefix=ZERO %s
// RUN: not %wavesel-prove -I %S/Inputs %s -filter=absent 2>&1 | FileCheck --check-prefix=NONE %s

// ZERO: error: -effort must be from 1 to 4294
// NONE: error: no rule matches 'absent'

include "Toy.td"

// CHECK: [[@LINE+1]]:5: error: rule 'remainder' is not proved: the solver gave up
def remainder : Pat<(add (mul (udiv i32:$a, i32:$b), $b), (urem $a, $b)), (COPY $a)>;
