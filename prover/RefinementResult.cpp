//===- RefinementResult.cpp - What a rule's steps compute -----------------===//

#include "Refinement.h"

#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

//===----------------------------------------------------------------------===//
// Values in registers
//===----------------------------------------------------------------------===//

/// The bit of \p Mask, in place, that belongs to the lane under proof.
Term Refinement::laneBit(Term Mask) {
  unsigned Width = T.width(Mask);
  Term Lane = T.combine(Op::URem, T.variable("lane", 8),
                        T.number(std::min(Width, 64U), 8));
  return T.combine(Op::Shl, T.number(1, Width), Lane);
}

/// The class that says how a result is held: values of one type have one
/// representation in each bank.
const RegClass *Refinement::resultClass(const Recipe &R, unsigned Index,
                                        unsigned Width) {
  if (Index >= R.ResultHomes.size())
    return nullptr;
  auto [Stated, InBank] = R.ResultHomes[Index];
  if (Stated && Stated->Class)
    return Stated->Class;
  for (const RegClass *Class : Lib.Representing)
    if (InBank && Class->InBank == InBank &&
        (keeps(Class, Width) || (Width == 1 && isLaneMask(Class))))
      return Class;
  return nullptr;
}

Term Refinement::contents(const RegClass &Class, const Datum &D) {
  return call(Class.Def->getValueAsDef("Contents"), D, 0).Bits;
}

/// What an operand of \p Class sees in its low \p Width bits.
Term Refinement::widen(const Datum &D, unsigned Width, const RegClass *Class) {
  Term Bits = observe(D);
  unsigned Have = T.width(Bits);
  if (Width == 1 && Have > 1 && isLaneMask(Class))
    return T.nonzero(T.both(Bits, laneBit(Bits)));
  if (Width <= Have || (D.Constant && !(Have == 1 && Class)))
    return T.signResize(Bits, Width);

  // The host converts a boolean to the kind that its reader takes. A reader of
  // plain integers gets a lane mask only in a rule that computes one.
  SmallVector<const RegClass *> Homes{Class ? Class : D.Class};
  if (Have == 1 && Class) {
    Homes.push_back(ResultClass);
    copy_if(Lib.Representing, std::back_inserter(Homes),
            [](const RegClass *Each) { return keeps(Each, 1); });
  } else {
    Homes.push_back(D.Class);
  }
  for (const RegClass *Home : Homes) {
    if ((D.Matched || D.Constant || keeps(D.Class, Have)) &&
        keeps(Home, Have)) {
      Bits = contents(*Home, plain(Bits));
      break;
    }
    if (Have == 1 && isLaneMask(Home)) {
      Term Others = T.variable("?others" + Twine(Bits), Width),
           Own = laneBit(Others);
      return T.select(Bits, T.either(Others, Own),
                      T.both(Others, T.invert(Own)));
    }
  }
  if (Width <= T.width(Bits))
    return T.resize(Bits, Width);
  return Padded.emplace_back(T.join(T.fresh(Width - T.width(Bits)), Bits));
}

void Refinement::pass(const Argument &A, Scope &S, std::vector<Passed> &To) {
  auto Find = [&](StringRef Name) {
    auto It = S.Names.find(Name);
    return It != S.Names.end()
               ? It->second
               : Scope::Binding{fail("unknown name $" + Name), {}};
  };
  Datum D;
  switch (A.K) {
  case Argument::Matched:
  case Argument::Payload:
  case Argument::Constant: {
    Scope::Binding B = Find(A.Name);
    if (B.HasOperands && !A.Part && A.K == Argument::Matched)
      return append_range(To, B.Operands);
    D = B.Value;
    D.Constant |= A.K == Argument::Constant;
    break;
  }
  case Argument::Number:
    D = constant(T.number(A.Literal, A.Bits ? A.Bits : 64));
    break;
  case Argument::Calc:
    D = constant(test(A.Value.get(), [&](StringRef Name, unsigned) {
      return Find(Name).Value;
    }));
    break;
  case Argument::Temp:
  case Argument::Result: {
    auto &Written = A.K == Argument::Temp ? Temps : Results;
    D = Written.lookup_or(A.Literal, plain(T.fresh(1)));
    break;
  }
  case Argument::Physical:
    if (!A.What) {
      D = plain(T.fresh(64));
    } else if (Registers.contains(A.What->Name)) {
      D = Registers[A.What->Name];
    } else if (const Record *Def = A.What->Def; Def->isSubClassOf("Computes")) {
      auto None = [&](StringRef Name, unsigned = 0) {
        return fail("unknown name $" + Name, Def);
      };
      const ListInit *Outputs = Def->getValueAsListInit("Outputs");
      const Expr *E =
          Outputs->empty() ? nullptr : read(Outputs->getElement(0), Def);
      D = constant(
          run(typed(E, Def, [](StringRef) { return 0U; }, 0), None).Bits);
    } else {
      D = Registers[A.What->Name] = plain(T.fresh(64));
    }
    break;
  case Argument::Symbol:
  case Argument::Rendered:
    D = plain(T.fresh(64));
    break;
  }
  if (A.Part) {
    if (A.Part->Bits <= 0 || A.Part->Offset < 0)
      D = fail("the position of '" + A.Part->Name + "' is unknown");
    else
      D = plain(T.slice(widen(D, A.Part->Offset + A.Part->Bits), A.Part->Offset,
                        A.Part->Bits));
  }
  To.push_back({D, std::nullopt});
}

