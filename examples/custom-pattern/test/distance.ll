; RUN: %llc -mtriple=amdgcn -mcpu=gfx1030 < %s | FileCheck %s
; RUN: %run -mcpu=gfx1030 %s -call='accumulate 3/20 10 100' | FileCheck %s --check-prefix=VALUE

; VALUE: accumulate returns 107/110
; CHECK-LABEL: accumulate:
; CHECK: v_sad_u32 v0, {{v0, s[0-9]+|s[0-9]+, v0}}, v1
define i32 @accumulate(i32 %a, i32 inreg %b, i32 %sum) {
  %high = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %low = call i32 @llvm.umin.i32(i32 %b, i32 %a)
  %distance = sub i32 %high, %low
  %result = add i32 %sum, %distance
  ret i32 %result
}

; CHECK-LABEL: alone:
; CHECK: v_sad_u32 v0, v0, v1, 0
define i32 @alone(i32 %a, i32 %b) {
  %high = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %low = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %distance = sub i32 %high, %low
  ret i32 %distance
}

; The fragment's C++ turns this one down.
; CHECK-LABEL: uniform:
; CHECK-NOT: v_sad_u32
; CHECK: s_sub_i32
; CHECK: v_add_nc_u32
define i32 @uniform(i32 inreg %a, i32 inreg %b, i32 %sum) {
  %high = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %low = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %distance = sub i32 %high, %low
  %result = add i32 %sum, %distance
  ret i32 %result
}
