; NOTE: The check lines are written by wavesel-update-checks.
; 16-bit values in the low half of a register, and in either half under True16.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=TRUE16
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=-real-true16 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=FAKE16

define half @high_element(<2 x half> %pair, half %b) {
; GFX9-LABEL: {{^}}high_element:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_sub_f16_sdwa v0, v0, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:DWORD
; GFX9-NEXT: s_setpc_b64 s[30:31]
; TRUE16-LABEL: {{^}}high_element:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; TRUE16-NEXT: v_sub_f16_e32 v0.l, v0.h, v1.l
; TRUE16-NEXT: s_setpc_b64 s[30:31]
; FAKE16-LABEL: {{^}}high_element:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; FAKE16-NEXT: v_lshrrev_b32_e32 v0, 16, v0
; FAKE16-NEXT: s_delay_alu instid0(VALU_DEP_1)
; FAKE16-NEXT: v_sub_f16_e32 v0, v0, v1
; FAKE16-NEXT: s_setpc_b64 s[30:31]
  %a = extractelement <2 x half> %pair, i32 1
  %r = fsub half %a, %b
  ret half %r
}

; An SGPR has no high half that an instruction could name.
define <2 x half> @high_half_of_a_scalar(<2 x half> inreg %pair, <2 x i16> %n) {
; GFX9-LABEL: {{^}}high_half_of_a_scalar:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_mov_b32_e32 v1, 0
; GFX9-NEXT: s_lshr_b32 s4, s16, 16
; GFX9-NEXT: v_mov_b32_e32 v2, s16
; GFX9-NEXT: v_cmp_eq_u16_e32 vcc, 0, v0
; GFX9-NEXT: v_cndmask_b32_e32 v2, 0, v2, vcc
; GFX9-NEXT: v_mov_b32_e32 v3, s4
; GFX9-NEXT: v_cmp_eq_u16_sdwa vcc, v0, v1 src0_sel:WORD_1 src1_sel:DWORD
; GFX9-NEXT: v_cndmask_b32_e32 v0, 0, v3, vcc
; GFX9-NEXT: s_mov_b32 s4, 0x5040100
; GFX9-NEXT: v_perm_b32 v0, v0, v2, s4
; GFX9-NEXT: s_setpc_b64 s[30:31]
; TRUE16-LABEL: {{^}}high_half_of_a_scalar:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; TRUE16-NEXT: v_cmp_eq_u16_e32 vcc_lo, 0, v0.l
; TRUE16-NEXT: v_cmp_eq_u16_e64 s1, 0, v0.h
; TRUE16-NEXT: s_lshr_b32 s2, s0, 16
; TRUE16-NEXT: v_cndmask_b16 v0.l, 0, s0, vcc_lo
; TRUE16-NEXT: v_cndmask_b16 v0.h, 0, s2, s1
; TRUE16-NEXT: s_setpc_b64 s[30:31]
; FAKE16-LABEL: {{^}}high_half_of_a_scalar:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; FAKE16-NEXT: v_lshrrev_b32_e32 v1, 16, v0
; FAKE16-NEXT: v_cmp_eq_u16_e32 vcc_lo, 0, v0
; FAKE16-NEXT: s_lshr_b32 s1, s0, 16
; FAKE16-NEXT: v_cndmask_b32_e64 v0, 0, s0, vcc_lo
; FAKE16-NEXT: s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
; FAKE16-NEXT: v_cmp_eq_u16_e32 vcc_lo, 0, v1
; FAKE16-NEXT: v_cndmask_b32_e64 v1, 0, s1, vcc_lo
; FAKE16-NEXT: v_perm_b32 v0, v1, v0, 0x5040100
; FAKE16-NEXT: s_setpc_b64 s[30:31]
  %c = icmp eq <2 x i16> %n, zeroinitializer
  %r = select <2 x i1> %c, <2 x half> %pair, <2 x half> zeroinitializer
  ret <2 x half> %r
}