//===----------------------------------------------------------------------===//
// Machine instructions
//===----------------------------------------------------------------------===//

Term Refinement::readOperand(const Entity *Slot, ArrayRef<Passed> Parts,
                             unsigned Width) {
  const Record *Def = Slot->Def;
  if (!Def->isSubClassOf("Reads"))
    return Parts.size() == 1
               ? widen(Parts[0].Value, Width, classOf(partsOf(Slot)[0]))
               : fail("'" + Slot->Name + "' has several parts and no Reads",
                      Def, Width)
                     .Bits;

  const DagInit *Names = Def->getValueAsDag("MIOperandInfo");
  ArrayRef<const Entity *> Kinds = partsOf(Slot);
  auto Index = [&](StringRef Name) {
    std::optional<unsigned> I = Names->getArgNo(Name);
    if (!I)
      fail("unknown name $" + Name, Def);
    return I.value_or(0);
  };
  const Expr *E = typed(
      read(Def->getValueAsDag("Value"), Def), Def,
      [&](StringRef Name) { return seenWidth(Kinds[Index(Name)]); }, Width,
      true);
  Term Value =
      widen(run(E,
                [&](StringRef Name, unsigned W) {
                  unsigned I = Index(Name);
                  return plain(widen(Parts[I].Value, W, classOf(Kinds[I])));
                }),
            Width);

  if (Parts[0].StandsFor) {
    StandIn &Forms = StandIns[*Parts[0].StandsFor];
    if (unsigned Matched = T.width(Forms.Variable);
        !Forms.Read && Matched <= Width)
      Forms.Read = T.resize(Value, Matched);
  }
  return Value;
}

