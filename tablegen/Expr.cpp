//===- Expr.cpp - Reading expressions from dags ---------------------------===//

#include "Expr.h"
#include "Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;
using Op = Expr::Op;

namespace {

constexpr unsigned MaxNodes = 20000;
constexpr unsigned MaxDepth = 200;
constexpr int64_t MaxWidth = 4096;

struct Primitive {
  StringLiteral Name;
  Op Kind;
  unsigned Operands;
  bool Chains = false; ///< More operands associate to the left.
};

constexpr Primitive Primitives[] = {
    {"add", Op::Add, 2, true},
    {"sub", Op::Sub, 2},
    {"mul", Op::Mul, 2, true},
    {"mulhu", Op::MulHU, 2},
    {"mulhs", Op::MulHS, 2},
    {"udiv", Op::UDiv, 2},
    {"urem", Op::URem, 2},
    {"and", Op::And, 2, true},
    {"or", Op::Or, 2, true},
    {"xor", Op::Xor, 2, true},
    {"shl", Op::Shl, 2},
    {"srl", Op::Srl, 2},
    {"sra", Op::Sra, 2},
    {"ctpop", Op::Ctpop, 1},
    {"ctlz", Op::Ctlz, 1},
    {"bitreverse", Op::Reverse, 1},
    {"zext", Op::ZExt, 1},
    {"sext", Op::SExt, 1},
    {"trunc", Op::Trunc, 1},
    {"resize", Op::Resize, 1},
    {"join", Op::Join, 2, true},
    {"select", Op::Select, 3},
    {"like", Op::Like, 2},
    {"widthOf", Op::WidthOf, 1},
    {"perFormat", Op::PerFormat, 3},
    {"undef", Op::Undef, 0},
    {"anyNaN", Op::AnyNaN, 0},
    {"either", Op::Either, 2, true},
    {"poisonIf", Op::PoisonIf, 2},
    {"ieeeAdd", Op::FAdd, 2},
    {"ieeeMul", Op::FMul, 2},
    {"ieeeDiv", Op::FDiv, 2},
    {"ieeeFma", Op::FFma, 3},
    {"ieeeSqrt", Op::FSqrt, 1},
    {"ieeeScale", Op::FScale, 2},
    {"ieeeConvert", Op::FConvert, 1},
    {"ieeeIntegral", Op::FIntegral, 2},
    {"sint_to_fp", Op::FromSigned, 1},
    {"uint_to_fp", Op::FromUnsigned, 1},
    {"fp_to_sint_sat_gi", Op::ToSigned, 1},
    {"fp_to_uint_sat_gi", Op::ToUnsigned, 1},
};

/// After an error, reading yields zeros until the caller sees the message.
class Reader {
public:
  /// The arguments of the body being read, and its named subexpressions.
  struct Scope {
    const Record *Owner = nullptr; ///< Null at the top, where names are free.
    StringMap<unsigned> Names;
  };

  unsigned read(const Init *Value, StringRef Name, Scope &S);
  unsigned apply(const Record *Callee, ArrayRef<unsigned> Args);
  unsigned name(StringRef Name, Scope &S);
  Expected<Expr> finish(unsigned Root);

private:
  unsigned add(Op Kind, ArrayRef<unsigned> Args = {}, unsigned Width = 0);
  unsigned number(int64_t Value, unsigned Width = 0);
  unsigned fail(const Twine &Text);
  unsigned negate(unsigned X) { return add(Op::Xor, {X, number(1, 1)}); }
  unsigned readDag(const DagInit *Dag, Scope &S);
  unsigned readDef(const Record *Def, StringRef Name, Scope &S);
  unsigned withWidth(unsigned X, const Record *Type);
  unsigned expand(const Record *Callee, const DagInit *Parameters,
                  const Init *Body, ArrayRef<unsigned> Args);
  unsigned applyPrimitive(const Primitive &P, ArrayRef<unsigned> Args);
  unsigned applyFact(const Record *Fact, ArrayRef<unsigned> Args);
  unsigned slice(ArrayRef<unsigned> Args);
  unsigned compare(const Record *Callee, ArrayRef<unsigned> Args);