define i16 @multiply_add(i16 %a, i16 %b, i16 %c) {
; GFX9-LABEL: {{^}}multiply_add:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_mad_legacy_u16 v0, v0, v1, v2
; GFX9-NEXT: s_setpc_b64 s[30:31]
; TRUE16-LABEL: {{^}}multiply_add:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; TRUE16-NEXT: v_mad_u16 v0.l, v0.l, v1.l, v2.l
; TRUE16-NEXT: s_setpc_b64 s[30:31]
; FAKE16-LABEL: {{^}}multiply_add:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; FAKE16-NEXT: v_mad_u16 v0, v0, v1, v2
; FAKE16-NEXT: s_setpc_b64 s[30:31]
  %product = mul i16 %a, %b
  %r = add i16 %product, %c
  ret i16 %r
}

define i16 @saturating(i16 %a, i16 %b) {
; GFX9-LABEL: {{^}}saturating:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_sub_u16_e64 v0, v0, v1 clamp
; GFX9-NEXT: s_setpc_b64 s[30:31]
; TRUE16-LABEL: {{^}}saturating:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; TRUE16-NEXT: v_sub_nc_u16 v0.l, v0.l, v1.l clamp
; TRUE16-NEXT: s_setpc_b64 s[30:31]
; FAKE16-LABEL: {{^}}saturating:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; FAKE16-NEXT: v_sub_nc_u16 v0, v0, v1 clamp
; FAKE16-NEXT: s_setpc_b64 s[30:31]
  %r = call i16 @llvm.usub.sat(i16 %a, i16 %b)
  ret i16 %r
}

; The bits above a 16-bit scalar are arbitrary.
define amdgpu_ps i32 @scalar_minimum(i16 inreg %a, i16 inreg %b) {
; GFX9-LABEL: {{^}}scalar_minimum:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_sext_i32_i16 s0, s0
; GFX9-NEXT: s_sext_i32_i16 s1, s1
; GFX9-NEXT: s_min_i32 s0, s0, s1
; GFX9-NEXT: s_and_b32 s0, s0, 0xffff
; GFX9-NEXT: ; return to shader part epilog
; TRUE16-LABEL: {{^}}scalar_minimum:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_sext_i32_i16 s0, s0
; TRUE16-NEXT: s_sext_i32_i16 s1, s1
; TRUE16-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; TRUE16-NEXT: s_min_i32 s0, s0, s1
; TRUE16-NEXT: s_and_b32 s0, s0, 0xffff
; TRUE16-NEXT: ; return to shader part epilog
; FAKE16-LABEL: {{^}}scalar_minimum:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_sext_i32_i16 s0, s0
; FAKE16-NEXT: s_sext_i32_i16 s1, s1
; FAKE16-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; FAKE16-NEXT: s_min_i32 s0, s0, s1
; FAKE16-NEXT: s_and_b32 s0, s0, 0xffff
; FAKE16-NEXT: ; return to shader part epilog
  %least = call i16 @llvm.smin(i16 %a, i16 %b)
  %r = zext i16 %least to i32
  ret i32 %r
}

define half @from_byte(i8 signext %a) {
; GFX9-LABEL: {{^}}from_byte:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_cvt_f16_i16_e32 v0, v0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; TRUE16-LABEL: {{^}}from_byte:
; TRUE16:      ; %bb.0:
; TRUE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; TRUE16-NEXT: v_cvt_f16_i16_e32 v0.l, v0.l
; TRUE16-NEXT: s_setpc_b64 s[30:31]
; FAKE16-LABEL: {{^}}from_byte:
; FAKE16:      ; %bb.0:
; FAKE16-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; FAKE16-NEXT: v_cvt_f16_i16_e32 v0, v0
; FAKE16-NEXT: s_setpc_b64 s[30:31]
  %r = sitofp i8 %a to half
  ret half %r
}
