//===- RuleTests.cpp - From a source tree to a list of questions ----------===//

#include "TestBuilder.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/AtomicOrdering.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

int64_t wavesel::packType(Type T) {
  bool Vector = T.VT->Elements > 1 || T.VT->Scalable;
  return bit_cast<int64_t>(PackedType{uint16_t(T.VT->ScalarBits),
                                      uint16_t(Vector ? T.VT->Elements : 0),
                                      int16_t(T.AddrSpace), T.VT->Scalable});
}

const Rule::Binding &Rule::binding(StringRef Name) const {
  return *find_if(Bindings, [&](const Binding &B) { return B.Name == Name; });
}

static int complexityOf(const Node &N) {
  switch (N.K) {
  case Node::Number:
    return 5;
  case Node::Splat:
    return 4;
  case Node::Operands:
    return 3 + N.as<Complex>()->Complexity;
  case Node::Operation:
  case Node::Constant:
  case Node::Immediate:
    break;
  default:
    return !N.Guards.empty();
  }
  int Sum = 3 + !N.Guards.empty() + 5 * N.as<Operator>()->Intrinsic;
  for (const Node &Child : N.Children)
    Sum += complexityOf(Child);
  return Sum;
}

void TestBuilder::fail(Error E) {
  if (Failure)
    consumeError(std::move(E));
  else
    Failure = std::move(E);
}

int TestBuilder::add(Question Q, Answer Expect, int After, const Node &About,
                     Tier Least) {
  bool OfShape = Least == Shape;
  for (Position At : concat<const Position>(ArrayRef(Q.At), Q.Operands)) {
    const Complex *C = within(At);
    if (C && C->HasForms)
      Least = std::max(Least, OfShape ? Parts : PartRelations);
    else if (C)
      Least = std::max(Least, OfShape ? Matchers : MatcherRelations);
  }
  if (After >= 0)
    Least = std::max(Least, Tier(R.Tests[After].Tier));
  const Question *Ask = Shared.intern(std::move(Q));
  for (auto [Index, T] : enumerate(R.Tests))
    if (T.Ask == Ask && T.Expect == Expect)
      return Index;
  R.Tests.push_back({Ask, Expect, After, Least, &About});
  return R.Tests.size() - 1;
}

/// A target may work out the bank of a class from a type, and trust it to fit.
int TestBuilder::afterTypeOf(const Site &S) const {
  for (auto [Index, T] : enumerate(R.Tests))
    if (T.Ask->K == Question::Type && T.Ask->At == S.At)
      return Index;
  return S.After;
}

TestBuilder::Match &TestBuilder::record(const Node &N, const Site &S) {
  StringRef Name =
      N.Name.empty() && N.K == Node::Physical && N.What ? N.What->Name : N.Name;
  return Matches.emplace_back(
      Match{{Name, &N, S.At}, S.After, -1, S.IgnoreCopies});
}

TestBuilder::Match &TestBuilder::matchOf(const Node &N) {
  return *find_if(Matches, [&](const Match &M) { return M.B.At == &N; });
}

TestBuilder::Match *TestBuilder::firstNamed(StringRef Name) {
  Match *Found =
      find_if(Matches, [&](const Match &M) { return M.B.Name == Name; });
  return Name.empty() || Found == Matches.end() ? nullptr : Found;
}

void TestBuilder::testType(const Node &N, Type Ty, const Site &S) {
  if (!Ty.VT)
    return;
  if (Ty.VT == D.IPtr) {
    if (S.Pointer || N.K != Node::Number)
      add({S.Pointer ? Question::IsPointer : Question::IsPointerSized, S.At},
          {}, S.After, N);
    return;
  }
  if (!Ty.VT->hasLLT()) {
    fail(unsupported("a type has no GlobalISel equivalent", Ty.VT->Name));
    return;
  }
  if (!D.isBound() && Ty.VT->Element->Name == "bf16")
    fail(unsupported("GlobalISel cannot tell bfloat from half"));
  if (S.Pointer) {
    add({Question::PointerBits, S.At}, number(Ty.bits()), S.After, N);
    return;
  }
  if (!S.TypeKnown)
    add({Question::Type, S.At}, number(packType(Ty)), S.After, N);
}

void TestBuilder::testNumber(const Node &N, Match &M, int64_t Number) {
  int Found = needConstant(M);
  add({Question::Number, {M.B.Constant}}, number(Number), Found, N);
}

static int64_t bitsOf(const Node &Number) {
  unsigned Bits = Number.type().VT ? Number.type().VT->ScalarBits : 0;
  return Bits && Bits < 64 ? SignExtend64(Number.Literal, Bits)
                           : Number.Literal;
}