  Expr E;
  std::string Message;
  SmallVector<const Record *> Callers;
  unsigned Depth = 0;
};

} // namespace

unsigned Reader::add(Op Kind, ArrayRef<unsigned> Args, unsigned Width) {
  if (E.Nodes.size() == MaxNodes && Message.empty())
    fail("the expression has more than " + Twine(MaxNodes) + " operators");
  Expr::Node N;
  N.Kind = Kind;
  N.Width = Width;
  N.Args.assign(Args.begin(), Args.end());
  E.Nodes.push_back(std::move(N));
  return E.Nodes.size() - 1;
}

unsigned Reader::number(int64_t Value, unsigned Width) {
  unsigned Id = add(Op::Number, {}, Width);
  E.Nodes[Id].Value = Value;
  return Id;
}

unsigned Reader::fail(const Twine &Text) {
  if (Message.empty()) {
    Message = Text.str();
    if (!Callers.empty())
      Message.insert(std::min(Message.find(';'), Message.size()),
                     (", in '" + Callers.back()->getName() + "'").str());
  }
  return number(0);
}

unsigned Reader::name(StringRef Name, Scope &S) {
  if (auto It = S.Names.find(Name); It != S.Names.end()) {
    // Each use of a bare number takes its own width.
    Expr::Node N = E.Nodes[It->second];
    if (!N.Width && (N.Kind == Op::Number || N.Kind == Op::Real)) {
      E.Nodes.push_back(std::move(N));
      return E.Nodes.size() - 1;
    }
    return It->second;
  }
  if (S.Owner)
    return fail("unknown name $" + Name +
                suggest(Name, SmallVector<StringRef>(S.Names.keys()), "$"));
  unsigned Id = add(Op::Name);
  E.Nodes[Id].Text = Name;
  return S.Names[Name] = Id;
}

unsigned Reader::withWidth(unsigned X, const Record *Type) {
  int64_t Size = Type->getValueAsInt("Size");
  if (Size < 1 || Size > MaxWidth)
    return fail("'" + Type->getName() + "' has no usable width");
  // A name keeps its node, which Facts and Flags rely on.
  if (E.Nodes[X].Width && E.Nodes[X].Width != Size)
    return fail("a value of " + Twine(E.Nodes[X].Width) + " bits is no " +
                Type->getName());
  E.Nodes[X].Width = Size;
  return X;
}

unsigned Reader::readDef(const Record *Def, StringRef Name, Scope &S) {
  bool IsType = Def->isSubClassOf("ValueType");
  if (!Name.empty())
    return IsType ? withWidth(name(Name, S), Def) : name(Name, S);
  if (IsType)
    return number(Def->getValueAsInt("Size"));
  if (Def->isSubClassOf("Register")) {
    unsigned Id = add(Op::Name);
    E.Nodes[Id].Text = Def->getName();
    return Id;
  }
  if (Def->isSubClassOf("CondCode")) {
    unsigned Id = number(0);
    E.Nodes[Id].Def = Def;
    return Id;
  }
  if (Def->isSubClassOf("Predicate")) {
    unsigned Id = add(Op::Has, {}, 1);
    E.Nodes[Id].Def = Def;
    return Id;
  }
  return apply(Def, {});
}

unsigned Reader::readDag(const DagInit *Dag, Scope &S) {
  const auto *Callee = dyn_cast<DefInit>(Dag->getOperator());
  if (!Callee)
    return fail("'" + Dag->getOperator()->getAsString() + "' is no operator");
  SmallVector<unsigned> Args;
  for (unsigned I = 0; I != Dag->getNumArgs(); ++I)
    Args.push_back(read(Dag->getArg(I), Dag->getArgNameStr(I), S));
  unsigned Id = apply(Callee->getDef(), Args);
  if (Dag->getName())
    S.Names[Dag->getNameStr()] = Id;
  return Id;
}

