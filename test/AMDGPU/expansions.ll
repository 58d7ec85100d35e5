; Operations that GlobalISel gives up on are spelt out beforehand. The constant
; cases are folded after that, so they show the value that the expansion has.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O0 -global-isel-abort=1 -filetype=null < %s

; CHECK-LABEL: {{^}}saturated:
; CHECK-DAG: s_movk_i32 s0, 0x7f
; CHECK-DAG: s_movk_i32 s1, 0xff80
; CHECK-DAG: s_mov_b32 s2, 0
; CHECK-DAG: s_mov_b32 s3, -3
; CHECK-DAG: s_mov_b32 s4, -1
; CHECK-DAG: s_mov_b32 s5, 0
define amdgpu_ps { <4 x i32>, <2 x i32> } @saturated() {
  %bytes = call <4 x i8> @llvm.fptosi.sat(<4 x float> <float 128.0, float -1.0e+9, float 0x7FF8000000000000, float -3.75>)
  %signed = sext <4 x i8> %bytes to <4 x i32>
  %unsigned = call <2 x i32> @llvm.fptoui.sat(<2 x half> <half 0xH7C00, half -2.0>)
  %first = insertvalue { <4 x i32>, <2 x i32> } poison, <4 x i32> %signed, 0
  %both = insertvalue { <4 x i32>, <2 x i32> } %first, <2 x i32> %unsigned, 1
  ret { <4 x i32>, <2 x i32> } %both
}

; 1 + 2^-8 is a tie that goes down to even, and 1 + 3 * 2^-8 one that goes up.
; CHECK-LABEL: {{^}}bfloat_ties:
; CHECK: s_mov_b32 s0, 0x3f823f80
define amdgpu_ps i32 @bfloat_ties() {
  %sums = fadd <2 x bfloat> splat (bfloat 1.0), <bfloat 0xR3B80, bfloat 0xR3C40>
  %bits = bitcast <2 x bfloat> %sums to i32
  ret i32 %bits
}

; Rounding must not turn this NaN into an infinity.
; CHECK-LABEL: {{^}}bfloat_nan:
; CHECK: s_movk_i32 s0, 0x7fc0
define amdgpu_ps i32 @bfloat_nan() {
  %narrow = fptrunc float 0x7FF0000020000000 to bfloat
  %bits = bitcast bfloat %narrow to i16
  %wide = zext i16 %bits to i32
  ret i32 %wide
}

; CHECK-LABEL: {{^}}bfloat_product:
; CHECK: v_{{(dual_)?}}mul_f32
; CHECK: v_add3_u32
define bfloat @bfloat_product(bfloat %a, bfloat %b) {
  %size = call bfloat @llvm.fabs(bfloat %a)
  %product = fmul bfloat %size, %b
  ret bfloat %product
}

; The product fits for the first pair and not for the second.
; CHECK-LABEL: {{^}}checked_products:
; CHECK-DAG: s_mov_b32 s0, 0
; CHECK-DAG: s_mov_b32 s1, 1
define amdgpu_ps <2 x i32> @checked_products() {
  %pair = call { <2 x i64>, <2 x i1> } @llvm.smul.with.overflow(<2 x i64> <i64 -4294967296, i64 4294967296>, <2 x i64> splat (i64 2147483648))
  %overflows = extractvalue { <2 x i64>, <2 x i1> } %pair, 1
  %result = zext <2 x i1> %overflows to <2 x i32>
  ret <2 x i32> %result
}

; CHECK-LABEL: {{^}}checked_product:
; CHECK: v_mad_u64_u32
define { i64, i1 } @checked_product(i64 %a, i64 %b) {
  %pair = call { i64, i1 } @llvm.smul.with.overflow(i64 %a, i64 %b)
  ret { i64, i1 } %pair
}

; -1.5 * 2.5 and an overflow, with four bits of fraction.
; CHECK-LABEL: {{^}}fixed_products:
; CHECK-DAG: s_movk_i32 s0, 0xffc4
; CHECK-DAG: s_brev_b32 s1, -2
define amdgpu_ps <2 x i32> @fixed_products() {
  %products = call <2 x i32> @llvm.smul.fix.sat(<2 x i32> <i32 -24, i32 2000000000>, <2 x i32> splat (i32 40), i32 4)
  ret <2 x i32> %products
}

