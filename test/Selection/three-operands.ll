; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX10

define amdgpu_ps float @add3(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}add3:
; ALL:      ; %bb.0:
; ALL-NEXT: v_add3_u32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %s = add i32 %a, %b
  %r = add i32 %c, %s
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @add_lshl(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}add_lshl:
; ALL:      ; %bb.0:
; ALL-NEXT: v_add_lshl_u32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %s = add i32 %a, %b
  %r = shl i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @lshl_or(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}lshl_or:
; ALL:      ; %bb.0:
; ALL-NEXT: v_lshl_or_b32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %n = and i32 %b, 31
  %s = shl i32 %a, %n
  %r = or i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @and_or(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}and_or:
; ALL:      ; %bb.0:
; ALL-NEXT: v_and_or_b32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %s = and i32 %a, %b
  %r = or i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @or3(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}or3:
; ALL:      ; %bb.0:
; ALL-NEXT: v_or3_b32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %s = or i32 %a, %b
  %r = or i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @xor3(i32 %a, i32 %b, i32 %c) {
; GFX9-LABEL: {{^}}xor3:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_xor_b32_e32 v0, v0, v1
; GFX9-NEXT: v_xor_b32_e32 v0, v0, v2
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}xor3:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_xor3_b32 v0, v0, v1, v2
; GFX10-NEXT: ; return to shader part epilog
  %s = xor i32 %a, %b
  %r = xor i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @xad(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}xad:
; ALL:      ; %bb.0:
; ALL-NEXT: v_xad_u32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %s = xor i32 %a, %b
  %r = add i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @bfe(i32 %a) {
; ALL-LABEL: {{^}}bfe:
; ALL:      ; %bb.0:
; ALL-NEXT: v_bfe_u32 v0, v0, 9, 5
; ALL-NEXT: ; return to shader part epilog
  %s = lshr i32 %a, 9
  %r = and i32 %s, 31
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @rotate(i32 %a) {
; ALL-LABEL: {{^}}rotate:
; ALL:      ; %bb.0:
; ALL-NEXT: v_alignbit_b32 v0, v0, v0, 27
; ALL-NEXT: ; return to shader part epilog
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 5)
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @min3(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}min3:
; ALL:      ; %bb.0:
; ALL-NEXT: v_min3_i32 v0, v0, v1, v2
; ALL-NEXT: ; return to shader part epilog
  %m = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %r = call i32 @llvm.smin.i32(i32 %m, i32 %c)
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @majority(i32 %a, i32 %b, i32 %c) {
; ALL-LABEL: {{^}}majority:
; ALL:      ; %bb.0:
; ALL-NEXT: v_xor_b32_e32 v0, v0, v1
; ALL-NEXT: v_bfi_b32 v0, v0, v2, v1
; ALL-NEXT: ; return to shader part epilog
  %both = and i32 %a, %b
  %one = xor i32 %a, %b
  %rest = and i32 %one, %c
  %r = or i32 %rest, %both
  %out = bitcast i32 %r to float
  ret float %out
}

; The sum could fold the last xor, but that xor folds two instructions itself.
define amdgpu_ps float @best_cover(i32 %a, i32 %b, i32 %c, i32 %d) {
; GFX9-LABEL: {{^}}best_cover:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_bfi_b32 v0, v0, v1, v2
; GFX9-NEXT: v_add_u32_e32 v0, v0, v3
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}best_cover:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_bfi_b32 v0, v0, v1, v2
; GFX10-NEXT: v_add_nc_u32_e32 v0, v0, v3
; GFX10-NEXT: ; return to shader part epilog
  %x = xor i32 %b, %c
  %m = and i32 %x, %a
  %blend = xor i32 %m, %c
  %r = add i32 %blend, %d
  %out = bitcast i32 %r to float
  ret float %out
}

; The shift stays, so fusing would only lengthen the sum.
define amdgpu_ps float @needed_elsewhere(i32 %a, i32 %b, i32 %c) {
; GFX9-LABEL: {{^}}needed_elsewhere:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_lshlrev_b32_e32 v0, v1, v0
; GFX9-NEXT: v_add_u32_e32 v1, v0, v2
; GFX9-NEXT: v_mul_lo_u32 v0, v1, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX10-LABEL: {{^}}needed_elsewhere:
; GFX10:      ; %bb.0:
; GFX10-NEXT: v_lshlrev_b32_e32 v0, v1, v0
; GFX10-NEXT: v_add_nc_u32_e32 v1, v0, v2
; GFX10-NEXT: v_mul_lo_u32 v0, v1, v0
; GFX10-NEXT: ; return to shader part epilog
  %s = shl i32 %a, %b
  %t = add i32 %s, %c
  %r = mul i32 %t, %s
  %out = bitcast i32 %r to float
  ret float %out
}

; The scalar unit adds what it can.
define amdgpu_ps float @uniform_terms(i32 inreg %s, i32 inreg %t, i32 inreg %u, i32 %v, i32 %w) {
; ALL-LABEL: {{^}}uniform_terms:
; ALL:      ; %bb.0:
; ALL-NEXT: s_add_i32 s0, s0, s1
; ALL-NEXT: s_add_i32 s0, s0, s2
; ALL-NEXT: v_add3_u32 v0, v0, v1, s0
; ALL-NEXT: ; return to shader part epilog
  %a = add i32 %v, %s
  %b = add i32 %a, %w
  %c = add i32 %b, %t
  %r = add i32 %c, %u
  %out = bitcast i32 %r to float
  ret float %out
}