unsigned Reader::read(const Init *Value, StringRef Name, Scope &S) {
  if (!Message.empty())
    return number(0);
  if (const auto *Dag = dyn_cast<DagInit>(Value)) {
    if (Depth == MaxDepth)
      return fail("the expression is nested more than " + Twine(MaxDepth) +
                  " deep");
    ++Depth;
    unsigned Id = readDag(Dag, S);
    --Depth;
    if (!Name.empty())
      S.Names[Name] = Id;
    return Id;
  }
  if (const auto *Def = dyn_cast<DefInit>(Value))
    return readDef(Def->getDef(), Name, S);
  if (isa<UnsetInit>(Value) && !Name.empty())
    return name(Name, S);
  if (const auto *Int = dyn_cast<IntInit>(Value))
    return number(Int->getValue());
  if (const auto *Bit = dyn_cast<BitInit>(Value))
    return number(Bit->getValue());
  if (const auto *Bits = dyn_cast<BitsInit>(Value))
    if (std::optional<int64_t> Int = Bits->convertInitializerToInt())
      return number(*Int);
  if (const auto *Text = dyn_cast<StringInit>(Value)) {
    unsigned Id = add(Op::Real);
    E.Nodes[Id].Text = Text->getValue();
    return Id;
  }
  return fail("'" + Value->getAsString() + "' is no expression");
}

unsigned Reader::expand(const Record *Callee, const DagInit *Parameters,
                        const Init *Body, ArrayRef<unsigned> Args) {
  if (Parameters->getNumArgs() != Args.size())
    return fail(
        wrongCount(Callee->getName(), Parameters->getNumArgs(), Args.size()));
  if (is_contained(Callers, Callee))
    return fail("'" + Callee->getName() + "' is defined in terms of itself");
  Callers.push_back(Callee);
  Scope S{Callee, {}};
  for (auto [I, Arg] : enumerate(Args)) {
    const auto *Type = dyn_cast<DefInit>(Parameters->getArg(I));
    bool Typed = Type && Type->getDef()->isSubClassOf("ValueType");
    S.Names[Parameters->getArgNameStr(I)] =
        Typed ? withWidth(Arg, Type->getDef()) : Arg;
  }
  // A Meaning may ask for the flags of $value. An expression has none.
  if (!Callee->isSubClassOf("Function"))
    S.Names.try_emplace("value", number(0));
  unsigned Id = read(Body, "", S);
  Callers.pop_back();
  return Id;
}

unsigned Reader::applyPrimitive(const Primitive &P, ArrayRef<unsigned> Args) {
  if (P.Chains ? Args.empty() : Args.size() != P.Operands)
    return fail(wrongCount(P.Name, P.Operands, Args.size()));
  if (!P.Chains)
    return add(P.Kind, Args);
  unsigned Id = Args[0];
  for (unsigned Arg : Args.drop_front())
    Id = add(P.Kind, {Id, Arg});
  return Id;
}

unsigned Reader::applyFact(const Record *Fact, ArrayRef<unsigned> Args) {
  const DagInit *Parameters = Fact->getValueAsDag("Parameters");
  SmallVector<unsigned> All{
      expand(Fact, Parameters, Fact->getValueAsDag("Implies"), Args)};
  if (!Message.empty())
    return All[0];
  if (Args.size() > 32)
    return fail("a Fact takes at most 32 operands");
  int64_t Registers = 0;
  for (auto [I, Arg] : enumerate(Args)) {
    if (I == 0 || Parameters->getArg(I)->getAsString() == "node") {
      if (E.Nodes[Arg].Kind != Op::Name)
        return fail("operand " + Twine(I + 1) + " of '" + Fact->getName() +
                    "' must be the name of a matched value");
      Registers |= int64_t(2) << I;
    }
    All.push_back(Arg);
  }
  unsigned Id = add(Op::Fact, All, 1);
  E.Nodes[Id].Text = Fact->getName();
  E.Nodes[Id].Value = Registers;
  return Id;
}

