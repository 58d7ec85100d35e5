; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX942
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX12

define amdgpu_ps <2 x float> @sum(i64 %a, i64 %b) {
; GFX9-LABEL: {{^}}sum:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_add_co_u32_e32 v0, vcc, v0, v2
; GFX9-NEXT: v_addc_co_u32_e32 v1, vcc, v1, v3, vcc
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}sum:
; GFX942:      ; %bb.0:
; GFX942-NEXT: v_lshl_add_u64 v[0:1], v[0:1], 0, v[2:3]
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}sum:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_add_co_u32 v0, vcc_lo, v0, v2
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT: v_add_co_ci_u32_e64 v1, null, v1, v3, vcc_lo
; GFX12-NEXT: ; return to shader part epilog
  %r = add i64 %a, %b
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps <2 x float> @rotate(i64 %a) {
; GFX9-LABEL: {{^}}rotate:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_alignbit_b32 v2, v0, v1, 19
; GFX9-NEXT: v_alignbit_b32 v1, v1, v0, 19
; GFX9-NEXT: v_mov_b32_e32 v0, v2
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}rotate:
; GFX942:      ; %bb.0:
; GFX942-NEXT: v_alignbit_b32 v2, v0, v1, 19
; GFX942-NEXT: v_alignbit_b32 v1, v1, v0, 19
; GFX942-NEXT: v_mov_b32_e32 v0, v2
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}rotate:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_alignbit_b32 v2, v0, v1, 19
; GFX12-NEXT: v_alignbit_b32 v1, v1, v0, 19
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_2)
; GFX12-NEXT: v_mov_b32_e32 v0, v2
; GFX12-NEXT: ; return to shader part epilog
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %a, i64 13)
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps <2 x float> @signed_words(i32 %a, i32 %b, i64 %c) {
; GFX9-LABEL: {{^}}signed_words:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mad_i64_i32 v[0:1], s[0:1], v0, v1, v[2:3]
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}signed_words:
; GFX942:      ; %bb.0:
; GFX942-NEXT: v_mad_i64_i32 v[0:1], s[0:1], v0, v1, v[2:3]
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}signed_words:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_mad_co_i64_i32 v[0:1], null, v0, v1, v[2:3]
; GFX12-NEXT: ; return to shader part epilog
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %p = mul i64 %x, %y
  %r = add i64 %p, %c
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps <2 x float> @multiply_add(i64 %a, i64 %b, i64 %c) {
; GFX9-LABEL: {{^}}multiply_add:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mov_b32_e32 v6, v0
; GFX9-NEXT: v_mov_b32_e32 v7, v1
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v6, v2, v[4:5]
; GFX9-NEXT: v_mad_u64_u32 v[3:4], s[0:1], v6, v3, v[1:2]
; GFX9-NEXT: v_mad_u64_u32 v[1:2], s[0:1], v7, v2, v[3:4]
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}multiply_add:
; GFX942:      ; %bb.0:
; GFX942-NEXT: v_mov_b32_e32 v6, v0
; GFX942-NEXT: v_mov_b32_e32 v7, v1
; GFX942-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v6, v2, v[4:5]
; GFX942-NEXT: v_mov_b32_e32 v4, v1
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v6, v3, v[4:5]
; GFX942-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v7, v2, v[4:5]
; GFX942-NEXT: v_mov_b32_e32 v1, v2
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}multiply_add:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_dual_mov_b32 v6, v0 :: v_dual_mov_b32 v7, v1
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v6, v2, v[4:5]
; GFX12-NEXT: v_mad_co_u64_u32 v[3:4], null, v6, v3, v[1:2]
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT: v_mad_co_u64_u32 v[1:2], null, v7, v2, v[3:4]
; GFX12-NEXT: ; return to shader part epilog
  %p = mul i64 %a, %b
  %r = add i64 %p, %c
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps float @low_half_only(i64 %a, i64 %b, i64 %c) {
; GFX9-LABEL: {{^}}low_half_only:
; GFX9:      ; %bb.0:
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v0, v2, v[4:5]
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}low_half_only:
; GFX942:      ; %bb.0:
; GFX942-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v0, v2, v[4:5]
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}low_half_only:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v0, v2, v[4:5]
; GFX12-NEXT: ; return to shader part epilog
  %p = mul i64 %a, %b
  %s = add i64 %p, %c
  %r = trunc i64 %s to i32
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps <2 x float> @signed_remainder(i64 %a) {
; GFX9-LABEL: {{^}}signed_remainder:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_ff1_i32_b64 s0, 16
; GFX9-NEXT: s_min_u32 s0, s0, 64
; GFX9-NEXT: v_ashrrev_i32_e32 v2, 31, v1
; GFX9-NEXT: s_sub_i32 s1, 64, s0
; GFX9-NEXT: v_mov_b32_e32 v3, v2
; GFX9-NEXT: v_lshrrev_b64 v[2:3], s1, v[2:3]
; GFX9-NEXT: v_add_co_u32_e32 v2, vcc, v0, v2
; GFX9-NEXT: v_addc_co_u32_e32 v3, vcc, v1, v3, vcc
; GFX9-NEXT: v_ashrrev_i64 v[3:4], s0, v[2:3]
; GFX9-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v3, 16, 0
; GFX9-NEXT: v_mad_u64_u32 v[3:4], s[0:1], v4, 16, v[3:4]
; GFX9-NEXT: v_sub_co_u32_e32 v0, vcc, v0, v2
; GFX9-NEXT: v_subb_co_u32_e32 v1, vcc, v1, v3, vcc
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}signed_remainder:
; GFX942:      ; %bb.0:
; GFX942-NEXT: s_ff1_i32_b64 s0, 16
; GFX942-NEXT: s_min_u32 s0, s0, 64
; GFX942-NEXT: v_ashrrev_i32_e32 v2, 31, v1
; GFX942-NEXT: s_sub_i32 s1, 64, s0
; GFX942-NEXT: v_mov_b32_e32 v3, v2
; GFX942-NEXT: v_lshrrev_b64 v[2:3], s1, v[2:3]
; GFX942-NEXT: v_lshl_add_u64 v[2:3], v[0:1], 0, v[2:3]
; GFX942-NEXT: v_ashrrev_i64 v[2:3], s0, v[2:3]
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v2, 16, 0
; GFX942-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v3, 16, 0
; GFX942-NEXT: v_add_u32_e32 v2, v5, v2
; GFX942-NEXT: v_sub_co_u32_e32 v0, vcc, v0, v4
; GFX942-NEXT: s_nop 1
; GFX942-NEXT: v_subb_co_u32_e32 v1, vcc, v1, v2, vcc
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}signed_remainder:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_ashrrev_i32_e32 v2, 31, v1
; GFX12-NEXT: s_ctz_i32_b64 s0, 16
; GFX12-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; GFX12-NEXT: s_min_u32 s0, s0, 64
; GFX12-NEXT: s_sub_co_i32 s1, 64, s0
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_mov_b32_e32 v3, v2
; GFX12-NEXT: v_lshrrev_b64 v[2:3], s1, v[2:3]
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_add_co_u32 v2, vcc_lo, v0, v2
; GFX12-NEXT: v_add_co_ci_u32_e64 v3, null, v1, v3, vcc_lo
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_ashrrev_i64 v[2:3], s0, v[2:3]
; GFX12-NEXT: v_lshlrev_b64_e32 v[2:3], 4, v[2:3]
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
; GFX12-NEXT: v_sub_co_u32 v0, vcc_lo, v0, v2
; GFX12-NEXT: s_wait_alu depctr_va_vcc(0)
; GFX12-NEXT: v_sub_co_ci_u32_e64 v1, null, v1, v3, vcc_lo
; GFX12-NEXT: ; return to shader part epilog
  %r = srem i64 %a, 16
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

