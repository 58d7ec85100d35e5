//===- EmitText.cpp - Rules and failed tests in their author's terms ------===//

#include "Emit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

std::string wavesel::textOf(const Pattern &P, const Node &Source) {
  SmallVector<std::string> Results;
  for (const Node &Result : P.Results)
    Results.push_back(Result.str());
  return Source.str() + " => " + join(Results, ", ");
}

static std::string describePredicate(const Predicate &P) {
  SmallVector<std::string> Features;
  for (StringRef Name : P.All)
    Features.push_back("+" + Name.str());
  for (StringRef Name : P.None)
    Features.push_back("-" + Name.str());
  if (!P.Any.empty())
    Features.push_back("+" + join(P.Any, " or +"));
  if (P.Def->isAnonymous())
    return Features.empty() ? P.Code : join(Features, ", ");
  return P.Name.str() +
         (Features.empty() ? "" : " (" + join(Features, ", ") + ")");
}

std::string wavesel::describeFailure(const Rule &R, const Test &T) {
  const Question &Q = *T.Ask;
  const Node &N = *T.About;
  std::string It = N.Name.empty() ? N.str() : "$" + N.Name.str();
  bool IsRoot = !Q.At.In && N.K == Node::Operation &&
                Q.At.Index < N.Types.size() && !N.Children.empty();
  if (N.Name.empty() && IsRoot)
    It = "the value of " + N.What->Name.str();
  std::string Operand =
      "the operand for " +
      (N.Children.empty() ? It : "(" + N.What->Name.str() + " ...)");
  const Node *Parent = R.Source->find([&](const Node &Any) {
    return is_contained(make_pointer_range(Any.Children), &N);
  });
  if (N.K == Node::Number && Parent)
    Operand = formatv("operand {0} of ({1} ...)",
                      &N - Parent->Children.data() + 1, Parent->What->Name);
  switch (Q.K) {
  case Question::Holds:
    return "the subtarget does not meet " +
           describePredicate(*cast<Predicate>(Q.What));
  case Question::Opcode:
    return Operand + " is not computed by a foldable " +
           T.Expect.What->Name.str();
  case Question::HasDefinition:
    return It + " has no definition to look into";
  case Question::NumOperands:
    return formatv("{0} does not have {1} operands", N.What->Name,
                   N.Children.size());
  case Question::Type: {
    const Type *Ty = find_if(
        N.Types, [&](Type One) { return packType(One) == T.Expect.Number; });
    return It + " is not of type " + Ty->VT->Name.str();
  }
  case Question::Bank:
    return It + " is not in the bank " +
           T.Expect.What->Def->getValueAsString("Name").str();
  case Question::Symbol:
    return (T.Expect.What ? "the intrinsic is not "
                          : "the comparison is not ") +
           N.What->Name.str();
  case Question::Number:
    return (Parent ? Operand : "the constant") + " is not " + N.str();
  case Question::IsConstant:
    return Operand + " is not a constant";
  case Question::IsImmediate:
    return It + " is not an immediate";
  case Question::IsRegister:
    return It + " is not a whole register";
  case Question::IsBlock:
    return It + " is not a block";
  case Question::IsRendered:
    return It + " is not rendered as one operand";
  case Question::IsSplat:
    return Operand + " is not such a vector";
  case Question::Same:
    return "the uses of " + It + " are different values";
  case Question::HasUses:
    return It + (Q.Detail ? " does not have exactly one use" : " is used");
  case Question::MemoryBytes:
    return formatv("the access is not of {0} bytes", T.Expect.Number);
  case Question::MemoryScalarBits:
    return formatv("the access is not of {0}-bit elements", T.Expect.Number);
  case Question::MemoryIsWhole:
    return "the access extends or truncates";
  case Question::MemoryIsNarrow:
    return "the access neither extends nor truncates";
  case Question::MemoryAligned:
    return formatv("the access is not aligned to {0} bytes", Q.Detail);
  case Question::MemoryOrdering:
    return "the access has another atomic ordering";
  case Question::MemorySpace:
    return formatv("the access is not in address space {0:$[ or ]}",
                   iterator_range(Q.Spaces));
  case Question::CanFold:
    return It + " cannot be moved to its user";
  case Question::Matches:
    return "no form of " + N.What->Name.str() + " matches" +
           (N.Name.empty() ? "" : " " + It);
  case Question::Where:
    return T.Owner ? "the condition of " + T.Owner->Name.str() +
                         " does not hold for " + It
                   : "the rule's condition does not hold";
  default:
    return "the predicate of " + Q.What->Name.str() + " rejects " + It;
  }
}
