//===- RuleArguments.cpp - The operands of steps, and their classes -------===//

#include "StepBuilder.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::detail;

Home StepBuilder::homeOf(const RegClass *Class) {
  if (!Class)
    return {};
  return {Shared.intern({ClassRef::Named, Class}), Class->InBank, Class->Bits};
}

const ClassRef *StepBuilder::derive(ClassRef::Kind K, const ClassRef *Of,
                                    const SubRegIndex *Index) {
  if (!Of || !Index)
    return nullptr;
  if (Of->K == ClassRef::Named && !D.mayHaveSubReg(*Of->Class, *Index))
    fail(malformed("the class '" + Of->Class->Name + "' has no subregister '" +
                   Index->Name + "'"));
  return D.isBound() ? nullptr : Shared.intern({K, nullptr, Of, Index});
}

/// The class of a value that a part is taken from.
const ClassRef *StepBuilder::superClass(const Node &Value,
                                        const SubRegIndex *Index) {
  if (const ClassRef *Class = homeOf(Value).Class)
    return Class;
  if (D.isBound() || !Index)
    return nullptr;
  return Shared.intern(
      {ClassRef::InBank, nullptr, nullptr, Index, Value.type().VT});
}

Home StepBuilder::homeOf(const Node &N, unsigned Output) {
  if (N.K == Node::Value) {
    const Node *Matched = Source.findName(N.Name);
    return homeOf(classOf(N.What) || !Matched ? classOf(N.What)
                                              : Matched->as<RegClass>());
  }
  if (N.K != Node::Emit)
    return {};
  auto Index = [&](unsigned Child) {
    return symbol<SubRegIndex>(N, Child, "a subregister index");
  };
  if (is(N, "REG_SEQUENCE") || is(N, "COPY_TO_REGCLASS"))
    return homeOf(
        symbol<RegClass>(N, is(N, "COPY_TO_REGCLASS"), "a register class"));
  if (is(N, "EXTRACT_SUBREG")) {
    const SubRegIndex *Part = Index(1);
    return {derive(ClassRef::Part, superClass(N.Children[0], Part), Part),
            homeOf(N.Children[0]).InBank, Part ? unsigned(Part->Bits) : 0};
  }
  if (is(N, "INSERT_SUBREG") || is(N, "SUBREG_TO_REG")) {
    Home Whole = is(N, "INSERT_SUBREG") ? homeOf(N.Children[0]) : Home();
    if (!Whole.Class && !D.isBound() && Index(2))
      Whole.Class = Shared.intern(
          {ClassRef::Holding, nullptr, nullptr, Index(2), N.type().VT});
    return Whole;
  }
  const Instruction &I = *N.as<Instruction>();
  return Output < I.NumOutputs ? homeOf(classOf(I.Operands[Output].What))
                               : Home();
}

void StepBuilder::addClasses(const Node &N, Step &S) {
  auto Index = [&](unsigned Child) {
    return symbol<SubRegIndex>(N, Child, "a subregister index");
  };
  const ClassRef *Own = homeOf(N).Class;
  auto &Classes = S.Classes;
  if (is(N, "COPY_TO_REGCLASS")) {
    Classes = {{0, Own}};
  } else if (is(N, "EXTRACT_SUBREG")) {
    Classes = {{0, Own},
               {1, derive(ClassRef::WithPart,
                          superClass(N.Children[0], Index(1)), Index(1))}};
  } else if (is(N, "INSERT_SUBREG") || is(N, "SUBREG_TO_REG")) {
    const ClassRef *Part = homeOf(N.Children[1]).Class;
    Classes = {{0, Own}};
    if (is(N, "INSERT_SUBREG"))
      Classes.emplace_back(1, Own);
    Classes.emplace_back(2,
                         Part ? Part : derive(ClassRef::Part, Own, Index(2)));
  } else if (is(N, "REG_SEQUENCE")) {
    if (N.Children.size() < 3 || N.Children.size() % 2 == 0)
      return fail(malformed("REG_SEQUENCE takes a class, then pairs of a value "
                            "and a subregister index"));
    Classes = {{0, Own}};
    for (unsigned I = 1; I != N.Children.size(); I += 2)
      Classes.emplace_back(I, derive(ClassRef::Part, Own, Index(I + 1)));
  }
  if (D.isBound())
    Classes.clear();
}

