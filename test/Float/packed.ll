; NOTE: The check lines are written by wavesel-update-checks.
; Packed instructions swap, repeat and negate elements on the way in.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX942
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX10

define <2 x half> @swap_and_negate_one(<2 x half> %a, <2 x half> %b) {
; ALL-LABEL: {{^}}swap_and_negate_one:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_pk_mul_f16 v0, v0, v1 op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1]
; ALL-NEXT: s_setpc_b64 s[30:31]
  %low = extractelement <2 x half> %b, i32 0
  %high = extractelement <2 x half> %b, i32 1
  %minus = fneg half %high
  %first = insertelement <2 x half> poison, half %minus, i32 0
  %turned = insertelement <2 x half> %first, half %low, i32 1
  %r = fmul <2 x half> %a, %turned
  ret <2 x half> %r
}

define <4 x half> @difference(<4 x half> %a, <4 x half> %b) {
; ALL-LABEL: {{^}}difference:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_pk_add_f16 v0, v0, v2 neg_lo:[0,1] neg_hi:[0,1]
; ALL-NEXT: v_pk_add_f16 v1, v1, v3 neg_lo:[0,1] neg_hi:[0,1]
; ALL-NEXT: s_setpc_b64 s[30:31]
  %r = fsub <4 x half> %a, %b
  ret <4 x half> %r
}

; An integer instruction has no negation to fold this into.
define <2 x i16> @negation_into_integers(<2 x half> %a, <2 x i16> %b) {
; ALL-LABEL: {{^}}negation_into_integers:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_xor_b32_e32 v0, 0x80008000, v0
; ALL-NEXT: v_pk_add_u16 v0, v0, v1
; ALL-NEXT: s_setpc_b64 s[30:31]
  %minus = fneg <2 x half> %a
  %bits = bitcast <2 x half> %minus to <2 x i16>
  %r = add <2 x i16> %bits, %b
  ret <2 x i16> %r
}

define <2 x i16> @repeated_constant(<2 x i16> %a) {
; ALL-LABEL: {{^}}repeated_constant:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_pk_lshlrev_b16 v0, 3, v0 op_sel_hi:[0,1]
; ALL-NEXT: s_setpc_b64 s[30:31]
  %r = shl <2 x i16> %a, splat (i16 3)
  ret <2 x i16> %r
}

define <2 x float> @floats_swapped(<2 x float> %a, ptr addrspace(3) %p) {
; GFX942-LABEL: {{^}}floats_swapped:
; GFX942:      ; %bb.0:
; GFX942-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX942-NEXT: ds_read_b64 v[2:3], v2
; GFX942-NEXT: s_waitcnt lgkmcnt(0)
; GFX942-NEXT: v_pk_add_f32 v[0:1], v[0:1], v[2:3] op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
; GFX942-NEXT: s_setpc_b64 s[30:31]
; GFX10-LABEL: {{^}}floats_swapped:
; GFX10:      ; %bb.0:
; GFX10-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX10-NEXT: ds_read_b64 v[2:3], v2
; GFX10-NEXT: s_waitcnt lgkmcnt(0)
; GFX10-NEXT: v_sub_f32_e32 v0, v0, v3
; GFX10-NEXT: v_sub_f32_e32 v1, v1, v2
; GFX10-NEXT: s_setpc_b64 s[30:31]
  %b = load <2 x float>, ptr addrspace(3) %p
  %swapped = shufflevector <2 x float> %b, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  %r = fsub <2 x float> %a, %swapped
  ret <2 x float> %r
}

define <2 x float> @floats_scaled(<2 x float> %a, float inreg %k) {
; GFX942-LABEL: {{^}}floats_scaled:
; GFX942:      ; %bb.0:
; GFX942-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX942-NEXT: v_pk_mul_f32 v[0:1], v[0:1], s[0:1] op_sel_hi:[1,0]
; GFX942-NEXT: s_setpc_b64 s[30:31]
; GFX10-LABEL: {{^}}floats_scaled:
; GFX10:      ; %bb.0:
; GFX10-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX10-NEXT: v_mul_f32_e32 v0, s16, v0
; GFX10-NEXT: v_mul_f32_e32 v1, s16, v1
; GFX10-NEXT: s_setpc_b64 s[30:31]
  %first = insertelement <2 x float> poison, float %k, i32 0
  %both = shufflevector <2 x float> %first, <2 x float> poison, <2 x i32> zeroinitializer
  %r = fmul <2 x float> %a, %both
  ret <2 x float> %r
}

define <4 x half> @element_by_element(<4 x half> %v, half %k) {
; GFX942-LABEL: {{^}}element_by_element:
; GFX942:      ; %bb.0:
; GFX942-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX942-NEXT: v_pk_mul_f16 v2, v1, v2 op_sel_hi:[1,0]
; GFX942-NEXT: s_nop 0
; GFX942-NEXT: v_pk_add_f16 v1, v2, v1 op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
; GFX942-NEXT: s_setpc_b64 s[30:31]
; GFX10-LABEL: {{^}}element_by_element:
; GFX10:      ; %bb.0:
; GFX10-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX10-NEXT: v_pk_mul_f16 v2, v1, v2 op_sel_hi:[1,0]
; GFX10-NEXT: v_pk_add_f16 v1, v2, v1 op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1] neg_hi:[0,1]
; GFX10-NEXT: s_setpc_b64 s[30:31]
  %x = extractelement <4 x half> %v, i32 2
  %y = extractelement <4 x half> %v, i32 3
  %kx = fmul half %x, %k
  %ky = fmul half %y, %k
  %low = fsub half %kx, %y
  %high = fsub half %ky, %x
  %first = insertelement <4 x half> %v, half %low, i32 2
  %r = insertelement <4 x half> %first, half %high, i32 3
  ret <4 x half> %r
}
