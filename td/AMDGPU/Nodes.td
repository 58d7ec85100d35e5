//===- Nodes.td - Facts, rewrite stages and nodes that families share -----===//

def knownZero : Fact<(ops $x, $mask), (seteq (and $x, (resize $mask)), 0)>;
// Whether $x is the sign extension of its low $size bits.
def knownSigned : Fact<(ops $x, $size), (fitsSigned $x, (resize $size))>;
def neverNaN : Fact<(ops $x), (not (isNaN $x))>;
def neverSignaling : Fact<(ops $x), (not (isSignaling $x))>;
def oneUse : Fact<(ops $x)>;
def knownConstant : Fact<(ops $x)>;
def isScalar : Fact<(ops $x)>; // In the SGPR bank, as constants are.
def inVGPR : Fact<(ops $x)>;   // If only as a copy of a scalar.

// Before LLVM's legalizer. Types are arbitrary, and there are no banks yet.
def Early : RewriteSet;
// After banks are chosen. A new value is scalar if its operands are, and every
// new instruction needs a rule that selects it.
def Late : RewriteSet;

// A node for a generic opcode that LLVM's dialect has none for.
class GenericNode<Instruction opcode, SDTypeProfile profile,
                  list<SDNodeProperty> properties = []>
    : SDNode<"", profile, properties>, GINodeEquiv<opcode, ?> {
  let Node = !cast<SDNode>(NAME);
}

// One of the generic opcodes that AMDGPU's legalizer produces.
class TargetGeneric<dag outputs, dag inputs> : GenericInstruction {
  let Namespace = "AMDGPU";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let hasSideEffects = 0;
}
