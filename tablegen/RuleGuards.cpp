//===- RuleGuards.cpp - Testing what a pattern's shape does not say -------===//

#include "TestBuilder.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

void TestBuilder::addCode(Question Q, const Node &About) {
  LastCode = std::max(LastCode, add(std::move(Q), {}, LastCode, About, Code));
}

/// A C++ pattern yields functions that add operands, rather than operands.
Position TestBuilder::needOperand(Match &M) {
  const Place *In = M.B.Where.In;
  if (In && In->K == Place::Operands && !In->By->HasForms) {
    M.B.Where = {Shared.intern(Place{Place::Rendered, M.B.Where}), 0};
    M.After = add({Question::IsRendered, M.B.Where}, {}, M.After, *M.B.At);
  }
  return M.B.Where;
}

int TestBuilder::needConstant(Match &M) {
  needOperand(M);
  M.B.Constant = Shared.intern(Place{Place::Constant, M.B.Where});
  return add({Question::IsConstant, {M.B.Constant}}, {}, M.After, *M.B.At);
}

/// Finds the instruction of a node whose shape does not lead to one.
int TestBuilder::needDefinition(Match &M) {
  if (M.B.Definition || (M.B.At == R.Source && !P.FormOf))
    return M.Defined;
  if (M.B.At->K == Node::Immediate || M.B.At->K == Node::Block ||
      M.B.At->K == Node::Symbol)
    fail(unsupported("C++ needs an instruction where there is only an operand",
                     M.B.At->str()));
  M.B.Definition = Shared.intern(Place{Place::Definition, M.B.Where});
  return M.Defined = add({Question::HasDefinition, {M.B.Definition}}, {},
                         M.After, *M.B.At);
}

void TestBuilder::testMemory(const Node &N, const Fragment &F, const Place *In,
                             int After) {
  const MemoryFacts &M = *F.Memory;
  if (!M.AddressSpaces.empty())
    add({Question::MemorySpace,
         {In},
         0,
         nullptr,
         nullptr,
         {},
         nullptr,
         M.AddressSpaces},
        {}, After, N);
  if (M.VT)
    add({Question::MemoryBytes, {In}}, number(divideCeil(M.VT->Bits, 8)), After,
        N);
  if (M.ScalarVT)
    add({Question::MemoryScalarBits, {In}}, number(M.ScalarVT->Bits), After, N);
  if (M.Size == MemoryFacts::Whole || M.Size == MemoryFacts::Narrow)
    add({M.Size == MemoryFacts::Whole ? Question::MemoryIsWhole
                                      : Question::MemoryIsNarrow,
         {In}},
        {}, After, N);
  if (M.MinAlignment)
    add({Question::MemoryAligned, {In}, M.MinAlignment}, {}, After, N);
  if (M.Orderings != ~0U)
    add({Question::MemoryOrdering, {In}, M.Orderings & 0xff}, {}, After, N);
  const Operator &Op = *N.as<Operator>();
  if ((M.Size == MemoryFacts::Sign && !Op.IfSignExtend) ||
      (M.Size == MemoryFacts::Zero && !Op.IfZeroExtend))
    fail(unsupported("a predicate has no GlobalISel code", F.Name));
}

void TestBuilder::testWhere(const Node &N, const Init *Dag, const Entity *Owner,
                            function_ref<const Node *(StringRef)> Resolve) {
  if (!D.isBound())
    return fail(malformed("Where needs a Bound description"));
  Expected<Expr> E = readExpr(Dag);
  if (!E)
    return fail(E.takeError());
  std::vector<std::string> Names = E->names(), Numeric = E->numericNames();
  Question Q{Question::Where, {}};
  std::vector<unsigned> Widths;
  Tier When = Relations;
  SmallVector<StringRef> InScope =
      Owner ? to_vector(cast<Fragment>(Owner)->Parameters) : N.names();
  InScope.push_back("value");
  for (const std::string &Name : Names) {
    const Node *Named = Resolve(Name);
    if (!Named)
      return fail(malformed("the condition" +
                            (Owner ? " of '" + Owner->Name + "'" : Twine()) +
                            " uses $" + Name + ", which is not bound" +
                            suggest(Name, InScope, "$")));
    Match &M = matchOf(*Named);
    Widths.push_back(widthOf(Named));
    if (is_contained(Numeric, Name))
      needConstant(M);
    Q.Operands.push_back(needOperand(M));
  }
  for (const Expr::Node &Part : E->Nodes) {
    if (Part.Kind != Expr::Op::Fact)
      continue;
    When = Facts;
    // A form may yield a number or a part where the host expects a register.
    for (auto [Index, Arg] : enumerate(Part.Args))
      if (Part.Value >> Index & 1)
        if (Match &M = matchOf(*Resolve(E->Nodes[Arg].Text)); within(M.B.Where))
          add({Question::IsRegister, M.B.Where}, {}, M.After, N);
  }

  auto Known = Shared.Conditions.find({Dag, Widths});
  if (Known == Shared.Conditions.end()) {
    E->rename([&](StringRef Name) {
      return std::to_string(find(Names, Name) - Names.begin());
    });
    if (Error Misfit = inferWidths(
            *E, [&](StringRef Index) { return Widths[std::stoi(Index.str())]; },
            1))
      return fail(std::move(Misfit));
    Known =
        Shared.Conditions.emplace(std::pair(Dag, Widths), std::move(*E)).first;
  }
  Q.Condition = &Known->second;
  int Added = add(std::move(Q), {}, -1, N, When);
  R.Tests[Added].Owner = Owner;
}

