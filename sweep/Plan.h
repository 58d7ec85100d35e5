//===- Plan.h - The cases that a description calls for ----------*- C++ -*-===//

#ifndef WAVESEL_SWEEP_PLAN_H
#define WAVESEL_SWEEP_PLAN_H

#include "Admitted.h"
#include "Program.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

namespace sweep {

constexpr llvm::StringLiteral ShaderTriple = "amdgcn-unknown-unknown";

/// An admitted operation, with one choice of its types.
struct Signature {
  const wavesel::Admitted *Entry;
  llvm::StringRef Operation;
  llvm::SmallVector<llvm::StringRef, 2> Types;

  std::string str() const;
};

/// All that a description admits, in the form that cases are made from.
struct Catalog {
  explicit Catalog(const llvm::RecordKeeper &Records);

  std::vector<wavesel::Admitted> Entries;
  std::vector<Signature> Signatures;
  std::vector<llvm::StringRef> Callable, Shaders; ///< Conventions.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Attributes;
};

/// A case to make. Without an operation, it is a random program.
struct Job {
  const Signature *What;
  bool WithFlags;
  uint64_t Seed;
};

/// Cases that are compiled together.
struct Batch {
  runner::Target For;
  std::vector<Job> Jobs;
  bool Verify;
  /// Why the one job died. It is then only compiled, without the plugin.
  std::string Died = {};
};

struct Selection {
  uint64_t Seed;
  llvm::Regex Operations, Processors;
  /// How many cases to take of each operation; 0 for all.
  unsigned PerOperation;
  unsigned NumPrograms;
};

std::vector<Batch> plan(const Catalog &Admitted, const Selection &Wanted);

llvm::Type *parseType(llvm::StringRef Name, const llvm::Module &M);

} // namespace sweep

#endif // WAVESEL_SWEEP_PLAN_H
