//===- Host.cpp - What generated matchers ask of AMDGPU -------------------===//

#include "AMDGPU/Host.h"
#include "AMDGPU/Remarks.h"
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

bool isNamed(const RuleInfo &Rule, StringRef Name) {
  StringRef Rest = Rule.Name;
  return Rest.consume_front(Name) &&
         (Rest.empty() || (Name.contains(':') && Rest.starts_with('.')));
}

SmallVector<bool, 0> findRules(ArrayRef<std::string> Names, StringRef Option) {
  SmallVector<bool, 0> Result(Names.empty() ? 0 : generated::Rules.size());
  for (StringRef Name : Names) {
    bool Found = false;
    for (auto [Wanted, Rule] : zip(Result, generated::Rules))
      if (isNamed(Rule, Name))
        Wanted = Found = true;
    if (Found)
      continue;
    const RuleInfo *Nearest = min_element(
        generated::Rules, [&](const RuleInfo &A, const RuleInfo &B) {
          return Name.edit_distance(A.Name) < Name.edit_distance(B.Name);
        });
    reportFatalUsageError("-" + Option + ": no rule is named '" + Name +
                          "'; the nearest is '" + Nearest->Name + "'");
  }
  return Result;
}

static const RegisterPass<Machines> Registration("wavesel-machines",
                                                 "Wavesel subtargets",
                                                 /*CFGOnly=*/false,
                                                 /*is_analysis=*/true);

Machine &Machines::get(MachineFunction &MF) {
  std::unique_ptr<Machine> &M = Known[&MF.getSubtarget()];
  if (!M)
    M = std::make_unique<Machine>(MF);
  return *M;
}

Host::Host(MachineFunction &MF, Machines &Known) : Values(MF, Known.get(MF)) {
  Predicates = generated::computePredicates(*this, MF);
  M.setPredicates(Predicates);
  static const SmallVector<bool, 0> Off =
      findRules(DisabledNames, DisabledNames.ArgStr);
  Disabled = Off;
  Remarks = Explainer::create(*this);
  Supervised = Remarks || !Disabled.empty();
}

Host::~Host() = default;

bool Host::admit(Plan &P) {
  bool IsOff = !Disabled.empty() && Disabled[P.Rule];
  if (Remarks && IsOff)
    Remarks->refused(P, "it is switched off");
  else if (Remarks)
    Remarks->offered(P);
  return !IsOff;
}

bool Host::applyAndExplain(const RuleSet &Rules, MachineInstr &MI) {
  return Remarks->apply(Rules, MI, Scratch);
}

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
  // LLVM's analysis does not know this one.
  if (const MachineInstr *Def = definition(original(R));
      Def && Def->getOpcode() == TargetOpcode::G_SBFX)
    if (std::optional<int64_t> Width = constantOf(Def->getOperand(3).getReg()))
      if (*Width > 0 && static_cast<uint64_t>(*Width) <= Bits)
        return true;
  return !MRI.getType(R).isVector() && tracking().computeNumSignBits(R) + Bits >
                                           MRI.getType(R).getSizeInBits();
}

/// LLVM follows every path through minima and maxima, however many there are.
static bool hasFewPaths(Register R, const MachineRegisterInfo &MRI,
                        unsigned Depth = 0) {
  using namespace TargetOpcode;
  constexpr unsigned MaxDepth = 6;
  const MachineInstr *Def = MRI.getVRegDef(R);
  if (!Def || !is_contained({G_FMINNUM, G_FMAXNUM, G_FMINNUM_IEEE,
                             G_FMAXNUM_IEEE, G_BUILD_VECTOR},
                            Def->getOpcode()))
    return true;
  return Depth != MaxDepth &&
         all_of(Def->explicit_uses(), [&](const MachineOperand &MO) {
           return hasFewPaths(MO.getReg(), MRI, Depth + 1);
         });
}

bool Host::neverNaN(Register R) {
  return hasFewPaths(original(R), MRI) && isKnownNeverNaN(original(R), MRI);
}

bool Host::neverSignaling(Register R) {
  return hasFewPaths(original(R), MRI) && isKnownNeverSNaN(original(R), MRI);
}

} // namespace wavesel::AMDGPU
