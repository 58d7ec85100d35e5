; Functions that fire rules whose conditions are too particular to meet by trial.

; llc -mcpu=gfx900
; llc -mcpu=gfx1100
; llc -mcpu=gfx1100 -mattr=-real-true16

define half @median(half %a, half %b, half %c) {
  %least = call nnan nsz half @llvm.minnum(half %a, half %b)
  %most = call nnan nsz half @llvm.maxnum(half %a, half %b)
  %rest = call nnan nsz half @llvm.minnum(half %most, half %c)
  %r = call nnan nsz half @llvm.maxnum(half %least, half %rest)
  ret half %r
}

define float @at_most_one(float %x) "amdgpu-ieee"="false" {
  %low = call float @llvm.maximumnum(float %x, float 0.0)
  %r = call float @llvm.minimumnum(float %low, float 1.0)
  ret float %r
}

define float @at_least_zero(float %x) "amdgpu-ieee"="false" {
  %high = call nnan float @llvm.minimumnum(float %x, float 1.0)
  %r = call float @llvm.maximumnum(float %high, float 0.0)
  ret float %r
}

define i32 @bytes_of_two_registers(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %mixed = shufflevector <4 x i8> %x, <4 x i8> %y, <4 x i32> <i32 1, i32 4, i32 0, i32 5>
  %r = bitcast <4 x i8> %mixed to i32
  ret i32 %r
}