Argument StepBuilder::temporary(Type Ty, const Home &H) {
  if (!Ty.VT || !Ty.VT->hasLLT()) {
    // The class or the subregister index still gives a size.
    auto Integer = find_if(D.ValueTypes, [&](const ValueType &VT) {
      return VT.Integer && VT.Bits == H.Bits &&
             (H.Bits <= 64 ? !VT.Elements
                           : VT.ScalarBits == 32 && !VT.Scalable);
    });
    if (Integer == D.ValueTypes.end())
      fail(unsupported("a temporary has no GlobalISel type",
                       Ty.VT ? Ty.VT->Name : "state its type"));
    else
      Ty = {&*Integer};
  }
  R.Temps.push_back({Ty, H.Class ? H.Class->Class : nullptr, H.InBank});
  return argument(Argument::Temp, R.Temps.size() - 1);
}

Argument StepBuilder::read(const Outputs &Defined, unsigned Index) {
  if (Index >= Defined.size()) {
    fail(malformed("an instruction with no output is used as an operand"));
    return {};
  }
  Argument A = Defined[Index];
  if (A.K == Argument::Physical) {
    const RegClass *Class = cast<Register>(A.What)->Class;
    Home H = homeOf(Class);
    Argument Copy = temporary({}, H);
    copy(Copy, A,
         H.Class ? Shared.intern({ClassRef::CopyOf, nullptr, H.Class})
                 : nullptr);
    A = Copy;
  }
  if (A.K == Argument::Temp)
    R.Temps[A.Literal].Read = true;
  return A;
}

Argument StepBuilder::reference(const Node &N) {
  if (auto Known = Named.find(N.Name); Known != Named.end())
    return read(Known->second, N.K == Node::Output ? N.Literal : 0);
  const Node *Matched = Source.findName(N.Name);
  Argument A = argument(Argument::Matched, 0, nullptr, N.Name);
  A.Bits = bitsOf(N);
  if (!Matched || N.K == Node::Output) {
    fail(malformed(
        "$" + N.Name +
        " is neither an instruction of the result nor a value of the pattern"));
    return A;
  }
  const Instruction *Opcode =
      Matched->K == Node::Operation ? Matched->opcode() : nullptr;
  bool HasPayload = Opcode && Matched->Children.empty() &&
                    !Matched->as<Operator>()->Intrinsic &&
                    Opcode->Operands.size() == 2;
  bool IsPart = Source.find([&](const Node &Parent) {
    return Parent.K == Node::Operands &&
           is_contained(make_pointer_range(Parent.Children), Matched);
  });
  if (HasPayload && (D.isBound() || (N.K == Node::Operation && !IsPart)))
    A.K = Argument::Payload;
  else if (D.isBound() &&
           (Matched->K == Node::Constant || Matched->K == Node::Number))
    A.K = Argument::Constant;
  else if (Matched->K == Node::Constant && N.K == Node::Constant && !IsPart)
    A.K = Argument::Payload;
  else if (const auto *O = N.as<Operand>(); O && !D.isBound())
    A.What = O->ZeroRegister;
  return A;
}

Argument StepBuilder::calc(const Node &N) {
  Argument A = argument(Argument::Calc);
  const auto *Dag = cast<DagInit>(N.Dag);
  Expected<Expr> E = readExpr(Dag->getArg(0), Dag->getArgNameStr(0));
  if (!E) {
    fail(E.takeError());
    return A;
  }
  if (const auto *F = N.as<Fragment>())
    E->rename([&](StringRef Name) {
      auto Found = find(F->Parameters, Name);
      StringRef Given = Found == F->Parameters.end()
                            ? ""
                            : N.Children[Found - F->Parameters.begin()].Name;
      if (Given.empty())
        fail(malformed("the Calc in '" + F->Name + "' needs $" + Name +
                       " to be a name from the pattern"));
      return Given.str();
    });
  for (const std::string &Name : E->names())
    if (!Source.findName(Name))
      fail(malformed("the Calc uses $" + Name +
                     ", which the pattern does not name" +
                     suggest(Name, Source.names(), "$")));

  // A Calc is as wide as its operand, unless its own names say otherwise.
  auto Widths = [&](StringRef Name) { return widthOf(Source.findName(Name)); };
  Expr Fitted = *E;
  Error Misfit = inferWidths(Fitted, Widths, bitsOf(N));
  if (Misfit && N.Casts.empty() && !errorToBool(inferWidths(*E, Widths, 0)) &&
      E->root().Width >= 16) {
    consumeError(std::move(Misfit));
    Fitted = std::move(*E);
  } else if (Misfit) {
    fail(std::move(Misfit));
  }
  A.Bits = Fitted.root().Width;
  A.Value = std::make_shared<Expr>(std::move(Fitted));
  return A;
}

