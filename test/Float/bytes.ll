; NOTE: The check lines are written by wavesel-update-checks.
; Bytes are converted where they lie, and gathered by v_perm_b32.

; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX9
; RUN: %llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel-abort=1 < %s | FileCheck %s --check-prefixes=ALL,GFX10

define <4 x float> @to_floats(i32 %word) {
; ALL-LABEL: {{^}}to_floats:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_cvt_f32_ubyte0_e32 v4, v0
; ALL-NEXT: v_cvt_f32_ubyte1_e32 v1, v0
; ALL-NEXT: v_cvt_f32_ubyte2_e32 v2, v0
; ALL-NEXT: v_cvt_f32_ubyte3_e32 v3, v0
; ALL-NEXT: v_mov_b32_e32 v0, v4
; ALL-NEXT: s_setpc_b64 s[30:31]
  %bytes = bitcast i32 %word to <4 x i8>
  %r = uitofp <4 x i8> %bytes to <4 x float>
  ret <4 x float> %r
}

define i32 @swizzle(i32 %word) {
; GFX9-LABEL: {{^}}swizzle:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: s_mov_b32 s4, 0x3000102
; GFX9-NEXT: v_perm_b32 v0, v0, v0, s4
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX10-LABEL: {{^}}swizzle:
; GFX10:      ; %bb.0:
; GFX10-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX10-NEXT: v_perm_b32 v0, v0, v0, 0x3000102
; GFX10-NEXT: s_setpc_b64 s[30:31]
  %rgba = bitcast i32 %word to <4 x i8>
  %bgra = shufflevector <4 x i8> %rgba, <4 x i8> poison, <4 x i32> <i32 2, i32 1, i32 0, i32 3>
  %r = bitcast <4 x i8> %bgra to i32
  ret i32 %r
}

define i32 @gather(<4 x i32> %words) {
; GFX9-LABEL: {{^}}gather:
; GFX9:      ; %bb.0:
; GFX9-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX9-NEXT: s_mov_b32 s4, 0xc0c0400
; GFX9-NEXT: v_perm_b32 v0, v1, v0, s4
; GFX9-NEXT: s_mov_b32 s4, 0xc040100
; GFX9-NEXT: v_perm_b32 v0, v2, v0, s4
; GFX9-NEXT: s_mov_b32 s4, 0x4020100
; GFX9-NEXT: v_perm_b32 v0, v3, v0, s4
; GFX9-NEXT: s_setpc_b64 s[30:31]
; GFX10-LABEL: {{^}}gather:
; GFX10:      ; %bb.0:
; GFX10-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; GFX10-NEXT: v_perm_b32 v0, v1, v0, 0xc0c0400
; GFX10-NEXT: v_perm_b32 v0, v2, v0, 0xc040100
; GFX10-NEXT: v_perm_b32 v0, v3, v0, 0x4020100
; GFX10-NEXT: s_setpc_b64 s[30:31]
  %bytes = trunc <4 x i32> %words to <4 x i8>
  %r = bitcast <4 x i8> %bytes to i32
  ret i32 %r
}

; Both sides have bits in the second byte.
define i32 @overlapping(i32 %a, i32 %b) {
; ALL-LABEL: {{^}}overlapping:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_and_b32_e32 v0, 0xffff, v0
; ALL-NEXT: v_lshl_or_b32 v0, v1, 8, v0
; ALL-NEXT: s_setpc_b64 s[30:31]
  %low = and i32 %a, 65535
  %high = shl i32 %b, 8
  %r = or i32 %low, %high
  ret i32 %r
}

define i32 @inverted(i32 %word) {
; ALL-LABEL: {{^}}inverted:
; ALL:      ; %bb.0:
; ALL-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; ALL-NEXT: v_not_b32_e32 v0, v0
; ALL-NEXT: s_setpc_b64 s[30:31]
  %bytes = bitcast i32 %word to <4 x i8>
  %flipped = xor <4 x i8> %bytes, splat (i8 -1)
  %r = bitcast <4 x i8> %flipped to i32
  ret i32 %r
}
