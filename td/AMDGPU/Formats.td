//===- Formats.td - The shapes that instructions share --------------------===//

// An instruction has the name and the operands of LLVM's pseudo-instruction.
// VALU instructions are given in their long encoding, which takes a scalar in any
// position; LLVM shrinks them later.
class Machine<dag outputs, dag inputs, list<Predicate> where = []> : Instruction {
  let Namespace = "AMDGPU";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Predicates = where;
  let hasSideEffects = 0;
}

// An immediate operand that a pattern may leave out.
class Optional<int value = 0> : OperandWithDefaultOps<i32, (ops (i32 value))>;
def Off : Optional;
// The bits that say how an access uses the caches.
def CachePolicy : Optional, ChangesNoValue;
// Any such immediate that a pattern must give.
def GivenHint : Operand<i32>, ChangesNoValue;

class SALU<RegisterClass result, dag inputs, dag value,
           list<Predicate> where = []>
    : Machine<(outs result:$dst), inputs, where>, Computes<[value]>;

// A scalar instruction that also writes SCC.
class SALUSCC<RegisterClass result, dag inputs, dag value, dag scc = (undef),
              list<Predicate> where = []>
    : Machine<(outs result:$dst), inputs, where>, Computes<[value, scc]> {
  let Defs = [SCC];
}

class VALU<RegisterClass result, dag inputs, dag value,
           list<Predicate> where = []>
    : Machine<(outs result:$dst), inputs, where>, Computes<[value]>;

defvar S1 = (ins SSrc32:$a);
defvar S2 = (ins SSrc32:$a, SSrc32:$b);
defvar S1Wide = (ins SSrc64:$a);
defvar S2Wide = (ins SSrc64:$a, SSrc64:$b);
defvar V1 = (ins Src32:$a);
defvar V2 = (ins Src32:$a, Src32:$b);
defvar V3 = (ins Src32:$a, Src32:$b, Src32:$c);
defvar V2Clamp = !con(V2, (ins Off:$clamp));
defvar V3Clamp = !con(V3, (ins Off:$clamp));

// The halves of a 64-bit value, and a value from its halves.
def Lo : OutPatFrag<(ops node:$x), (i32 (EXTRACT_SUBREG $x, sub0))>;
def Hi : OutPatFrag<(ops node:$x), (i32 (EXTRACT_SUBREG $x, sub1))>;
def SPair : OutPatFrag<(ops node:$lo, node:$hi),
                       (REG_SEQUENCE SReg_64, $lo, sub0, $hi, sub1)>;
def VPair : OutPatFrag<(ops node:$lo, node:$hi),
                       (REG_SEQUENCE VReg_64, $lo, sub0, $hi, sub1)>;

// A result that is a lane mask, or a uniform boolean.
def Mask : OutPatFrag<(ops node:$x), (i1 (COPY_TO_REGCLASS $x, LaneMask))>;
def Bool : OutPatFrag<(ops node:$x), (i1 (COPY_TO_REGCLASS $x, ScalarBool))>;

// Two rules for one pattern. The bank of the result chooses between them.
multiclass Both<dag from, dag scalar, dag vector> {
  def : Pat<from, scalar>;
  def : Pat<from, vector>;
}
multiclass BothWhere<dag from, dag condition, dag scalar, dag vector> {
  def : Pat<from, scalar>, Where<condition>;
  def : Pat<from, vector>, Where<condition>;
}
