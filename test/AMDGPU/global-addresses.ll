; The addressing modes of global, flat and scalar loads, and their limits.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,BITS13,XNACK
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,BITS12,FLATBUG
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,BITS13,FLAT
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,BITS24,FLAT

; CHECK-LABEL: {{^}}offsets:
; CHECK: global_load_{{.*}}, v[0:1], off offset:2047
; CHECK: global_load_{{.*}}, v[0:1], off offset:-2048
; BITS12-NOT: offset:2048
; BITS13: global_load_{{.*}}, v[0:1], off offset:2048
; BITS13-NOT: offset:4096
; BITS24: global_load_{{.*}}, v[0:1], off offset:2048
; BITS24: global_load_{{.*}}, v[0:1], off offset:4096
; CHECK-NOT: offset:8388608
; CHECK: s_endpgm
define amdgpu_cs void @offsets(ptr addrspace(1) %p) {
  %a = getelementptr i8, ptr addrspace(1) %p, i64 2047
  load volatile i8, ptr addrspace(1) %a
  %b = getelementptr i8, ptr addrspace(1) %p, i64 -2048
  load volatile i8, ptr addrspace(1) %b
  %c = getelementptr i8, ptr addrspace(1) %p, i64 2048
  load volatile i8, ptr addrspace(1) %c
  %d = getelementptr i8, ptr addrspace(1) %p, i64 4096
  load volatile i8, ptr addrspace(1) %d
  %e = getelementptr i8, ptr addrspace(1) %p, i64 8388608
  load volatile i8, ptr addrspace(1) %e
  ret void
}

; CHECK-LABEL: {{^}}scalar_base:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: global_load_{{dword|b32}} v0, v0, s[0:1] offset:16
define amdgpu_ps float @scalar_base(ptr addrspace(1) inreg %p, i32 %bytes) {
  %wide = zext i32 %bytes to i64
  %row = getelementptr i8, ptr addrspace(1) %p, i64 16
  %at = getelementptr i8, ptr addrspace(1) %row, i64 %wide
  %x = load float, ptr addrspace(1) %at
  ret float %x
}

; CHECK-LABEL: {{^}}small_index:
; CHECK: v_lshlrev_b32_e32 v0, 2, v0
; CHECK: global_load_{{dword|b32}} v0, v0, s[0:1]{{$}}
define amdgpu_ps float @small_index(ptr addrspace(1) inreg %p, i32 %i) {
  %small = and i32 %i, 1000000
  %at = getelementptr float, ptr addrspace(1) %p, i32 %small
  %x = load float, ptr addrspace(1) %at
  ret float %x
}

; The scaled index may need more than 32 bits, or be negative.
; CHECK-LABEL: {{^}}any_index:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: v_mad_{{(co_)?}}i64_i32 [[AT:v\[[0-9:]+\]]], {{.*}}, v0, 4, s[0:1]
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: global_load_{{dword|b32}} v0, [[AT]], off{{$}}
define amdgpu_ps float @any_index(ptr addrspace(1) inreg %p, i32 %i) {
  %at = getelementptr float, ptr addrspace(1) %p, i32 %i
  %x = load float, ptr addrspace(1) %at
  ret float %x
}

; CHECK-LABEL: {{^}}flat_inside:
; FLAT: flat_load_b32 v0, v[0:1] offset:8
; FLATBUG: flat_load_dword v0, v[0:1]{{$}}
define amdgpu_ps float @flat_inside(ptr %p) {
  %at = getelementptr inbounds i8, ptr %p, i64 8
  %x = load float, ptr %at
  ret float %x
}

; This base may lie in another aperture than the sum.
; CHECK-LABEL: {{^}}flat_anywhere:
; CHECK: flat_load_{{dword|b32}} v0, v[0:1]{{$}}
define amdgpu_ps float @flat_anywhere(ptr %p) {
  %at = getelementptr i8, ptr %p, i64 8
  %x = load float, ptr %at
  ret float %x
}

