; Atomic updates, fences and barriers.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -amdgpu-atomic-optimizer-strategy=None -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -amdgpu-atomic-optimizer-strategy=None -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,GFX12

; CHECK-LABEL: {{^}}with_and_without_result:
; GFX9: global_atomic_umax v0, v1, s[0:1] offset:4{{$}}
; GFX9: global_atomic_smin v0, v0, v1, s[0:1] offset:4 glc
; GFX12: global_atomic_max_u32 v0, v1, s[0:1] offset:4 scope
; GFX12: global_atomic_min_i32 v0, v0, v1, s[0:1] offset:4 th:TH_ATOMIC_RETURN
define amdgpu_ps float @with_and_without_result(ptr addrspace(1) inreg %p, i32 %bytes, i32 %x) {
  %wide = zext i32 %bytes to i64
  %row = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  %at = getelementptr i8, ptr addrspace(1) %row, i64 4
  atomicrmw umax ptr addrspace(1) %at, i32 %x syncscope("agent") monotonic, !amdgpu.no.remote.memory !0
  %old = atomicrmw min ptr addrspace(1) %at, i32 %x syncscope("agent") monotonic, !amdgpu.no.remote.memory !0
  %result = bitcast i32 %old to float
  ret float %result
}

; The expected value is in v1 and the new one in v2.
; CHECK-LABEL: {{^}}local_compare_and_swap:
; GFX9: ds_cmpst_rtn_b32 v0, v0, v1, v2
; GFX12: ds_cmpstore_rtn_b32 v0, v0, v2, v1
define amdgpu_ps float @local_compare_and_swap(ptr addrspace(3) %p, i32 %expected, i32 %new) {
  %pair = cmpxchg ptr addrspace(3) %p, i32 %expected, i32 %new monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  %result = bitcast i32 %old to float
  ret float %result
}

; CHECK-LABEL: {{^}}global_compare_and_swap:
; CHECK: global_atomic_cmpswap{{(_b32)?}} v[0:1], v[2:3], off
define amdgpu_cs void @global_compare_and_swap(ptr addrspace(1) %p, i32 %new, i32 %expected) {
  cmpxchg ptr addrspace(1) %p, i32 %expected, i32 %new syncscope("agent") monotonic monotonic
  ret void
}

; CHECK-LABEL: {{^}}atomic_load_is_no_scalar_load:
; GFX9: global_load_dword v0, v0, s[0:1] glc
; GFX12: global_load_b32 v0, v0, s[0:1] scope:SCOPE_DEV
define amdgpu_ps float @atomic_load_is_no_scalar_load(ptr addrspace(1) inreg %p) {
  %x = load atomic float, ptr addrspace(1) %p syncscope("agent") monotonic, align 4
  ret float %x
}

; CHECK-LABEL: {{^}}exchange_through_lds:
; CHECK: ds_add_u64 v0, v[2:3]
; GFX9: s_waitcnt {{.*}}lgkmcnt(0)
; GFX9: s_barrier
; GFX12: s_wait_{{.*}}dscnt 0x0
; GFX12: s_barrier_signal -1
; GFX12: s_barrier_wait -1
define amdgpu_cs void @exchange_through_lds(ptr addrspace(3) %p, i32 %unused, i64 %x) "amdgpu-flat-work-group-size"="256,256" {
  atomicrmw add ptr addrspace(3) %p, i64 %x syncscope("workgroup") monotonic
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  ret void
}

!0 = !{}
