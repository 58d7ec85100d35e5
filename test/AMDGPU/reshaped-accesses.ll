; Accesses that change their size before the legalizer sees them.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}loose_bytes:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: global_store_byte v[0:1], v2, off{{$}}
; CHECK-NEXT: global_store_byte v[0:1], v3, off offset:1
; CHECK-NEXT: global_store_byte v[0:1], v4, off offset:2
; CHECK-NEXT: global_store_byte v[0:1], v5, off offset:3
; CHECK-NEXT: s_endpgm
define amdgpu_cs void @loose_bytes(ptr addrspace(1) %p, <4 x i32> %words) {
  %bytes = trunc <4 x i32> %words to <4 x i8>
  %r = extractelement <4 x i8> %bytes, i32 0
  %g = extractelement <4 x i8> %bytes, i32 1
  %b = extractelement <4 x i8> %bytes, i32 2
  %a = extractelement <4 x i8> %bytes, i32 3
  %one = insertelement <4 x i8> poison, i8 %r, i32 0
  %two = insertelement <4 x i8> %one, i8 %g, i32 1
  %three = insertelement <4 x i8> %two, i8 %b, i32 2
  %four = insertelement <4 x i8> %three, i8 %a, i32 3
  store <4 x i8> %four, ptr addrspace(1) %p, align 1
  ret void
}

; CHECK-LABEL: {{^}}last_quarter:
; CHECK: global_load_dwordx2 v[0:1], v[0:1], off offset:24
; CHECK-NOT: global_load
define amdgpu_ps <2 x float> @last_quarter(ptr addrspace(1) %p) {
  %all = load <8 x float>, ptr addrspace(1) %p
  %part = shufflevector <8 x float> %all, <8 x float> poison, <2 x i32> <i32 6, i32 7>
  ret <2 x float> %part
}

; CHECK-LABEL: {{^}}second_half_of_shorts:
; CHECK: ds_read_b64 v[0:1], v0 offset:8
; CHECK-NOT: {{ds_|v_}}
; CHECK: .Lfunc_end
define amdgpu_ps <4 x half> @second_half_of_shorts(ptr addrspace(3) %p) {
  %all = load <8 x half>, ptr addrspace(3) %p, align 16
  %part = shufflevector <8 x half> %all, <8 x half> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  ret <4 x half> %part
}

; CHECK-LABEL: {{^}}volatile_stays_whole:
; CHECK: global_load_dwordx4
define amdgpu_ps float @volatile_stays_whole(ptr addrspace(1) %p) {
  %all = load volatile <4 x float>, ptr addrspace(1) %p
  %part = extractelement <4 x float> %all, i32 3
  ret float %part
}

; CHECK-LABEL: {{^}}fill:
; CHECK: 0x7070707
; CHECK: scratch_store_dwordx4 v0, {{.*}}, off{{$}}
; CHECK: scratch_store_dwordx2 v0, {{.*}}, off offset:16
; CHECK-NOT: scratch_store
define void @fill(ptr addrspace(5) %p) {
  call void @llvm.memset(ptr addrspace(5) align 4 %p, i8 7, i32 24, i1 false)
  ret void
}

; CHECK-LABEL: {{^}}copy:
; CHECK: global_load_dwordx4 [[FIRST:v\[[0-9:]+\]]], v[0:1], off{{$}}
; CHECK-DAG: scratch_store_dwordx4 v2, [[FIRST]], off{{$}}
; CHECK-DAG: global_load_dword [[LAST:v[0-9]+]], v[0:1], off offset:16
; CHECK: scratch_store_dword v2, [[LAST]], off offset:16
define void @copy(ptr addrspace(1) %from, ptr addrspace(5) %to) {
  call void @llvm.memcpy(ptr addrspace(5) align 4 %to, ptr addrspace(1) align 4 %from, i32 20, i1 false)
  ret void
}
