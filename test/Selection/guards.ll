; NOTE: The check lines are written by wavesel-update-checks.
; Inputs on which passes of LLVM's have made wrong or invalid code.
; RUN: %llc -mtriple=amdgcn-- -mcpu=gfx942 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX11

define amdgpu_ps void @split_and_rejoined(ptr addrspace(1) %p, ptr addrspace(1) %q) {
; CHECK-LABEL: {{^}}split_and_rejoined:
; CHECK:      ; %bb.0:
; CHECK-NEXT: global_load_dword v0, v[0:1], off
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: global_store_dword v[2:3], v0, off
; CHECK-NEXT: s_endpgm
; GFX11-LABEL: {{^}}split_and_rejoined:
; GFX11:      ; %bb.0:
; GFX11-NEXT: global_load_b32 v0, v[0:1], off
; GFX11-NEXT: s_waitcnt vmcnt(0)
; GFX11-NEXT: global_store_b32 v[2:3], v0, off
; GFX11-NEXT: s_endpgm
  %h = load <2 x half>, ptr addrspace(1) %p
  %b = bitcast <2 x half> %h to <4 x i8>
  store <4 x i8> %b, ptr addrspace(1) %q
  ret void
}

define amdgpu_ps void @pointers(ptr %a, ptr addrspace(1) %q) {
; CHECK-LABEL: {{^}}pointers:
; CHECK:      ; %bb.0:
; CHECK-NEXT: global_store_dwordx4 v[2:3], v[0:3], off
; CHECK-NEXT: s_endpgm
; GFX11-LABEL: {{^}}pointers:
; GFX11:      ; %bb.0:
; GFX11-NEXT: global_store_b128 v[2:3], v[0:3], off
; GFX11-NEXT: s_endpgm
  %v = insertelement <3 x ptr> poison, ptr %a, i32 0
  store <3 x ptr> %v, ptr addrspace(1) %q
  ret void
}

define amdgpu_ps <2 x float> @high_product(i64 %a, i64 %b) {
; CHECK-LABEL: {{^}}high_product:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_mul_hi_u32 v4, v0, v2
; CHECK-NEXT: v_mov_b32_e32 v5, 0
; CHECK-NEXT: v_mad_u64_u32 v[6:7], s[0:1], v1, v2, v[4:5]
; CHECK-NEXT: v_mov_b32_e32 v4, v6
; CHECK-NEXT: v_mad_u64_u32 v[8:9], s[0:1], v0, v3, v[4:5]
; CHECK-NEXT: v_mov_b32_e32 v4, v7
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v1, v3, v[4:5]
; CHECK-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v9, 1, v[0:1]
; CHECK-NEXT: ; return to shader part epilog
; GFX11-LABEL: {{^}}high_product:
; GFX11:      ; %bb.0:
; GFX11-NEXT: v_mul_hi_u32 v7, v0, v2
; GFX11-NEXT: v_mov_b32_e32 v8, 0
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX11-NEXT: v_mad_u64_u32 v[4:5], null, v1, v2, v[7:8]
; GFX11-NEXT: v_mov_b32_e32 v7, v4
; GFX11-NEXT: v_mov_b32_e32 v6, v8
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
; GFX11-NEXT: v_mad_u64_u32 v[9:10], null, v1, v3, v[5:6]
; GFX11-NEXT: v_mad_u64_u32 v[1:2], null, v0, v3, v[7:8]
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_mad_u64_u32 v[0:1], null, v2, 1, v[9:10]
; GFX11-NEXT: ; return to shader part epilog
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %h = lshr i128 %p, 64
  %r = trunc i128 %h to i64
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

; A field of 32 bits, which v_bfe_i32 would take for one of none.
define amdgpu_ps <2 x float> @signed_high_word(i64 %a) {
; CHECK-LABEL: {{^}}signed_high_word:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_mov_b32_e32 v0, v1
; CHECK-NEXT: v_ashrrev_i32_e32 v1, 31, v0
; CHECK-NEXT: ; return to shader part epilog
; GFX11-LABEL: {{^}}signed_high_word:
; GFX11:      ; %bb.0:
; GFX11-NEXT: v_mov_b32_e32 v0, v1
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_ashrrev_i32_e32 v1, 31, v0
; GFX11-NEXT: ; return to shader part epilog
  %up = lshr i64 %a, 32
  %word = trunc i64 %up to i32
  %r = sext i32 %word to i64
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps <2 x float> @signed_middle(i64 %a) {
; CHECK-LABEL: {{^}}signed_middle:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_ashrrev_i64 v[0:1], 8, v[0:1]
; CHECK-NEXT: v_ashrrev_i32_e32 v1, 31, v0
; CHECK-NEXT: ; return to shader part epilog
; GFX11-LABEL: {{^}}signed_middle:
; GFX11:      ; %bb.0:
; GFX11-NEXT: v_ashrrev_i64 v[0:1], 8, v[0:1]
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_ashrrev_i32_e32 v1, 31, v0
; GFX11-NEXT: ; return to shader part epilog
  %up = lshr i64 %a, 8
  %word = trunc i64 %up to i32
  %r = sext i32 %word to i64
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps void @stored_constant(ptr addrspace(1) %p, i32 %a, i32 %b) {
; CHECK-LABEL: {{^}}stored_constant:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_mov_b32_e32 v6, 0
; CHECK-NEXT: v_mov_b32_e32 v5, v3
; CHECK-NEXT: v_mov_b32_e32 v7, v6
; CHECK-NEXT: v_mov_b32_e32 v3, v6
; CHECK-NEXT: v_mov_b32_e32 v4, v7
; CHECK-NEXT: global_store_dwordx4 v[0:1], v[2:5], off
; CHECK-NEXT: s_endpgm
; GFX11-LABEL: {{^}}stored_constant:
; GFX11:      ; %bb.0:
; GFX11-NEXT: v_dual_mov_b32 v4, v0 :: v_dual_mov_b32 v5, v1
; GFX11-NEXT: v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, 0
; GFX11-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX11-NEXT: v_mov_b32_e32 v2, v1
; GFX11-NEXT: global_store_b128 v[4:5], v[0:3], off
; GFX11-NEXT: s_endpgm
  store i32 %a, ptr addrspace(1) %p
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  store i64 0, ptr addrspace(1) %q, align 4
  %r = getelementptr i32, ptr addrspace(1) %p, i64 3
  store i32 %b, ptr addrspace(1) %r
  ret void
}