void TestBuilder::matchSymbol(const Node &N, const Instruction &Opcode,
                              const Site &S) {
  record(N, S);
  Rank.insert(Rank.end(), {-1, BySymbol});
  if (N.K == Node::Value && D.isBound())
    return;
  const auto *CC = N.as<CondCode>();
  StringRef Name = !CC ? "" : Opcode.Name == "G_FCMP" ? CC->Float : CC->Integer;
  if (Name.empty())
    return fail(unsupported("a condition code has no GlobalISel equivalent",
                            N.str() + " in " + Opcode.Name));
  add({Question::Symbol, S.At}, {nullptr, Name}, S.After, N);
}

void TestBuilder::matchOperands(const Node &N, const Site &S, size_t Own) {
  const Complex &C = *N.as<Complex>();
  if (!C.HasForms && C.Matcher.empty())
    return fail(
        unsupported("a complex pattern has no GlobalISel matcher", C.Name));
  if (!C.HasForms && P.FormOf)
    return fail(malformed(
        "a form can use other OperandForms, but not the C++ pattern '" +
        C.Name + "'"));
  if (!C.HasForms && !N.Children.empty()) {
    // What C++ renders cannot be compared, but equal operands render alike.
    auto SameName = [](const Node &A, const Node &B) {
      return A.Name == B.Name;
    };
    for (const Match &Earlier : ArrayRef(Matches).take_front(Own))
      if (Earlier.B.At->What == &C &&
          std::equal(N.Children.begin(), N.Children.end(),
                     Earlier.B.At->Children.begin(),
                     Earlier.B.At->Children.end(), SameName)) {
        add({Question::Same,
             S.At,
             S.IgnoreCopies,
             nullptr,
             nullptr,
             {Earlier.B.Where}},
            {}, -1, N, Relations);
        const Place *First = Earlier.B.Operands;
        for (auto [Index, Child] : enumerate(N.Children))
          record(Child, {{First, unsigned(Index)}, LastMatcher});
        return;
      }
  }
  const Place *In = Matches[Own].B.Operands =
      Shared.intern(Place{Place::Operands, S.At, &C});
  int Found = add({Question::Matches, {In}}, {},
                  C.HasForms ? S.After : std::max(S.After, LastMatcher), N);
  if (C.HasForms)
    R.Forms.push_back(In);
  else
    LastMatcher = Found;
  for (auto [Index, Child] : enumerate(N.Children)) {
    Site Part{{In, unsigned(Index)}, Found};
    if (C.HasForms) {
      matchOperand(Child, Part);
      continue;
    }
    if (!Child.Children.empty())
      return fail(unsupported(
          "a pattern looks into an operand that a C++ matcher renders",
          Child.str()));
    Match &M = record(Child, Part);
    if (Match *First = firstNamed(Child.Name); First && First != &M)
      add({Question::Same,
           needOperand(M),
           0,
           nullptr,
           nullptr,
           {needOperand(*First)}},
          {}, -1, Child, Relations);
  }
}

