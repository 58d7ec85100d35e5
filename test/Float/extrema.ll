; NOTE: The check lines are written by wavesel-update-checks.
; Minima and maxima quiet their operands unless they are known to be quiet.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=GFX12

define float @minnum(float %a, float %b) {
; GFX9-LABEL: {{^}}minnum:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_max_f32_e32 v0, v0, v0
; GFX9-NEXT: v_min3_f32 v0, v1, v0, v0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}minnum:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_min_num_f32_e32 v0, v0, v1
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %r = call float @llvm.minnum(float %a, float %b)
  ret float %r
}

; This one must give the number even if the other operand is a signaling NaN.
define float @minimumnum(float %a, float %b) {
; GFX9-LABEL: {{^}}minimumnum:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_max_f32_e32 v0, v0, v0
; GFX9-NEXT: v_min3_f32 v0, v1, v0, v0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}minimumnum:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_min_num_f32_e32 v0, v0, v1
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %r = call float @llvm.minimumnum(float %a, float %b)
  ret float %r
}

define float @maximum_of_three(float %a, float %b, float %c) {
; GFX9-LABEL: {{^}}maximum_of_three:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_max_f32_e32 v0, v0, v0
; GFX9-NEXT: v_max_f32_e32 v1, v1, v1
; GFX9-NEXT: v_max_f32_e32 v2, v2, v2
; GFX9-NEXT: v_max3_f32 v0, v0, v1, v2
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}maximum_of_three:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_max3_num_f32 v0, v0, v1, v2
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %two = call float @llvm.maxnum(float %a, float %b)
  %r = call float @llvm.maxnum(float %two, float %c)
  ret float %r
}

define float @range(float %a) {
; GFX9-LABEL: {{^}}range:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_med3_f32 v0, v0, 4.0, -2.0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}range:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_med3_num_f32 v0, v0, 4.0, -2.0
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %low = call float @llvm.maxnum(float %a, float -2.0)
  %r = call float @llvm.minnum(float %low, float 4.0)
  ret float %r
}

; A NaN gives 4.0 here, where a median would give -2.0.
define float @range_from_above(float %a) {
; GFX9-LABEL: {{^}}range_from_above:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_min3_f32 v0, v0, 4.0, 4.0
; GFX9-NEXT: v_max_f32_e32 v0, -2.0, v0
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}range_from_above:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_minmax_num_f32 v0, v0, 4.0, -2.0
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %high = call float @llvm.minnum(float %a, float 4.0)
  %r = call float @llvm.maxnum(float %high, float -2.0)
  ret float %r
}

define float @median_as_clamp(float %a) {
; GFX9-LABEL: {{^}}median_as_clamp:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_max_f32_e64 v0, v0, v0 clamp
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}median_as_clamp:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_max_num_f32_e64 v0, v0, v0 clamp
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %r = call float @llvm.amdgcn.fmed3(float %a, float 1.0, float 0.0)
  ret float %r
}

define <2 x half> @pair_clamp(<2 x half> %a) {
; GFX9-LABEL: {{^}}pair_clamp:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_pk_max_f16 v0, v0, v0 clamp
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}pair_clamp:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_pk_max_num_f16 v0, v0, v0 clamp
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %low = call <2 x half> @llvm.maxnum(<2 x half> %a, <2 x half> zeroinitializer)
  %r = call <2 x half> @llvm.minnum(<2 x half> %low, <2 x half> splat (half 1.0))
  ret <2 x half> %r
}

define float @median(float %a, float %b, float %c) {
; GFX9-LABEL: {{^}}median:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: v_med3_f32 v0, v0, v1, v2
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX12-LABEL: {{^}}median:
; GFX12:      ; %bb.0:
; GFX12-NEXT: s_wait_loadcnt_dscnt 0x0
; GFX12-NEXT: s_wait_expcnt 0x0
; GFX12-NEXT: s_wait_samplecnt 0x0
; GFX12-NEXT: s_wait_bvhcnt 0x0
; GFX12-NEXT: s_wait_kmcnt 0x0
; GFX12-NEXT: v_med3_num_f32 v0, v0, v1, v2
; GFX12-NEXT: s_setpc_b64 s[30:31]
  %least = call nnan nsz float @llvm.minnum(float %a, float %b)
  %most = call nnan nsz float @llvm.maxnum(float %a, float %b)
  %rest = call nnan nsz float @llvm.minnum(float %most, float %c)
  %r = call nnan nsz float @llvm.maxnum(float %least, float %rest)
  ret float %r
}
