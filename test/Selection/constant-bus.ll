; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX10

; The uniform shift is folded although it could run on the scalar unit.
define amdgpu_ps float @one_scalar(i32 inreg %a, i32 %v) {
; ALL-LABEL: {{^}}one_scalar:
; ALL:      ; %bb.0:
; ALL-NEXT: v_lshl_add_u32 v0, s0, 7, v0
; ALL-NEXT: ; return to shader part epilog
  %s = shl i32 %a, 7
  %r = add i32 %s, %v
  %out = bitcast i32 %r to float
  ret float %out
}

; With one read allowed, fusing would take a move.
define amdgpu_ps float @two_scalars(i32 inreg %a, i32 inreg %n, i32 %v) {
; GFX9-LABEL: {{^}}two_scalars:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_lshl_b32 s0, s0, s1
; GFX9-NEXT: v_add_u32_e32 v0, s0, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}two_scalars:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_lshl_add_u32 v0, s0, s1, v0
; GFX10-NEXT: ; return to shader part epilog
  %s = shl i32 %a, %n
  %r = add i32 %s, %v
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @repeated_scalar(i32 inreg %a, i32 %v) {
; ALL-LABEL: {{^}}repeated_scalar:
; ALL:      ; %bb.0:
; ALL-NEXT: v_lshl_add_u32 v0, s0, s0, v0
; ALL-NEXT: ; return to shader part epilog
  %s = shl i32 %a, %a
  %r = add i32 %s, %v
  %out = bitcast i32 %r to float
  ret float %out
}

; Two parts of one register are two reads.
define amdgpu_ps float @two_halves(i64 inreg %p, i32 %v) {
; GFX9-LABEL: {{^}}two_halves:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v1, s1
; GFX9-NEXT: v_alignbit_b32 v0, s0, v1, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}two_halves:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_alignbit_b32 v0, s0, s1, v0
; GFX10-NEXT: ; return to shader part epilog
  %lo = trunc i64 %p to i32
  %up = lshr i64 %p, 32
  %hi = trunc i64 %up to i32
  %r = call i32 @llvm.fshr.i32(i32 %lo, i32 %hi, i32 %v)
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @literal_in_long_encoding(i32 %a, i32 %b) {
; GFX9-LABEL: {{^}}literal_in_long_encoding:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_movk_i32 s0, 0x1234
; GFX9-NEXT: v_add3_u32 v0, v0, v1, s0
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}literal_in_long_encoding:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_add3_u32 v0, v0, v1, 0x1234
; GFX10-NEXT: ; return to shader part epilog
  %s = add i32 %a, %b
  %r = add i32 %s, 4660
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @mask_is_a_read(i32 inreg %a, i32 inreg %b, i32 %v) {
; GFX9-LABEL: {{^}}mask_is_a_read:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v1, s0
; GFX9-NEXT: v_mov_b32_e32 v2, s1
; GFX9-NEXT: v_cmp_eq_u32_e32 vcc, 0, v0
; GFX9-NEXT: v_cndmask_b32_e32 v0, v2, v1, vcc
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}mask_is_a_read:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_mov_b32_e32 v1, s0
; GFX10-NEXT: v_cmp_eq_u32_e32 vcc_lo, 0, v0
; GFX10-NEXT: v_cndmask_b32_e32 v0, s1, v1, vcc_lo
; GFX10-NEXT: ; return to shader part epilog
  %c = icmp eq i32 %v, 0
  %r = select i1 %c, i32 %a, i32 %b
  %out = bitcast i32 %r to float
  ret float %out
}

; One move serves both users.
define amdgpu_ps float @shared_move(i32 inreg %a, i32 inreg %b, i32 %v, i32 %w) {
; GFX9-LABEL: {{^}}shared_move:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v2, s1
; GFX9-NEXT: v_alignbit_b32 v0, s0, v2, v0
; GFX9-NEXT: v_alignbit_b32 v1, s0, v2, v1
; GFX9-NEXT: v_mul_lo_u32 v0, v0, v1
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}shared_move:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_alignbit_b32 v0, s0, s1, v0
; GFX10-NEXT: v_alignbit_b32 v1, s0, s1, v1
; GFX10-NEXT: v_mul_lo_u32 v0, v0, v1
; GFX10-NEXT: ; return to shader part epilog
  %x = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %v)
  %y = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %w)
  %r = mul i32 %x, %y
  %out = bitcast i32 %r to float
  ret float %out
}

; Both halves choose the same constant, which is moved before the first.
define amdgpu_ps <2 x float> @move_within_one_rule(i64 %a, i32 %v) {
; GFX9-LABEL: {{^}}move_within_one_rule:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v3, 0x1234
; GFX9-NEXT: v_cmp_eq_u32_e32 vcc, 0, v2
; GFX9-NEXT: v_cndmask_b32_e32 v0, v3, v0, vcc
; GFX9-NEXT: v_cndmask_b32_e32 v1, v3, v1, vcc
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}move_within_one_rule:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_cmp_eq_u32_e32 vcc_lo, 0, v2
; GFX10-NEXT: v_cndmask_b32_e32 v0, 0x1234, v0, vcc_lo
; GFX10-NEXT: v_cndmask_b32_e32 v1, 0x1234, v1, vcc_lo
; GFX10-NEXT: ; return to shader part epilog
  %c = icmp eq i32 %v, 0
  %r = select i1 %c, i64 %a, i64 20014547604020
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

; Here a move pays.
define amdgpu_ps float @median(i32 inreg %a, i32 inreg %b, i32 %c) {
; GFX9-LABEL: {{^}}median:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v1, s1
; GFX9-NEXT: v_med3_i32 v0, s0, v1, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}median:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_med3_i32 v0, s0, s1, v0
; GFX10-NEXT: ; return to shader part epilog
  %lo = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %hi = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %m = call i32 @llvm.smin.i32(i32 %hi, i32 %c)
  %r = call i32 @llvm.smax.i32(i32 %lo, i32 %m)
  %out = bitcast i32 %r to float
  ret float %out
}

; No rule selects this, but the limit holds all the same.
define amdgpu_ps float @delegated(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
; GFX9-LABEL: {{^}}delegated:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v0, s1
; GFX9-NEXT: v_mov_b32_e32 v1, s2
; GFX9-NEXT: v_msad_u8 v0, s0, v0, v1
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}delegated:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_mov_b32_e32 v0, s2
; GFX10-NEXT: v_msad_u8 v0, s0, s1, v0
; GFX10-NEXT: ; return to shader part epilog
  %r = call i32 @llvm.amdgcn.msad.u8(i32 %a, i32 %b, i32 %c)
  %out = bitcast i32 %r to float
  ret float %out
}
