; Atomic minima, maxima and packed sums are selected by our own rules.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -wavesel-stats=%t.json < %s | FileCheck %s
; RUN: FileCheck %s --check-prefix=STATS < %t.json

; STATS: "delegated": 0

; CHECK-LABEL: {{^}}global_maximum:
; CHECK: global_atomic_max_num_f32 v0, v[0:1], v2, off offset:16 th:TH_ATOMIC_RETURN
define float @global_maximum(ptr addrspace(1) %base, float %x) {
  %p = getelementptr i8, ptr addrspace(1) %base, i64 16
  %old = atomicrmw fmax ptr addrspace(1) %p, float %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret float %old
}

; CHECK-LABEL: {{^}}local_minimum:
; CHECK: ds_min_num_f64 v0, v[1:2]
define void @local_minimum(ptr addrspace(3) %p, double %x) {
  %old = atomicrmw fmin ptr addrspace(3) %p, double %x monotonic
  ret void
}

; CHECK-LABEL: {{^}}sum_of_pairs:
; CHECK: global_atomic_pk_add_f16 v[0:1], v2, off scope
define void @sum_of_pairs(ptr addrspace(1) %p, <2 x half> %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret void
}

!0 = !{}
