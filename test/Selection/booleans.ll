; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,W64
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,W32

define amdgpu_ps i32 @stays_in_scc(i32 inreg %a, i32 inreg %b) {
; ALL-LABEL: {{^}}stays_in_scc:
; ALL:      ; %bb.0:
; ALL-NEXT: s_cmp_lt_u32 s0, 5
; ALL-NEXT: s_cselect_b32 s0, s0, s1
; ALL-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %a, 5
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}

; The sum overwrites SCC. Repeating the compare is cheaper than saving it.
define amdgpu_ps i32 @compared_again(i32 inreg %a, i32 inreg %b) {
; ALL-LABEL: {{^}}compared_again:
; ALL:      ; %bb.0:
; ALL-NEXT: s_cmp_lt_u32 s0, 5
; ALL-NEXT: s_cselect_b32 s2, s0, s1
; ALL-NEXT: s_add_i32 s2, s2, s1
; ALL-NEXT: s_cmp_lt_u32 s0, 5
; ALL-NEXT: s_cselect_b32 s0, s2, 9
; ALL-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %a, 5
  %x = select i1 %c, i32 %a, i32 %b
  %y = add i32 %x, %b
  %r = select i1 %c, i32 %y, i32 9
  ret i32 %r
}

define amdgpu_ps float @becomes_a_mask(i32 inreg %a, i32 %v, i32 %w) {
; W64-LABEL: {{^}}becomes_a_mask:
; W64:      ; %bb.0:
; W64-NEXT: s_cmp_lt_u32 s0, 5
; W64-NEXT: s_cselect_b64 vcc, -1, 0
; W64-NEXT: v_cndmask_b32_e32 v0, v1, v0, vcc
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}becomes_a_mask:
; W32:      ; %bb.0:
; W32-NEXT: s_cmp_lt_u32 s0, 5
; W32-NEXT: s_cselect_b32 vcc_lo, -1, 0
; W32-NEXT: v_cndmask_b32_e32 v0, v1, v0, vcc_lo
; W32-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %a, 5
  %r = select i1 %c, i32 %v, i32 %w
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @meets_a_mask(i32 inreg %a, i32 %v, i32 %w) {
; W64-LABEL: {{^}}meets_a_mask:
; W64:      ; %bb.0:
; W64-NEXT: s_cmp_lt_u32 s0, 5
; W64-NEXT: s_cselect_b64 s[0:1], -1, 0
; W64-NEXT: v_cmp_gt_i32_e32 vcc, v0, v1
; W64-NEXT: s_and_b64 vcc, s[0:1], vcc
; W64-NEXT: v_cndmask_b32_e32 v0, v1, v0, vcc
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}meets_a_mask:
; W32:      ; %bb.0:
; W32-NEXT: v_cmp_gt_i32_e32 vcc_lo, v0, v1
; W32-NEXT: s_cmp_lt_u32 s0, 5
; W32-NEXT: s_cselect_b32 s0, -1, 0
; W32-NEXT: s_and_b32 vcc_lo, s0, vcc_lo
; W32-NEXT: v_cndmask_b32_e32 v0, v1, v0, vcc_lo
; W32-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %a, 5
  %d = icmp sgt i32 %v, %w
  %e = and i1 %c, %d
  %r = select i1 %e, i32 %v, i32 %w
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @carry_in(i32 %v, i32 %w) {
; W64-LABEL: {{^}}carry_in:
; W64:      ; %bb.0:
; W64-NEXT: v_cmp_lt_u32_e32 vcc, v0, v1
; W64-NEXT: v_addc_co_u32_e32 v0, vcc, 0, v1, vcc
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}carry_in:
; W32:      ; %bb.0:
; W32-NEXT: v_cmp_lt_u32_e32 vcc_lo, v0, v1
; W32-NEXT: v_add_co_ci_u32_e64 v0, null, 0, v1, vcc_lo
; W32-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %v, %w
  %z = zext i1 %c to i32
  %r = add i32 %z, %w
  %out = bitcast i32 %r to float
  ret float %out
}

