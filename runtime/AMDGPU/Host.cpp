//===- Host.cpp - What generated matchers ask of AMDGPU -------------------===//

#include "AMDGPU/Host.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::AMDGPU {

static cl::list<std::string>
    DisabledNames("wavesel-disable-rule", cl::CommaSeparated,
                  cl::value_desc("name,..."),
                  cl::desc("Switch off the rules with these names"));

static SmallVector<bool, 0> findDisabledRules() {
  SmallVector<bool, 0> Result(DisabledNames.empty() ? 0
                                                    : generated::Rules.size());
  for (StringRef Name : DisabledNames) {
    bool Found = false;
    for (auto [Off, Rule] : zip(Result, generated::Rules))
      if (isNamed(Rule, Name))
        Off = Found = true;
    if (!Found)
      reportFatalUsageError("-wavesel-disable-rule: no rule is named '" + Name +
                            "'");
  }
  return Result;
}

bool isNamed(const RuleInfo &Rule, StringRef Name) {
  return Name == Rule.Name || Name == StringRef(Rule.Name).split('#').first;
}

Machine &Machines::get(MachineFunction &MF) {
  std::unique_ptr<Machine> &M = Known[&MF.getSubtarget()];
  if (!M)
    M = std::make_unique<Machine>(MF);
  return *M;
}

Host::Host(MachineFunction &MF, Machines &Known) : Values(MF, Known.get(MF)) {
  Predicates = generated::computePredicates(*this, MF);
  M.setPredicates(Predicates);
  static const SmallVector<bool, 0> Off = findDisabledRules();
  Disabled = Off;
}

Host::~Host() = default;

bool Host::optimising() const {
  return MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getFunction().hasOptNone();
}

bool Host::sameValue(Register A, Register B) {
  if (A == B)
    return true;
  Item First = origin(item(A), /*PastFreeze=*/false);
  Item Second = origin(item(B), /*PastFreeze=*/false);
  return First == Second && First.Bits == Second.Bits;
}

bool Host::canFold(MachineInstr &Inner, MachineInstr &Root) {
  // The folded instruction takes effect at the root, and only there.
  constexpr unsigned MaxDistance = 16;
  if (!all_of(Inner.defs(), [&](const MachineOperand &Def) {
        return MRI.hasAtMostUserInstrs(Def.getReg(), 1);
      }))
    return false;
  unsigned Distance = 0;
  for (const MachineInstr &Between : instructionsWithoutDebug(
           std::next(Inner.getIterator()), Root.getIterator()))
    if (++Distance > MaxDistance || Between.isLoadFoldBarrier() ||
        Between.isConvergent() || Between.hasOrderedMemoryRef() ||
        Inner.hasUnmodeledSideEffects() || Inner.hasOrderedMemoryRef())
      return false;
  return true;
}

GISelValueTracking &Host::tracking() {
  if (!Tracking)
    Tracking = std::make_unique<GISelValueTracking>(MF);
  return *Tracking;
}

bool Host::knownZero(Register R, uint64_t Mask) {
  unsigned Bits = MRI.getType(R).getSizeInBits();
  return !MRI.getType(R).isVector() &&
         tracking().maskedValueIsZero(R, APInt(64, Mask).zextOrTrunc(Bits));
}

bool Host::knownSigned(Register R, uint64_t Bits) {
  return !MRI.getType(R).isVector() && tracking().computeNumSignBits(R) + Bits >
                                           MRI.getType(R).getSizeInBits();
}

bool Host::neverNaN(Register R) { return isKnownNeverNaN(original(R), MRI); }

bool Host::neverSignaling(Register R) {
  return isKnownNeverSNaN(original(R), MRI);
}

} // namespace wavesel::AMDGPU
