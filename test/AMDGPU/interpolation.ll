; RUN: split-file %s %t
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %t/direct.ll | FileCheck %t/direct.ll
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %t/loaded.ll | FileCheck %t/loaded.ll

;--- direct.ll
; CHECK: s_mov_b32 m0, s0
; CHECK: v_interp_p1_f32_e32 [[SUM:v[0-9]+]], v0, attr2.y
; CHECK: v_interp_p2_f32_e32 [[SUM]], v1, attr2.y
define amdgpu_ps float @attribute(i32 inreg %primitive, float %i, float %j) {
  %half = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %primitive)
  %r = call float @llvm.amdgcn.interp.p2(float %half, float %j, i32 1, i32 2, i32 %primitive)
  ret float %r
}

;--- loaded.ll
; CHECK: s_mov_b32 m0, s0
; CHECK: lds_param_load [[P:v[0-9]+]], attr2.y
; CHECK: v_interp_p10_f32 [[HALF:v[0-9]+]], [[P]], v0, [[P]] wait_exp:0
; CHECK: v_interp_p2_f32 v0, [[P]], -v1, [[HALF]] wait_exp:7
define amdgpu_ps float @attribute(i32 inreg %primitive, float %i, float %j) {
  %p = call float @llvm.amdgcn.lds.param.load(i32 1, i32 2, i32 %primitive)
  %half = call float @llvm.amdgcn.interp.inreg.p10(float %p, float %i, float %p)
  %minus = fneg float %j
  %r = call float @llvm.amdgcn.interp.inreg.p2(float %p, float %minus, float %half)
  ret float %r
}
