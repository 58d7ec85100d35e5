//===- BFloat.h - bfloat arithmetic as float arithmetic ---------*- C++ -*-===//
//
// GlobalISel cannot tell bfloat from half, so it translates nothing that
// computes with one.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_BFLOAT_H
#define WAVESEL_AMDGPU_BFLOAT_H

#include "llvm/IR/IRBuilder.h"

namespace wavesel::AMDGPU {

/// Builds what \p I computes. Returns null if that involves no bfloat.
llvm::Value *expandBFloat(llvm::Instruction &I, llvm::IRBuilder<> &B);

/// A bitcast that GlobalISel translates even if either type has bfloats or
/// pointers.
llvm::Value *castBits(llvm::Value *X, llvm::Type *To, llvm::IRBuilder<> &B);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_BFLOAT_H
