; NOTE: The check lines are written by wavesel-update-checks.
; Which multiply-add is used depends on the denormal mode and on the operands' formats.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX900
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX906

define float @keeps_denormals(float %a, float %b, float %c) {
; ALL-LABEL: {{^}}keeps_denormals:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_fma_f32 v0, v0, v1, v2
; ALL-NEXT: s_setpc_b64 s[30:31]
  %r = call float @llvm.fmuladd(float %a, float %b, float %c)
  ret float %r
}

define float @flushes(float %a, float %b, float %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
; ALL-LABEL: {{^}}flushes:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_mad_f32 v0, v0, v1, v2
; ALL-NEXT: s_setpc_b64 s[30:31]
  %product = fmul float %a, %b
  %r = fadd float %product, %c
  ret float %r
}

define float @not_contracted(float %a, float %b, float %c) {
; ALL-LABEL: {{^}}not_contracted:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_mul_f32_e32 v0, v0, v1
; ALL-NEXT: v_add_f32_e32 v0, v0, v2
; ALL-NEXT: s_setpc_b64 s[30:31]
  %product = fmul float %a, %b
  %r = fadd float %product, %c
  ret float %r
}

define float @mixed(<2 x half> %pair, float %c) {
; GFX900-LABEL: {{^}}mixed:
; GFX900:      ; %bb.0:
; GFX900-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX900-NEXT: v_cvt_f32_f16_e32 v2, v0
; GFX900-NEXT: v_cvt_f32_f16_sdwa v0, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
; GFX900-NEXT: v_fma_f32 v0, v2, v0, v1
; GFX900-NEXT: s_setpc_b64 s[30:31]
; GFX906-LABEL: {{^}}mixed:
; GFX906:      ; %bb.0:
; GFX906-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX906-NEXT: v_fma_mix_f32 v0, v0, v0, v1 op_sel:[0,1,0] op_sel_hi:[1,1,0]
; GFX906-NEXT: s_setpc_b64 s[30:31]
  %low = extractelement <2 x half> %pair, i32 0
  %high = extractelement <2 x half> %pair, i32 1
  %a = fpext half %low to float
  %b = fpext half %high to float
  %r = call float @llvm.fma(float %a, float %b, float %c)
  ret float %r
}

; The addend is -0: with +0, a product of -0 would lose its sign.
define half @product_to_half(float %a, float %b) {
; GFX900-LABEL: {{^}}product_to_half:
; GFX900:      ; %bb.0:
; GFX900-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX900-NEXT: v_mul_f32_e32 v0, v0, v1
; GFX900-NEXT: v_cvt_f16_f32_e32 v0, v0
; GFX900-NEXT: s_setpc_b64 s[30:31]
; GFX906-LABEL: {{^}}product_to_half:
; GFX906:      ; %bb.0:
; GFX906-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX906-NEXT: v_fma_mixlo_f16 v0, v0, v1, neg(0)
; GFX906-NEXT: s_setpc_b64 s[30:31]
  %product = fmul float %a, %b
  %r = fptrunc float %product to half
  ret half %r
}

; Neither constant fits the instruction.
define double @two_wide_constants(double %a) {
; ALL-LABEL: {{^}}two_wide_constants:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: s_mov_b32 s4, 0x9999999a
; ALL-NEXT: s_mov_b32 s5, 0x3fb99999
; ALL-NEXT: v_mov_b32_e32 v2, 0x33333333
; ALL-NEXT: v_mov_b32_e32 v3, 0x3fd33333
; ALL-NEXT: v_fma_f64 v[0:1], v[0:1], s[4:5], v[2:3]
; ALL-NEXT: s_setpc_b64 s[30:31]
  %r = call double @llvm.fma(double %a, double 0.1, double 0.3)
  ret double %r
}

define float @half_subtracted(float %a, half %b) {
; GFX900-LABEL: {{^}}half_subtracted:
; GFX900:      ; %bb.0:
; GFX900-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX900-NEXT: v_cvt_f32_f16_e32 v1, v1
; GFX900-NEXT: v_sub_f32_e32 v0, v0, v1
; GFX900-NEXT: s_setpc_b64 s[30:31]
; GFX906-LABEL: {{^}}half_subtracted:
; GFX906:      ; %bb.0:
; GFX906-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX906-NEXT: s_mov_b32 s4, 1.0
; GFX906-NEXT: v_fma_mix_f32 v0, v1, -s4, v0 op_sel_hi:[1,0,0]
; GFX906-NEXT: s_setpc_b64 s[30:31]
  %wide = fpext half %b to float
  %r = fsub float %a, %wide
  ret float %r
}

define <2 x half> @pair_of_products(<2 x float> %a, <2 x float> %b) {
; GFX900-LABEL: {{^}}pair_of_products:
; GFX900:      ; %bb.0:
; GFX900-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX900-NEXT: v_mul_f32_e32 v0, v0, v2
; GFX900-NEXT: v_mul_f32_e32 v1, v1, v3
; GFX900-NEXT: v_cvt_f16_f32_e32 v0, v0
; GFX900-NEXT: v_cvt_f16_f32_e32 v1, v1
; GFX900-NEXT: v_pack_b32_f16 v0, v0, v1
; GFX900-NEXT: s_setpc_b64 s[30:31]
; GFX906-LABEL: {{^}}pair_of_products:
; GFX906:      ; %bb.0:
; GFX906-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX906-NEXT: v_fma_mixlo_f16 v0, v0, v2, neg(0)
; GFX906-NEXT: v_fma_mixhi_f16 v0, v1, v3, neg(0)
; GFX906-NEXT: s_setpc_b64 s[30:31]
  %products = fmul <2 x float> %a, %b
  %r = fptrunc <2 x float> %products to <2 x half>
  ret <2 x half> %r
}

define float @fenced(float %a, float %b, float %c) {
; ALL-LABEL: {{^}}fenced:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_mul_f32_e32 v0, v0, v1
; ALL-NEXT: v_add_f32_e32 v0, v0, v2
; ALL-NEXT: s_setpc_b64 s[30:31]
  %product = fmul contract float %a, %b
  %rounded = call float @llvm.arithmetic.fence(float %product)
  %r = fadd contract float %rounded, %c
  ret float %r
}
