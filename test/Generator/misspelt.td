// A misspelt name gets a suggestion, also where TableGen's parser meets it.

// DEFINE: %{fail} = not %wavesel-tblgen -DBOUND -I %S/Inputs %s -o %t.cpp
// RUN: %{fail} -DRECORD 2>&1 | FileCheck %s --check-prefix=RECORD
// RUN: %{fail} -DCLASS 2>&1 | FileCheck %s --check-prefix=CLASS
// RUN: %{fail} -DFIELD 2>&1 | FileCheck %s --check-prefix=FIELD
// RUN: %{fail} -DFAR 2>&1 | FileCheck %s --check-prefix=FAR
// RUN: %{fail} 2>&1 | FileCheck %s --implicit-check-not=error:

include "Target.td"

#ifdef RECORD
// RECORD: misspelt.td:[[#@LINE+1]]:28: error: {{.*}}'V_NOTT_B32_e64'; did you mean 'V_NOT_B32_e64'?
def : Pat<(ctpop i32:$a), (V_NOTT_B32_e64 $a)>;
#endif

#ifdef CLASS
// CLASS: misspelt.td:[[#@LINE+1]]:{{.*}} error: {{.*}}'Wher'; did you mean 'Where'?
def : Pat<(ctpop i32:$a), (V_NOT_B32_e64 $a)>, Wher<(i1 1)>;
#endif

#ifdef FIELD
// FIELD: misspelt.td:[[#@LINE+1]]:{{.*}} error: {{.*}}; did you mean 'AddedComplexity'?
let AddedComplexty = 1 in def : Pat<(ctpop i32:$a), (V_NOT_B32_e64 $a)>;
#endif

#ifdef FAR
// FAR: misspelt.td:[[#@LINE+1]]:{{.*}} error: {{.*}}'qqqzzzqqq'{{$}}
def : Pat<(qqqzzzqqq i32:$a), (V_NOT_B32_e64 $a)>;
#endif

// CHECK-DAG: misspelt.td:[[#@LINE+1]]:{{.*}} error: the condition uses $amout, which is not bound; did you mean '$amount'?
def : Pat<(shl i32:$a, i32:$amount), (V_NOT_B32_e64 $a)>, Where<(seteq $amout, 1)>;

// CHECK-DAG: misspelt.td:[[#@LINE+1]]:{{.*}} error: the Calc uses $msk, which the pattern does not name; did you mean '$mask'?
def : Pat<(and i32:$a, imm:$mask), (V_AND_B32_e64 $a, (Calc (add $msk, 1)))>;

def double : Function<(ops $number), (add $number, $numbre)>;
// CHECK-DAG: misspelt.td:[[#@LINE+1]]:{{.*}} error: unknown name $numbre, in 'double'; did you mean '$number'?
def : Pat<(or i32:$a, imm:$k), (V_OR_B32_e64 $a, (Calc (double $k)))>;

// CHECK-DAG: misspelt.td:[[#@LINE+1]]:{{.*}} error: the fragment 'twin' has two arguments called $a
def twin : PatFrag<(ops node:$a, node:$a), (udiv $a, $a)>;
def : Pat<(twin i32:$a, i32:$b), (V_NOT_B32_e64 $a)>;