define amdgpu_ps <2 x float> @signed_quotient(i64 %a) {
; GFX9-LABEL: {{^}}signed_quotient:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_mov_b32 s0, 0x66666667
; GFX9-NEXT: v_mul_hi_u32 v4, v0, s0
; GFX9-NEXT: v_mov_b32_e32 v5, 0
; GFX9-NEXT: s_mov_b32 s2, 0x66666666
; GFX9-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v1, s0, v[4:5]
; GFX9-NEXT: v_mov_b32_e32 v4, v2
; GFX9-NEXT: v_mad_u64_u32 v[6:7], s[0:1], v0, s2, v[4:5]
; GFX9-NEXT: v_mov_b32_e32 v4, v5
; GFX9-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v1, s2, v[3:4]
; GFX9-NEXT: v_ashrrev_i32_e32 v1, 31, v1
; GFX9-NEXT: v_and_b32_e32 v4, 0x66666667, v1
; GFX9-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v7, 1, v[2:3]
; GFX9-NEXT: v_and_b32_e32 v5, 0x66666666, v1
; GFX9-NEXT: v_sub_co_u32_e32 v1, vcc, v2, v4
; GFX9-NEXT: v_subb_co_u32_e32 v2, vcc, v3, v5, vcc
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v0, 0, v[1:2]
; GFX9-NEXT: v_ashrrev_i64 v[0:1], 2, v[0:1]
; GFX9-NEXT: v_lshrrev_b32_e32 v2, 31, v1
; GFX9-NEXT: v_add_co_u32_e32 v0, vcc, v0, v2
; GFX9-NEXT: v_addc_co_u32_e32 v1, vcc, 0, v1, vcc
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}signed_quotient:
; GFX942:      ; %bb.0:
; GFX942-NEXT: s_mov_b32 s0, 0x66666667
; GFX942-NEXT: v_mul_hi_u32 v2, v0, s0
; GFX942-NEXT: v_mov_b32_e32 v3, 0
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v1, s0, v[2:3]
; GFX942-NEXT: v_mov_b32_e32 v2, v4
; GFX942-NEXT: s_mov_b32 s2, 0x66666666
; GFX942-NEXT: v_mad_u64_u32 v[6:7], s[0:1], v0, s2, v[2:3]
; GFX942-NEXT: v_mov_b32_e32 v2, v5
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v1, s2, v[2:3]
; GFX942-NEXT: v_ashrrev_i32_e32 v1, 31, v1
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v7, 1, v[4:5]
; GFX942-NEXT: v_and_b32_e32 v2, 0x66666667, v1
; GFX942-NEXT: v_and_b32_e32 v1, 0x66666666, v1
; GFX942-NEXT: v_sub_co_u32_e32 v4, vcc, v4, v2
; GFX942-NEXT: s_nop 1
; GFX942-NEXT: v_subb_co_u32_e32 v5, vcc, v5, v1, vcc
; GFX942-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v0, 0, v[4:5]
; GFX942-NEXT: v_ashrrev_i64 v[0:1], 2, v[0:1]
; GFX942-NEXT: v_lshrrev_b32_e32 v2, 31, v1
; GFX942-NEXT: v_lshl_add_u64 v[0:1], v[0:1], 0, v[2:3]
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}signed_quotient:
; GFX12:      ; %bb.0:
; GFX12-NEXT: v_mul_hi_u32 v5, 0x66666667, v0
; GFX12-NEXT: v_mov_b32_e32 v6, 0
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_mad_co_u64_u32 v[2:3], null, 0x66666667, v1, v[5:6]
; GFX12-NEXT: v_dual_mov_b32 v5, v2 :: v_dual_mov_b32 v4, v6
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
; GFX12-NEXT: v_mad_co_u64_u32 v[2:3], null, 0x66666666, v1, v[3:4]
; GFX12-NEXT: v_mad_co_u64_u32 v[4:5], null, 0x66666666, v0, v[5:6]
; GFX12-NEXT: v_ashrrev_i32_e32 v4, 31, v1
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v5, 1, v[2:3]
; GFX12-NEXT: v_and_b32_e32 v2, 0x66666667, v4
; GFX12-NEXT: v_and_b32_e32 v3, 0x66666666, v4
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_sub_co_u32 v0, vcc_lo, v0, v2
; GFX12-NEXT: v_sub_co_ci_u32_e64 v1, null, v1, v3, vcc_lo
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_ashrrev_i64 v[0:1], 2, v[0:1]
; GFX12-NEXT: v_lshrrev_b32_e32 v2, 31, v1
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1)
; GFX12-NEXT: v_add_co_u32 v0, vcc_lo, v0, v2
; GFX12-NEXT: s_wait_alu depctr_va_vcc(0)
; GFX12-NEXT: v_add_co_ci_u32_e64 v1, null, 0, v1, vcc_lo
; GFX12-NEXT: ; return to shader part epilog
  %r = sdiv i64 %a, 10
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}

