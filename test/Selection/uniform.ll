; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK

; Only the reciprocal needs the vector unit.
define amdgpu_ps i32 @division(i32 inreg %a, i32 inreg %b) {
; CHECK-LABEL: {{^}}division:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_cvt_f32_u32_e32 v0, s1
; CHECK-NEXT: s_sub_i32 s3, 0, s1
; CHECK-NEXT: v_rcp_f32_e32 v0, v0
; CHECK-NEXT: v_mul_f32_e32 v0, 0x4f7ffffe, v0
; CHECK-NEXT: v_cvt_u32_f32_e32 v0, v0
; CHECK-NEXT: v_readfirstlane_b32 s2, v0
; CHECK-NEXT: s_mul_i32 s3, s3, s2
; CHECK-NEXT: s_mul_hi_u32 s3, s2, s3
; CHECK-NEXT: s_add_i32 s2, s2, s3
; CHECK-NEXT: s_mul_hi_u32 s2, s0, s2
; CHECK-NEXT: s_mul_i32 s3, s2, s1
; CHECK-NEXT: s_sub_i32 s0, s0, s3
; CHECK-NEXT: s_add_i32 s3, s2, 1
; CHECK-NEXT: s_cmp_ge_u32 s0, s1
; CHECK-NEXT: s_cselect_b32 s2, s3, s2
; CHECK-NEXT: s_sub_i32 s3, s0, s1
; CHECK-NEXT: s_cmp_ge_u32 s0, s1
; CHECK-NEXT: s_cselect_b32 s0, s3, s0
; CHECK-NEXT: s_add_i32 s3, s2, 1
; CHECK-NEXT: s_cmp_ge_u32 s0, s1
; CHECK-NEXT: s_cselect_b32 s0, s3, s2
; CHECK-NEXT: ; return to shader part epilog
  %r = udiv i32 %a, %b
  ret i32 %r
}

define amdgpu_ps float @too_little_work(float inreg %a, i32 %v) {
; CHECK-LABEL: {{^}}too_little_work:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_cvt_i32_f32_e32 v1, s0
; CHECK-NEXT: v_mul_lo_u32 v0, v1, v0
; CHECK-NEXT: ; return to shader part epilog
  %i = fptosi float %a to i32
  %r = mul i32 %i, %v
  %out = bitcast i32 %r to float
  ret float %out
}

; Each lane has its own memory at the same address, so nothing is read back.
define amdgpu_ps float @private_memory(ptr addrspace(5) inreg %p) {
; CHECK-LABEL: {{^}}private_memory:
; CHECK:      ; %bb.0:
; CHECK-NEXT: s_getpc_b64 s[4:5]
; CHECK-NEXT: s_mov_b32 s4, s0
; CHECK-NEXT: v_mov_b32_e32 v0, s0
; CHECK-NEXT: s_load_dwordx4 s[4:7], s[4:5], 0x0
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_bitset0_b32 s7, 21
; CHECK-NEXT: s_add_u32 s4, s4, s1
; CHECK-NEXT: s_addc_u32 s5, s5, 0
; CHECK-NEXT: buffer_load_ubyte v0, v0, s[4:7], 0 offen
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: v_cvt_f32_ubyte0_e32 v0, v0
; CHECK-NEXT: v_mul_f32_e32 v0, 0x3fc00000, v0
; CHECK-NEXT: v_cvt_i32_f32_e32 v0, v0
; CHECK-NEXT: v_mul_lo_u32 v1, v0, v0
; CHECK-NEXT: v_ashrrev_i32_e32 v1, 3, v1
; CHECK-NEXT: v_sub_nc_u32_e32 v0, v1, v0
; CHECK-NEXT: ; return to shader part epilog
  %x = load i8, ptr addrspace(5) %p
  %f = uitofp i8 %x to float
  %g = fmul float %f, 1.5
  %i = fptosi float %g to i32
  %a = mul i32 %i, %i
  %b = ashr i32 %a, 3
  %r = sub i32 %b, %i
  %out = bitcast i32 %r to float
  ret float %out
}
