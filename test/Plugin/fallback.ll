; A function that is not admitted goes to SelectionDAG, counted and with a remark.
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o - -wavesel-stats=%t.json \
; RUN:   -pass-remarks-missed=gisel 2> %t.log | FileCheck %s
; RUN: FileCheck %s --check-prefix=COUNT < %t.json
; RUN: FileCheck %s --check-prefix=WHY < %t.log
; RUN: not %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -filetype=null -global-isel-abort=1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHY

; COUNT:      "fallback": 1,
; COUNT-NEXT: "selected": 1
; WHY: not admitted: llvm.sdiv.fix of i16 (in function: fixed_point)

; CHECK-LABEL: {{^}}fixed_point:
; CHECK: v_rcp
define i16 @fixed_point(i16 %a, i16 %b) {
  %r = call i16 @llvm.sdiv.fix.i16(i16 %a, i16 %b, i32 4)
  ret i16 %r
}

; CHECK-LABEL: {{^}}neighbour:
; CHECK: v_lshl_add_u32
define i32 @neighbour(i32 inreg %a, i32 %b) {
  %s = shl i32 %a, 2
  %r = add i32 %s, %b
  ret i32 %r
}