void TestBuilder::testGuard(const Node &N, const Guard &G) {
  const Fragment &F = *G.Of;
  Match &M = matchOf(N);
  needOperand(M);
  if (F.HasDagCode && F.InstrCode.empty() && F.LeafCode.empty() && !F.Where &&
      !F.NoUse && !F.OneUse)
    return fail(unsupported("a predicate has no GlobalISel code", F.Name));
  if (F.Memory && N.K != Node::Operation)
    return fail(unsupported("a memory predicate is on a leaf", F.Name));
  if (F.Memory)
    testMemory(N, F, M.B.Definition, M.Defined);
  if (F.NoUse || F.OneUse) {
    if (M.B.Definition)
      add({Question::HasUses, {M.B.Definition, 0}, F.OneUse}, {}, M.Defined, N);
    // The host may have looked through a copy, which has uses of its own.
    if (!M.B.Definition || D.isBound())
      add({Question::HasUses, M.B.Where, F.OneUse}, {}, M.After, N);
  }
  if (!F.ImmCode.empty()) {
    Position At = M.B.Where;
    if (D.isBound()) {
      needConstant(M);
      At = {M.B.Constant};
    } else if (within(At) && F.ImmKind == Fragment::Int64) {
      add({Question::IsImmediate, At}, {}, M.After, N);
    } else if (N.K == Node::Constant && !within(At)) {
      At = {M.B.Definition, 1};
    } else if (N.K != Node::Immediate) {
      return fail(
          unsupported("an immediate's predicate is on something else", F.Name));
    }
    add({Question::ImmCode, At,
         D.isBound() && N.type().VT ? N.type().VT->Index : 0, &F},
        {}, -1, N, Relations);
  }

  bool OnLeaf =
      !F.LeafCode.empty() && (F.InstrCode.empty() || N.K == Node::Value);
  if (OnLeaf || !F.InstrCode.empty()) {
    if (!OnLeaf)
      needDefinition(M);
    Question Q{OnLeaf ? Question::LeafCode : Question::InstrCode,
               OnLeaf ? M.B.Where : Position{M.B.Definition}, 0, &F};
    for (StringRef Parameter :
         F.UsesOperands ? ArrayRef(F.Parameters) : ArrayRef<StringRef>()) {
      const Node *Argument = N.findArgument(G, Parameter);
      if (!Argument)
        return fail(malformed("an alternative of '" + F.Name +
                              "' leaves out $" + Parameter +
                              ", so Operands cannot hold it"));
      Q.Operands.push_back(needOperand(matchOf(*Argument)));
    }
    addCode(std::move(Q), N);
  }
  if (F.Where)
    testWhere(N, F.Where, &F,
              [&](StringRef Name) { return N.findArgument(G, Name); });
}

/// Looks up what the steps will read.
void TestBuilder::prepareArguments() {
  for (const Step &S : R.Emits->Steps)
    for (const Argument &A : S.Args) {
      if (A.K == Argument::Calc)
        for (const std::string &Name : A.Value->numericNames())
          needConstant(*firstNamed(Name));
      Match *M = A.K == Argument::Symbol ? nullptr : firstNamed(A.Name);
      if (A.K == Argument::Constant)
        needConstant(*M);
      if ((A.K != Argument::Rendered && A.K != Argument::Payload) ||
          A.Name.empty())
        continue;
      if (const Complex *C = M ? within(M->B.Where) : nullptr;
          !M || (C && !C->HasForms))
        return fail(unsupported(
            "a transform is applied to an operand that a C++ matcher renders",
            "$" + A.Name));
      if (A.K == Argument::Payload || (!cast<Transform>(A.What)->OfOperand &&
                                       M->B.At->K != Node::Immediate))
        needDefinition(*M);
    }
}