void TestBuilder::matchOperand(const Node &N, Site S) {
  S.IgnoreCopies = !D.isBound() && N.IgnoreCopies.value_or(S.IgnoreCopies);
  bool Repeated = false;
  if (Match *First = firstNamed(N.Name)) {
    needOperand(*First);
    add({Question::Same,
         S.At,
         S.IgnoreCopies,
         nullptr,
         nullptr,
         {First->B.Where}},
        {}, -1, N, Relations);
    Rank.insert(Rank.end(), {-1, BySameness});
    Repeated = N.Children.empty() && N.Guards.empty() &&
               (N.K == First->B.At->K || N.K == Node::Value) &&
               (!D.isBound() || N.What == First->B.At->What || !N.What);
  }
  size_t Own = Matches.size();
  record(N, S);
  if (Repeated)
    return;

  bool IsPart = S.At.In && S.At.In->K == Place::Operands;
  bool Typed = !S.Immediate && N.K != Node::Immediate && N.K != Node::Block &&
               N.K != Node::Symbol && !(IsPart && N.Children.empty());
  if (Typed)
    testType(N, N.type(), S);
  size_t Count = Rank.size();
  Rank.push_back(0);
  auto RankBy = [&](Specificity Kind) {
    Rank.push_back(Kind);
    --Rank[Count];
  };
  if (Typed)
    RankBy(S.Pointer ? ByPointer : ByType);
  if (Typed && !N.Labels.empty())
    RankBy(ByRecording);

  switch (N.K) {
  case Node::Value:
  case Node::Physical: {
    const auto *Reg = N.as<Register>();
    const RegClass *Class = Reg ? Reg->Class : classOf(N.What);
    if (!N.Guards.empty() || Class)
      RankBy(N.Guards.empty() ? ByBank : ByLeafCode);
    if (D.isBound()) {
      if (N.as<RegClass>() && Class->InBank)
        add({Question::Bank, S.At}, {Class->InBank}, S.After, N);
    } else if (Class && N.Guards.empty()) {
      add({Question::InClass, S.At, 0, nullptr,
           Reg ? Shared.classOf(Reg, N.type())
               : Shared.intern(ClassRef{ClassRef::Named, Class})},
          {}, afterTypeOf(S), N, Relations);
    } else if (!Class &&
               (N.K == Node::Physical || (N.as<Operand>() && !S.Immediate))) {
      fail(unsupported("a leaf is neither a register nor an immediate",
                       N.str()));
    }
    return;
  }
  case Node::Number:
    RankBy(ByNumber);
    return testNumber(N, Matches[Own],
                      S.Immediate && !D.isBound() ? N.Literal : bitsOf(N));
  case Node::Symbol:
    if (!N.as<TypeName>())
      return fail(unsupported("a leaf is neither a register nor an immediate",
                              N.str()));
    RankBy(ByNumber);
    return testNumber(N, Matches[Own],
                      D.ValueTypes[N.What->Types.in(0).next(0)].ScalarBits);
  case Node::Immediate:
  case Node::Block:
    RankBy(ByKind);
    if (!N.Guards.empty())
      RankBy(ByKind);
    add({N.K == Node::Block ? Question::IsBlock : Question::IsImmediate, S.At},
        {}, S.After, N);
    return;
  case Node::Splat:
    RankBy(ByInstruction);
    add({Question::IsSplat, S.At, N.Literal}, {}, S.After, N);
    return;
  case Node::Operands:
    RankBy(ByComplex);
    return matchOperands(N, S, Own);
  case Node::Constant:
    RankBy(ByConstant);
    if (D.isBound()) {
      needConstant(Matches[Own]);
      return;
    }
    break;
  default:
    RankBy(ByInstruction);
  }

  if (N.Types.empty() || N.type().VT == D.OtherVT)
    return fail(
        unsupported("a leaf is neither a register nor an immediate", N.str()));
  const Place *In = Shared.intern(
      Place{S.IgnoreCopies ? Place::PastCopies : Place::Definition, S.At});
  int Found = add({Question::Opcode, {In}}, {N.opcode()}, S.After, N);
  Matches[Own].B.Definition = In;
  Matches[Own].Defined = Found;
  if (N.K == Node::Operation) {
    if (!is_contained(R.Covered, In))
      R.Covered.push_back(In);
    if (D.isBound() && N.opcode()->Pinned)
      add({Question::CanFold, {In}}, {}, -1, N, Code);
  }
  if (S.Pointer || S.IgnoreCopies || !Typed)
    testType(N, N.type(),
             {{In, 0},
              Found,
              !D.isBound() &&
                  N.opcode()->Operands[0].What->Name.starts_with("ptype")});
  matchInstruction(N, In, Found, S.IgnoreCopies);
}

void TestBuilder::matchInstruction(const Node &N, const Place *In, int After,
                                   bool IgnoreCopies) {
  const Operator &Op = *N.as<Operator>();
  const Instruction &Opcode = *N.opcode();
  unsigned NumResults = N.Types.size(), Index = NumResults;
  unsigned NumOperands = NumResults + Op.Intrinsic + N.Children.size();
  Rank.insert(Rank.end(), {-int(NumOperands), int(Opcode.Def->getID())});
  if (Op.Intrinsic) {
    After = add({Question::Symbol, {In, Index++}}, {&Op}, After, N);
    Rank.push_back(Op.Def->getID());
  }
  if (Opcode.Variadic || NumOperands > Opcode.Operands.size())
    After = add({Question::NumOperands, {In}}, number(NumOperands), After, N);
  if (Op.Atomic || Op.NonAtomic) {
    unsigned Plain = 1U << unsigned(AtomicOrdering::NotAtomic);
    add({Question::MemoryOrdering, {In}, Op.Atomic ? 0xff & ~Plain : Plain}, {},
        After, N);
  }

  // Operands that share a type index have one type, so one test covers them.
  SmallVector<std::pair<const Entity *, int64_t>, 4> Tested;
  auto SiteOf = [&](unsigned At, Type Ty) {
    Site S{{In, At}, After};
    S.IgnoreCopies = IgnoreCopies;
    const Operand *Declared = At < Opcode.Operands.size() && !Op.Intrinsic
                                  ? dyn_cast<Operand>(Opcode.Operands[At].What)
                                  : nullptr;
    if (!Declared)
      return S;
    S.Pointer = Declared->Pointer && !D.isBound();
    S.Immediate = Declared->Immediate;
    if (Ty.VT && Ty.VT->hasLLT() && !S.Immediate &&
        Declared->Name.contains("type")) {
      std::pair<const Entity *, int64_t> Fact(Declared, packType(Ty));
      S.TypeKnown = is_contained(Tested, Fact);
      Tested.push_back(Fact);
    }
    return S;
  };
  for (auto [Result, Ty] : enumerate(N.Types)) {
    Site S = SiteOf(Result, Ty);
    S.TypeKnown |= In && !Result; // Its user has tested it.
    testType(N, Ty, S);
  }

  ArrayRef<Node> Children = N.Children;
  if (Op.IfFloat && !Children.empty()) {
    matchSymbol(Children.back(), Opcode, {{In, Index++}, After});
    Children = Children.drop_back();
  }
  for (auto [Number, Child] : enumerate(Children)) {
    Site S = SiteOf(Index++, Child.Name.empty() || !firstNamed(Child.Name)
                                 ? Child.type()
                                 : Type());
    if (Op.Intrinsic && Number < 64) {
      S.Pointer = Op.Pointers >> Number & 1 && !D.isBound();
      S.Immediate = Op.Immediates >> Number & 1;
    }
    matchOperand(Child, S);
  }
}