; CHECK-LABEL: {{^}}float_functions:
; CHECK-DAG: v_rndne_f32
; CHECK-DAG: v_trunc_f32
; CHECK-DAG: v_sin_f32
; CHECK-DAG: v_cos_f32
define { float, float } @float_functions(float %x) {
  %parts = call { float, float } @llvm.modf(float %x)
  %fraction = extractvalue { float, float } %parts, 0
  %near = call float @llvm.nearbyint(float %fraction)
  %both = call { float, float } @llvm.sincos(float %near)
  ret { float, float } %both
}

; CHECK-LABEL: {{^}}bfloat_across_lanes:
; CHECK: v_readlane_b32 s{{[0-9]+}}, v0, 5
define bfloat @bfloat_across_lanes(bfloat %x) {
  %r = call bfloat @llvm.amdgcn.readlane(bfloat %x, i32 5)
  ret bfloat %r
}

; CHECK-LABEL: {{^}}lanes_that_compare:
; CHECK: v_cmp_eq_u32
define amdgpu_ps i64 @lanes_that_compare(i32 %x) {
  %lanes = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 3, i32 32)
  ret i64 %lanes
}

; Just above a tie, on it, and just below another. Through the nearest float, all
; three would be ties.
; CHECK-LABEL: {{^}}bfloat_from_double:
; CHECK-DAG: s_movk_i32 s0, 0x3f81
; CHECK-DAG: s_movk_i32 s1, 0x3f80
; CHECK-DAG: s_mov_b32 s2, 0xbf81
; CHECK-DAG: s_movk_i32 s3, 0x7f80
define amdgpu_ps <4 x i32> @bfloat_from_double() {
  %rounded = fptrunc <4 x double> <double 0x3FF0100000000001, double 0x3FF0100000000000, double 0xBFF02FFFFFFFFFFF, double 1.0e300> to <4 x bfloat>
  %bits = bitcast <4 x bfloat> %rounded to <4 x i16>
  %words = zext <4 x i16> %bits to <4 x i32>
  ret <4 x i32> %words
}

; CHECK-LABEL: {{^}}part_of_a_vector:
; CHECK-DAG: s_mov_b32 s0, 2
; CHECK-DAG: s_mov_b32 s1, 8
define amdgpu_ps <2 x i32> @part_of_a_vector() {
  %steps = call <5 x i32> @llvm.stepvector()
  %changed = call <5 x i32> @llvm.vector.insert(<5 x i32> %steps, <1 x i32> <i32 8>, i64 3)
  %part = call <2 x i32> @llvm.vector.extract(<5 x i32> %changed, i64 2)
  ret <2 x i32> %part
}

; CHECK-LABEL: {{^}}all_positive:
; CHECK-COUNT-2: v_cmp_lt_i32
; CHECK: s_and_b{{32|64}}
; CHECK: v_cndmask_b32
; CHECK-NOT: v_
; CHECK: ; return
define amdgpu_ps float @all_positive(<2 x i32> %x) {
  %each = icmp sgt <2 x i32> %x, zeroinitializer
  %bits = bitcast <2 x i1> %each to i2
  %all = icmp eq i2 %bits, -1
  %r = select i1 %all, float 1.0, float 0.0
  ret float %r
}

; CHECK-LABEL: {{^}}exchanged_address:
; CHECK: global_atomic_swap_{{x2|b64}}
define ptr @exchanged_address(ptr addrspace(1) %slot, ptr %new) {
  %old = atomicrmw xchg ptr addrspace(1) %slot, ptr %new syncscope("agent") monotonic
  ret ptr %old
}

; CHECK-LABEL: {{^}}pointers_of_one_lane:
; CHECK-COUNT-4: v_readfirstlane_b32
define <2 x ptr> @pointers_of_one_lane(<2 x ptr> %own) {
  %first = call <2 x ptr> @llvm.amdgcn.readfirstlane(<2 x ptr> %own)
  ret <2 x ptr> %first
}

; CHECK-LABEL: {{^}}bfloat_buffer:
; CHECK: buffer_load_{{dword|b32}} [[PAIR:v[0-9]+]],
; CHECK: buffer_store_{{dword|b32}} [[PAIR]],
define amdgpu_cs void @bfloat_buffer(ptr addrspace(8) inreg %from, ptr addrspace(8) inreg %to, i32 %at) {
  %pair = call <2 x bfloat> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %from, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(<2 x bfloat> %pair, ptr addrspace(8) %to, i32 %at, i32 0, i32 0)
  ret void
}
