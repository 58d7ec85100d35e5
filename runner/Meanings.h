//===- Meanings.h - What a description says instructions do -----*- C++ -*-===//

#ifndef WAVESEL_RUNNER_MEANINGS_H
#define WAVESEL_RUNNER_MEANINGS_H

#include "Operands.h"
#include "Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Record.h"

namespace runner {

using wavesel::Expr;

class Meanings {
public:
  /// Reads a description that includes AMDGPU.td, and then AMDGPU/Run/Run.td.
  /// TableGen prints its own errors.
  static llvm::Expected<std::unique_ptr<Meanings>>
  read(llvm::StringRef File, const std::vector<std::string> &IncludeDirs);

  const llvm::RecordKeeper &records() const { return Records; }

  /// LLVM's instruction of this name, if it Computes or HasEffect.
  const wavesel::Instruction *instruction(llvm::StringRef Name);

  using NameWidths = llvm::function_ref<unsigned(llvm::StringRef)>;
  /// A dag of \p Owner's with its widths. It is as wide as \p Result if it can
  /// be. Only the first call for an owner's dag and result asks \p WidthOf.
  llvm::Expected<const Expr *> typed(const llvm::Init *Dag,
                                     const llvm::Record *Owner,
                                     NameWidths WidthOf, unsigned Result);
  /// The Function of this name, or what the Uninterpreted of this name RunsAs,
  /// applied to values that are named "0", "1" and so on.
  llvm::Expected<const Expr *>
  call(llvm::StringRef Name, llvm::ArrayRef<unsigned> Widths, unsigned Result);

  /// Null unless \p Predicate is about features alone.
  std::optional<bool> holds(const llvm::Record *Predicate,
                            const FeatureSet &Features);

private:
  llvm::Error errorIn(const llvm::Record *Owner, llvm::Error Cause) const;

  llvm::SourceMgr Sources;
  llvm::RecordKeeper Records;
  std::unique_ptr<wavesel::Description> Desc;
  llvm::StringMap<const llvm::Record *> Instructions, RunsAs;
  std::map<std::tuple<const llvm::Init *, const llvm::Record *, unsigned>, Expr>
      Typed;
  std::map<std::pair<const llvm::Record *, llvm::SmallVector<unsigned, 5>>,
           Expr>
      Calls;
};

} // namespace runner

#endif // WAVESEL_RUNNER_MEANINGS_H
