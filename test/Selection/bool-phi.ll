; Phis of i1 select at every level, whether control flow is uniform or not.
; RUN: %llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -O1 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -O3 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}uniform:
; CHECK: v_cmp_{{lt|gt}}_u64
; CHECK-NOT: v_cndmask
; CHECK: s_cbranch_{{vcc|scc}}
; CHECK: global_store
define amdgpu_kernel void @uniform(i64 %size, i32 %mode, ptr addrspace(1) %out) {
start:
  %checked = icmp eq i32 %mode, 2
  br i1 %checked, label %check, label %join
check:
  %fits = icmp ult i64 %size, 40
  br label %join
join:
  %go = phi i1 [ %fits, %check ], [ true, %start ]
  br i1 %go, label %write, label %end
write:
  store i32 3, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; CHECK-LABEL: {{^}}divergent:
; CHECK: s_and_b{{32|64}} {{.*}}exec
; CHECK: v_cndmask_b32
define i32 @divergent(i32 %v, ptr addrspace(1) %p) {
start:
  %c = icmp eq i32 %v, 0
  br i1 %c, label %probe, label %join
probe:
  %x = load i32, ptr addrspace(1) %p
  %d = icmp slt i32 %x, 5
  br label %join
join:
  %f = phi i1 [ %d, %probe ], [ false, %start ]
  %r = select i1 %f, i32 %v, i32 7
  ret i32 %r
}
