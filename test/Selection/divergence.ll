; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK

; Each side moves its value under its own EXEC.
define amdgpu_ps float @phi_of_uniform_values(i32 inreg %a, i32 inreg %b, i32 %v) {
; CHECK-LABEL: {{^}}phi_of_uniform_values:
; CHECK:      ; %bb.0: ; %start
; CHECK-NEXT: v_cmp_gt_u32_e32 vcc_lo, 3, v0
; CHECK-NEXT: v_mov_b32_e32 v0, s1
; CHECK-NEXT: s_and_saveexec_b32 s1, vcc_lo
; CHECK-NEXT: ; %bb.1: ; %side
; CHECK-NEXT: v_mov_b32_e32 v0, s0
; CHECK-NEXT: ; %bb.2: ; %join
; CHECK-NEXT: s_or_b32 exec_lo, exec_lo, s1
; CHECK-NEXT: ; return to shader part epilog
start:
  %c = icmp ult i32 %v, 3
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %r = phi i32 [ %a, %side ], [ %b, %start ]
  %out = bitcast i32 %r to float
  ret float %out
}

; A lane keeps the shift of its own last round, so the sum must not fold it.
define amdgpu_ps float @value_leaves_a_loop(i32 inreg %step, i32 %v) {
; CHECK-LABEL: {{^}}value_leaves_a_loop:
; CHECK:      ; %bb.0: ; %start
; CHECK-NEXT: s_mov_b32 s1, 0
; CHECK-NEXT: s_mov_b32 s2, 1
; CHECK-NEXT: .LBB{{[0-9]+}}_1: ; %loop
; CHECK-NEXT: ; =>This Inner Loop Header: Depth=1
; CHECK-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
; CHECK-NEXT: s_mul_i32 s2, s2, s0
; CHECK-NEXT: s_lshl_b32 s3, s2, 2
; CHECK-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_2) | instid1(SALU_CYCLE_1)
; CHECK-NEXT: v_cmp_ge_u32_e32 vcc_lo, s3, v0
; CHECK-NEXT: v_mov_b32_e32 v1, s3
; CHECK-NEXT: s_or_b32 s1, vcc_lo, s1
; CHECK-NEXT: s_and_not1_b32 exec_lo, exec_lo, s1
; CHECK-NEXT: s_cbranch_execnz .LBB{{[0-9]+}}_1
; CHECK-NEXT: ; %bb.2: ; %done
; CHECK-NEXT: s_or_b32 exec_lo, exec_lo, s1
; CHECK-NEXT: v_add_nc_u32_e32 v0, v1, v0
; CHECK-NEXT: ; return to shader part epilog
start:
  br label %loop
loop:
  %i = phi i32 [ 1, %start ], [ %next, %loop ]
  %next = mul i32 %i, %step
  %s = shl i32 %next, 2
  %more = icmp ult i32 %s, %v
  br i1 %more, label %loop, label %done
done:
  %r = add i32 %s, %v
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @condition_leaves_a_loop(i32 inreg %k, i32 %v) {
; CHECK-LABEL: {{^}}condition_leaves_a_loop:
; CHECK:      ; %bb.0: ; %start
; CHECK-NEXT: s_mov_b32 s2, 0
; CHECK-NEXT: s_mov_b32 s1, 0
; CHECK-NEXT: ; implicit-def: $sgpr3
; CHECK-NEXT: .LBB{{[0-9]+}}_1: ; %loop
; CHECK-NEXT: ; =>This Inner Loop Header: Depth=1
; CHECK-NEXT: s_cmp_eq_u32 s2, s0
; CHECK-NEXT: s_cselect_b32 s4, 3, 5
; CHECK-NEXT: s_cselect_b32 s5, -1, 0
; CHECK-NEXT: s_add_i32 s2, s2, s4
; CHECK-NEXT: s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_3) | instid1(SALU_CYCLE_1)
; CHECK-NEXT: v_cmp_ge_u32_e32 vcc_lo, s2, v0
; CHECK-NEXT: s_or_b32 s1, vcc_lo, s1
; CHECK-NEXT: s_and_not1_b32 s3, s3, exec_lo
; CHECK-NEXT: s_and_b32 s4, exec_lo, s5
; CHECK-NEXT: s_or_b32 s3, s3, s4
; CHECK-NEXT: s_and_not1_b32 exec_lo, exec_lo, s1
; CHECK-NEXT: s_cbranch_execnz .LBB{{[0-9]+}}_1
; CHECK-NEXT: ; %bb.2: ; %done
; CHECK-NEXT: s_or_b32 exec_lo, exec_lo, s1
; CHECK-NEXT: v_cndmask_b32_e64 v0, 9, v0, s3
; CHECK-NEXT: ; return to shader part epilog
start:
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %hit = icmp eq i32 %i, %k
  %by = select i1 %hit, i32 3, i32 5
  %next = add i32 %i, %by
  %more = icmp ult i32 %next, %v
  br i1 %more, label %loop, label %done
done:
  %r = select i1 %hit, i32 %v, i32 9
  %out = bitcast i32 %r to float
  ret float %out
}
