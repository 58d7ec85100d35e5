; EXEC is set before any vector instruction of the entry block.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}constant_mask:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_mov_b{{32|64}} exec{{(_lo)?}}, 0xffff
; CHECK: v_{{(dual_)?}}mul_f32
define amdgpu_ps float @constant_mask(float %a, float %b) {
  call void @llvm.amdgcn.init.exec(i64 65535)
  %product = fmul float %a, %b
  ret float %product
}

; CHECK-LABEL: {{^}}from_input:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_bfe_u32 [[COUNT:s[0-9]+]], s2, 0x70008
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_bfm_b{{32|64}} exec{{(_lo)?}}, [[COUNT]], 0
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_cmov_b{{32|64}} exec
; CHECK: v_{{(dual_)?}}mul_f32
define amdgpu_ps float @from_input(i32 inreg %unused, float inreg %b, i32 inreg %lanes, float %a) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %lanes, i32 8)
  %product = fmul float %a, %b
  ret float %product
}

; CHECK-LABEL: {{^}}after_a_vector_use:
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_bfe_u32 s{{[0-9]+}}, s1, 0x70010
; CHECK-NOT: {{^[[:space:]]+v_}}
; CHECK: s_cmov_b{{32|64}} exec
; CHECK: v_{{(dual_)?}}mul_f32
define amdgpu_ps <2 x float> @after_a_vector_use(float inreg %b, i32 inreg %lanes, float %a) {
  %product = fmul float %a, %b
  %copy = bitcast i32 %lanes to float
  %first = insertelement <2 x float> poison, float %copy, i32 0
  call void @llvm.amdgcn.init.exec.from.input(i32 %lanes, i32 16)
  %both = insertelement <2 x float> %first, float %product, i32 1
  ret <2 x float> %both
}

; Slots this far apart are reached from a base register.
; CHECK-LABEL: {{^}}with_frame:
; CHECK-NOT: {{^[[:space:]]+(v|scratch|buffer)_}}
; CHECK: s_cmov_b{{32|64}} exec
; CHECK: {{scratch|buffer}}_store
define amdgpu_ps float @with_frame(i32 inreg %lanes, i32 %index, float %a) {
  %near = alloca [2048 x float], addrspace(5)
  %far = alloca [2048 x float], addrspace(5)
  call void @llvm.amdgcn.init.exec.from.input(i32 %lanes, i32 0)
  %first = getelementptr inbounds float, ptr addrspace(5) %near, i32 2000
  %second = getelementptr inbounds float, ptr addrspace(5) %far, i32 2000
  %third = getelementptr inbounds float, ptr addrspace(5) %far, i32 2001
  store volatile float %a, ptr addrspace(5) %first
  store volatile float %a, ptr addrspace(5) %second
  store volatile float %a, ptr addrspace(5) %third
  %any = getelementptr inbounds float, ptr addrspace(5) %far, i32 %index
  %value = load volatile float, ptr addrspace(5) %any
  ret float %value
}
