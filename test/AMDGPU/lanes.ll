; Intrinsics that see other lanes.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,GFX11

; The mask arrives with any bits in its inactive lanes.
; CHECK-LABEL: {{^}}ballot_of_logic:
; GFX9: s_and_b64 s[0:1], {{.*}}, exec
; GFX11-DAG: s_and_b32 s0, {{.*}}, exec_lo
; GFX11-DAG: s_mov_b32 s1, 0
define amdgpu_ps i64 @ballot_of_logic(i32 %a, i32 %b) {
  %low = icmp ult i32 %a, 9
  %high = icmp ugt i32 %b, 5
  %same = icmp eq i1 %low, %high
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %same)
  ret i64 %lanes
}

; CHECK-LABEL: {{^}}ballot_of_uniform:
; CHECK: s_cmp_eq_u32 s0, 7
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: exec
define amdgpu_ps i64 @ballot_of_uniform(i32 inreg %a) {
  %seven = icmp eq i32 %a, 7
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %seven)
  ret i64 %lanes
}

; CHECK-LABEL: {{^}}rank_among_active:
; CHECK: v_mbcnt_lo_u32_b32 v0, {{exec_lo|s0}}, 0
define amdgpu_ps float @rank_among_active() {
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %lanes, i32 0)
  %result = bitcast i32 %rank to float
  ret float %result
}

; CHECK-LABEL: {{^}}vote:
; CHECK: s_and_b{{32|64}} [[ACTIVE:[^,]+]], {{.*}}, exec
; CHECK: s_wqm_b{{32|64}} {{.*}}, [[ACTIVE]]
define amdgpu_ps float @vote(i32 %a) {
  %low = icmp ult i32 %a, 9
  %any = call i1 @llvm.amdgcn.wqm.vote(i1 %low)
  %result = select i1 %any, float 1.0, float 0.0
  ret float %result
}

; CHECK-LABEL: {{^}}read_and_write:
; CHECK: v_readlane_b32 [[VALUE:s[0-9]+]], v1, s0
; GFX9: v_writelane_b32 v0, [[VALUE]], m0
; GFX11: v_writelane_b32 v0, [[VALUE]], s1
define amdgpu_ps float @read_and_write(i32 inreg %from, i32 inreg %to, float %old, float %x) {
  %value = call float @llvm.amdgcn.readlane(float %x, i32 %from)
  %new = call float @llvm.amdgcn.writelane(float %value, i32 %to, float %old)
  ret float %new
}

; CHECK-LABEL: {{^}}permutations:
; CHECK: ds_bpermute_b32 v0, v0, v1 offset:4
; CHECK: ds_swizzle_b32 v0, v0 offset:swizzle(QUAD_PERM,1,0,3,2)
; CHECK: v_mov_b32_dpp v1, v0 row_shr:1 row_mask:0x5 bank_mask:0xf bound_ctrl:1
define amdgpu_ps float @permutations(i32 %lane, i32 %x) {
  %next = add i32 %lane, 4
  %fetched = call i32 @llvm.amdgcn.ds.bpermute(i32 %next, i32 %x)
  %swapped = call i32 @llvm.amdgcn.ds.swizzle(i32 %fetched, i32 32945)
  %moved = call i32 @llvm.amdgcn.update.dpp(i32 %x, i32 %swapped, i32 273, i32 5, i32 15, i1 true)
  %result = bitcast i32 %moved to float
  ret float %result
}