/// The first operand of an EXTRACT_SUBREG, with the part set.
Argument StepBuilder::part(const Node &N) {
  std::vector<Argument> Whole;
  addArguments(N.Children[0], {}, Whole);
  if (Whole.size() != 1 || Whole[0].K == Argument::Rendered) {
    fail(unsupported(
        "EXTRACT_SUBREG is applied to something other than a register"));
    return {};
  }
  if (Whole[0].Part) {
    Argument Copy = temporary(N.Children[0].type(), homeOf(N.Children[0]));
    copy(Copy, Whole[0]);
    Whole[0] = read({Copy}, 0);
  }
  if (Whole[0].K == Argument::Matched)
    Whole[0].What = nullptr;
  Whole[0].Part = symbol<SubRegIndex>(N, 1, "a subregister index");
  if (const SubRegIndex *Index = Whole[0].Part; Index && D.isBound()) {
    unsigned Bits = N.Children[0].type().bits();
    if (N.Children[0].K == Node::Value && Bits > 32 &&
        unsigned(Index->Offset + Index->Bits) > Bits)
      fail(malformed(N.Children[0].str() + " has " + Twine(Bits) +
                     " bits, so it has no subregister '" + Index->Name + "'"));
    homeOf(N);
  }
  return Whole[0];
}

void StepBuilder::addArguments(const Node &N, const Home &Wanted,
                               std::vector<Argument> &Args) {
  if (D.isBound() && is(N, "EXTRACT_SUBREG") && N.Name.empty())
    return Args.push_back(part(N));
  if (isStep(N)) {
    if (P.FormOf)
      return fail(malformed(
          "a form yields names, numbers and Calcs, but no instructions"));
    Outputs Defined = emit(N, Wanted, false);
    if (!N.IsEffect)
      Args.push_back(read(Defined, 0));
    return;
  }
  switch (N.K) {
  case Node::Number:
    Args.push_back(argument(Argument::Number, N.Literal));
    Args.back().Bits = bitsOf(N);
    // An immediate operand means the number as written; a register, its bits.
    if (D.isBound() && (P.RewriteSet || classOf(N.Fills) || !N.Fills))
      Args.back().Literal = SignExtend64(N.Literal, bitsOf(N));
    return;
  case Node::Calc:
    return Args.push_back(calc(N));
  case Node::Physical:
    if (!N.Name.empty())
      break;
    return Args.push_back(argument(Argument::Physical, 0, N.What));
  case Node::Symbol:
    if (isa<TypeName>(N.What) && P.RewriteSet)
      return Args.push_back(
          argument(Argument::Number,
                   D.ValueTypes[N.What->Types.in(0).next(0)].ScalarBits));
    if (!isa<SubRegIndex>(N.What))
      return fail(unsupported("an operand of the result is no value", N.str()));
    return Args.push_back(argument(Argument::Symbol, 0, N.What));
  case Node::Undefined: {
    Argument Temp = temporary(N.type(), Wanted);
    R.Steps.push_back({D.instruction("IMPLICIT_DEF"), nullptr, {Temp}, 1, {}});
    return Args.push_back(read({Temp}, 0));
  }
  case Node::Rendered: {
    const Node &Of = N.Children[0];
    if (N.as<Transform>()->Renderer.empty())
      return fail(
          unsupported("a transform has no GlobalISel renderer", N.What->Name));
    if (Of.K == Node::Number && !N.as<Transform>()->OfOperand && !P.FormOf) {
      Args.push_back(argument(Argument::Rendered, Of.Literal, N.What));
      Args.back().Bits = bitsOf(Of);
      return;
    }
    if (Of.Name.empty() || P.FormOf)
      return fail(
          unsupported("a transform is applied to something other than a name",
                      N.What->Name));
    return Args.push_back(argument(Argument::Rendered, 0, N.What, Of.Name));
  }
  case Node::Operands:
    if (!N.Name.empty())
      break;
    for (const Node &Child : N.Children)
      addArguments(Child, {}, Args);
    return;
  default:
    break;
  }
  if (N.Name.empty())
    return fail(unsupported("an operand of the result is no value", N.str()));
  Args.push_back(reference(N));
}
