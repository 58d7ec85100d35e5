// In a description that is not Bound, what GlobalISel cannot do is skipped and
// counted, while a malformed pattern is still an error.

// RUN: %wavesel-tblgen -gen-global-isel -I %S/Inputs %s -o %t.inc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SUMMARY --implicit-check-not=warning:
// RUN: %wavesel-tblgen -gen-global-isel -warn-on-skipped-patterns -I %S/Inputs %s -o %t.inc 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SUMMARY --implicit-check-not=warning:
// RUN: not %wavesel-tblgen -gen-global-isel -DBAD -I %S/Inputs %s -o %t.inc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// RUN: %wavesel-tblgen -gen-global-isel -warn-on-rival-patterns -I %S/Inputs %s -o %t.inc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RIVAL

include "Target.td"

def foreign : SDNode<"Test::FOREIGN", SDTIntUnaryOp>;
def either : PatFrags<(ops node:$a), [(foreign $a), (ctpop $a)]>;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: an operator has no GlobalISel equivalent (foreign)
def : Pat<(either i32:$a), (V_NOT_B32_e64 $a)>;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: an operator has no GlobalISel equivalent (foreign)
def : Pat<(ctlz (foreign i32:$a)), (V_NOT_B32_e64 $a)>;

def onlyDag : PatFrag<(ops), (i32 timm), [{ return N->isOne(); }]>;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: a predicate has no GlobalISel code (onlyDag)
def : Pat<(int_amdgcn_ds_swizzle i32:$a, onlyDag:$k), (V_AND_B32_e64 $a, timm:$k)>;

def Address : ComplexPattern<i32, 1, "selectAddress">;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: a complex pattern has no GlobalISel matcher (Address)
def : Pat<(cttz Address:$a), (V_NOT_B32_e64 Address:$a)>;

def twice : SDNodeXForm<imm, [{ return N; }]>;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: a transform has no GlobalISel renderer (twice)
def : Pat<(i32 imm:$k), (V_MOV_B32_e32 (twice imm:$k))>;

def FLAG : Register<"flag">;
def Flags : RegisterClass<"AMDGPU", [i1], 32, (add FLAG)>;
let Defs = [FLAG] in def TEST : Op<(outs), (ins SReg_32:$a, SReg_32:$b)>;
// CHECK: skips.td:[[#@LINE+1]]:{{.*}} warning: Skipped pattern: a physical result is in no register bank (FLAG)
def : Pat<(i1 (setcc i32:$a, i32:$b, SETEQ)), (TEST $a, $b)>;

// Neither of these is meant for GlobalISel.
let GISelShouldIgnore = 1 in def : Pat<(foreign i32:$a), (V_NOT_B32_e64 $a)>;
def : Pat<(null_frag i32:$a), (V_NOT_B32_e64 $a)>;

// RIVAL: skips.td:[[#@LINE+1]]:{{.*}} warning: 'skips.td:[[#@LINE+1]]' overlaps 'skips.td:18'
def : Pat<(ctpop i32:$a), (V_MOV_B32_e32 $a)>;

// SUMMARY: note: Test: 2 patterns imported, 6 skipped in whole or in part
// SUMMARY-NEXT: 1 a complex pattern has no GlobalISel matcher
// SUMMARY-NEXT: 1 a physical result is in no register bank
// SUMMARY-NEXT: 1 a predicate has no GlobalISel code
// SUMMARY-NEXT: 1 a transform has no GlobalISel renderer
// SUMMARY-NEXT: 2 an operator has no GlobalISel equivalent

#ifdef BAD
// BAD: skips.td:[[#@LINE+1]]:{{.*}} error: the class 'VReg_64' has no subregister 'sub2'
def : Pat<(i64 (zext i32:$a)), (REG_SEQUENCE VReg_64, $a, sub0, $a, sub2)>;
#endif
