; What is not admitted goes to SelectionDAG unchanged, with a remark that names it.
; The verifier rejects SelectionDAG's code for a convergence token.
; DEFINE: %{flags} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s
; RUN: llc -load %plugin %{flags} -o %t.ours.s -pass-remarks-missed=gisel 2>&1 | FileCheck %s
; RUN: llc %{flags} -o - | diff - %t.ours.s
; RUN: llc -load %plugin %{flags} -O0 -filetype=null -pass-remarks-missed=gisel 2>&1 | FileCheck %s
; RUN: wavesel-run -load %plugin -mcpu=gfx942 %s -call='bfloats' -call='odd_width i8[17]=255' | FileCheck %s --check-prefix=VALUE

; RUN: echo 'define void @f() { ret void }' > %t.ll
; RUN: %llc -mtriple=amdgcn-- -mcpu=gfx803 %t.ll -filetype=null -pass-remarks-missed=gisel 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OLD
; OLD: not admitted: processor gfx803

; CHECK: not admitted: ret of <4 x bfloat> (in function: bfloats)
; VALUE: bfloats returns 1,2,3,4
define <4 x bfloat> @bfloats() {
  ret <4 x bfloat> <bfloat 1.0, bfloat 2.0, bfloat 3.0, bfloat 4.0>
}

; CHECK: not admitted: load of i129 and ptr addrspace(1)
; VALUE: odd_width returns -1
define i129 @odd_width(ptr addrspace(1) %p) {
  %x = load i129, ptr addrspace(1) %p
  ret i129 %x
}

; CHECK: not admitted: kernel argument of <6 x double>
define amdgpu_kernel void @six_doubles(ptr addrspace(1) %out, <6 x double> %v, i32 %i) {
  %r = insertelement <6 x double> %v, double 1.0, i32 %i
  store <6 x double> %r, ptr addrspace(1) %out
  ret void
}

; CHECK: not admitted: a preloaded kernel argument
define amdgpu_kernel void @preloaded(ptr addrspace(1) inreg %p, i32 inreg %x) {
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; CHECK: not admitted: llvm.stacksave of ptr addrspace(5)
define amdgpu_kernel void @stack_top(ptr addrspace(1) %out) {
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  store ptr addrspace(5) %top, ptr addrspace(1) %out
  ret void
}

; CHECK: not admitted: llvm.experimental.convergence.entry
define i32 @token(i32 %x) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x) [ "convergencectrl"(token %entry) ]
  ret i32 %r
}

; CHECK: not admitted: an intrinsic that this LLVM does not know
declare void @llvm.of.another.release(i32)
define void @unknown(i32 %x) {
  call void @llvm.of.another.release(i32 %x)
  ret void
}

; CHECK: not admitted: attribute wavesel-disable
define i32 @by_request(i32 %x) "wavesel-disable" {
  ret i32 %x
}