unsigned Reader::slice(ArrayRef<unsigned> Args) {
  if (Args.size() != 3 || E.Nodes[Args[1]].Kind != Op::Number ||
      E.Nodes[Args[2]].Kind != Op::Number)
    return fail("'slice' takes a value and two numbers");
  int64_t High = E.Nodes[Args[1]].Value, Low = E.Nodes[Args[2]].Value;
  if (Low < 0 || High < Low || High >= MaxWidth)
    return fail("there are no bits from " + Twine(High) + " down to " +
                Twine(Low));
  unsigned Id = add(Op::Field, Args[0], High - Low + 1);
  E.Nodes[Id].Value = Low;
  return Id;
}

unsigned Reader::compare(const Record *Callee, ArrayRef<unsigned> Args) {
  const Record *Code = Args.size() == 3 ? E.Nodes[Args[2]].Def : nullptr;
  if (!Code || !Code->isSubClassOf("CondCode"))
    return fail("'" + Callee->getName() + "' takes two values and a CondCode");
  unsigned A = Args[0], B = Args[1];
  StringRef Integer = Code->getValueAsString("ICmpPredicate");
  if (Callee->getName() == "setcc" && Integer.consume_front("ICMP_")) {
    if (Integer == "EQ" || Integer == "NE") {
      unsigned Equal = add(Op::Eq, {A, B}, 1);
      return Integer == "EQ" ? Equal : negate(Equal);
    }
    Op Less = Integer.starts_with("U") ? Op::Ult : Op::Slt;
    StringRef Relation = Integer.drop_front();
    if (Relation == "GT" || Relation == "LE")
      std::swap(A, B);
    unsigned Id = add(Less, {A, B}, 1);
    return Relation.ends_with("E") ? negate(Id) : Id;
  }
  StringRef Float = Code->getValueAsString("FCmpPredicate");
  const Record *Test = Callee->getRecords().getDef(("is" + Float).str());
  if (!Test)
    return fail("'" + Code->getName() + "' does not compare floats");
  return apply(Test, {A, B});
}

unsigned Reader::apply(const Record *Callee, ArrayRef<unsigned> Args) {
  StringRef Name = Callee->getName();
  for (const Primitive &P : Primitives)
    if (P.Name == Name)
      return applyPrimitive(P, Args);
  if (Name == "slice")
    return slice(Args);
  if (Name == "setcc" || Name == "ieeeCompare")
    return compare(Callee, Args);
  if (Name == "has") {
    if (Args.size() != 1 || E.Nodes[Args[0]].Kind != Op::Has)
      return fail("'has' takes one Predicate");
    return Args[0];
  }
  if (Name == "oneOf") {
    if (Args.size() < 2)
      return fail("'oneOf' takes a value and what it may equal");
    unsigned Id = add(Op::Eq, {Args[0], Args[1]}, 1);
    for (unsigned Arg : Args.drop_front(2))
      Id = add(Op::Or, {Id, add(Op::Eq, {Args[0], Arg}, 1)});
    return Id;
  }
  if (Callee->isSubClassOf("ValueType"))
    return Args.size() == 1 ? withWidth(Args[0], Callee)
                            : fail("'" + Name + "' takes one operand");
  if (Callee->isSubClassOf("Function"))
    return expand(Callee, Callee->getValueAsDag("Parameters"),
                  Callee->getValueAsDag("Body"), Args);
  if (Callee->isSubClassOf("Fact"))
    return applyFact(Callee, Args);
  if (Callee->isSubClassOf("Flag")) {
    if (!Callers.empty() && Args.size() == 1 &&
        E.Nodes[Args[0]].Kind == Op::Number)
      return number(0, 1);
    if (Args.size() != 1 || E.Nodes[Args[0]].Kind != Op::Name)
      return fail("'" + Name + "' takes the name of a matched value");
    unsigned Id = add(Op::Flag, Args, 1);
    E.Nodes[Id].Text = Callee->getValueAsString("FlagName");
    return Id;
  }
  if (Callee->isSubClassOf("Uninterpreted")) {
    int64_t Width = Callee->getValueAsInt("Width");
    if (Width < 0 || Width > MaxWidth || (!Width && Args.empty()))
      return fail("'" + Name + "' has no usable width");
    unsigned Id = add(Op::Call, Args, Width);
    E.Nodes[Id].Text = Name;
    E.Nodes[Id].Value = Width;
    return Id;
  }
  if (Callee->isSubClassOf("StateOperator")) {
    if (size_t Wanted = Callee->getValueAsInt("Operands");
        Args.size() != Wanted)
      return fail(wrongCount(Name, Wanted, Args.size()));
    int64_t Width = Callee->getValueAsInt("Width");
    if (Width > MaxWidth || (!Width && Args.empty()))
      return fail("'" + Name + "' has no usable width");
    unsigned Id = add(Op::State, Args, std::max<int64_t>(Width, 0));
    E.Nodes[Id].Text = Name;
    E.Nodes[Id].Value = Width;
    return Id;
  }
  if (Callee->isSubClassOf("Denotes"))
    return expand(Callee, Callee->getValueAsDag("Parameters"),
                  Callee->getValueAsDag("Value"), Args);
  if (const Record *Meaning = findMeaning(Callee)) {
    const ListInit *Outputs = Meaning->getValueAsListInit("Outputs");
    if (!Outputs->empty())
      return expand(Callee, Meaning->getValueAsDag("Node"),
                    Outputs->getElement(0), Args);
  }
  if (Callee->isSubClassOf("PatFrags")) {
    const ListInit *Bodies = Callee->getValueAsListInit("Fragments");
    if (!Bodies->empty())
      return expand(Callee, Callee->getValueAsDag("Operands"),
                    Bodies->getElement(Bodies->size() - 1), Args);
  }
  return fail("'" + Name + "' has no meaning in an expression");
}

