; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s

declare hidden half @measure(i16)

; CHECK-LABEL: {{^}}narrow_result:
; CHECK: measure@rel32@lo
; CHECK: s_swappc_b64
; CHECK: global_store_{{short|b16}} v{{[0-9]+}}, v0, s[{{[0-9:]+}}] offset:2
define amdgpu_kernel void @narrow_result(ptr addrspace(1) %out) {
  %x = call half @measure(i16 3)
  %at = getelementptr half, ptr addrspace(1) %out, i64 1
  store half %x, ptr addrspace(1) %at
  ret void
}

; Each distinct callee is called in turn.
; CHECK-LABEL: {{^}}callee_per_lane:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; CHECK: s_swappc_b64
; CHECK: s_cbranch_execnz [[LOOP]]
define i32 @callee_per_lane(ptr %callee, i32 %x) {
  %y = call i32 %callee(i32 %x)
  %z = add i32 %y, 1
  ret i32 %z
}
