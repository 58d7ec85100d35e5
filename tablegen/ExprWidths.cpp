//===- ExprWidths.cpp - Inferring the widths in an expression -------------===//

#include "Expr.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace wavesel;
using Op = Expr::Op;

namespace {

/// Puts the nodes that must be equally wide in one class.
class Widths {
public:
  explicit Widths(const Expr &E)
      : Classes(E.Nodes.size()), Known(E.Nodes.size()) {}

  unsigned get(unsigned Id) const { return Known[Classes.findLeader(Id)]; }
  void set(unsigned Id, unsigned Width);
  void unify(unsigned A, unsigned B);
  void constrain(unsigned Id, const Expr::Node &N);
  bool solveJoin(unsigned Id, const Expr::Node &N);

  std::string Conflict;

private:
  IntEqClasses Classes;
  std::vector<unsigned> Known;
};

} // namespace

void Widths::set(unsigned Id, unsigned Width) {
  unsigned &Old = Known[Classes.findLeader(Id)];
  if (!Old)
    Old = Width;
  else if (Width && Old != Width && Conflict.empty())
    Conflict = ("a value must be both " + Twine(Old) + " and " + Twine(Width) +
                " bits wide")
                   .str();
}

void Widths::unify(unsigned A, unsigned B) {
  unsigned WidthA = get(A), WidthB = get(B);
  Classes.join(A, B);
  set(A, WidthA);
  set(A, WidthB);
}

void Widths::constrain(unsigned Id, const Expr::Node &N) {
  set(Id, N.Width);
  ArrayRef<unsigned> AsResult = N.Args;
  switch (N.Kind) {
  case Op::Eq:
  case Op::Ult:
  case Op::Slt:
    return unify(N.Args[0], N.Args[1]);
  case Op::Fact:
    return set(N.Args[0], 1);
  case Op::Flag:
  case Op::ZExt:
  case Op::SExt:
  case Op::Trunc:
  case Op::Resize:
  case Op::Field:
  case Op::Join:
  case Op::WidthOf:
  case Op::FConvert:
  case Op::FromSigned:
  case Op::FromUnsigned:
  case Op::ToSigned:
  case Op::ToUnsigned:
    return;
  case Op::Select:
  case Op::PoisonIf:
    set(N.Args[0], 1);
    AsResult = AsResult.drop_front();
    break;
  case Op::Call:
  case Op::State:
    AsResult = AsResult.take_front(N.Value ? 0 : 1);
    break;
  case Op::Shl:
  case Op::Srl:
  case Op::Sra:
  case Op::FScale:
  case Op::FIntegral:
    AsResult = AsResult.take_front();
    break;
  default:
    break;
  }
  for (unsigned Arg : AsResult)
    unify(Id, Arg);
}

/// Derives one of a join's three widths from the others. True if that is news.
bool Widths::solveJoin(unsigned Id, const Expr::Node &N) {
  unsigned Whole = get(Id), High = get(N.Args[0]), Low = get(N.Args[1]);
  if (High && Low) {
    set(Id, High + Low);
    return !Whole;
  }
  if (!(High + Low) || Whole <= High + Low)
    return false;
  set(N.Args[High ? 1 : 0], Whole - High - Low);
  return true;
}

const fltSemantics *wavesel::floatFormat(unsigned Width) {
  return Width == 16   ? &APFloat::IEEEhalf()
         : Width == 32 ? &APFloat::IEEEsingle()
         : Width == 64 ? &APFloat::IEEEdouble()
                       : nullptr;
}

static Error checkFloat(unsigned Width) {
  if (floatFormat(Width))
    return Error::success();
  return createStringError("there is no float of " + Twine(Width) + " bits");
}

