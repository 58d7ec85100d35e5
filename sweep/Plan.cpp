//===- Plan.cpp - The cases that a description calls for ------------------===//

#include "Plan.h"
#include "Builder.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace sweep {

/// Each generation in each wave size, and each way of holding 16-bit values, of
/// reaching the stack and of treating misaligned accesses.
static constexpr std::pair<StringLiteral, StringLiteral> Subtargets[] = {
    {"gfx900", ""},
    {"gfx906", "+enable-flat-scratch,-unaligned-access-mode"},
    {"gfx908", ""},
    {"gfx90a", ""},
    {"gfx942", ""},
    {"gfx950", ""},
    {"gfx1010", "+cumode"},
    {"gfx1030", ""},
    {"gfx1030", "+wavefrontsize64"},
    {"gfx1100", "+real-true16"},
    {"gfx1100", "+wavefrontsize64,-real-true16"},
    {"gfx1151", ""},
    {"gfx1200", "-real-true16"},
    {"gfx1201", "+wavefrontsize64,+real-true16"}};

Type *parseType(StringRef Name, const Module &M) {
  SMDiagnostic Problem;
  Type *Parsed = llvm::parseType(Name, Problem, M);
  if (!Parsed)
    reportFatalUsageError("'" + Name + "' is no type");
  return Parsed;
}

std::string Signature::str() const {
  return Types.empty() ? Operation.str()
                       : (Operation + " of " + join(Types, " and ")).str();
}

Catalog::Catalog(const RecordKeeper &Records)
    : Entries(wavesel::readAdmitted(Records)) {
  LLVMContext Context;
  Module M("", Context);
  M.setDataLayout(Triple("amdgcn--").computeDataLayout());
  StringMap<Type *> Parsed;
  auto Consider = [&](const Signature &S) {
    SmallVector<Type *> Types;
    for (StringRef Name : S.Types) {
      Type *&T = Parsed[Name];
      Types.push_back(T = T ? T : parseType(Name, M));
    }
    if (fitTogether(S.Operation, Types, M.getDataLayout()))
      Signatures.push_back(S);
  };
  auto Choose = [&](Signature &S, auto &Self) -> void {
    if (S.Types.size() == S.Entry->Types.size())
      return Consider(S);
    for (StringRef Choice : S.Entry->Types[S.Types.size()]) {
      S.Types.push_back(Choice);
      Self(S, Self);
      S.Types.pop_back();
    }
  };

  for (const wavesel::Admitted &Entry : Entries)
    for (StringRef Name : Entry.Operations) {
      if (Name.consume_front("attribute ")) {
        for (StringRef Value : Entry.Def->getValueAsListOfStrings("Values"))
          Attributes.emplace_back(Name, Value);
      } else if (Name.consume_front("convention ")) {
        unsigned Number = parseConvention(Name);
        if (Number != CallingConv::AMDGPU_KERNEL)
          (isCallableCC(Number) ? Callable : Shaders).push_back(Name);
      } else if (Name != "processor" &&
                 !Entry.Def->getValueAsBit("InProgramsOnly")) {
        Signature S{&Entry, Name, {}};
        Choose(S, Choose);
      }
    }
}

namespace {

/// Sorts jobs into batches, each job with a subtarget that has its operation.
class Planner {
public:
  Planner(const Selection &Wanted);
  void add(const Signature *What, bool WithFlags, unsigned OptLevel);
  std::vector<Batch> finish();

  Random Rng;

private:
  std::vector<runner::Target> Candidates;
  /// By subtarget, level, whether for shaders and whether of programs.
  std::map<std::tuple<unsigned, unsigned, bool, bool>, std::vector<Job>> Groups;
};

} // namespace

Planner::Planner(const Selection &Wanted) : Rng(Wanted.Seed) {
  for (auto [CPU, Features] : Subtargets)
    if (Wanted.Processors.match(CPU))
      Candidates.push_back({"amdgcn-amd-amdhsa", CPU.str(), Features.str()});
}

void Planner::add(const Signature *What, bool WithFlags, unsigned OptLevel) {
  SmallVector<unsigned, 16> Suitable;
  bool InShader =
      What && (runsInShader(*What) || (crossesCall(*What) && Rng.oneIn(4)));
  // With flat scratch, a shader takes an SGPR pair that nothing here would set.
  for (auto [Index, For] : enumerate(Candidates))
    if (!What || (hasFeatures(For, What->Entry->Features) &&
                  (!InShader || hasFeatures(For, "-enable-flat-scratch"))))
      Suitable.push_back(Index);
  if (!Suitable.empty())
    Groups[{Rng.pick(Suitable), OptLevel, InShader, !What}].push_back(
        {What, WithFlags, Rng.next()});
}

std::vector<Batch> Planner::finish() {
  std::vector<Batch> Batches;
  for (auto &[Key, Jobs] : Groups) {
    auto [Index, OptLevel, ForShaders, OfPrograms] = Key;
    size_t Size = OfPrograms ? 40 : 100;
    Rng.shuffle(Jobs);
    runner::Target For = Candidates[Index];
    For.OptLevel = OptLevel;
    if (ForShaders)
      For.Triple = ShaderTriple;
    // The verifier is slow, and changes the path that selection takes.
    for (size_t First = 0; First < Jobs.size(); First += Size)
      Batches.push_back({For, ArrayRef(Jobs).drop_front(First).take_front(Size),
                         Rng.oneIn(4)});
  }
  Rng.shuffle(Batches);
  return Batches;
}

std::vector<Batch> plan(const Catalog &Admitted, const Selection &Wanted) {
  using Variant = std::tuple<const Signature *, bool, unsigned>;
  MapVector<StringRef, std::vector<Variant>> ByOperation;
  for (const Signature &S : Admitted.Signatures)
    if (Wanted.Operations.match(S.str()))
      for (unsigned OptLevel : {0, 2})
        for (bool WithFlags : {false, true})
          if (!WithFlags || takesFlags(S))
            ByOperation[S.Operation].push_back({&S, WithFlags, OptLevel});

  Planner P(Wanted);
  for (auto &[Operation, Variants] : ByOperation) {
    P.Rng.shuffle(Variants);
    if (Wanted.PerOperation && Variants.size() > Wanted.PerOperation)
      Variants.resize(Wanted.PerOperation);
    for (auto [S, WithFlags, OptLevel] : Variants)
      P.add(S, WithFlags, OptLevel);
  }
  for (unsigned I = 0; I != Wanted.NumPrograms; ++I)
    P.add(nullptr, false, P.Rng.pick({0, 1, 2, 2, 2, 3}));
  return P.finish();
}

} // namespace sweep
