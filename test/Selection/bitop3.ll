; NOTE: The check lines are written by wavesel-update-checks.
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK

; (0xf0 & 0xcc) ^ 0xaa is 0x6a.
define amdgpu_ps float @and_xor(i32 %a, i32 %b, i32 %c) {
; CHECK-LABEL: {{^}}and_xor:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_bitop3_b32 v0, v0, v1, v2 bitop3:0x6a
; CHECK-NEXT: ; return to shader part epilog
  %s = and i32 %a, %b
  %r = xor i32 %s, %c
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @majority(i32 %a, i32 %b, i32 %c) {
; CHECK-LABEL: {{^}}majority:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_bitop3_b32 v0, v0, v1, v2 bitop3:0xe8
; CHECK-NEXT: ; return to shader part epilog
  %both = and i32 %a, %b
  %any = or i32 %a, %b
  %rest = and i32 %any, %c
  %r = or i32 %rest, %both
  %out = bitcast i32 %r to float
  ret float %out
}

; The result is %x. LLVM's selectors compute %x & ~%y.
define amdgpu_ps float @inner_value_used_twice(i32 %x, i32 %y) {
; CHECK-LABEL: {{^}}inner_value_used_twice:
; CHECK:      ; %bb.0:
; CHECK-NEXT: v_bfi_b32 v1, v0, 0, v1
; CHECK-NEXT: v_bitop3_b32 v0, v1, v0, v1 bitop3:0x56
; CHECK-NEXT: ; return to shader part epilog
  %m = and i32 %y, %x
  %d = xor i32 %m, %y
  %u = or i32 %d, %x
  %r = xor i32 %u, %d
  %out = bitcast i32 %r to float
  ret float %out
}
