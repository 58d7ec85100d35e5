//===- Wave.cpp - One wave's registers, and its execution -----------------===//

#include "Wave.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;

namespace runner {

void Garbage::fill(void *Start, size_t Size) {
  for (size_t Done = 0; Done < Size; Done += sizeof(uint64_t)) {
    uint64_t Word = next();
    memcpy(static_cast<char *>(Start) + Done, &Word,
           std::min(sizeof(Word), Size - Done));
  }
}

Wave::Wave(Workgroup &Group, const CompiledFunction &Entry, unsigned NumActive,
           unsigned StackSize)
    : Group(Group), NumLanes(Entry.waveSize()), StackSize(StackSize),
      VectorSeed(Group.Noise.next()), Stacks(size_t(NumLanes) * StackSize),
      In(&Entry), Next(Entry.Code.data()) {
  Group.Noise.fill(Scalars.data(), sizeof(Scalars));
  Garbage(Group.Noise.next()).fill(Stacks.data(), Stacks.size());
  write(*locate("EXEC"), 0, APInt::getLowBitsSet(64, NumActive));
  write(*locate("SRC_SHARED_BASE"), 0,
        APInt(64, uint64_t(SharedAperture) << 32));
  write(*locate("SRC_PRIVATE_BASE"), 0,
        APInt(64, uint64_t(PrivateAperture) << 32));
}

void Wave::fail(const Twine &Why) {
  if (Fault.empty())
    Fault = Why.str();
}

//===----------------------------------------------------------------------===//
// Registers and memory
//===----------------------------------------------------------------------===//

uint32_t &Wave::vector(unsigned Word, unsigned Lane) {
  auto &Register = Vectors[Word];
  if (LLVM_UNLIKELY(!Register)) {
    Register = std::make_unique<std::array<uint32_t, MaxLanes>>();
    Garbage(VectorSeed * (2 * Word + 1))
        .fill(Register->data(), sizeof(*Register));
  }
  return (*Register)[Lane];
}

uint64_t Wave::activeLanes() const {
  return Make_64(NumLanes == 64 ? Scalars[EXEC + 1] : 0, Scalars[EXEC]);
}

APInt Wave::read(Location From, unsigned Lane) {
  auto Word = [&](unsigned I) {
    return From.File == Location::Vector ? vector(From.Word + I, Lane)
                                         : Scalars[From.Word + I];
  };
  if (From.Bits <= 32)
    return {From.Bits, Word(0) >> (From.IsHighHalf ? 16 : 0), false, true};
  APInt Value(From.Bits, 0);
  for (unsigned I = 0; I != From.Bits / 32; ++I)
    Value.insertBits(Word(I), I * 32, 32);
  return Value;
}

void Wave::write(Location To, unsigned Lane, const APInt &Value) {
  assert(Value.getBitWidth() == To.Bits && "the value must fill its register");
  if (To.File == Location::Null)
    return;
  auto Word = [&](unsigned I) -> uint32_t & {
    return To.File == Location::Vector ? vector(To.Word + I, Lane)
                                       : Scalars[To.Word + I];
  };
  if (To.Bits < 32) {
    unsigned Shift = To.IsHighHalf ? 16 : 0;
    Word(0) = (Word(0) & ~(0xffffU << Shift)) | Value.getZExtValue() << Shift;
  }
  for (unsigned I = 0; I != To.Bits / 32; ++I)
    Word(I) = Value.extractBitsAsZExtValue(32, I * 32);
}

/// An index out of range is poison in the IR, so it is no fault here.
std::optional<Location> Wave::after(Location First, uint64_t Distance) {
  unsigned End =
      First.File == Location::Vector ? FirstAccumulator : unsigned(VCC);
  if (Distance >= End || First.Word + Distance + First.Bits / 32 > End)
    return std::nullopt;
  First.Word += Distance;
  return First;
}

/// The bytes that a node's first two operands point to, or none.
MutableArrayRef<uint8_t> Wave::access(const Node &N, unsigned Lane,
                                      unsigned Width, bool IsWrite) {
  auto Kind = static_cast<Space>(value(N.Args[0], Lane).getZExtValue());
  uint64_t Address = value(N.Args[1], Lane).getLimitedValue();
  unsigned Size = divideCeil(Width, 8);
  if (Kind >= Space::Nowhere)
    return {};
  MutableArrayRef<uint8_t> Found;
  if (Kind == Space::Global) {
    Found = Group.Global.at(Address, Size);
  } else {
    Address = Lo_32(Address);
    Found = Kind == Space::Workgroup ? MutableArrayRef(Group.Shared)
                                     : MutableArrayRef(Stacks).slice(
                                           size_t(Lane) * StackSize, StackSize);
    Found = Address + Size <= Found.size() ? Found.slice(Address, Size)
                                           : MutableArrayRef<uint8_t>();
  }
  if (Found.empty())
    fail((Running->Runs == Step::Once ? "it" : "lane " + utostr(Lane)) +
         (IsWrite ? " writes " : " reads ") + Twine(Size) + " bytes at 0x" +
         utohexstr(Address, true) + ", outside " +
         (Kind == Space::Global      ? "any buffer"
          : Kind == Space::Workgroup ? "the workgroup's LDS"
                                     : "its stack"));
  else if (Group.How.OnAccess)
    Group.How.OnAccess({Kind, Address, Size, Running->CachePolicy, IsWrite,
                        Running->Runs == Step::Once});
  return Found;
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

static double hostFunction(StateOp Which, double X) {
  if (Which == StateOp::HostExp2)
    return std::exp2(X);
  if (Which == StateOp::HostLog2)
    return std::log2(X);
  // Whole and half turns give exact zeros.
  double Turns = std::remainder(X, 1), Size = std::abs(Turns);
  if (Which == StateOp::HostCos)
    return std::sin((0.25 - Size) * 2 * numbers::pi);
  return std::copysign(std::sin(std::min(Size, 0.5 - Size) * 2 * numbers::pi),
                       Turns);
}

void Wave::haveEffect(const Node &N, unsigned Lane) {
  switch (N.State) {
  case StateOp::WriteMemory: {
    const APInt &Value = value(N.Args[2], Lane);
    MutableArrayRef<uint8_t> To =
        access(N, Lane, Value.getBitWidth(), /*IsWrite=*/true);
    if (!To.empty())
      storeBits(Value, To);
    return;
  }
  case StateOp::SetRegisterAfter:
    if (std::optional<Location> To =
            after(Running->Nodes[N.Args[0]].Register,
                  value(N.Args[1], Lane).getLimitedValue()))
      write(*To, Lane, value(N.Args[2], Lane).zextOrTrunc(To->Bits));
    return;
  case StateOp::JumpTo:
    return jumpTo(value(N.Args[0], Lane).getLimitedValue());
  case StateOp::AwaitWorkgroup:
    Waits = true;
    return;
  case StateOp::EndWave:
    Ended = true;
    return;
  case StateOp::TrapWave:
    return fail("the wave traps");
  default:
    llvm_unreachable("not an effect");
  }
}

APInt Wave::computeState(const Node &N, unsigned Lane) {
  auto Number = [&](unsigned I, unsigned Of) {
    return value(N.Args[I], Of).getLimitedValue();
  };
  switch (N.State) {
  case StateOp::LaneId:
    return {32, Lane};
  case StateOp::ActiveLanes:
    return {64, activeLanes()};
  case StateOp::ValueInLane:
    return value(N.Args[0], Number(1, Lane) % NumLanes);
  case StateOp::ValueSentHere:
    for (unsigned Sender = NumLanes; Sender--;)
      if (activeLanes() >> Sender & 1 && Number(1, Sender) == Lane)
        return value(N.Args[0], Sender);
    return {N.Width, 0};
  case StateOp::RegisterAfter: {
    Location First = Running->Nodes[N.Args[0]].Register;
    return read(after(First, Number(1, Lane)).value_or(First), Lane);
  }
  case StateOp::ReadMemory: {
    ArrayRef<uint8_t> From = access(N, Lane, N.Width, /*IsWrite=*/false);
    return From.empty() ? APInt(N.Width, 0) : loadBits(From, N.Width);
  }
  case StateOp::NextInstruction:
    return {64, Current->Address + Current->Size};
  case StateOp::HostExp2:
  case StateOp::HostLog2:
  case StateOp::HostSin:
  case StateOp::HostCos:
    return APInt::doubleToBits(
        hostFunction(N.State, bit_cast<double>(Number(0, Lane))));
  default:
    haveEffect(N, Lane);
    return {1, 1};
  }
}

APInt Wave::compute(const Node &N, unsigned Lane) {
  switch (N.Kind) {
  case Op::Name:
    return read(N.Register, Lane);
  case Op::Undef:
    return APInt::getSplat(std::max(N.Width, 64U),
                           APInt(64, Group.Noise.next()))
        .trunc(N.Width);
  case Op::Select:
    return value(N.Args[value(N.Args[0], Lane).isZero() ? 2 : 1], Lane);
  case Op::State:
    return computeState(N, Lane);
  default: {
    APInt Args[3];
    for (auto [Arg, Id] : zip(Args, N.Args))
      Arg = value(Id, Lane);
    return evaluate(N.Kind, N.Width, N.Low, ArrayRef(Args, N.Args.size()));
  }
  }
}

const APInt &Wave::value(NodeId Id, unsigned Lane) {
  const Node &N = Running->Nodes[Id];
  if (N.Kind == Op::Number)
    return N.Value;
  size_t Index = size_t(Id) * MaxLanes + (N.DiffersByLane ? Lane : 0);
  if (Group.Stamps[Index] != Group.Stamp) {
    Group.Values[Index] = compute(N, Lane);
    Group.Stamps[Index] = Group.Stamp;
  }
  return Group.Values[Index];
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

template <class Fn> static void forEachLane(uint64_t Lanes, Fn Do) {
  for (; Lanes; Lanes &= Lanes - 1)
    Do(countr_zero(Lanes));
}

/// Every output is computed before any is written.
void Wave::execute(const Step &S) {
  Running = &S;
  ++Group.Stamp;
  if (size_t Needed = S.Nodes.size() * MaxLanes; Group.Values.size() < Needed) {
    Group.Values.resize(Needed);
    Group.Stamps.resize(Needed);
  }
  uint64_t Lanes = S.Runs == Step::Once ? 1
                   : S.Runs == Step::ActiveLanes
                       ? activeLanes()
                       : maskTrailingOnes<uint64_t>(NumLanes);
  forEachLane(Lanes, [&](unsigned Lane) {
    for (const Step::Output &Out : S.Outputs)
      value(Out.Value, Lane);
    if (S.Effect)
      value(*S.Effect, Lane);
  });
  for (auto [To, Value, IsLaneMask] : S.Outputs) {
    uint64_t Mask = 0;
    forEachLane(Lanes, [&, To = To, Value = Value,
                        IsLaneMask = IsLaneMask](unsigned Lane) {
      if (IsLaneMask)
        Mask |= value(Value, Lane).getZExtValue() << Lane;
      else
        write(To, Lane, value(Value, Lane));
    });
    if (IsLaneMask) {
      To.Bits = NumLanes;
      write(To, 0, APInt(NumLanes, Mask));
    }
  }
}

void Wave::note(const CompiledInstr &I) {
  Event &Noted = Group.How.Events->emplace_back();
  Noted.Name = I.Name;
  Noted.ActiveLanes = activeLanes();
  auto NoteSource = [&](const Operand &Given) {
    unsigned Bits = Given.Register ? Given.Register->Bits : 32;
    for (unsigned Low = 0; Low < Bits; Low += 32) {
      std::vector<uint32_t> &Words = Noted.Sources.emplace_back();
      forEachLane(Noted.ActiveLanes, [&](unsigned Lane) {
        Words.push_back(
            !Given.Register ? Given.Number
            : Given.Register->File == Location::Null
                ? 0
                : read(*Given.Register, Lane)
                      .extractBitsAsZExtValue(std::min(Bits, 32U), Low));
      });
    }
  };
  for (const Operand &Given : drop_begin(I.Operands, I.NumOutputs))
    if (Given.IsSource)
      NoteSource(Given);
    else // A flag that is set is 1 or -1.
      Noted.Modifiers.push_back(Given.Number == -1 ? 1 : Given.Number);
  // A shader ends by handing these registers to the next part.
  Ended = I.Name == "SI_RETURN_TO_EPILOG";
  for (Location Use : I.ImplicitUses)
    if (Ended || (Use.File == Location::Scalar && Use.Word == M0))
      NoteSource({Use, 0, true});

  Garbage Results(Group.How.Events->size());
  for (const Operand &Output : ArrayRef(I.Operands).take_front(I.NumOutputs)) {
    Location To = *Output.Register;
    Noted.OutputBits += To.Bits;
    forEachLane(
        To.File == Location::Vector ? Noted.ActiveLanes : 1,
        [&](unsigned Lane) {
          Bytes Arbitrary(divideCeil(To.Bits, 8));
          Garbage(Results.next()).fill(Arbitrary.data(), Arbitrary.size());
          write(To, Lane, loadBits(Arbitrary, To.Bits));
        });
  }
}

void Wave::jumpTo(uint64_t Address) {
  const auto &Functions = Group.Owner.Code.Functions;
  auto Above = Functions.upper_bound(Address);
  if (Above != Functions.begin()) {
    const CompiledFunction &Target = std::prev(Above)->second;
    auto Found = partition_point(Target.Code, [&](const CompiledInstr &I) {
      return I.Address < Address;
    });
    if (Found != Target.Code.end()) {
      In = &Target;
      Next = &*Found;
      return;
    }
  }
  fail("it jumps to 0x" + utohexstr(Address, true) +
       ", where the module has no code");
}

Error Wave::run() {
  for (Waits = false; !Waits && !Ended;) {
    const CompiledFunction &F = *In;
    if (Next == F.Code.data() + F.Code.size())
      return createStringError("a wave runs past the end of '" + F.Name + "'");
    Current = Next++;
    const Step &S = Group.Owner.stepFor(*Current, F, Scalars[MODE]);
    if (!Group.StepsLeft--)
      fail("no end after " + Twine(Group.How.MaxSteps) + " instructions");
    else if (S.Obstacle.empty())
      execute(S);
    else if (Group.How.Events)
      note(*Current);
    else
      fail("it cannot be run: " + S.Obstacle);
    if (!Fault.empty())
      return createStringError("in '" + F.Name + "', at " + Current->Name +
                               ": " + Fault);
  }
  return Error::success();
}

} // namespace runner
