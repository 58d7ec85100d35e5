; The product is hoisted to the end of a block that falls through. LLVM's combiner
; crashes when it folds a negation into such an instruction.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel-abort=1 -start-before=irtranslator < %s \
; RUN:   | FileCheck %s

; CHECK: v_mul_f32_e64 {{v[0-9]+}}, v0, -v1
define float @hoisted(float %a, float %b) {
start:
  %product = fmul float %a, %b
  br label %next
next:
  %negated = fneg float %product
  %root = call float @llvm.amdgcn.sqrt.f32(float %product)
  store volatile float %root, ptr addrspace(3) null
  ret float %negated
}
