//===- State.td - Memory, other lanes and control flow --------------------===//
//
// These operators reach beyond one lane's operands. wavesel-run executes them.
// Proofs do not, so an instruction that uses one is Unproved.
//
//===----------------------------------------------------------------------===//

// With a width of 0 the result is as wide as the first operand, and with -1 as
// wide as its context.
class StateOperator<int operands, int width> {
  int Operands = operands;
  int Width = width;
}

def laneId : StateOperator<0, 32>;
def activeLanes : StateOperator<0, 64>; // A bit for each.
def valueInLane : StateOperator<2, 0>;  // (valueInLane x, lane), active or not.
// (valueSentHere x, lane): x in the last active lane that names this one, or 0.
def valueSentHere : StateOperator<2, 0>;
// (registerAfter $x, n): the register whose number is n more than $x's.
def registerAfter : StateOperator<2, 0>;
def readMemory : StateOperator<2, -1>; // (readMemory space, address).
def nextInstruction : StateOperator<0, 64>; // Its address.

// The spaces of readMemory and writeMemory.
def globalSpace : Function<(ops), (i32 0)>;
def workgroupSpace : Function<(ops), (i32 1)>;
def laneSpace : Function<(ops), (i32 2)>;
def noSpace : Function<(ops), (i32 3)>; // It reads as zero, and ignores writes.

// Effects are truth values, so that `select` can choose among them and `and` can
// chain them.
def noEffect : Function<(ops), (i1 1)>;
def writeMemory : StateOperator<3, 1>;      // (writeMemory space, address, x).
def setRegisterAfter : StateOperator<3, 1>; // (setRegisterAfter $x, n, value).
def jumpTo : StateOperator<1, 1>;
def awaitWorkgroup : StateOperator<0, 1>;
def endWave : StateOperator<0, 1>;
def trapWave : StateOperator<0, 1>;

// Mixed into an Instruction: what it does besides writing its outputs. Lanes take
// turns, and each computes its outputs before it has its effect.
class HasEffect<dag effect> {
  dag Effect = effect;
}

// Mixed into an Instruction that writes inactive lanes too.
class WritesAllLanes;

// Mixed into an immediate operand that changes no value, such as a cache policy.
class ChangesNoValue;

// Mixed into an operand with Reads: what Reads gets in place of a part that is a
// constant and no register.
class ReadsConstant<dag value> {
  dag ConstantValue = value;
}

// Mixed into an anonymous Instruction that no rule emits. It gives LLVM's
// instruction of this name a meaning, and leaves the name free for a rule's author.
class LateOpcode<string name> {
  string OpcodeName = name;
}

// What wavesel-run takes for an Uninterpreted function or a FunctionMode.
class RunsAs<dag call, dag value> : Function<call, value>;

// The host's functions of a double, for use in RunsAs. Angles are in turns.
foreach name = ["hostExp2", "hostLog2", "hostSin", "hostCos"] in
  def name : StateOperator<1, 64>;
