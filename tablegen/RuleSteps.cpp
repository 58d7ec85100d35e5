//===- RuleSteps.cpp - From a result tree to a list of instructions -------===//

#include "StepBuilder.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

void StepBuilder::fail(Error E) {
  if (Failure)
    consumeError(std::move(E));
  else
    Failure = std::move(E);
}

void StepBuilder::copy(Argument To, Argument From, const ClassRef *Class) {
  R.Steps.push_back({D.instruction("COPY"),
                     nullptr,
                     {std::move(To), std::move(From)},
                     1,
                     {}});
  if (Class && !D.isBound())
    R.Steps.back().Classes = {{0, Class}};
}

void StepBuilder::addGenericUses(const Node &N, Step &S) {
  ArrayRef<Node> Children = N.Children;
  if (S.Op->Intrinsic)
    S.Args.push_back(argument(Argument::Symbol, 0, S.Op));
  if (S.Op->IfFloat && !Children.empty()) {
    if (const auto *CC = Children.back().as<CondCode>()) {
      StringRef Name = S.Inst == S.Op->IfFloat ? CC->Float : CC->Integer;
      if (Name.empty())
        fail(malformed(CC->Name + " does not apply to " + S.Inst->Name));
      S.Args.push_back(argument(Argument::Symbol, 0, CC, Name));
    } else {
      addArguments(Children.back(), {}, S.Args);
    }
    Children = Children.drop_back();
  }
  for (const Node &Child : Children)
    addArguments(Child, {}, S.Args);
}

void StepBuilder::addUses(const Node &N, const Home &Own, Step &S) {
  if (is(N, "EXTRACT_SUBREG"))
    return S.Args.push_back(part(N));
  ArrayRef<Node> Children = N.Children;
  bool IsSequence = is(N, "REG_SEQUENCE");
  if (IsSequence)
    Children = Children.drop_front();
  else if (is(N, "COPY_TO_REGCLASS"))
    Children = Children.drop_back();
  size_t Start = R.Steps.size();
  for (const Node &Child : Children) {
    Home Wanted = homeOf(classOf(Child.Fills));
    if (IsSequence && &Child != &Children.back())
      if (const auto *Index = (&Child)[1].as<SubRegIndex>())
        Wanted = {nullptr, Own.InBank, unsigned(Index->Bits)};
    size_t Before = R.Steps.size();
    addArguments(Child, Wanted, S.Args);
    // LLVM emits the last operand's instructions first, and schedules show it.
    if (!D.isBound())
      std::rotate(R.Steps.begin() + Start, R.Steps.begin() + Before,
                  R.Steps.end());
  }
}

StepBuilder::Outputs StepBuilder::emit(const Node &N, const Home &Wanted,
                                       bool IsRoot) {
  Step S;
  S.Op = N.as<Operator>();
  S.Inst = S.Op ? N.opcode() : N.as<Instruction>();
  if (S.Op && (!P.RewriteSet || !S.Inst)) {
    fail(S.Inst
             ? unsupported("the result has a node that only a Rewrite may emit",
                           S.Op->Name)
             : unsupported("an operator has no GlobalISel equivalent",
                           S.Op->Name));
    return {};
  }
  const Instruction &I = *S.Inst;
  if (D.isBound())
    for (const Predicate *Required : I.Predicates)
      if (!is_contained(R.Predicates, Required))
        R.Predicates.push_back(Required);
  addClasses(N, S);
  if (Failure)
    return {};

  Home Own;
  S.NumDefs = S.Op ? S.Op->NumResults : I.NumOutputs;
  for (unsigned Output = 0; Output != S.NumDefs; ++Output) {
    Home H = homeOf(N, Output);
    if (!H.Class && !H.InBank && !Output && !S.Op)
      H = {Wanted.Class, Wanted.InBank, Wanted.Bits ? Wanted.Bits : H.Bits};
    if (!Output)
      Own = H;
    auto *Result = find_if(P.Destinations, [&](Pattern::Destination To) {
      return To.Output == int(Output);
    });
    const auto *Optional =
        S.Op ? nullptr : dyn_cast<Operand>(I.Operands[Output].What);
    if (IsRoot && Result != P.Destinations.end())
      S.Args.push_back(
          argument(Argument::Result, Result - P.Destinations.begin()));
    else if (Optional && Optional->Default)
      fail(unsupported("an instruction has an optional output", I.Name));
    else
      S.Args.push_back(temporary(N.Types[Output], H));
  }
  Outputs Defined(S.Args.begin(), S.Args.end());
  for (const Register *Reg : I.ImplicitDefs)
    Defined.push_back(argument(Argument::Physical, 0, Reg));

  if (S.Op)
    addGenericUses(N, S);
  else
    addUses(N, Own, S);
  if (is(N, "COPY_TO_REGCLASS") || is(N, "EXTRACT_SUBREG"))
    S.Inst = D.instruction("COPY");
  R.Steps.push_back(std::move(S));
  if (!N.Name.empty())
    Named[N.Name] = Defined;
  return Defined;
}

