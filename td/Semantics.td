//===- Semantics.td - Saying what things compute --------------------------===//
//
// An expression is a dag over bit vectors. Its operators are LLVM's own nodes
// (add, shl, zext, setcc, seteq, select, fma, ...), the operators below, and
// Functions. (i64 x) states a width; a bare number takes its width from context.
// Floating-point operators read their operands' bits in the format of that width.
//
//===----------------------------------------------------------------------===//

class Operator;
def field : Operator; // (field x, high, low): those bits of x.
def join : Operator;  // (join high, ..., low): concatenation.
def has : Operator;   // (has SomePredicate): the predicate, as an i1.

// A named expression: Function<(ops $x, $y), body>. Widths follow the arguments.
class Function<dag parameters, dag body> {
  dag Parameters = parameters;
  dag Body = body;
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

// What a target node or an intrinsic computes: Meaning<(node $a, $b), [...]>.
class Meaning<dag node, list<dag> outputs> : Computes<outputs> {
  dag Node = node;
}

// Something the host can find out about a value that is not a constant:
// (fact $x, numbers...) calls the host's method of the same name with $x's
// register. `implies` is what the prover may assume when the answer is yes.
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

// Mixed into a rule, or into an instruction on behalf of all rules that emit it:
// why there is no proof.
class Unproved<string reason> {
  string UnprovedReason = reason;
}
