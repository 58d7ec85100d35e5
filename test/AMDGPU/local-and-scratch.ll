; LDS and scratch accesses.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,BUFFER,HALVES
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,SCRATCH,UNSIGNED,ECC
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,SCRATCH,UNSIGNED,HALVES,SWIZZLE
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=CHECK,SCRATCH,SIGNED,HALVES

@tile = internal addrspace(3) global [64 x [16 x float]] poison

; CHECK-LABEL: {{^}}constants_gather:
; CHECK: ds_{{read|load}}_b32 v{{[0-9]+}}, v{{[0-9]+}} offset:136
define amdgpu_kernel void @constants_gather(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %row = add i32 %y, 2
  %column = add i32 %x, 2
  %at = getelementptr [64 x [16 x float]], ptr addrspace(3) @tile, i32 0, i32 %row, i32 %column
  %value = load volatile float, ptr addrspace(3) %at
  store float %value, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}by_alignment:
; CHECK: ds_{{read|load}}_b64 {{.*}}, v0 offset:8
; CHECK: ds_{{read2|load_2addr}}_b32 {{.*}}, v0 offset0:5 offset1:6
; CHECK: ds_{{write2|store_2addr}}_b64 v0, {{.*}} offset0:254 offset1:255
; CHECK: ds_{{write2|store_2addr}}_b64 v{{[1-9][0-9]*}}, {{[^ ]+ [^ ]+}} offset1:1
define amdgpu_cs void @by_alignment(ptr addrspace(3) %p, <4 x i32> %x) {
  %a = getelementptr i8, ptr addrspace(3) %p, i32 8
  load volatile i64, ptr addrspace(3) %a, align 8
  %b = getelementptr i8, ptr addrspace(3) %p, i32 20
  load volatile i64, ptr addrspace(3) %b, align 4
  %c = getelementptr i8, ptr addrspace(3) %p, i32 2032
  store volatile <4 x i32> %x, ptr addrspace(3) %c, align 8
  %d = getelementptr i8, ptr addrspace(3) %p, i32 2040
  store volatile <4 x i32> %x, ptr addrspace(3) %d, align 8
  store volatile i8 0, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}into_high_half:
; HALVES: ds_{{read|load}}_u16_d16_hi v0, v1 offset:2
; ECC: ds_read_u16 v1, v1 offset:2
define amdgpu_ps <2 x half> @into_high_half(half %low, ptr addrspace(3) %p) {
  %at = getelementptr i8, ptr addrspace(3) %p, i32 2
  %high = load half, ptr addrspace(3) %at
  %one = insertelement <2 x half> poison, half %low, i32 0
  %both = insertelement <2 x half> %one, half %high, i32 1
  ret <2 x half> %both
}

; CHECK-LABEL: {{^}}from_high_half:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: ds_{{write|store}}_b16_d16_hi v1, v0
define amdgpu_cs void @from_high_half(i32 %x, ptr addrspace(3) %p) {
  %moved = lshr i32 %x, 16
  %high = trunc i32 %moved to i16
  store i16 %high, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}frame_slot:
; CHECK-NOT: {{^[[:space:]]+v_}}
; BUFFER: buffer_store_dword v0, off, s[0:3], s32 offset:12
; SCRATCH: scratch_store_{{dword|b32}} off, v0, s32 offset:12
define void @frame_slot(i32 %x) {
  %slots = alloca [4 x i32], addrspace(5)
  %at = getelementptr inbounds i32, ptr addrspace(5) %slots, i32 3
  store volatile i32 %x, ptr addrspace(5) %at
  ret void
}

; CHECK-LABEL: {{^}}base_may_be_negative:
; BUFFER: buffer_load_dword v0, v0, s[0:3], 0 offen offset:8
; UNSIGNED: scratch_load_{{dword|b32}} v0, v0, off{{$}}
; SIGNED: scratch_load_b32 v0, v0, off offset:8
define i32 @base_may_be_negative(ptr addrspace(5) %p) {
  %at = getelementptr i8, ptr addrspace(5) %p, i32 8
  %x = load i32, ptr addrspace(5) %at
  ret i32 %x
}

; CHECK-LABEL: {{^}}indexed_words:
; SCRATCH: scratch_load_{{dword|b32}} v0, v0, s0 offset:8
define i32 @indexed_words(ptr addrspace(5) inreg %p, i32 %i) {
  %row = getelementptr nuw i32, ptr addrspace(5) %p, i32 %i
  %at = getelementptr nuw i8, ptr addrspace(5) %row, i32 8
  %x = load i32, ptr addrspace(5) %at
  ret i32 %x
}

; CHECK-LABEL: {{^}}indexed_bytes:
; SWIZZLE: scratch_load_i8 v0, v0, off{{$}}
; SIGNED: scratch_load_i8 v0, v0, s0{{$}}
define i32 @indexed_bytes(ptr addrspace(5) inreg %p, i32 %i) {
  %at = getelementptr nuw i8, ptr addrspace(5) %p, i32 %i
  %x = load i8, ptr addrspace(5) %at
  %wide = sext i8 %x to i32
  ret i32 %wide
}
