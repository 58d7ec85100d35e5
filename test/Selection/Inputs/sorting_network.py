"""Prints a function with 60 rounds of compare and exchange on three floats, then a clamp."""

print("define float @network(float %a0, float %b0, float %c0) {")
for i in range(60):
    print(f"%low{i} = call float @llvm.minnum.f32(float %a{i}, float %b{i})")
    print(f"%c{i + 1} = call float @llvm.maxnum.f32(float %a{i}, float %b{i})")
    print(f"%a{i + 1} = call float @llvm.minnum.f32(float %low{i}, float %c{i})")
    print(f"%b{i + 1} = call float @llvm.maxnum.f32(float %low{i}, float %c{i})")
print("%below = call float @llvm.minnum.f32(float %b60, float 1.0)")
print("%within = call float @llvm.maxnum.f32(float %below, float 0.0)")
print("ret float %within\n}")
