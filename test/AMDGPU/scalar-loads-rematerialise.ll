; Under SGPR pressure, an invariant scalar load is repeated where its value is
; needed. Any other load happens once, and its value is spilled.

; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -global-isel-abort=1 < %s | FileCheck %s
; RUN: %llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -stop-after=finalize-isel < %s | FileCheck %s --check-prefix=MIR

; MIR-LABEL: name: invariant
; MIR: S_LOAD_DWORDX16_IMM %{{[0-9]+}}, 256, 0 :: (invariant {{.*}}load (<16 x s32>)
; CHECK-LABEL: {{^}}invariant:
; CHECK-NOT: v_writelane
; CHECK: ; crowd
; CHECK-NOT: v_readlane
; CHECK: s_load_{{dwordx16|b512}} [[VALUE:s\[[0-9:]+\]]], s[{{[0-9:]+}}], 0x100
; CHECK: ; use [[VALUE]]
; CHECK: ; use s
define amdgpu_kernel void @invariant(ptr addrspace(4) %table) #0 {
  %at = getelementptr inbounds i8, ptr addrspace(4) %table, i64 256
  %value = load <16 x i32>, ptr addrspace(4) %at, align 64
  call void asm sideeffect "; first $0", "s"(<16 x i32> %value)
  %other = call <16 x i32> asm sideeffect "; crowd $0", "=s"()
  call void asm sideeffect "; crowd $0", "s"(<16 x i32> %other)
  call void asm sideeffect "; use $0", "s"(<16 x i32> %value)
  call void asm sideeffect "; use $0", "s"(ptr addrspace(4) %table)
  ret void
}

; MIR-LABEL: name: volatile
; MIR: S_LOAD_DWORDX16_IMM %{{[0-9]+}}, 256, 0 :: (volatile {{("amdgpu-noclobber" )?}}load (<16 x s32>)
; CHECK-LABEL: {{^}}volatile:
; CHECK: s_load_{{dwordx16|b512}}
; CHECK-NOT: s_load_{{dwordx16|b512}}
; CHECK: v_writelane
; CHECK-NOT: s_load_{{dwordx16|b512}}
; CHECK: s_endpgm
define amdgpu_kernel void @volatile(ptr addrspace(4) %table) #0 {
  %at = getelementptr inbounds i8, ptr addrspace(4) %table, i64 256
  %value = load volatile <16 x i32>, ptr addrspace(4) %at, align 64
  call void asm sideeffect "; first $0", "s"(<16 x i32> %value)
  %other = call <16 x i32> asm sideeffect "; crowd $0", "=s"()
  call void asm sideeffect "; crowd $0", "s"(<16 x i32> %other)
  call void asm sideeffect "; use $0", "s"(<16 x i32> %value)
  call void asm sideeffect "; use $0", "s"(ptr addrspace(4) %table)
  ret void
}

; Nothing has written this memory when it is loaded, but something may later.
; CHECK-LABEL: {{^}}writable:
; CHECK: s_load_{{dwordx16|b512}}
; CHECK-NOT: s_load_{{dwordx16|b512}}
; CHECK: v_writelane
; CHECK-NOT: s_load_{{dwordx16|b512}}
; CHECK: s_endpgm
define amdgpu_kernel void @writable(ptr addrspace(1) %table) #0 {
  %at = getelementptr inbounds i8, ptr addrspace(1) %table, i64 256
  %value = load <16 x i32>, ptr addrspace(1) %at, align 64
  call void asm sideeffect "; first $0", "s"(<16 x i32> %value)
  store i32 0, ptr addrspace(1) %at
  %other = call <16 x i32> asm sideeffect "; crowd $0", "=s"()
  call void asm sideeffect "; crowd $0", "s"(<16 x i32> %other)
  call void asm sideeffect "; use $0", "s"(<16 x i32> %value)
  call void asm sideeffect "; use $0", "s"(ptr addrspace(1) %table)
  ret void
}

attributes #0 = { "amdgpu-num-sgpr"="34" }
