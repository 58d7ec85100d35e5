//===- Program.h - Machine code, ready to run -------------------*- C++ -*-===//
//
// The code is what LLVM's assembly printer gets: registers are allocated,
// frames laid out and every late pass has run. Kernel descriptors come from the
// object file.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_RUNNER_PROGRAM_H
#define WAVESEL_RUNNER_PROGRAM_H

#include "Memory.h"
#include "Registers.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm {
class Module;
} // namespace llvm

namespace runner {

struct Operand {
  std::optional<Location> Register;
  int64_t Number = 0; ///< If there is no register. Symbols are resolved.
  /// Whether a register could stand here, which tells a constant source from a
  /// modifier.
  bool IsSource = false;
};

struct CompiledInstr {
  llvm::StringRef Name;
  uint64_t Address = 0;
  unsigned Size = 0, NumOutputs = 0;
  llvm::SmallVector<Operand, 6> Operands;
  llvm::SmallVector<Location, 2> ImplicitUses;
  /// Why the operands cannot be read, if they cannot.
  std::string Obstacle;
};

using FeatureSet = llvm::StringSet<>;

struct CompiledFunction {
  std::string Name;
  std::vector<CompiledInstr> Code;
  std::shared_ptr<const FeatureSet> Features;
  std::optional<llvm::amdhsa::kernel_descriptor_t> Descriptor;

  bool has(llvm::StringRef Feature) const {
    return Features->contains(Feature);
  }
  unsigned waveSize() const { return has("wavefrontsize32") ? 32 : 64; }
};

struct Program {
  std::map<uint64_t, CompiledFunction> Functions; ///< By address.
  /// The module's variables, as they are at the start.
  Memory Variables;
  /// The object file.
  llvm::SmallVector<char, 0> Object;

  const CompiledFunction *find(llvm::StringRef Name) const;
};

struct Target {
  std::string Triple, CPU, Features;
  unsigned OptLevel = 2;
};

/// Gives \p M the target's triple, data layout and processor.
llvm::Error prepare(llvm::Module &M, const Target &For);

/// Runs LLVM's code generator on a prepared module, with any plugin that has
/// been loaded. Diagnostics go to the module's context.
llvm::Expected<Program> compile(llvm::Module &M, const Target &For);

/// \p Features is as for -mattr.
bool hasFeatures(const Target &For, llvm::StringRef Features);

/// Whether four SGPRs describe the stack.
inline bool hasStackDescriptor(const Target &For) {
  return hasFeatures(For, "-enable-flat-scratch,-architected-flat-scratch");
}

} // namespace runner

#endif // WAVESEL_RUNNER_PROGRAM_H
