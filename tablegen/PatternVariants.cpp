//===- PatternVariants.cpp - Commuting and reassociating a source ---------===//

#include "Patterns.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// Tells sources apart. A name that only the result uses does not count: where
/// two variants differ in no other way, the first would always win.
class Shaper {
public:
  Shaper(const Pattern &P, const Node &Source) {
    SmallVector<StringRef> Seen;
    Source.find([&](const Node &N) {
      if (!N.Name.empty())
        (is_contained(Seen, N.Name) ? Significant : Seen).push_back(N.Name);
      return false;
    });
    // A name that a condition or a Calc reads is tested.
    if (P.Where)
      addNames(P.Where);
    for (const Node &Result : P.Results)
      Result.find([&](const Node &N) {
        if (N.K == Node::Calc)
          addNames(N.Dag);
        return false;
      });
  }

  std::string operator()(const Node &N) const {
    std::string Shape;
    append(N, Shape);
    return Shape;
  }

private:
  void addNames(const Init *Value) {
    const auto *Dag = dyn_cast<DagInit>(Value);
    for (unsigned I = 0; Dag && I != Dag->getNumArgs(); ++I) {
      if (Dag->getArgName(I))
        Significant.push_back(Dag->getArgNameStr(I));
      addNames(Dag->getArg(I));
    }
  }

  void append(const Node &N, std::string &Shape) const {
    auto Add = [&](auto Value) {
      Shape.append(reinterpret_cast<const char *>(&Value), sizeof(Value));
    };
    Add(N.K);
    // The type of a value is all that its TypeName says.
    Add(uintptr_t(N.K == Node::Value && N.as<TypeName>() ? nullptr : N.What));
    Add(N.Literal);
    for (Type Ty : N.Types)
      Add(uintptr_t(Ty.VT));
    for (const Guard &G : N.Guards)
      Add(uintptr_t(G.Of));
    for (unsigned Label : N.Labels)
      Add(Label);
    if (is_contained(Significant, N.Name))
      Shape += N.Name;
    Shape += '(';
    for (const Node &Child : N.Children)
      append(Child, Shape);
    Shape += ')';
  }

  SmallVector<StringRef> Significant;
};

/// The distinct variants of one node.
struct Variants {
  std::vector<Node> Nodes;
  StringSet<> Shapes;
};

class Commuter {
public:
  explicit Commuter(const Pattern &P) : Shape(P, P.Sources[0]) {}
  std::vector<Node> variantsOf(const Node &N);

  Shaper Shape;
  bool TooMany = false;

private:
  void combine(const Node &Parent, ArrayRef<const std::vector<Node> *> Choices,
               Variants &Out);
  std::vector<Node> reassociate(const Node &N, ArrayRef<const Node *> Terms);
};

} // namespace

static bool commutes(const Node &N) {
  return N.K == Node::Operation && N.as<Operator>()->Commutative &&
         N.Children.size() >= 2;
}

static bool isConstant(const Node &N) {
  return N.K == Node::Number || N.K == Node::Splat ||
         (N.K == Node::Constant && N.What->Name == "imm");
}

/// Constants are canonically on the right.
static bool isCanonical(const Node &N) {
  return !commutes(N) || isConstant(N.Children.back()) ||
         none_of(N.Children, isConstant);
}

void Commuter::combine(const Node &Parent,
                       ArrayRef<const std::vector<Node> *> Choices,
                       Variants &Out) {
  size_t Count = 1;
  for (const std::vector<Node> *Choice : Choices)
    Count = std::min(Count * Choice->size(), MaxVariants + 1);
  TooMany |= Count + Out.Nodes.size() > MaxVariants;
  Node Candidate = Parent;
  for (size_t Number = 0; Number != Count && !TooMany; ++Number) {
    for (size_t I = Choices.size(), Rest = Number; I--;
         Rest /= Choices[I]->size())
      Candidate.Children[I] = (*Choices[I])[Rest % Choices[I]->size()];
    if (isCanonical(Candidate) && Out.Shapes.insert(Shape(Candidate)).second)
      Out.Nodes.push_back(Candidate);
  }
}

/// The operands of a chain of one operator that nothing tells apart.
static void gatherTerms(const Node &N, const Entity *Op,
                        SmallVectorImpl<const Node *> &Terms) {
  if (N.What != Op || !N.Name.empty() || !N.Guards.empty() ||
      !N.Labels.empty() || N.Children.size() != 2)
    return Terms.push_back(&N);
  for (const Node &Child : N.Children)
    gatherTerms(Child, Op, Terms);
}

std::vector<Node> Commuter::reassociate(const Node &N,
                                        ArrayRef<const Node *> Terms) {
  std::vector<Node> Of[] = {variantsOf(*Terms[0]), variantsOf(*Terms[1]),
                            variantsOf(*Terms[2])};
  const unsigned Orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                 {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
  Variants Pairs[6], All;
  for (auto [Order, Pair] : zip(Orders, Pairs)) {
    combine(N, {&Of[Order[0]], &Of[Order[1]]}, Pair);
    combine(N, {&Pair.Nodes, &Of[Order[2]]}, All);
  }
  for (auto [Order, Pair] : zip(Orders, Pairs))
    combine(N, {&Of[Order[2]], &Pair.Nodes}, All);
  return std::move(All.Nodes);
}

std::vector<Node> Commuter::variantsOf(const Node &N) {
  if (N.K != Node::Operation || !N.find(commutes))
    return {N};
  if (N.as<Operator>()->Associative) {
    SmallVector<const Node *> Terms;
    gatherTerms(N, N.What, Terms);
    if (Terms.size() == 3)
      return reassociate(N, Terms);
  }
  std::vector<std::vector<Node>> OfChildren;
  for (const Node &Child : N.Children)
    OfChildren.push_back(variantsOf(Child));
  SmallVector<const std::vector<Node> *> Choices(
      make_pointer_range(OfChildren));
  Variants All;
  combine(N, Choices, All);
  if (commutes(N) && N.Children[0].K != Node::Physical &&
      N.Children[1].K != Node::Physical) {
    std::swap(Choices[0], Choices[1]);
    combine(N, Choices, All);
  }
  return std::move(All.Nodes);
}

Error wavesel::addVariants(Pattern &P) {
  if (!P.Sources[0].find(commutes))
    return Error::success();
  Commuter C(P);
  std::vector<Node> All = C.variantsOf(P.Sources[0]);
  if (C.TooMany)
    return malformed("the pattern can be commuted in more than " +
                     Twine(MaxVariants) + " ways");
  std::string Written = C.Shape(P.Sources[0]);
  for (Node &Variant : All)
    if (C.Shape(Variant) != Written)
      P.Sources.push_back(std::move(Variant));
  return Error::success();
}

std::string wavesel::shapeOf(const Pattern &P, const Node &Source) {
  return Shaper(P, Source)(Source);
}
