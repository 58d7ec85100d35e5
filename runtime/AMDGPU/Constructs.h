//===- Constructs.h - A function in the words of Admit ----------*- C++ -*-===//
//
// The sweep reads functions with this too, to tell what it has run.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_CONSTRUCTS_H
#define WAVESEL_AMDGPU_CONSTRUCTS_H

#include "llvm/IR/Instruction.h"

namespace wavesel::AMDGPU {

/// Takes an operation and the types that may vary in it. The name lives as long
/// as the process. Returning false ends the walk.
using ConstructVisitor =
    llvm::function_ref<bool(llvm::StringRef, llvm::ArrayRef<llvm::Type *>)>;

/// These return false if the visitor did.
bool forEachConstruct(const llvm::Instruction &I, ConstructVisitor Visit);
bool forEachArgument(const llvm::Function &F, ConstructVisitor Visit);

/// As IR spells it.
std::string conventionName(unsigned Convention);
bool isShader(unsigned Convention);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_CONSTRUCTS_H
