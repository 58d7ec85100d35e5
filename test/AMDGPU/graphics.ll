; Buffer accesses and exports are selected by our own rules.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -wavesel-stats=%t.json < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: FileCheck %s --check-prefix=STATS < %t.json
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -wavesel-stats=%t.json < %s | FileCheck %s --check-prefixes=CHECK,GFX12
; RUN: FileCheck %s --check-prefix=STATS < %t.json

; STATS: "delegated": 0

; A sum that may wrap stays a sum.
; CHECK-LABEL: {{^}}constants:
; CHECK-DAG: s_buffer_load_{{dword|b32}} {{s[0-9]+}}, s[0:3], 0x10
; CHECK-DAG: s_buffer_load_{{dword|b32}} {{s[0-9]+}}, s[0:3], s4 offset:0x20
; CHECK-DAG: s_add{{(_co)?}}_i32 {{s[0-9]+}}, s4, 48
define amdgpu_ps <3 x i32> @constants(<4 x i32> inreg %buffer, i32 inreg %at) {
  %a = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 16, i32 0)
  %next = add nuw i32 %at, 32
  %b = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 %next, i32 0)
  %wrapping = add i32 %at, 48
  %c = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %buffer, i32 %wrapping, i32 0)
  %one = insertelement <3 x i32> poison, i32 %a, i32 0
  %two = insertelement <3 x i32> %one, i32 %b, i32 1
  %r = insertelement <3 x i32> %two, i32 %c, i32 2
  ret <3 x i32> %r
}

; CHECK-LABEL: {{^}}records:
; GFX9: buffer_load_format_xy [[DATA:v.[0-9:]+.]], v[0:1], s[0:3], s4 idxen offen glc
; GFX9: buffer_store_dwordx2 [[DATA]], off, s[0:3], 0 offset:8
; GFX12: buffer_load_format_xy [[DATA:v.[0-9:]+.]], v[0:1], s[0:3], s4 idxen offen th:TH_LOAD_NT
; GFX12: buffer_store_b64 [[DATA]], off, s[0:3], null offset:8
define amdgpu_cs void @records(<4 x i32> inreg %buffer, i32 inreg %common, i32 %index, i32 %own) {
  %x = call <2 x float> @llvm.amdgcn.struct.buffer.load.format(<4 x i32> %buffer, i32 %index, i32 %own, i32 %common, i32 1)
  call void @llvm.amdgcn.raw.buffer.store(<2 x float> %x, <4 x i32> %buffer, i32 8, i32 0, i32 0)
  ret void
}

; Each lane has its own descriptor, so the access is repeated for each of them.
; CHECK-LABEL: {{^}}divergent_descriptor:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-COUNT-4: v_readfirstlane_b32
; CHECK: buffer_load_{{dword|b32}}
; CHECK: s_cbranch_execnz [[LOOP]]
define amdgpu_ps float @divergent_descriptor(<4 x i32> %buffer, i32 %at) {
  %x = call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  ret float %x
}

; CHECK-LABEL: {{^}}colour:
; GFX9: exp mrt0 v0, v1, off, off done vm
; GFX12: export mrt0 v0, v1, off, off done
define amdgpu_ps void @colour(float %red, float %green) {
  call void @llvm.amdgcn.exp(i32 0, i32 3, float %red, float %green, float poison, float poison, i1 true, i1 true)
  ret void
}