SmallVector<Datum, 2> Refinement::execute(const Instruction &Inst,
                                          ArrayRef<Passed> Inputs) {
  const Record *Def = Inst.Def;
  if (!Def->isSubClassOf("Computes"))
    return {fail("'" + Inst.Name + "' does not say what it Computes")};

  struct Readable {
    const Entity *Kind;
    ArrayRef<Passed> Parts;
    std::optional<Term> Value;
  };
  StringMap<Readable> Names;
  for (const Instruction::Slot &Slot :
       drop_begin(Inst.Operands, Inst.NumOutputs)) {
    ArrayRef<const Entity *> Kinds = partsOf(Slot.What);
    if (Inputs.size() < Kinds.size())
      return {fail("'" + Inst.Name + "' lacks operands")};
    Names[Slot.Name] = {Slot.What, Inputs.take_front(Kinds.size()),
                        std::nullopt};
    Inputs = Inputs.drop_front(Kinds.size());
  }
  Scope None;
  std::vector<Passed> Implicit;
  Implicit.reserve(Inst.ImplicitUses.size());
  for (const Register *Use : Inst.ImplicitUses) {
    Argument A;
    A.K = Argument::Physical;
    A.What = Use;
    pass(A, None, Implicit);
    Names[Use->Name] = {Use, Implicit.back(), std::nullopt};
  }

  auto WidthOf = [&](StringRef Name) {
    if (Names.contains(Name))
      return seenWidth(Names[Name].Kind);
    fail("'" + Name + "' is not among the operands or Uses", Def);
    return 0U;
  };
  auto ValueOf = [&](StringRef Name, unsigned Width) {
    if (!Names.contains(Name))
      return plain(T.fresh(Width));
    Readable &R = Names[Name];
    if (!R.Value || T.width(*R.Value) != Width)
      R.Value = readOperand(R.Kind, R.Parts, Width);
    return plain(*R.Value);
  };
  const ListInit *Outputs = Def->getValueAsListInit("Outputs");
  size_t Count = Inst.NumOutputs + Inst.ImplicitDefs.size();
  if (Outputs->size() > Count || Outputs->size() < Inst.NumOutputs)
    return {fail("Computes needs one expression for each output", Def)};
  // Computes speaks only for the defaults of the operands that it ignores.
  StringSet<> Mentioned;
  for (const Init *Output : *Outputs)
    if (const Expr *E = read(Output, Def))
      Mentioned.insert_range(E->names());
  Term Described = T.truth(true);
  for (const Instruction::Slot &Slot :
       drop_begin(Inst.Operands, Inst.NumOutputs))
    if (std::optional<int64_t> Usual = defaultOf(Slot.What);
        Usual && !Mentioned.contains(Slot.Name))
      Described =
          T.both(Described, T.equal(widen(Names[Slot.Name].Parts[0].Value, 32),
                                    T.number(*Usual, 32)));

  SmallVector<Datum, 2> Values;
  for (size_t I = 0; I != Count; ++I) {
    const Entity *To = I < Inst.NumOutputs
                           ? Inst.Operands[I].What
                           : Inst.ImplicitDefs[I - Inst.NumOutputs];
    unsigned Width = seenWidth(To);
    const Expr *E = I < Outputs->size()
                        ? typed(read(Outputs->getElement(I), Def), Def, WidthOf,
                                Width, true)
                        : nullptr;
    Term Bits = observe(run(E, ValueOf));
    Values.push_back(plain(T.select(Described, Bits, T.fresh(T.width(Bits)))));
    const auto *Implicit = dyn_cast<Register>(To);
    Values.back().Class = Implicit ? Implicit->Class : classOf(To);
    if (I < Inst.NumOutputs && Width && T.width(Values.back().Bits) > Width)
      fail("Computes gives " + Twine(T.width(Values.back().Bits)) +
               " bits for an output of " + Twine(Width),
           Def);
  }
  for (auto [Written, Value] :
       zip(Inst.ImplicitDefs, drop_begin(Values, Inst.NumOutputs)))
    Registers[Written->Name] = Value;
  Values.truncate(Inst.NumOutputs);
  return Values;
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

/// The instructions that every target has, which only move bits.
std::optional<Datum>
Refinement::assemble(const Step &St, ArrayRef<Passed> Inputs, unsigned Width) {
  StringRef Name = St.Inst->Name;
  if (Name == "COPY" || Name == "G_CONSTANT" || Name == "G_FCONSTANT")
    return Inputs[0].Value;
  if (Name == "IMPLICIT_DEF")
    return plain(T.fresh(Width));
  if (Name != "REG_SEQUENCE" && Name != "INSERT_SUBREG" &&
      Name != "SUBREG_TO_REG")
    return std::nullopt;

  // Each index follows the value that goes there.
  ArrayRef<Argument> Args = ArrayRef(St.Args).drop_front(St.NumDefs);
  if (Args.size() != Inputs.size())
    return fail("a complex pattern cannot supply the operands of " + Name);
  SmallVector<std::pair<const SubRegIndex *, Datum>> Parts;
  for (size_t I = 1; I < Args.size(); ++I) {
    const auto *Index = dyn_cast_if_present<SubRegIndex>(Args[I].What);
    if (!Index)
      continue;
    if (Index->Bits <= 0 || Index->Offset < 0)
      return fail("the position of '" + Index->Name + "' is unknown");
    Width = std::max<unsigned>(Width, Index->Offset + Index->Bits);
    Parts.emplace_back(Index, Inputs[I - 1].Value);
  }
  Term Whole =
      Name == "INSERT_SUBREG" ? widen(Inputs[0].Value, Width) : T.fresh(Width);
  for (auto &[Index, Value] : Parts) {
    unsigned End = Index->Offset + Index->Bits;
    Term New = widen(Value, Index->Bits);
    if (Index->Offset)
      New = T.join(New, T.slice(Whole, 0, Index->Offset));
    Whole = End < Width ? T.join(T.slice(Whole, End, Width - End), New) : New;
  }
  return plain(Whole);
}

static Type typeOf(const Argument &A, const Recipe &R, ArrayRef<Type> Results) {
  if (A.K == Argument::Temp)
    return R.Temps[A.Literal].Ty;
  if (A.K == Argument::Result)
    return Results[A.Literal];
  const Node *N =
      A.Name.empty() ? nullptr : R.From->Sources[0].findName(A.Name);
  return N ? N->type() : Type();
}

SmallVector<Datum, 2> Refinement::performGeneric(const Recipe &R,
                                                 const Step &St,
                                                 ArrayRef<Passed> Inputs) {
  SmallVector<Type> Types;
  for (const Argument &A : ArrayRef(St.Args).take_front(St.NumDefs))
    Types.push_back(typeOf(A, R, ResultTypes));
  SmallVector<Input> Operands;
  std::optional<Input> Condition;
  for (auto [A, In] : zip(drop_begin(St.Args, St.NumDefs), Inputs)) {
    Input Next{In.Value, typeOf(A, R, ResultTypes), nullptr};
    if (A.K != Argument::Symbol)
      Operands.push_back(Next);
    else if (isa<CondCode>(A.What))
      Condition = Input{In.Value, Type(), A.What};
  }
  if (Condition)
    Operands.push_back(*Condition);
  return apply(*St.Op, Operands, Types);
}

void Refinement::perform(const Recipe &R, const Step &St, Scope &S) {
  std::vector<Passed> Inputs;
  for (const Argument &A : drop_begin(St.Args, St.NumDefs))
    pass(A, S, Inputs);
  unsigned Width = St.NumDefs ? typeOf(St.Args[0], R, ResultTypes).bits() : 0;
  SmallVector<Datum, 2> Values;
  if (std::optional<Datum> Moved = assemble(St, Inputs, Width ? Width : 64))
    Values = {*Moved};
  else
    Values = St.Op ? performGeneric(R, St, Inputs) : execute(*St.Inst, Inputs);

  for (auto [A, D] : zip(ArrayRef(St.Args).take_front(St.NumDefs), Values)) {
    if (unsigned Bits = typeOf(A, R, ResultTypes).bits();
        D.Constant && Bits && R.From->RewriteSet)
      D = constant(T.signResize(D.Bits, Bits));
    if (A.K == Argument::Physical && A.What)
      Registers[A.What->Name] = D;
    else if (A.K == Argument::Temp || A.K == Argument::Result)
      (A.K == Argument::Temp ? Temps : Results)[A.Literal] = D;
  }
}

/// The result of a form is what its operands are declared to denote.
void Refinement::denote(const Recipe &Form, Scope &S, unsigned Width) {
  const Record *Def = Form.From->FormOf->Def;
  std::vector<Passed> Yields;
  for (const Argument &A : Form.Steps.front().Args)
    pass(A, S, Yields);
  const DagInit *Parameters = Def->getValueAsDag("Parameters");
  auto Yielded = [&](StringRef Name) {
    std::optional<unsigned> I = Parameters->getArgNo(Name);
    return I && *I < Yields.size() ? Yields[*I].Value
                                   : fail("no operand is called $" + Name, Def);
  };
  const Expr *E = typed(
      read(Def->getValueAsDag("Value"), Def), Def,
      [&](StringRef Name) { return T.width(Yielded(Name).Bits); }, Width);
  Results[0] = run(E, [&](StringRef Name, unsigned W) {
    return plain(widen(Yielded(Name), W));
  });
}

void Refinement::conclude(const Recipe &R, ArrayRef<Datum> Wanted) {

  SmallVector<Term> Computed;
  for (auto [I, Want] : enumerate(Wanted)) {
    // A rule may leave out a result only by testing that nothing uses it.
    auto It = Results.find(I);
    if (It == Results.end())
      continue;
    Datum Got = It->second;
    unsigned Width = T.width(Want.Bits);
    const RegClass *Class = resultClass(R, I, Width);
    Term Bits = Want.Bits, Free = Want.Poison;
    // A copy of a one-bit register is the host's to convert.
    if (keeps(Class, Width) && T.width(Got.Bits) != Width) {
      Bits = contents(*Class, Want);
      Width = T.width(Bits);
      Free = T.signResize(T.nonzero(Free), Width);
    }

    Term Bad = T.resize(Got.Poison, Width);
    Got.Poison = T.number(0, T.width(Got.Bits));
    Computed.push_back(widen(Got, Width, Class));

    unsigned Size = ResultTypes[I].VT && ResultTypes[I].VT->Float
                        ? ResultTypes[I].VT->ScalarBits
                        : Width;
    for (unsigned Low = 0; Low < Width; Low += Size) {
      auto Element = [&](Term X) {
        return T.slice(X, Low, std::min(Size, Width - Low));
      };
      Term Wrong = T.combine(Op::Xor, Element(Bits), Element(Computed.back()));
      Wrong = T.either(Wrong, Element(Bad));
      C.Holds.push_back(
          T.invert(T.nonzero(T.both(Wrong, T.invert(Element(Free))))));
    }

    std::string Which = Wanted.size() > 1 ? " " + std::to_string(I) : "";
    C.Outputs.push_back({"source" + Which, Bits});
    C.Outputs.push_back({"result" + Which, Computed.back()});
    C.ResultIsPoison =
        T.nonzero(T.both(T.resize(It->second.Poison, Width), T.invert(Free)));
  }
  if (Computed.empty())
    fail("the rule computes no value that a proof could be about");
  append_range(Computed, Padded);
  offerCandidates(Computed);
  replaceStandIns();
  dropObservedChoices();
}