void StepBuilder::copyPhysicalInputs() {
  size_t Root = R.Steps.size() - 1;
  Source.find([&](const Node &N) {
    if (N.K != Node::Physical || !N.What || (!N.Name.empty() && !D.isBound()))
      return false;
    size_t Reader = Root;
    for (size_t I = Root; D.isBound() && I--;)
      if (is_contained(R.Steps[I].Inst->ImplicitUses, N.What) ||
          any_of(drop_begin(R.Steps[I].Args, R.Steps[I].NumDefs),
                 [&](const Argument &A) { return A.What == N.What; }))
        Reader = I;
    Argument Input = argument(Argument::Matched, 0, nullptr,
                              N.Name.empty() ? N.What->Name : N.Name);
    Input.Bits = bitsOf(N);
    copy(argument(Argument::Physical, 0, N.What), Input);
    std::rotate(R.Steps.begin() + Reader, R.Steps.end() - 1, R.Steps.end());
    Root += D.isBound();
    return false;
  });
}

static bool dependsOnBank(const ClassRef *Class) {
  return Class && (Class->K == ClassRef::InBank || dependsOnBank(Class->Of));
}

void StepBuilder::finishRoot(const Node &Root) {
  bool Unused =
      any_of(Source.Guards, [](const Guard &G) { return G.Of->NoUse; });
  for (auto [Index, To] : enumerate(P.Destinations)) {
    Home H;
    if (To.Physical) {
      H = {Shared.classOf(To.Physical, Source.Types[Index]),
           To.Physical->InBank};
      if (!To.Physical->Class && !D.isBound())
        return fail(unsupported("a physical result is in no register class",
                                To.Physical->Name));
      // Only within a bank is a copy sure to keep a value's meaning: a flag is
      // no lane mask.
      if (!H.InBank && !D.isBound() && !D.all("RegisterBank").empty())
        return fail(unsupported("a physical result is in no register bank",
                                To.Physical->Name));
      copy(argument(Argument::Result, Index),
           argument(Argument::Physical, 0, To.Physical),
           Shared.intern({ClassRef::CopyOf, nullptr, H.Class}));
    } else if (To.Output >= 0) {
      // The source's class says nothing about where a copy of it goes.
      H = Root.K == Node::Value ? homeOf(classOf(Root.What))
                                : homeOf(Root, To.Output);
      if (!H.Class && !D.isBound())
        return fail(unsupported("the register class of a result is unknown",
                                Root.str()));
    } else if (!Unused) {
      return fail(unsupported(
          "the result computes fewer values than the pattern", Root.str()));
    }
    if (D.isBound())
      R.ResultHomes.emplace_back(nullptr, P.RewriteSet ? nullptr : H.InBank);
    else
      R.ResultHomes.emplace_back(dependsOnBank(H.Class) ? nullptr : H.Class,
                                 nullptr);
  }
}

Expected<Recipe> StepBuilder::run() {
  if (P.FormOf) {
    Step Yields;
    for (const Node &N : P.Results)
      addArguments(N, {}, Yields.Args);
    R.Steps.push_back(std::move(Yields));
  } else {
    for (const Node &N : drop_end(P.Results)) {
      if (isStep(N))
        emit(N, {}, false);
      else
        fail(malformed("only the last of several results may be something "
                       "other than an instruction"));
    }
    const Node &Root = P.Results.back();
    if (isStep(Root)) {
      emit(Root, {}, true);
    } else {
      std::vector<Argument> Value;
      addArguments(Root, {}, Value);
      if (Value.size() != 1 || P.Destinations.empty() ||
          (!D.isBound() && Root.K != Node::Value))
        fail(unsupported("the result is no instruction", Root.str()));
      else
        copy(argument(Argument::Result), Value[0],
             homeOf(classOf(Root.What)).Class);
    }
    if (!Failure) {
      copyPhysicalInputs();
      finishRoot(Root);
    }
  }
  if (Failure)
    return std::move(*Failure);
  return std::move(R);
}

Expected<Recipe> wavesel::buildRecipe(Description &D, Pool &Shared,
                                      const Pattern &P) {
  return StepBuilder(D, Shared, P).run();
}
