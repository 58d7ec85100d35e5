//===- Formula.cpp - A meaning, applied to one instruction ----------------===//

#include "Formula.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace runner {

NodeId FormulaBuilder::fail(const Twine &Message, unsigned Width) {
  if (Error.empty())
    Error = Message.str();
  return number(0, std::max(Width, 1U));
}

NodeId FormulaBuilder::number(const APInt &Value) {
  Nodes.push_back(
      {Op::Number, {}, false, Value.getBitWidth(), 0, {}, Value, {}});
  return Nodes.size() - 1;
}

NodeId FormulaBuilder::number(int64_t Value, unsigned Width) {
  return number(APInt(64, Value).sextOrTrunc(Width));
}

NodeId FormulaBuilder::make(Op Kind, unsigned Width, ArrayRef<NodeId> Args,
                            unsigned Low) {
  auto IsConstant = [&](NodeId X) { return constant(X); };
  if (Kind != Op::State && !Args.empty() && all_of(Args, IsConstant) &&
      Error.empty())
    return number(evaluate(
        Kind, Width, Low,
        map_to_vector<3>(Args, [&](NodeId X) { return *constant(X); })));
  bool Differs = Kind == Op::Undef ||
                 any_of(Args, [&](NodeId X) { return Nodes[X].DiffersByLane; });
  Nodes.push_back({Kind,
                   {},
                   Differs,
                   Width,
                   Low,
                   SmallVector<NodeId, 3>(Args),
                   APInt(),
                   {}});
  return Nodes.size() - 1;
}

NodeId FormulaBuilder::state(StateOp Which, unsigned Width,
                             ArrayRef<NodeId> Args) {
  NodeId Id = make(Op::State, Width, Args);
  Nodes[Id].State = Which;
  Nodes[Id].DiffersByLane = true;
  return Id;
}

NodeId FormulaBuilder::read(Location Register) {
  if (Register.File == Location::Null)
    return number(0, Register.Bits);
  if (Register.File == Location::Scalar && Register.Word == MODE)
    return number(Mode, 32);
  NodeId Id = make(Op::Name, Register.Bits, {});
  Nodes[Id].Register = Register;
  Nodes[Id].DiffersByLane = Register.File == Location::Vector;
  return Id;
}

NodeId FormulaBuilder::laneBit(NodeId Mask) {
  NodeId Lane = state(StateOp::LaneId, 32);
  return resize(make(Op::Srl, width(Mask), {Mask, Lane}), 1);
}

NodeId FormulaBuilder::resize(NodeId X, unsigned Width) {
  if (width(X) == Width)
    return X;
  if (width(X) > Width)
    return make(Op::Trunc, Width, X);
  return make(Op::Join, Width, {garbage(Width - width(X)), X});
}

NodeId FormulaBuilder::select(NodeId If, NodeId Then, NodeId Else) {
  return make(Op::Select, width(Then), {If, Then, Else});
}

NodeId FormulaBuilder::readNamed(StringRef Name, unsigned Width) {
  std::optional<Location> Register = locate(Name);
  if (!Register)
    return fail("its meaning names '" + Name +
                    "', which is neither an operand nor a register",
                Width);
  NodeId Whole = read(*Register);
  return Width == 1 && Register->Bits > 1 ? laneBit(Whole)
                                          : resize(Whole, Width);
}

static StateOp stateOperator(StringRef Name) {
  return StringSwitch<StateOp>(Name)
      .Case("laneId", StateOp::LaneId)
      .Case("activeLanes", StateOp::ActiveLanes)
      .Case("valueInLane", StateOp::ValueInLane)
      .Case("valueSentHere", StateOp::ValueSentHere)
      .Case("registerAfter", StateOp::RegisterAfter)
      .Case("readMemory", StateOp::ReadMemory)
      .Case("nextInstruction", StateOp::NextInstruction)
      .Case("writeMemory", StateOp::WriteMemory)
      .Case("setRegisterAfter", StateOp::SetRegisterAfter)
      .Case("jumpTo", StateOp::JumpTo)
      .Case("awaitWorkgroup", StateOp::AwaitWorkgroup)
      .Case("endWave", StateOp::EndWave)
      .Case("trapWave", StateOp::TrapWave)
      .Case("hostExp2", StateOp::HostExp2)
      .Case("hostLog2", StateOp::HostLog2)
      .Case("hostSin", StateOp::HostSin)
      .Case("hostCos", StateOp::HostCos)
      .Default(StateOp::Unknown);
}

