define amdgpu_ps float @first(i32 inreg %a, i32 inreg %n, i32 %v) {
  %s = shl i32 %a, %n
  %r = add i32 %s, %v
  %out = bitcast i32 %r to float
  ret float %out
}

define amdgpu_ps float @second(i32 %a, i32 %b, i32 %c) {
  %x = xor i32 %a, %b
  %r = call i32 @llvm.amdgcn.msad.u8(i32 %x, i32 %b, i32 %c)
  %out = bitcast i32 %r to float
  ret float %out
}
