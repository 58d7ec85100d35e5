; A load stays before the barrier that lets other waves overwrite its place.
; RUN: %run -mcpu=gfx1030 %s -lanes=64 -call='read_first i8[64] 1' | FileCheck %s
; RUN: %run -mcpu=gfx1200 %s -lanes=64 -call='read_first i8[64] 1' | FileCheck %s

@cells = internal addrspace(3) global [64 x i32] poison

; CHECK: read_first argument 0 holds 63,62,{{.*}},2,1,0{{$}}
define amdgpu_kernel void @read_first(ptr addrspace(1) %out, i32 %wanted) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @cells, i32 %lane
  store i32 %lane, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %opposite = xor i32 %lane, 63
  %other = getelementptr i32, ptr addrspace(3) @cells, i32 %opposite
  %x = load i32, ptr addrspace(3) %other
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %goes_on = icmp ne i32 %wanted, 0
  br i1 %goes_on, label %use, label %exit
use:
  %byte = trunc i32 %x to i8
  %p = getelementptr i8, ptr addrspace(1) %out, i32 %lane
  store i8 %byte, ptr addrspace(1) %p
  store i32 99, ptr addrspace(3) %own
  br label %exit
exit:
  ret void
}