; CHECK-LABEL: {{^}}scalar_index:
; CHECK: s_load_{{dword|b32}} s0, s[0:1], s{{[0-9]+}} offset:0x40
define amdgpu_ps i32 @scalar_index(ptr addrspace(4) inreg %p, i32 inreg %i) {
  %bytes = shl i32 %i, 2
  %wide = zext i32 %bytes to i64
  %row = getelementptr i8, ptr addrspace(4) %p, i64 %wide
  %at = getelementptr i8, ptr addrspace(4) %row, i64 64
  %x = load i32, ptr addrspace(4) %at
  ret i32 %x
}

; The hardware drops the low bits of the base and of the offset separately.
; CHECK-LABEL: {{^}}scalar_odd_parts:
; CHECK: s_load_{{dword|b32}} s0, s[0:1], 0x0
define amdgpu_ps i32 @scalar_odd_parts(ptr addrspace(4) inreg %p) {
  %at = getelementptr i8, ptr addrspace(4) %p, i64 6
  %x = load i32, ptr addrspace(4) %at, align 4
  ret i32 %x
}

; CHECK-LABEL: {{^}}scalar_backwards:
; CHECK: s_load_{{dword|b32}} s0, s[0:1], 0x0
define amdgpu_ps i32 @scalar_backwards(ptr addrspace(4) inreg %p) {
  %at = getelementptr i8, ptr addrspace(4) %p, i64 -8
  %x = load i32, ptr addrspace(4) %at
  ret i32 %x
}

; A load that may be replayed keeps its address.
; CHECK-LABEL: {{^}}scalar_across_pages:
; XNACK-NOT: s_load_dwordx2 s[0:1], s[0:1]
; XNACK: s_load_dwordx2
define amdgpu_ps i64 @scalar_across_pages(ptr addrspace(4) inreg %p) {
  %x = load i64, ptr addrspace(4) %p, align 4
  ret i64 %x
}

; The word after these three may not be readable.
; CHECK-LABEL: {{^}}scalar_three_words:
; CHECK-NOT: s_load_{{dwordx4|b128}}
; BITS13-DAG: s_load_{{dwordx2|b64}} {{.*}}, 0x0
; BITS13-DAG: s_load_{{dword|b32}} {{.*}}, 0x8
; BITS24: s_load_b96
define amdgpu_ps <3 x i32> @scalar_three_words(ptr addrspace(4) inreg %p) {
  %x = load <3 x i32>, ptr addrspace(4) %p, align 4
  ret <3 x i32> %x
}

; The scalar cache would not see the store.
; CHECK-LABEL: {{^}}uniform_after_store:
; CHECK: global_store
; CHECK-NOT: s_load
; CHECK: global_load_{{dword|b32}} v0, v{{[0-9]+}}, s[0:1]
define amdgpu_ps float @uniform_after_store(ptr addrspace(1) inreg %p, ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %q
  %x = load float, ptr addrspace(1) %p
  ret float %x
}

; CHECK-LABEL: {{^}}one_element:
; CHECK-NOT: s_mul
; CHECK: s_load_{{dword|b32}} s
define amdgpu_kernel void @one_element(ptr addrspace(1) %out, <8 x i32> %all, i32 %i) {
  %x = extractelement <8 x i32> %all, i32 %i
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}uniform_stride:
; CHECK-NOT: v_add
; CHECK-COUNT-2: global_load_{{dword|b32}} {{v[0-9]+}}, v0, s[
define amdgpu_ps float @uniform_stride(ptr addrspace(1) inreg %base, i64 inreg %stride, i32 %i) {
  %index = zext i32 %i to i64
  %here = getelementptr i8, ptr addrspace(1) %base, i64 %index
  %below = getelementptr i8, ptr addrspace(1) %here, i64 %stride
  %a = load float, ptr addrspace(1) %here
  %b = load float, ptr addrspace(1) %below
  %sum = fadd float %a, %b
  ret float %sum
}

; CHECK-LABEL: {{^}}uniform_start:
; CHECK-NOT: v_add
; CHECK: v_mad_{{(co_)?}}u64_u32 {{.*}}, 4, s[
; CHECK-NOT: v_add
; CHECK: global_load_
define amdgpu_ps float @uniform_start(ptr addrspace(1) inreg %base, i64 inreg %start, i32 %i) {
  %own = zext i32 %i to i64
  %index = add i64 %start, %own
  %element = getelementptr float, ptr addrspace(1) %base, i64 %index
  %x = load float, ptr addrspace(1) %element
  ret float %x
}