Expected<Expr> Reader::finish(unsigned Root) {
  if (!Message.empty())
    return createStringError(Message);
  if (Root != E.Nodes.size() - 1)
    add(Op::Like, {Root, Root});
  return std::move(E);
}

bool wavesel::isBuiltIn(StringRef Name) {
  return any_of(Primitives, [&](const Primitive &P) { return P.Name == Name; });
}

const Record *wavesel::findMeaning(const Record *Operator) {
  for (const Record *Meaning :
       Operator->getRecords().getAllDerivedDefinitionsIfDefined("Meaning"))
    if (Meaning->getValueAsDag("Node")->getOperator() == Operator->getDefInit())
      return Meaning;
  return nullptr;
}

Expected<Expr> wavesel::readExpr(const Init *Value, StringRef Name) {
  Reader R;
  Reader::Scope S;
  return R.finish(R.read(Value, Name, S));
}

Expected<Expr> wavesel::readCall(const Record *Callee,
                                 ArrayRef<StringRef> Names) {
  Reader R;
  Reader::Scope S;
  SmallVector<unsigned> Args;
  for (StringRef Name : Names)
    Args.push_back(R.name(Name, S));
  return R.finish(R.apply(Callee, Args));
}

void Expr::rename(function_ref<std::string(StringRef)> NewName) {
  for (Node &N : Nodes)
    if (N.Kind == Op::Name)
      N.Text = NewName(N.Text);
}

std::vector<std::string> Expr::names() const {
  std::vector<std::string> Names;
  for (const Node &N : Nodes)
    if (N.Kind == Op::Name && !is_contained(Names, N.Text))
      Names.push_back(N.Text);
  return Names;
}

std::vector<std::string> Expr::numericNames() const {
  std::vector<bool> Read(Nodes.size());
  Read.back() = true;
  std::vector<std::string> Names;
  for (size_t Id = Nodes.size(); Id--;) {
    const Node &N = Nodes[Id];
    if (!Read[Id] || N.Kind == Op::Flag || N.Kind == Op::WidthOf)
      continue;
    if (N.Kind == Op::Name && !is_contained(Names, N.Text))
      Names.push_back(N.Text);
    for (auto [I, Arg] : enumerate(N.Args)) {
      bool Skipped = N.Kind == Op::Fact ? I == 0 || (N.Value >> I & 1)
                                        : N.Kind == Op::Like && I == 0;
      if (!Skipped)
        Read[Arg] = true;
    }
  }
  return Names;
}
