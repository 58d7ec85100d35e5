//===- Host.h - What generated matchers ask of AMDGPU -----------*- C++ -*-===//
//
// Matcher/Tables.h describes this interface.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_HOST_H
#define WAVESEL_AMDGPU_HOST_H

#include "AMDGPU/Memory.h"
#include "AMDGPU/Values.h"
#include "Matcher/Plan.h"
#include "llvm/Pass.h"

namespace llvm {
class GISelValueTracking;
} // namespace llvm

namespace wavesel::AMDGPU {

/// Whether \p Name is the rule's name, or the line that it shares with others.
bool isNamed(const RuleInfo &Rule, llvm::StringRef Name);

/// For each rule, whether \p Names has it; empty if there are no names. A name
/// that no rule has is an error in the option \p Option.
llvm::SmallVector<bool, 0> findRules(llvm::ArrayRef<std::string> Names,
                                     llvm::StringRef Option);

class Explainer;
class Host;

/// The entry points of one decision tree.
struct RuleSet {
  bool (*Select)(Host &, llvm::MachineInstr &, Plan &);
  std::vector<Verdict> (*Explain)(Host &, llvm::MachineInstr &);
};
inline constexpr RuleSet Selection = {generated::select, generated::explain};

/// What the passes share, and keep from one function to the next.
class Machines : public llvm::ImmutablePass {
public:
  static inline char ID = 0;
  Machines() : ImmutablePass(ID) {}
  Machine &get(llvm::MachineFunction &MF);

private:
  llvm::DenseMap<const llvm::TargetSubtargetInfo *, std::unique_ptr<Machine>>
      Known;
};

/// Each pass that runs matchers derives from this to say what a match does.
class Host : public Values {
public:
  Host(llvm::MachineFunction &MF, Machines &Known);
  virtual ~Host();

  llvm::LLT typeOf(llvm::Register R) const {
    llvm::LLT Type = MRI.getType(R);
    if (LLVM_LIKELY(Type == llvm::LLT::scalar(32)) || !Type.isValid())
      return Type;
    unsigned Bits = Type.getSizeInBits().getFixedValue();
    if (Bits % 32 == 0 && (Bits > 64 || Type.isPointerVector()))
      return llvm::LLT::fixed_vector(Bits / 32, 32);
    return Type.isPointer() ? llvm::LLT::scalar(Bits) : Type;
  }

  llvm::MachineInstr *defOf(llvm::Register R) {
    if (!Folding)
      return nullptr;
    llvm::MachineInstr *Def = definition(R);
    if (Def && Def->getOpcode() == llvm::TargetOpcode::COPY)
      Def = definition(R = original(R));
    return Def && Def->getParent() == Block && Def->getOperand(0).isReg() &&
                   Def->getOperand(0).getReg() == R
               ? Def
               : nullptr;
  }

  bool sameValue(llvm::Register A, llvm::Register B);
  bool canFold(llvm::MachineInstr &Inner, llvm::MachineInstr &Root);
  const PredicateSet &predicates() const { return Predicates; }
  bool optimising() const;

  bool commit(Plan &P) {
    return (LLVM_LIKELY(!Supervised) || admit(P)) && accept(P);
  }

  // The description's Facts.
  bool knownZero(llvm::Register R, uint64_t Mask);
  bool knownSigned(llvm::Register R, uint64_t Bits);
  bool neverNaN(llvm::Register R);
  bool neverSignaling(llvm::Register R);
  bool oneUse(llvm::Register R) const { return MRI.hasOneNonDBGUse(R); }
  bool knownConstant(llvm::Register R) { return constantOf(R).has_value(); }
  bool isScalar(llvm::Register R) { return bankOf(original(R)) == SGPRBankID; }
  bool inVGPR(llvm::Register R) { return bankOf(R) == VGPRBankID; }

  // Memory.cpp
  bool onlyAddresses(llvm::Register R) const;
  bool looksUniform(llvm::Register R);

  // FloatFacts.cpp
  bool inIEEEMode() const;
  bool inDX10ClampMode() const;
  bool flushesF32() const;
  bool canonical(llvm::Register R);
  bool quiet(llvm::Register R);
  bool quietPair(llvm::Register R) { return quiet(R); }
  bool unmodified(llvm::Register R);
  bool pairsUp(llvm::Register Low, llvm::Register High, unsigned Depth = 0);

  llvm::GISelValueTracking &tracking();

protected:
  virtual bool accept(Plan &P) = 0;

  /// Offers \p MI to the rules, with remarks if they are wanted.
  bool apply(const RuleSet &Rules, llvm::MachineInstr &MI) {
    return LLVM_UNLIKELY(Remarks) ? applyAndExplain(Rules, MI)
                                  : Rules.Select(*this, MI, Scratch);
  }

  std::unique_ptr<Explainer> Remarks; ///< Usually null.
  /// Whether patterns may reach below their root.
  bool Folding = true;
  Plan Scratch;

private:
  bool admit(Plan &P);
  bool applyAndExplain(const RuleSet &Rules, llvm::MachineInstr &MI);
  bool neverSignals(llvm::Register R, bool AllowDenormals);

  /// The rules that the user switched off; empty if there are none.
  llvm::ArrayRef<bool> Disabled;
  bool Supervised; ///< There are such rules, or remarks.
  PredicateSet Predicates;
  std::unique_ptr<llvm::GISelValueTracking> Tracking;
};

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_HOST_H
