//===- Mutate.cpp - Checking that proofs catch wrong rules ----------------===//
//
// Each rule, and each operand form by way of a rule that uses it, is spoiled in
// the ways that people get rules wrong. A mutant that is still proved survives.
//
//===----------------------------------------------------------------------===//

#include "Prove.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

constexpr StringLiteral Kinds[] = {"swapped operands", "another opcode",
                                   "constant off by one", "dropped condition",
                                   "dropped predicate"};
enum Kind : uint8_t { Swap, Opcode, OffByOne, DropCondition, DropPredicate };

struct Mutant {
  Kind K;
  std::string What;
  const Recipe *Host; ///< The rule whose proof should fail.
  Fault F;
};

class Mutator {
public:
  Mutator(Library &Lib, ArrayRef<const Recipe *> Rules);
  void mutate(const Recipe &R, const Recipe &Host);

  std::deque<Mutant> Mutants;

private:
  Fault &add(Kind K, const Twine &What, const Recipe &R, const Recipe &Host);
  void mutateStep(const Recipe &R, size_t Index, const Recipe &Host);

  Library &Lib;
  /// The instructions in use, by their operands.
  std::map<std::vector<const Entity *>, std::vector<const Instruction *>> Alike;
  DenseSet<const Complex *> FormsSeen;
};

} // namespace

Mutator::Mutator(Library &Lib, ArrayRef<const Recipe *> Rules) : Lib(Lib) {
  DenseSet<const Instruction *> Seen;
  for (const Recipe *R : Rules)
    for (const Step &St : R->Steps)
      if (St.Inst && St.Inst->Def->isSubClassOf("Computes") &&
          Seen.insert(St.Inst).second)
        Alike[St.Inst->flatOperands()].push_back(St.Inst);
}

Fault &Mutator::add(Kind K, const Twine &What, const Recipe &R,
                    const Recipe &Host) {
  Mutants.push_back({K, What.str(), &Host, {&R, R}});
  return Mutants.back().F;
}

static bool isValue(const Argument &A) {
  return A.K == Argument::Matched || A.K == Argument::Temp ||
         A.K == Argument::Constant;
}

/// How many machine operands an argument stands for.
static unsigned span(const Argument &A, const Recipe &R) {
  const Node *N =
      A.K == Argument::Matched ? R.From->Sources[0].findName(A.Name) : nullptr;
  return N && N->K == Node::Operands ? N->as<Complex>()->NumOperands : 1;
}

static std::shared_ptr<const Expr> plusOne(Expr E) {
  unsigned Root = E.Nodes.size() - 1, Width = E.root().Width;
  E.Nodes.push_back({Op::Number, Width, {}, 1, {}, nullptr});
  E.Nodes.push_back({Op::Add, Width, {Root, Root + 1}, 0, {}, nullptr});
  return std::make_shared<Expr>(std::move(E));
}

void Mutator::mutateStep(const Recipe &R, size_t Index, const Recipe &Host) {
  const Step &St = R.Steps[Index];
  StringRef Name = St.Inst ? St.Inst->Name : "the form";
  auto Spoil = [&](Kind K, const Twine &What) -> Step & {
    return add(K, What, R, Host).Instead.Steps[Index];
  };
  std::optional<size_t> Previous;
  for (size_t I = St.NumDefs; I != St.Args.size(); ++I) {
    const Argument &A = St.Args[I];
    std::string Where = formatv("operand {0} of {1}", I, Name);
    if (A.K == Argument::Number) {
      int64_t &Literal = Spoil(OffByOne, Where).Args[I].Literal;
      Literal = uint64_t(Literal) + 1;
    } else if (A.K == Argument::Calc) {
      Spoil(OffByOne, Where).Args[I].Value = plusOne(*A.Value);
    }
    if (!isValue(A))
      continue;
    if (const Argument *B = Previous ? &St.Args[*Previous] : nullptr;
        B && span(A, R) == span(*B, R) &&
        std::tie(A.Name, A.Literal, A.Part) !=
            std::tie(B->Name, B->Literal, B->Part)) {
      Step &Swapped = Spoil(Swap, Where + " and the value before it");
      std::swap(Swapped.Args[I], Swapped.Args[*Previous]);
    }
    Previous = I;
  }

  if (!St.Inst || St.Op)
    return;
  const std::vector<const Instruction *> &Others =
      Alike[St.Inst->flatOperands()];
  if (auto It = find(Others, St.Inst);
      It != Others.end() && Others.size() > 1) {
    const Instruction *Other = ++It == Others.end() ? Others.front() : *It;
    Spoil(Opcode, Other->Name + " for " + Name).Inst = Other;
  }
}

void Mutator::mutate(const Recipe &R, const Recipe &Host) {
  for (size_t I = 0; I != R.Steps.size(); ++I)
    mutateStep(R, I, Host);
  for (auto [I, P] : enumerate(R.Predicates)) {
    PredicateList &Left =
        add(DropPredicate, P->Name, R, Host).Instead.Predicates;
    Left.erase(Left.begin() + I);
  }
  if (R.From->Where)
    add(DropCondition, asWritten(R.From->Where), R, Host).DroppedCondition =
        R.From->Where;
  R.From->Sources[0].find([&](const Node &N) {
    if (N.K == Node::Number)
      add(OffByOne, Twine(N.Literal) + " in the source", R, Host).BumpedNumber =
          &N;
    for (const Guard &G : N.Guards)
      if (G.Of->Where)
        add(DropCondition, G.Of->Name, R, Host).DroppedCondition = G.Of->Where;
    if (N.K == Node::Operands && FormsSeen.insert(N.as<Complex>()).second)
      for (const Recipe *Form : Lib.Forms.lookup(N.as<Complex>()))
        mutate(*Form, Host);
    return false;
  });
}

void wavesel::checkMutants(Library &Lib, ArrayRef<const Recipe *> All,
                           unsigned Effort, bool Verbose, raw_ostream &OS) {
  std::vector<Attempt> Attempts;
  for (const Recipe *R : All)
    if (!exemption(*R))
      Attempts.push_back({R, &R->From->Sources[0]});
  prove(Lib, Attempts, Effort);
  std::vector<const Recipe *> Rules;
  for (const Attempt &A : Attempts)
    if (A.Result == Verdict::Proved)
      Rules.push_back(A.Rule);

  Mutator M(Lib, Rules);
  for (const Recipe *R : Rules)
    M.mutate(*R, *R);
  Attempts.clear();
  for (const Mutant &Each : M.Mutants)
    Attempts.push_back({Each.Host, &Each.Host->From->Sources[0], &Each.F});
  prove(Lib, Attempts, Effort);

  struct {
    unsigned Refuted = 0, Rejected = 0, Survived = 0;
  } Tallies[std::size(Kinds)];
  for (auto [Each, A] : zip(M.Mutants, Attempts)) {
    auto &Tally = Tallies[Each.K];
    ++(A.Result == Verdict::Proved    ? Tally.Survived
       : A.Result == Verdict::Refuted ? Tally.Refuted
                                      : Tally.Rejected);
    if (Verbose && A.Result == Verdict::Proved)
      OS << "survivor: " << Each.F.In->Name << ": " << Kinds[Each.K] << ": "
         << Each.What << '\n';
  }
  for (auto [Name, Tally] : zip(Kinds, Tallies))
    OS << Name << ": " << Tally.Refuted << " refuted, " << Tally.Rejected
       << " otherwise rejected, " << Tally.Survived << " survived\n";
}
