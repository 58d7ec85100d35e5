//===- Wavesel.td - What Wavesel adds to LLVM's pattern dialect -----------===//

include "llvm/Target/Target.td"
include "Semantics.td"

//===----------------------------------------------------------------------===//
// Binding to the installed LLVM
//===----------------------------------------------------------------------===//

// Mixed into the Target: its instructions, registers, register classes,
// subregister indices, banks and features are those of the same names that the
// installed LLVM has for this triple. A rule of such a description inherits the
// Predicates of the instructions that it emits.
class Bound<string triple, string host, string header> {
  string Triple = triple;
  // The C++ class that the generated matcher calls, and where it is declared.
  string Host = host;
  string HostHeader = header;
}

// True when the subtarget has every feature in `all`, none in `none`, and, if
// `any` is not empty, one of those. Names are spelt as for -mattr.
class Features<list<string> all, list<string> none = [], list<string> any = []>
    : Predicate<""> {
  list<string> AllFeatures = all;
  list<string> NoFeatures = none;
  list<string> AnyFeatures = any;
}

// Mixed into a RegisterClass that has no single counterpart in LLVM, such as a
// lane mask, whose size depends on the subtarget. The host picks the class.
class HostChosen;

//===----------------------------------------------------------------------===//
// Operand budgets
//===----------------------------------------------------------------------===//

// How many scarce values, and how many literals among them, the instructions
// whose names match the glob may read.
class Limit<string instructions, list<Predicate> when, int reads, int literals> {
  string Instructions = instructions;
  list<Predicate> When = when;
  int Reads = reads;
  int Literals = literals;
}

// Instructions read only so many registers of the scarce banks; the others must
// be moved to the plentiful one. The first Limit that applies to an instruction
// counts, and an instruction with none is free. Where a description declares a
// budget, matching looks through copies between banks.
class Budget<list<RegisterBank> scarce, RegisterBank plentiful,
             list<Register> implicitReads, list<Limit> limits> {
  list<RegisterBank> Scarce = scarce;
  RegisterBank Plentiful = plentiful;
  list<Register> ImplicitReads = implicitReads;
  list<Limit> Limits = limits;
}

// An operand that takes a register or a constant. Both functions take the
// constant, sign-extended to 64 bits: `free` holds for those that cost nothing,
// `literal` for those that can be encoded at the price of one read. The operand
// says nothing about the bank of a value that a pattern binds to it.
class Source<RegisterClass class_, Function free, Function literal>
    : RegisterOperand<class_> {
  Function Free = free;
  Function Literal = literal;
}

//===----------------------------------------------------------------------===//
// Declarative conditions, constants and operand forms
//===----------------------------------------------------------------------===//

// Mixed into a Pat, a PatFrags or a Form: it matches only if the expression
// holds. The expression sees the pattern's names, or the fragment's arguments,
// and $value for what the whole pattern or fragment computes. A name used as a
// number must be bound to a constant.
class Where<dag condition> {
  dag Condition = condition;
}

// In a result, (Calc expression) is a constant computed from matched constants.
def Calc;

// In a result, (OP:$name ...) names an instruction, so that $name uses its first
// output again and (Output $name, n) its n-th. Instructions are emitted operands
// first, left to right, which is also how implicit registers flow between them.
def Output;

// One way to read a value as operands: `yields` lists names, numbers and Calcs.
class Form<dag pattern, dag yields> {
  dag Pattern = pattern;
  dag Yields = yields;
  list<Predicate> Predicates = [];
}
class FormWhere<dag pattern, dag yields, dag condition>
    : Form<pattern, yields>, Where<condition>;

// A ComplexPattern without C++: the first form that matches gives the operands.
// Write Forms:$x to pass them on together, or (Forms $a, $b) to name each. A
// form's pattern may use other OperandForms.
class OperandForms<ValueType type, int operands, list<Form> forms>
    : ComplexPattern<type, operands, ""> {
  list<Form> Forms = forms;
}

//===----------------------------------------------------------------------===//
// Rewrites
//===----------------------------------------------------------------------===//

// A group of rewrites with a decision tree of its own, run when the host asks.
class RewriteSet;

// Replaces generic instructions by generic instructions.
class Rewrite<RewriteSet set, dag from, dag to> : Pat<from, to> {
  RewriteSet Set = set;
}

//===----------------------------------------------------------------------===//
// Admission
//===----------------------------------------------------------------------===//

// The plugin selects a function only if all that it holds is admitted, and leaves
// any other to SelectionDAG. An operation is an IR opcode or an intrinsic's name
// without its types. It has one list in `types` for each type that may vary, spelt
// as in IR; "{}" adds structs and arrays of the others. A constant index of a vector
// has no type. `features` is as for -mattr.
//
// An intrinsic that a rule matches and no Admit names is admitted on any types.
class Admit<list<string> operations, list<list<string>> types = [], string features = ""> {
  list<string> Operations = operations;
  list<list<string>> Types = types;
  string Features = features;

  // For the sweep: the values to try for each immediate operand, the convention of
  // the function that holds the operation, and whether only whole programs use it.
  list<list<int>> Immediates = [];
  string Convention = "amdgpu_kernel";
  bit InProgramsOnly = false;
}

class AdmitConventions<list<string> names>
    : Admit<!foreach(name, names, "convention " # name)>;

// An attribute of a function, an argument or a call. The sweep gives functions each
// of `values`, where "" stands for the attribute alone.
class AdmitAttributes<list<string> names, list<string> values = []>
    : Admit<!foreach(name, names, "attribute " # name)> {
  list<string> Values = values;
}