; LLVM's combiner folds the extension into a load that its legalizer refuses.
define amdgpu_ps <2 x float> @extended_load(ptr addrspace(1) %p) {
; GFX9-LABEL: {{^}}extended_load:
; GFX9:      ; %bb.0:
; GFX9-NEXT: global_load_dwordx2 v[3:4], v[0:1], off
; GFX9-NEXT: v_mov_b32_e32 v6, 0
; GFX9-NEXT: v_mov_b32_e32 v2, v6
; GFX9-NEXT: s_waitcnt vmcnt(0)
; GFX9-NEXT: v_mul_hi_u32 v5, v3, 3
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v4, 3, v[5:6]
; GFX9-NEXT: v_mov_b32_e32 v5, v0
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v4, 0, v[1:2]
; GFX9-NEXT: v_mad_u64_u32 v[2:3], s[0:1], v3, 0, v[5:6]
; GFX9-NEXT: v_lshrrev_b32_e32 v2, 29, v4
; GFX9-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v3, 1, v[0:1]
; GFX9-NEXT: v_xor_b32_e32 v0, v2, v0
; GFX9-NEXT: ; return to shader part epilog
; GFX942-LABEL: {{^}}extended_load:
; GFX942:      ; %bb.0:
; GFX942-NEXT: global_load_dwordx2 v[0:1], v[0:1], off
; GFX942-NEXT: v_mov_b32_e32 v3, 0
; GFX942-NEXT: s_waitcnt vmcnt(0)
; GFX942-NEXT: v_mul_hi_u32 v2, v0, 3
; GFX942-NEXT: v_mad_u64_u32 v[4:5], s[0:1], v1, 3, v[2:3]
; GFX942-NEXT: v_mov_b32_e32 v2, v4
; GFX942-NEXT: v_mad_u64_u32 v[6:7], s[0:1], v0, 0, v[2:3]
; GFX942-NEXT: v_mov_b32_e32 v2, v5
; GFX942-NEXT: v_lshrrev_b32_e32 v8, 29, v1
; GFX942-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v1, 0, v[2:3]
; GFX942-NEXT: v_mad_u64_u32 v[0:1], s[0:1], v7, 1, v[0:1]
; GFX942-NEXT: v_xor_b32_e32 v0, v8, v0
; GFX942-NEXT: ; return to shader part epilog
; GFX12-LABEL: {{^}}extended_load:
; GFX12:      ; %bb.0:
; GFX12-NEXT: global_load_b64 v[3:4], v[0:1], off
; GFX12-NEXT: v_mov_b32_e32 v6, 0
; GFX12-NEXT: s_wait_loadcnt 0x0
; GFX12-NEXT: v_mul_hi_u32 v5, v3, 3
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v4, 3, v[5:6]
; GFX12-NEXT: v_dual_mov_b32 v5, v0 :: v_dual_mov_b32 v2, v6
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v4, 0, v[1:2]
; GFX12-NEXT: v_mad_co_u64_u32 v[2:3], null, v3, 0, v[5:6]
; GFX12-NEXT: v_lshrrev_b32_e32 v2, 29, v4
; GFX12-NEXT: s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
; GFX12-NEXT: v_mad_co_u64_u32 v[0:1], null, v3, 1, v[0:1]
; GFX12-NEXT: v_xor_b32_e32 v0, v2, v0
; GFX12-NEXT: ; return to shader part epilog
  %x = load i64, ptr addrspace(1) %p
  %w = zext i64 %x to i128
  %s = shl i128 %w, 3
  %h = lshr i128 %s, 64
  %t = mul i128 %w, 3
  %u = lshr i128 %t, 64
  %v = xor i128 %h, %u
  %r = trunc i128 %v to i64
  %out = bitcast i64 %r to <2 x float>
  ret <2 x float> %out
}