static Error checkWidths(const Expr &E, const Expr::Node &N) {
  unsigned From = N.Args.empty() ? 0 : E.Nodes[N.Args[0]].Width;
  switch (N.Kind) {
  case Op::Number:
    if (N.Def)
      return createStringError("a CondCode is no value");
    if (!isIntN(N.Width, N.Value) && !isUIntN(N.Width, N.Value))
      return createStringError(Twine(N.Value) + " does not fit in " +
                               Twine(N.Width) + " bits");
    break;
  case Op::ZExt:
  case Op::SExt:
    if (From > N.Width)
      return createStringError("cannot extend " + Twine(From) + " bits to " +
                               Twine(N.Width));
    break;
  case Op::Trunc:
    if (From < N.Width)
      return createStringError("cannot truncate " + Twine(From) + " bits to " +
                               Twine(N.Width));
    break;
  case Op::Field:
    if (N.Value + N.Width > From)
      return createStringError("a value of " + Twine(From) +
                               " bits has no bit " +
                               Twine(N.Value + N.Width - 1));
    break;
  case Op::FIntegral:
    if (const Expr::Node &Mode = E.Nodes[N.Args[1]];
        Mode.Kind != Op::Number || Mode.Value < 0 || Mode.Value > 4)
      return createStringError("a rounding direction is a number from 0 to 4");
    return checkFloat(N.Width);
  case Op::FConvert:
    if (Error Err = checkFloat(From))
      return Err;
    return checkFloat(N.Width);
  case Op::ToSigned:
  case Op::ToUnsigned:
    return checkFloat(From);
  case Op::AnyNaN:
  case Op::FAdd:
  case Op::FMul:
  case Op::FDiv:
  case Op::FFma:
  case Op::FSqrt:
  case Op::FScale:
  case Op::FromSigned:
  case Op::FromUnsigned:
    return checkFloat(N.Width);
  default:
    break;
  }
  return Error::success();
}

/// Copies node \p Id to \p To without the operators that only concern widths,
/// and returns its new index.
static Expected<unsigned> lower(const Expr &From, unsigned Id, Expr &To,
                                std::vector<std::optional<unsigned>> &Done) {
  if (Done[Id])
    return *Done[Id];
  Expr::Node N = From.Nodes[Id];
  if (N.Kind == Op::PerFormat || N.Kind == Op::Real)
    if (Error Err = checkFloat(N.Width))
      return Err;
  if (N.Kind == Op::Like)
    return lower(From, N.Args[1], To, Done);
  if (N.Kind == Op::PerFormat)
    return lower(From, N.Args[N.Width / 32], To, Done);
  if (N.Kind == Op::WidthOf) {
    N.Kind = Op::Number;
    N.Value = From.Nodes[N.Args[0]].Width;
    N.Args.clear();
  } else if (N.Kind == Op::Real) {
    APFloat Real(*floatFormat(N.Width));
    if (errorToBool(Real.convertFromString(N.Text, APFloat::rmNearestTiesToEven)
                        .takeError()))
      return createStringError("\"" + N.Text +
                               "\" is no floating-point number");
    N.Kind = Op::Number;
    N.Value = Real.bitcastToAPInt().getSExtValue();
  }
  for (unsigned &Arg : N.Args)
    if (Error Err = lower(From, Arg, To, Done).moveInto(Arg))
      return Err;
  if (Error Err = checkWidths(To, N))
    return Err;
  To.Nodes.push_back(std::move(N));
  return *(Done[Id] = To.Nodes.size() - 1);
}

Error wavesel::inferWidths(Expr &E, function_ref<unsigned(StringRef)> WidthOf,
                           unsigned Result) {
  Widths W(E);
  StringMap<unsigned> Named;
  SmallVector<unsigned> Joins;
  for (auto [Id, N] : enumerate(E.Nodes)) {
    W.constrain(Id, N);
    if (N.Kind == Op::Name) {
      W.set(Id, WidthOf(N.Text));
      W.unify(Id, Named.try_emplace(N.Text, Id).first->second);
    } else if (N.Kind == Op::Join) {
      Joins.push_back(Id);
    }
  }
  W.set(E.Nodes.size() - 1, Result);
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (unsigned Id : Joins)
      Changed |= W.solveJoin(Id, E.Nodes[Id]);
  }
  if (!W.Conflict.empty())
    return createStringError(W.Conflict);
  for (unsigned Id : Joins)
    if (!W.get(E.Nodes[Id].Args[0]) || !W.get(E.Nodes[Id].Args[1]))
      return createStringError("cannot tell how wide the parts of a join are");
  for (auto [Id, N] : enumerate(E.Nodes))
    N.Width = W.get(Id) ? W.get(Id) : 64;

  Expr Lowered;
  std::vector<std::optional<unsigned>> Done(E.Nodes.size());
  if (Error Err = lower(E, E.Nodes.size() - 1, Lowered, Done).takeError())
    return Err;
  E = std::move(Lowered);
  return Error::success();
}
