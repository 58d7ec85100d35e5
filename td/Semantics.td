//===- Semantics.td - Saying what things compute --------------------------===//
//
// An expression is a dag over bit vectors. Its operators are LLVM's own nodes
// (add, shl, zext, setcc, seteq, select, fma, ...), the operators below, and
// Functions. (i64 x) states a width; a bare number takes its width from context.
// Floating-point operators read their operands' bits in the format of that width.
//
//===----------------------------------------------------------------------===//

class Operator;
// (slice x, high, low), from Target.td: those bits of x.
def join : Operator;  // (join high, ..., low): concatenation.
def has : Operator;   // (has SomePredicate): the predicate, as an i1.
def oneOf : Operator; // (oneOf x, a, b, ...): whether x equals one of the others.
def resize : Operator;    // zext or trunc, whichever the widths call for.
def widthOf : Operator;   // (widthOf x): a number.
def like : Operator;      // (like x, y): y, which is as wide as x.
def perFormat : Operator; // (perFormat h, s, d): the one for 16, 32 or 64 bits.

// These are for proofs: a matcher cannot evaluate them. A rule's result must be
// right for every choice; its source offers every choice.
def either : Operator;   // (either a, b, ...): any of them.
def anyNaN : Operator;   // Any quiet NaN.
def poisonIf : Operator; // (poisonIf condition, x).

// IEEE 754, rounding to nearest even and keeping denormals whatever the mode.
// A string such as "0.5" is a float of the width that its context needs.
def ieeeAdd : Operator;
def ieeeMul : Operator;
def ieeeDiv : Operator;
def ieeeFma : Operator;
def ieeeSqrt : Operator;
def ieeeScale : Operator;    // (ieeeScale x, n): x times 2 to the signed n.
def ieeeConvert : Operator;  // To another format.
def ieeeIntegral : Operator; // (ieeeIntegral x, n): llvm::RoundingMode n.
def ieeeCompare : Operator;  // (ieeeCompare a, b, CondCode).

// A named expression: Function<(ops $x, $y), body>. Widths follow the arguments.
class Function<dag parameters, dag body> {
  dag Parameters = parameters;
  dag Body = body;
}

// A function of which proofs know only that equal operands give equal results.
// With a width of 0 its result is as wide as its first operand.
class Uninterpreted<int width = 0> {
  int Width = width;
}

// A bit that is fixed for a whole function.
class FunctionMode : Uninterpreted<1>;

// Mixed into a Predicate: what proofs may conclude when it holds.
class Means<dag condition> {
  dag Implies = condition;
}

// Something true of every subtarget and function, such as one feature implying
// another.
class Axiom<dag condition> {
  dag Implies = condition;
}

// Mixed into an Instruction: what one lane computes from the operands, which are
// named as in its operand list. An implicit input is named by its register. There
// is one expression for each output, then one for each implicit definition.
class Computes<list<dag> outputs> {
  list<dag> Outputs = outputs;
}

// Mixed into an Operand with suboperands: the value that $operand stands for in
// Computes, as an expression of the suboperands' names.
class Reads<dag value> {
  dag Value = value;
}

// Mixed into an OperandForms: the value that its operands stand for. Each form
// is then proved by itself, even if the rules that use it cannot be. In an
// expression, (Forms a, b) is that value.
class Denotes<dag parameters, dag value> {
  dag Parameters = parameters;
  dag Value = value;
}

// Mixed into an operand or a register class: how many of its low bits Computes
// sees. The default is the size of its first type; (i16 $src) overrides both.
class Wide<int size> {
  int SeenBits = size;
}

// Mixed into a RegisterClass: a value of this type fills its register as
// (contents value). Proofs assume that of inputs and show it of results.
// Elsewhere the bits above a narrow value are arbitrary.
class Keeps<ValueType type, Function contents> {
  ValueType KeptType = type;
  Function Contents = contents;
}

// What a target node or an intrinsic computes: Meaning<(node $a, $b), [...]>.
class Meaning<dag node, list<dag> outputs> : Computes<outputs> {
  dag Node = node;
}

// A Meaning that applies to each element of vector operands.
class Elementwise<dag node, dag output> : Meaning<node, [output]>;

// Something the host can find out about a value that is not a constant:
// (fact $x, numbers...) calls the host's method of the same name with $x's
// register. Declare further registers as node:$y. `implies` is what the prover
// may assume when the answer is yes.
class Fact<dag parameters, dag implies = (i1 1)> {
  dag Parameters = parameters;
  dag Implies = implies;
}

// (flag $x) holds if the instruction that computes $x carries the MachineInstr flag.
class Flag<string name> {
  string FlagName = name;
}
def nnan : Flag<"FmNoNans">;
def ninf : Flag<"FmNoInfs">;
def nsz : Flag<"FmNsz">;
def contract : Flag<"FmContract">;
def afn : Flag<"FmAfn">;
def nuw : Flag<"NoUWrap">;
def nsw : Flag<"NoSWrap">;
def disjoint : Flag<"Disjoint">;
def exact : Flag<"IsExact">;
def nneg : Flag<"NonNeg">;

// Mixed into a rule, or into an instruction on behalf of all rules that emit it:
// why there is no proof.
class Unproved<string reason> {
  string UnprovedReason = reason;
}

include "Semantics/Integer.td"
include "Semantics/Float.td"
include "Semantics/State.td"