/// Copies the part of one expression that constant conditions leave.
class FormulaBuilder::Expansion {
public:
  Expansion(FormulaBuilder &B, const Expr &E, NameValues ValueOf)
      : B(B), E(E), ValueOf(ValueOf), Done(E.Nodes.size()) {}

  NodeId get(unsigned Id) {
    if (!Done[Id])
      Done[Id] = build(E.Nodes[Id]);
    return *Done[Id];
  }

private:
  NodeId build(const Expr::Node &N);
  NodeId buildState(const Expr::Node &N);
  SmallVector<NodeId, 3> operands(const Expr::Node &N) {
    return map_to_vector<3>(N.Args, [&](unsigned Id) { return get(Id); });
  }

  FormulaBuilder &B;
  const Expr &E;
  NameValues ValueOf;
  std::vector<std::optional<NodeId>> Done;
};

NodeId FormulaBuilder::Expansion::buildState(const Expr::Node &N) {
  StateOp Which = stateOperator(N.Text);
  SmallVector<NodeId, 3> Args = operands(N);
  if (Which == StateOp::Unknown)
    return B.fail("wavesel-run has no operator '" + N.Text + "'", N.Width);
  if ((Which == StateOp::RegisterAfter || Which == StateOp::SetRegisterAfter) &&
      B.Nodes[Args[0]].Kind != Op::Name)
    return B.fail("'" + N.Text + "' takes a whole register", N.Width);
  return B.state(Which, N.Width, Args);
}

NodeId FormulaBuilder::Expansion::build(const Expr::Node &N) {
  switch (N.Kind) {
  case Op::Number:
    return B.number(N.Value, N.Width);
  case Op::Name:
    if (std::optional<NodeId> Value = ValueOf(N.Text, N.Width))
      return B.resize(*Value, N.Width);
    return B.readNamed(N.Text, N.Width);
  case Op::Has:
    if (std::optional<bool> Holds = B.Library.holds(N.Def, B.Features))
      return B.number(*Holds, 1);
    return B.fail("its meaning asks C++ whether " + N.Def->getName() +
                  " holds");
  case Op::Flag:
  case Op::Fact:
    return B.number(0, 1);
  case Op::AnyNaN:
    return B.number(wavesel::defaultNaN(N.Width));
  case Op::Either:
    return B.select(B.garbage(1), get(N.Args[0]), get(N.Args[1]));
  case Op::PoisonIf:
    return B.select(get(N.Args[0]), B.garbage(N.Width), get(N.Args[1]));
  case Op::Select:
    if (const APInt *Known = B.constant(get(N.Args[0])))
      return get(N.Args[Known->isZero() ? 2 : 1]);
    return B.make(N.Kind, N.Width, operands(N));
  case Op::Call:
    return B.resize(B.call(N.Text, operands(N), N.Width), N.Width);
  case Op::State:
    return buildState(N);
  default:
    return B.make(N.Kind, N.Width, operands(N),
                  N.Kind == Op::Field ? N.Value : 0);
  }
}

NodeId FormulaBuilder::expand(Expected<const Expr *> E, NameValues ValueOf) {
  if (!E)
    return fail(toString(E.takeError()));
  return Expansion(*this, **E, ValueOf).get((*E)->Nodes.size() - 1);
}

NodeId FormulaBuilder::call(StringRef Function, ArrayRef<NodeId> Args,
                            unsigned Width) {
  if (is_contained(Callers, Function))
    return fail("'" + Function + "' is defined in terms of itself", Width);
  Callers.push_back(Function);
  scope_exit Leave([&] { Callers.pop_back(); });
  auto Widths = map_to_vector<4>(Args, [&](NodeId X) { return width(X); });
  return expand(Library.call(Function, Widths, Width),
                [&](StringRef Name, unsigned) -> std::optional<NodeId> {
                  unsigned Index;
                  if (Name.getAsInteger(10, Index))
                    return std::nullopt;
                  return Args[Index];
                });
}

} // namespace runner
