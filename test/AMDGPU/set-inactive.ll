; set.inactive takes a source in either bank and leaves it intact.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}vector_source:
; CHECK: s_or_saveexec_b{{32|64}} [[ACTIVE:[^,]+]], -1
; CHECK: v_cndmask_b32_e64 [[ALL:v[1-9]]], 42, v0, [[ACTIVE]]
; CHECK: v_{{.*}}_dpp {{.*}}[[ALL]]
; CHECK: s_mov_b{{32|64}} exec
; CHECK: v_xor_b32_e32 v0, v{{[1-9]}}, v0
define amdgpu_ps float @vector_source(i32 %x) {
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 42)
  %left = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %all, i32 273, i32 15, i32 15, i1 false)
  %whole = call i32 @llvm.amdgcn.strict.wwm(i32 %left)
  %both = xor i32 %whole, %x
  %result = bitcast i32 %both to float
  ret float %result
}

; CHECK-LABEL: {{^}}scalar_source:
; CHECK-NOT: {{^[[:space:]]+s_[a-z0-9_]+ s0,}}
; CHECK: v_cndmask_b32_e64 v{{[0-9]+}}, 42, {{[sv][0-9]+}},
; CHECK: s_mov_b{{32|64}} exec
; CHECK: v_xor_b32_e32 v0, s0, v
define amdgpu_ps float @scalar_source(i32 inreg %x) {
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 42)
  %left = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %all, i32 273, i32 15, i32 15, i1 false)
  %whole = call i32 @llvm.amdgcn.strict.wwm(i32 %left)
  %both = xor i32 %whole, %x
  %result = bitcast i32 %both to float
  ret float %result
}

; With the mask, two scalars are more than the constant bus takes. The move of
; the inactive lanes' value must reach those lanes.
; CHECK-LABEL: {{^}}both_scalar:
; CHECK: s_or_saveexec_b{{32|64}}
; CHECK: v_cndmask_b32_e64
; CHECK: s_mov_b{{32|64}} exec
define amdgpu_ps float @both_scalar(i32 inreg %x, i32 inreg %y) {
  %all = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 %y)
  %left = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %all, i32 273, i32 15, i32 15, i1 false)
  %whole = call i32 @llvm.amdgcn.strict.wwm(i32 %left)
  %result = bitcast i32 %whole to float
  ret float %result
}

; CHECK-LABEL: {{^}}wide_source:
; CHECK-DAG: v_cndmask_b32_e64 v{{[2-9]}}, 7, v0,
; CHECK-DAG: v_cndmask_b32_e64 v{{[2-9]}}, 0, v1,
; CHECK: s_mov_b{{32|64}} exec
; CHECK-DAG: v_xor_b32_e32 v0, v{{[2-9]}}, v0
; CHECK-DAG: v_xor_b32_e32 v1, v{{[2-9]}}, v1
define amdgpu_ps <2 x float> @wide_source(i64 %x) {
  %all = call i64 @llvm.amdgcn.set.inactive(i64 %x, i64 7)
  %whole = call i64 @llvm.amdgcn.strict.wwm(i64 %all)
  %both = xor i64 %whole, %x
  %result = bitcast i64 %both to <2 x float>
  ret <2 x float> %result
}