void TestBuilder::matchRoot(const Node &N) {
  Site S;
  S.IgnoreCopies = !D.isBound() && N.IgnoreCopies.value_or(false);
  record(N, S);
  if (N.K == Node::Operation || (N.K == Node::Constant && !D.isBound())) {
    R.Root = N.opcode();
    matchInstruction(N, nullptr, -1, S.IgnoreCopies);
  } else if (N.K == Node::Splat) {
    R.Root = D.instruction("G_BUILD_VECTOR");
    testType(N, N.type(), S);
    add({Question::IsSplat, S.At, N.Literal}, {}, -1, N);
  } else if (N.K == Node::Constant || N.K == Node::Number) {
    R.Root = D.instruction("G_CONSTANT");
    testType(N, N.type(), S);
    if (!D.isBound())
      Matches[0].B.Where.Index = 1;
    if (N.K == Node::Number)
      testNumber(N, Matches[0], bitsOf(N));
    else
      needConstant(Matches[0]);
  } else {
    return fail(unsupported("the pattern's root is no instruction", N.str()));
  }
  for (auto [Index, Home] : enumerate(R.Emits->ResultHomes)) {
    Position At{nullptr, unsigned(Index)};
    if (Home.first)
      add({Question::InClass, At, 0, nullptr, Home.first}, {},
          afterTypeOf({At}), N);
    else if (Home.second)
      add({Question::Bank, At}, {Home.second}, -1, N);
  }
}

Expected<Rule> TestBuilder::run() {
  const Node &Source = *R.Source;
  R.Complexity =
      complexityOf(Source) + P.AddedComplexity + (P.Where != nullptr);
  for (const Predicate *Required : R.Emits->Predicates)
    add({Question::Holds, {}, 0, Required}, {}, -1, Source);
  if (P.FormOf)
    matchOperand(Source, {});
  else
    matchRoot(Source);
  // Operands before their users, as SelectionDAG would have it.
  for (size_t I = Matches.size(); I-- && !Failure;)
    for (const Guard &G : Matches[I].B.At->Guards)
      testGuard(*Matches[I].B.At, G);
  if (P.Where && !Failure)
    testWhere(Source, P.Where, nullptr, [&](StringRef Name) {
      const Match *M = firstNamed(Name);
      return M ? M->B.At : Name == "value" ? &Source : nullptr;
    });
  if (!Failure)
    prepareArguments();
  if (Failure)
    return std::move(*Failure);

  for (const Match &M : Matches)
    if (&M == firstNamed(M.B.Name))
      R.Bindings.push_back(M.B);
  std::vector<Test> Sorted;
  SmallVector<int, 32> NewIndex(R.Tests.size());
  Sorted.reserve(R.Tests.size());
  for (unsigned T = Shape; T <= Facts; ++T)
    for (auto [Index, Old] : enumerate(R.Tests))
      if (Old.Tier == T) {
        NewIndex[Index] = Sorted.size();
        Sorted.push_back(Old);
        Sorted.back().After = Old.After < 0 ? -1 : NewIndex[Old.After];
      }
  R.Tests = std::move(Sorted);
  return std::move(R);
}

Expected<Rule> wavesel::buildRule(Description &D, Pool &Shared, const Recipe &R,
                                  const Node &Source, std::vector<int> &Rank) {
  return TestBuilder(D, Shared, R, Source, Rank).run();
}