; An index with two values picks between two elements.
define amdgpu_ps float @constant_choice(i32 %v, float %a, float %b) {
; W64-LABEL: {{^}}constant_choice:
; W64:      ; %bb.0:
; W64-NEXT: v_cmp_gt_u32_e32 vcc, 9, v0
; W64-NEXT: v_cndmask_b32_e32 v0, v1, v2, vcc
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}constant_choice:
; W32:      ; %bb.0:
; W32-NEXT: v_cmp_gt_u32_e32 vcc_lo, 9, v0
; W32-NEXT: v_cndmask_b32_e32 v0, v1, v2, vcc_lo
; W32-NEXT: ; return to shader part epilog
  %c = icmp ult i32 %v, 9
  %i = select i1 %c, i32 2, i32 0
  %p = insertelement <3 x float> zeroinitializer, float %a, i32 0
  %q = insertelement <3 x float> %p, float %b, i32 2
  %e = extractelement <3 x float> %q, i32 %i
  %r = bitcast float %e to i32
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @three_way(i32 %v, i32 %w) {
; W64-LABEL: {{^}}three_way:
; W64:      ; %bb.0:
; W64-NEXT: v_cmp_gt_u32_e32 vcc, v0, v1
; W64-NEXT: v_cndmask_b32_e64 v2, 0, 1, vcc
; W64-NEXT: v_cmp_lt_u32_e32 vcc, v0, v1
; W64-NEXT: v_cndmask_b32_e64 v0, v2, -1, vcc
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}three_way:
; W32:      ; %bb.0:
; W32-NEXT: v_cmp_gt_u32_e32 vcc_lo, v0, v1
; W32-NEXT: v_cndmask_b32_e64 v2, 0, 1, vcc_lo
; W32-NEXT: v_cmp_lt_u32_e32 vcc_lo, v0, v1
; W32-NEXT: v_cndmask_b32_e64 v0, v2, -1, vcc_lo
; W32-NEXT: ; return to shader part epilog
  %r = call i32 @llvm.ucmp.i32.i32(i32 %v, i32 %w)
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps void @uniform_branch_on_a_mask(float inreg %a, ptr addrspace(1) %p) {
; W64-LABEL: {{^}}uniform_branch_on_a_mask:
; W64:      ; %bb.0:
; W64-NEXT: v_cmp_nlt_f32_e64 s[0:1], s0, 1.0
; W64-NEXT: s_and_b64 vcc, exec, s[0:1]
; W64-NEXT: s_cbranch_vccnz .LBB{{[0-9]+}}_2
; W64-NEXT: ; %bb.1: ; %yes
; W64-NEXT: v_mov_b32_e32 v2, 1
; W64-NEXT: global_store_dword v[0:1], v2, off
; W64-NEXT: .LBB{{[0-9]+}}_2: ; %no
; W64-NEXT: s_endpgm
; W32-LABEL: {{^}}uniform_branch_on_a_mask:
; W32:      ; %bb.0:
; W32-NEXT: v_cmp_nlt_f32_e64 s0, s0, 1.0
; W32-NEXT: s_and_b32 vcc_lo, exec_lo, s0
; W32-NEXT: s_cbranch_vccnz .LBB{{[0-9]+}}_2
; W32-NEXT: ; %bb.1: ; %yes
; W32-NEXT: v_mov_b32_e32 v2, 1
; W32-NEXT: global_store_dword v[0:1], v2, off
; W32-NEXT: .LBB{{[0-9]+}}_2: ; %no
; W32-NEXT: s_endpgm
  %c = fcmp olt float %a, 1.0
  br i1 %c, label %yes, label %no
yes:
  store i32 1, ptr addrspace(1) %p
  br label %no
no:
  ret void
}

; Lanes that skip the block keep their constant.
define amdgpu_ps float @divergent_merge(i32 %v, ptr addrspace(1) %p) {
; W64-LABEL: {{^}}divergent_merge:
; W64:      ; %bb.0: ; %start
; W64-NEXT: v_cmp_eq_u32_e32 vcc, 0, v0
; W64-NEXT: s_mov_b64 s[2:3], -1
; W64-NEXT: s_and_saveexec_b64 s[0:1], vcc
; W64-NEXT: s_cbranch_execz .LBB{{[0-9]+}}_2
; W64-NEXT: ; %bb.1: ; %probe
; W64-NEXT: global_load_dword v1, v[1:2], off
; W64-NEXT: s_waitcnt vmcnt(0)
; W64-NEXT: v_cmp_gt_i32_e32 vcc, 0, v1
; W64-NEXT: s_orn2_b64 s[2:3], vcc, exec
; W64-NEXT: .LBB{{[0-9]+}}_2: ; %join
; W64-NEXT: s_or_b64 exec, exec, s[0:1]
; W64-NEXT: v_cndmask_b32_e64 v0, 7, v0, s[2:3]
; W64-NEXT: ; return to shader part epilog
; W32-LABEL: {{^}}divergent_merge:
; W32:      ; %bb.0: ; %start
; W32-NEXT: s_mov_b32 s1, -1
; W32-NEXT: s_mov_b32 s0, exec_lo
; W32-NEXT: v_cmpx_eq_u32_e32 0, v0
; W32-NEXT: s_cbranch_execz .LBB{{[0-9]+}}_2
; W32-NEXT: ; %bb.1: ; %probe
; W32-NEXT: global_load_dword v1, v[1:2], off
; W32-NEXT: s_waitcnt vmcnt(0)
; W32-NEXT: v_cmp_gt_i32_e32 vcc_lo, 0, v1
; W32-NEXT: s_orn2_b32 s1, vcc_lo, exec_lo
; W32-NEXT: .LBB{{[0-9]+}}_2: ; %join
; W32-NEXT: s_or_b32 exec_lo, exec_lo, s0
; W32-NEXT: v_cndmask_b32_e64 v0, 7, v0, s1
; W32-NEXT: ; return to shader part epilog
start:
  %c = icmp eq i32 %v, 0
  br i1 %c, label %probe, label %join
probe:
  %x = load i32, ptr addrspace(1) %p
  %d = icmp slt i32 %x, 0
  br label %join
join:
  %f = phi i1 [ %d, %probe ], [ true, %start ]
  %r = select i1 %f, i32 %v, i32 7
  %out = bitcast i32 %r to float
  ret float %out
}
