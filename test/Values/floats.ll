; Results that LLVM's GlobalISel passes get wrong unless the plugin steps in.
; DEFINE: %{calls} = %s -call='log_of_denormal 0x200' -call='minimum 1 nan' \
; DEFINE:   -call='maximum_of_pairs nan,3' -call='negated_median nan' -call='cube -2' -call='whole_power -2 3' \
; DEFINE:   -call='minnum_of_signaling 0x7fa00000' -call='times_denormal 1' -call='fused_bfloat 0x3f81 0x3fc0 0x8001' \
; DEFINE:   -call='integer_to_bfloat 0x1010001' -call='denormal_power -140' -call='chosen_nan 0x7fa00001' -call='maximum_of_sums 0x7fa00000' \
; DEFINE:   -call='chosen_bfloats 1,0 0x7d51 0x7d52'
; RUN: %run -mcpu=gfx942 -O0 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx942 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx1200 %{calls} | FileCheck %s
; RUN: %run -mcpu=gfx1100 %{calls} | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel-abort=1 %s -filetype=null

; CHECK: log_of_denormal returns -97.04
define float @log_of_denormal(i32 %bits) {
  %x = bitcast i32 %bits to float
  %r = call afn float @llvm.log.f32(float %x)
  ret float %r
}

; CHECK: minimum returns {{-?}}nan
define float @minimum(float %a, float %y) {
  %x = fadd nnan float %a, 1.0
  %r = call float @llvm.minimum.f32(float %x, float %y)
  ret float %r
}

; CHECK: maximum_of_pairs returns {{-?}}nan,3
define <2 x half> @maximum_of_pairs(<2 x half> %y) {
  %r = call <2 x half> @llvm.maximum.v2f16(<2 x half> <half 1.0, half 2.0>, <2 x half> %y)
  ret <2 x half> %r
}

; With a NaN, the median is the least of the others.
; CHECK: negated_median returns -1{{$}}
define float @negated_median(float %a) {
  %m = call float @llvm.amdgcn.fmed3.f32(float %a, float 1.0, float 2.0)
  %n = fneg float %m
  ret float %n
}

; CHECK: cube returns -8{{$}}
define float @cube(float %x) {
  %r = call float @llvm.pow.f32(float %x, float 3.0)
  ret float %r
}

; CHECK: whole_power returns -8{{$}}
define float @whole_power(float %x, i32 %y) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 %y)
  ret float %r
}

; CHECK: minnum_of_signaling returns 100{{$}}
define float @minnum_of_signaling(i32 %bits) {
  %x = bitcast i32 %bits to float
  %r = call float @llvm.minnum.f32(float %x, float 100.0)
  ret float %r
}

; The constant's bits, 0x4000, are also those of the half 2.0.
; CHECK: times_denormal returns 16384
define i32 @times_denormal(half %a) {
  %wide = fpext half %a to float
  %r = fmul float %wide, 0x3780000000000000
  %bits = bitcast float %r to i32
  ret i32 %bits
}

; The product is a tie, which the tiny addend breaks downwards: 0x3fc1.
; CHECK: fused_bfloat returns 16321
define i16 @fused_bfloat(i16 %a, i16 %b, i16 %c) {
  %x = bitcast i16 %a to bfloat
  %y = bitcast i16 %b to bfloat
  %z = bitcast i16 %c to bfloat
  %r = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %y, bfloat %z)
  %bits = bitcast bfloat %r to i16
  ret i16 %bits
}

; The last bit breaks a tie upwards: 0x4b81.
; CHECK: integer_to_bfloat returns 19329
define i16 @integer_to_bfloat(i32 %n) {
  %r = uitofp i32 %n to bfloat
  %bits = bitcast bfloat %r to i16
  ret i16 %bits
}

; CHECK: denormal_power returns 512
define i32 @denormal_power(half %x) {
  %wide = fpext half %x to float
  %r = call float @llvm.exp2.f32(float %wide)
  %bits = bitcast float %r to i32
  ret i32 %bits
}

; A select keeps every bit of a NaN.
; CHECK: chosen_nan returns 2141192193
define i32 @chosen_nan(i32 %bits) {
  %x = bitcast i32 %bits to float
  %below = fcmp ogt float -242.0, %x
  %r = select i1 %below, float -242.0, float %x
  %out = bitcast float %r to i32
  ret i32 %out
}

; CHECK: maximum_of_sums returns 3,5
define <2 x float> @maximum_of_sums(<2 x i32> %bits) {
  %x = bitcast <2 x i32> %bits to <2 x float>
  %sums = fadd <2 x float> %x, <float 1.0, float -0.0>
  %r = call <2 x float> @llvm.maxnum(<2 x float> <float 3.0, float 5.0>, <2 x float> %sums)
  ret <2 x float> %r
}

; As halves, these would be signaling NaNs.
; CHECK: chosen_bfloats returns 32081,32082
define <2 x i16> @chosen_bfloats(<2 x i1> %which, <2 x i16> %a, <2 x i16> %b) {
  %x = bitcast <2 x i16> %a to <2 x bfloat>
  %y = bitcast <2 x i16> %b to <2 x bfloat>
  %r = select nnan ninf <2 x i1> %which, <2 x bfloat> %x, <2 x bfloat> %y
  %bits = bitcast <2 x bfloat> %r to <2 x i16>
  ret <2 x i16> %bits
}
