; Results that LLVM's GlobalISel passes get wrong unless the plugin steps in.
; DEFINE: %{calls} = %s -call='crossed_bounds 100' -call='wide_times_one -5' -call='swizzle 1,2' \
; DEFINE:   -call='set_element i64[]=0,1,2,3,4,5,6,7 3' -call='get_element i64[]=0,1,2,3,4,5,6,7 3' \
; DEFINE:   -call='byte_at i8[]=5,6,7,0 2' -call='fill i32[1] 3' -call='upper_half i32[]=1,2,3,4,5,6' \
; DEFINE:   -call='word_of_ones 2' \
; DEFINE:   -call='signed_byte -1 26' -call='lowest_bit i32[]=7,0,0,0' -lanes=1
; RUN: %run -mcpu=gfx1030 -O0 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx1030 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx900 -O1 %{calls} | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel-abort=1 %s -filetype=obj -o %t.o

; CHECK: crossed_bounds returns 20
define i16 @crossed_bounds(i64 %x) {
  %above = call i64 @llvm.smax.i64(i64 %x, i64 500)
  %below = call i64 @llvm.smin.i64(i64 %above, i64 20)
  %r = trunc i64 %below to i16
  ret i16 %r
}

; CHECK: wide_times_one returns -5
define i128 @wide_times_one(i32 %x) {
  %wide = sext i32 %x to i128
  %r = mul i128 1, %wide
  ret i128 %r
}

; CHECK: swizzle returns 2,1,1,1
define <4 x i16> @swizzle(<2 x i32> %v) {
  %narrow = trunc <2 x i32> %v to <2 x i16>
  %r = shufflevector <2 x i16> %narrow, <2 x i16> poison, <4 x i32> <i32 1, i32 0, i32 0, i32 0>
  ret <4 x i16> %r
}

; The vectors are in SGPRs, which are indexed by words.
; CHECK: set_element argument 0 holds 0,1,2,-9,4,5,6,7
define amdgpu_kernel void @set_element(ptr addrspace(1) %p, i32 %i) {
  %v = load <8 x i64>, ptr addrspace(1) %p
  %r = insertelement <8 x i64> %v, i64 -9, i32 %i
  store <8 x i64> %r, ptr addrspace(1) %p
  ret void
}

; CHECK: get_element argument 0 holds 13,1,
define amdgpu_kernel void @get_element(ptr addrspace(1) %p, i32 %i) {
  %v = load <8 x i64>, ptr addrspace(1) %p
  %sums = add <8 x i64> %v, splat (i64 10)
  %r = extractelement <8 x i64> %sums, i32 %i
  store i64 %r, ptr addrspace(1) %p
  ret void
}

; CHECK: byte_at argument 0 holds 7,6,7,0
define amdgpu_kernel void @byte_at(ptr addrspace(1) %p, i32 %i) {
  %bytes = load <4 x i8>, ptr addrspace(1) %p
  %v = zext <4 x i8> %bytes to <4 x i32>
  %r = extractelement <4 x i32> %v, i32 %i
  %byte = trunc i32 %r to i8
  store i8 %byte, ptr addrspace(1) %p
  ret void
}

; The index is one more than a number that starts at -1.
; CHECK: fill argument 0 holds 3
define amdgpu_kernel void @fill(ptr addrspace(1) %out, i32 %n) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %x = add i32 %lane, %n
  %before = sub i32 2, %n
  %index = add i32 %before, 1
  %v = insertelement <16 x i32> zeroinitializer, i32 %x, i32 %index
  %r = call i32 @llvm.umax.i32(i32 %x, i32 0)
  %spare = insertelement <16 x i32> %v, i32 %r, i32 %n
  %first = extractelement <16 x i32> %spare, i32 0
  store i32 %first, ptr addrspace(1) %out
  ret void
}

; No name covers the fourth to the sixth SGPR of a tuple.
; CHECK: upper_half argument 0 holds 4,5,6,4,5,6
define amdgpu_kernel void @upper_half(ptr addrspace(1) %p) {
  %v = load <6 x i32>, ptr addrspace(1) %p
  %low = and <6 x i32> %v, splat (i32 65535)
  %r = call <3 x i32> @llvm.vector.extract(<6 x i32> %low, i64 3)
  store <3 x i32> %r, ptr addrspace(1) %p
  ret void
}

; CHECK: word_of_ones returns 65535,65535,7
define <3 x i32> @word_of_ones(<3 x i32> %v) {
  %narrow = trunc <3 x i32> %v to <3 x i16>
  %set = or <3 x i16> %narrow, <i16 -1, i16 -1, i16 5>
  %r = zext <3 x i16> %set to <3 x i32>
  ret <3 x i32> %r
}

; CHECK: signed_byte returns 65561
define i32 @signed_byte(i16 %x, i32 %y) {
  %byte = ashr i16 %x, 8
  %wide = zext i16 %byte to i32
  %r = add i32 %y, %wide
  ret i32 %r
}

; CHECK: lowest_bit argument 0 holds 7,0,0,0
define amdgpu_kernel void @lowest_bit(ptr addrspace(1) %p) {
  %wide = load i128, ptr addrspace(1) %p
  %odd = trunc i128 %wide to i1
  %even = xor i1 %odd, true
  %r = select i1 %even, i32 9, i32 7
  store i32 %r, ptr addrspace(1) %p
  ret void
}
