//===- Admission.h - Which functions the plugin takes -----------*- C++ -*-===//
//
// A function is ours only if the description admits all that it holds. Any
// other goes to SelectionDAG with its IR as LLVM's passes left it.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_AMDGPU_ADMISSION_H
#define WAVESEL_AMDGPU_ADMISSION_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Attributes.h"
#include "llvm/Pass.h"

namespace llvm {
class Constant;
class Instruction;
class TargetMachine;
class TargetSubtargetInfo;
} // namespace llvm

namespace wavesel::AMDGPU {

/// Why a function is left to SelectionDAG.
struct Refusal {
  std::string Construct;
  const llvm::Instruction *At = nullptr;
};

/// Keeps what it has looked up from one function to the next.
class Admission : public llvm::ImmutablePass {
public:
  static inline char ID = 0;
  Admission() : ImmutablePass(ID) {}

  /// With \p Final, control flow must be as the translator gets it.
  std::optional<Refusal> check(const llvm::Function &F,
                               const llvm::TargetMachine &TM, bool Final);

  /// What the last pass over the IR decided, for the translator.
  llvm::DenseMap<const llvm::Function *, Refusal> Refused;

private:
  bool doFinalization(llvm::Module &) override;

  bool admits(llvm::StringRef Operation, llvm::ArrayRef<llvm::Type *> Types);
  bool isListed(llvm::StringRef Operation, llvm::ArrayRef<llvm::Type *> Types);
  bool admitsConvention(unsigned Convention);
  bool admitsAttributes(llvm::AttributeList Attributes);
  bool admitsConstant(const llvm::Constant &C);
  bool admitsInstruction(const llvm::Instruction &I);
  bool refuse(const llvm::Twine &Construct);

  const llvm::TargetSubtargetInfo *Subtarget = nullptr;
  std::string Reason;
  /// What has passed so far. The first two depend on the subtarget.
  llvm::DenseSet<std::tuple<const char *, llvm::Type *, llvm::Type *>>
      KnownOperations;
  llvm::DenseSet<std::pair<unsigned, llvm::Type *>> KnownIntrinsics;
  llvm::DenseSet<llvm::AttributeList> KnownAttributes;
  llvm::DenseSet<unsigned> KnownConventions;
};

/// What LLVM's GlobalISel is known to get wrong although its types and
/// operations are admitted, or null. Workarounds/Refusals.cpp has the list.
const char *findKnownFault(const llvm::Function &F,
                           const llvm::TargetMachine &TM);
const char *findKnownFault(const llvm::Instruction &I,
                           const llvm::TargetMachine &TM,
                           const llvm::TargetSubtargetInfo &Subtarget);

} // namespace wavesel::AMDGPU

#endif // WAVESEL_AMDGPU_ADMISSION_H
