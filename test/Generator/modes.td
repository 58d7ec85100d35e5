// A pattern whose types depend on the hardware mode becomes a rule for each mode
// that it can match in. Instruction patterns and pointer types are here too.

// RUN: %wavesel-tblgen -gen-global-isel -I %S/Inputs %s | FileCheck %s

include "Target.td"

def IsWide : Predicate<"Subtarget->isWide()">;
def Wide : HwMode<[IsWide]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Words : RegisterClass<"AMDGPU", [Word], 32, (add VGPR0)>;
def Local : PtrValueType<i32, 3>;

// CHECK-LABEL: bool select_G_CTPOP(
// CHECK: switch (M.type(0, 0))
// CHECK-DAG: case s64:
// CHECK-DAG: M.has([[#WIDE:]] /*IsWide*/)
// CHECK-DAG: case s32:
// CHECK-DAG: M.has([[#NARROW:]] /*DefaultMode*/)
def COUNT : Op<(outs Words:$d), (ins Words:$a)> {
  let Pattern = [(set Words:$d, (ctpop Words:$a))];
}

// CHECK-LABEL: bool select_G_BSWAP(
// CHECK-NOT: DefaultMode
// CHECK: IsWide
// CHECK-NOT: DefaultMode
// CHECK: return false;
def : Pat<(i64 (bswap i64:$a)), (COUNT $a)>;

// CHECK-LABEL: bool select_G_LOAD(
// CHECK: M.type(0, 0) == p3s32
// CHECK: M.pointerBits(0, 1) == 64
def : Pat<(Local (load i64:$p)), (FLAT_LOAD_DWORD $p)>;

// CHECK-LABEL: computeAvailableModuleFeatures(
// CHECK: #line 8 "{{.*}}modes.td"
// CHECK-NEXT: Subtarget->isWide()
// CHECK: !(true && (Subtarget->isWide()))

// An overloaded intrinsic takes its type from the other alternative.
// RUN: %wavesel-tblgen -gen-rule-list -I %S/Inputs %s | FileCheck %s --check-prefix=BORROWED
// BORROWED: "pattern": "(int_amdgcn_ubfe.i32 $a, i32:$b, i32:$c)"
def extract : SDNode<"Test::EXTRACT", SDTIntShiftDOp>;
def anyExtract : PatFrags<(ops node:$a, node:$b, node:$c),
                          [(int_amdgcn_ubfe $a, $b, $c), (extract $a, $b, $c)]>;
def ANY : Op<(outs RegisterClass<"AMDGPU", [i32, i64], 32, (add VGPR1)>:$d), (ins)>;
def : Pat<(anyExtract $a, i32:$b, i32:$c), (ANY)>;

// Only a Complexity of -1 stands for the default.
// RUN: %wavesel-tblgen -gen-rule-list -I %S/Inputs %s | FileCheck %s --check-prefix=RANK
// RANK: "pattern": "(cttz.i32 Usual:$a)"
// RANK: "pattern": "(cttz.i32 Last:$a)"
def Last : ComplexPattern<i32, 1, "", [], [], -3>;
def Usual : ComplexPattern<i32, 1, "">;
foreach p = [Last, Usual] in {
  def : GIComplexOperandMatcher<s32, "select" # p>, GIComplexPatternEquiv<p>;
  def : Pat<(i32 (cttz p:$a)), (V_NOT_B32_e64 p:$a)>;
}
