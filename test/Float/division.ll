; A division becomes a product only where !fpmath allows 2.5 ulp.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}by_constant:
; CHECK: v_mul_f32_e32 v0, 0x3eaaaaab, v0
; CHECK-NEXT: s_setpc_b64
define float @by_constant(float %x) {
  %r = fdiv float %x, 3.0, !fpmath !0
  ret float %r
}

; CHECK-LABEL: {{^}}by_variable:
; CHECK-DAG: v_frexp_exp_i32_f32_e32 [[E:v[0-9]+]], v1
; CHECK-DAG: v_frexp_mant_f32_e32 [[M:v[0-9]+]], v1
; CHECK-DAG: v_sub_nc_u32_e32 [[N:v[0-9]+]], 0, [[E]]
; CHECK-DAG: v_rcp_f32_e32 [[R:v[0-9]+]], [[M]]
; CHECK-DAG: v_ldexp_f32 [[X:v[0-9]+]], v0, [[N]]
; CHECK: v_mul_f32_e32 v0, [[X]], [[R]]
; CHECK-NEXT: s_setpc_b64
define float @by_variable(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

; CHECK-LABEL: {{^}}common_divisor:
; CHECK: v_rcp_f32
; CHECK-NOT: v_rcp_f32
; CHECK: s_setpc_b64
define <3 x float> @common_divisor(<3 x float> %x, float %y) {
  %first = insertelement <3 x float> poison, float %y, i32 0
  %all = shufflevector <3 x float> %first, <3 x float> poison, <3 x i32> zeroinitializer
  %r = fdiv <3 x float> %x, %all, !fpmath !0
  ret <3 x float> %r
}

; CHECK-LABEL: {{^}}exact:
; CHECK: v_div_scale_f32 {{.*}}, v1, v1, -v0
; CHECK: v_div_fixup_f32 v0, {{v[0-9]+}}, v1, -v0
define float @exact(float %x, float %y) {
  %minus = fneg float %x
  %r = fdiv float %minus, %y
  ret float %r
}

; CHECK-LABEL: {{^}}too_strict:
; CHECK: v_frexp_mant_f32_e32 {{v[0-9]+}}, v0
define float @too_strict(float %x) {
  %r = fdiv float %x, 3.0, !fpmath !1
  ret float %r
}

; The reciprocal of 1.5 * 2^127 is a denormal, with too few digits.
; CHECK-LABEL: {{^}}huge_divisor:
; CHECK: v_frexp_mant_f32_e32 {{v[0-9]+}}, v0
define float @huge_divisor(float %x) {
  %r = fdiv float %x, 0x47E8000000000000, !fpmath !0
  ret float %r
}

; The scaled dividend could be flushed although the quotient is normal.
; CHECK-LABEL: {{^}}flushing:
; CHECK-NOT: v_ldexp_f32
; CHECK: s_setpc_b64
define float @flushing(float %x, float %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

!0 = !{float 2.5}
!1 = !{float 2.0}
