; NOTE: The check lines are written by wavesel-update-checks.
; Signs become source modifiers, bounds become clamps, and scalings become omod
; where the function's modes allow it.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX11

define float @source_modifiers(float %a, float %b, float %c) {
; ALL-LABEL: {{^}}source_modifiers:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_fma_f32 v0, -|v0|, v1, -v2
; ALL-NEXT: s_setpc_b64 s[30:31]
  %size = call float @llvm.fabs(float %a)
  %below = fneg float %size
  %minus = fneg float %c
  %r = call float @llvm.fma(float %below, float %b, float %minus)
  ret float %r
}

define double @negated_double(double %a) {
; ALL-LABEL: {{^}}negated_double:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_xor_b32_e32 v1, 0x80000000, v1
; ALL-NEXT: s_setpc_b64 s[30:31]
  %r = fneg double %a
  ret double %r
}

define float @select_negates(i32 %n, float %a, float %b) {
; GFX9-LABEL: {{^}}select_negates:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_cmp_eq_u32_e32 vcc, 0, v0
; GFX9-NEXT: v_cndmask_b32_e64 v0, v2, -v1, vcc
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: {{^}}select_negates:
; GFX11:      ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: v_cmp_eq_u32_e32 vcc_lo, 0, v0
; GFX11-NEXT: v_cndmask_b32_e64 v0, v2, -v1, vcc_lo
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %c = icmp eq i32 %n, 0
  %minus = fneg float %a
  %r = select i1 %c, float %minus, float %b
  ret float %r
}

define <2 x float> @copysign_vector(<2 x float> %a, <2 x float> %b) {
; GFX9-LABEL: {{^}}copysign_vector:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: s_brev_b32 s4, -2
; GFX9-NEXT: v_bfi_b32 v0, s4, v0, v2
; GFX9-NEXT: v_bfi_b32 v1, s4, v1, v3
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: {{^}}copysign_vector:
; GFX11:      ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: v_bfi_b32 v0, 0x7fffffff, v0, v2
; GFX11-NEXT: v_bfi_b32 v1, 0x7fffffff, v1, v3
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %r = call <2 x float> @llvm.copysign(<2 x float> %a, <2 x float> %b)
  ret <2 x float> %r
}

define <2 x half> @copysign_pair(<2 x half> %a, <2 x half> %b) {
; GFX9-LABEL: {{^}}copysign_pair:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: s_mov_b32 s4, 0x7fff7fff
; GFX9-NEXT: v_bfi_b32 v0, s4, v0, v1
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: {{^}}copysign_pair:
; GFX11:      ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: v_bfi_b32 v0, 0x7fff7fff, v0, v1
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %r = call <2 x half> @llvm.copysign(<2 x half> %a, <2 x half> %b)
  ret <2 x half> %r
}

define float @clamped_sum(float %a, float %b) {
; ALL-LABEL: {{^}}clamped_sum:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_add_f32_e64 v0, v0, v1 clamp
; ALL-NEXT: s_setpc_b64 s[30:31]
  %sum = fadd float %a, %b
  %low = call float @llvm.maxnum(float %sum, float 0.0)
  %r = call float @llvm.minnum(float %low, float 1.0)
  ret float %r
}

; Without DX10 clamping, the modifier would let a NaN through.
define float @clamp_needs_its_mode(float %a, float %b) "amdgpu-dx10-clamp"="false" {
; GFX9-LABEL: {{^}}clamp_needs_its_mode:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_add_f32_e32 v0, v0, v1
; GFX9-NEXT: v_med3_f32 v0, v0, 1.0, 0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX11-LABEL: {{^}}clamp_needs_its_mode:
; GFX11:      ; %bb.0:
; GFX11-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX11-NEXT: v_add_f32_e32 v0, v0, v1
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_med3_f32 v0, v0, 1.0, 0
; GFX11-NEXT: s_setpc_b64 s[30:31]
  %sum = fadd float %a, %b
  %low = call float @llvm.maxnum(float %sum, float 0.0)
  %r = call float @llvm.minnum(float %low, float 1.0)
  ret float %r
}

define amdgpu_ps float @omod(float %a, float %b) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
; ALL-LABEL: {{^}}omod:
; ALL:      ; %bb.0:
; ALL-NEXT: v_add_f32_e64 v0, v0, v1 mul:4
; ALL-NEXT: ; return to shader part epilog
  %sum = fadd float %a, %b
  %r = fmul nsz float %sum, 4.0
  ret float %r
}

; The modifier would flush a denormal.
define amdgpu_ps float @no_omod_with_denormals(float %a, float %b) {
; GFX9-LABEL: {{^}}no_omod_with_denormals:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_add_f32_e32 v0, v0, v1
; GFX9-NEXT: v_mul_f32_e32 v0, 4.0, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX11-LABEL: {{^}}no_omod_with_denormals:
; GFX11:      ; %bb.0:
; GFX11-NEXT: v_add_f32_e32 v0, v0, v1
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_mul_f32_e32 v0, 4.0, v0
; GFX11-NEXT: ; return to shader part epilog
  %sum = fadd float %a, %b
  %r = fmul nsz float %sum, 4.0
  ret float %r
}
