; Lanes that part and meet again.
; DEFINE: %{calls} = %s -lanes=4 -call='ballot_after_loop i32[]=9,9,0,0,0,0,0,0,9,0,0,0 i64[1]' \
; DEFINE:   -call='undefined_in_some_lanes i32[4] float[1] 2 7' -call='compare_undefined i32[4] float[1] 0.25' \
; DEFINE:   -call='value_of_last_round i32[4]' -call='ballot_in_phi i64[4]' -call='no_lanes 3' \
; DEFINE:   -call='past_a_trap i32[]=0,1,0,1' -call='lds_in_callee i32[1] 7'
; RUN: %run -mcpu=gfx942 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx942 -O0 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx1030 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx1030 %{calls} -garbage=2 | FileCheck %s
; RUN: %run -mcpu=gfx1100 -O0 %{calls} | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel-abort=1 %s -filetype=null

; Lanes 0 and 1 leave first, each with a 9.
; CHECK: ballot_after_loop argument 1 holds 3
define amdgpu_kernel void @ballot_after_loop(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %lane, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %x = load i32, ptr addrspace(1) %p
  %big = icmp ugt i32 %x, 5
  %step = select i1 %big, i32 9, i32 4
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %exit
exit:
  %mask = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 5, i32 34)
  store i64 %mask, ptr addrspace(1) %out
  ret void
}

; LLVM calls the phi uniform, but lane 0 has no value in it.
; CHECK: undefined_in_some_lanes argument 0 holds 0,0,5,5
define amdgpu_kernel void @undefined_in_some_lanes(ptr addrspace(1) %out, ptr addrspace(1) %log, float %a, i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %late = icmp ugt i32 %lane, 1
  br i1 %late, label %then, label %join
then:
  %x = fmul float %a, 3.0
  store float %x, ptr addrspace(1) %log
  br label %join
join:
  %some = phi float [ %x, %then ], [ undef, %entry ]
  %whole = fptosi float %some to i32
  %product = mul i32 %whole, %n
  %mixed = xor i32 %product, %n
  %small = lshr i32 %mixed, 3
  %r = select i1 %late, i32 %small, i32 0
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK: compare_undefined argument 0 holds 0,0,200,200
define amdgpu_kernel void @compare_undefined(ptr addrspace(1) %out, ptr addrspace(1) %log, float %a) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %late = icmp ugt i32 %lane, 1
  br i1 %late, label %then, label %join
then:
  %x = fmul float %a, 3.0
  store float %x, ptr addrspace(1) %log
  br label %join
join:
  %some = phi float [ %x, %then ], [ undef, %entry ]
  %differs = fcmp une float %some, 0.75
  %chosen = select i1 %differs, i32 100, i32 200
  %r = select i1 %late, i32 %chosen, i32 0
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; The copy of the result must wait until the lanes have rejoined.
; CHECK: value_of_last_round argument 0 holds 0,3,6,9
define amdgpu_kernel void @value_of_last_round(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = mul i32 %i, 3
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %lane
  br i1 %more, label %loop, label %again
again:
  %j = phi i32 [ 0, %loop ], [ %step, %again ]
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %x, ptr addrspace(1) %p
  %step = add i32 %j, 1
  %once = icmp ult i32 %j, %lane
  br i1 %once, label %again, label %exit
exit:
  ret void
}

; The phi's first value must not end up in EXEC.
; CHECK: ballot_in_phi argument 0 holds 5,15,15,15
define amdgpu_kernel void @ballot_in_phi(ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %last = call i32 @llvm.umin.i32(i32 %lane, i32 1)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i64 [ 5, %entry ], [ %present, %loop ]
  %present = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %last
  br i1 %more, label %loop, label %exit
exit:
  %p = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  store i64 %before, ptr addrspace(1) %p
  ret void
}

define internal i32 @twice(i32 %x) noinline {
  %r = add i32 %x, %x
  ret i32 %r
}

; v0 holds the argument first, and a word of the constant result later.
; CHECK: no_lanes returns 0/
define i64 @no_lanes(i32 %x) {
  %unused = call i32 @twice(i32 %x)
  %mask = call i64 @llvm.amdgcn.icmp.i64.i32(i32 1, i32 5, i32 34)
  ret i64 %mask
}

; Lanes 0 and 2 go round the trap, and must not be lost.
; CHECK: past_a_trap argument 0 holds 7,7,7,7
define amdgpu_kernel void @past_a_trap(ptr addrspace(1) %flags) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %flags, i32 %lane
  %flag = load i32, ptr addrspace(1) %p
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %check, label %exit
check:
  %again = load volatile i32, ptr addrspace(1) %p
  %valid = icmp eq i32 %again, 1
  br i1 %valid, label %fine, label %fail
fail:
  call void @llvm.trap()
  unreachable
fine:
  store volatile i32 2, ptr addrspace(1) %p
  br label %exit
exit:
  store i32 7, ptr addrspace(1) %p
  ret void
}

@shared = internal addrspace(3) global i32 poison

define internal i32 @get() noinline {
  %x = load i32, ptr addrspace(3) @shared
  ret i32 %x
}

; CHECK: lds_in_callee argument 0 holds 7
define amdgpu_kernel void @lds_in_callee(ptr addrspace(1) %out, i32 %x) {
  store i32 %x, ptr addrspace(3) @shared
  %r = call i32 @get()
  store i32 %r, ptr addrspace(1) %out
  ret void
}
