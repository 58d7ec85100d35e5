//===- Calls.td - Frame slots, symbols and calls --------------------------===//

def globalValue : GenericNode<G_GLOBAL_VALUE, SDTPtrLeaf>;

// LLVM later folds these moves into the instructions that use them. The only
// symbols that the legalizer leaves are LDS variables that the linker places.
def : Pat<(i32 frameindex:$slot), (S_MOV_B32 $slot)>, Unproved<"frame layout">;
def : Pat<(i32 globalValue:$symbol), (S_MOV_B32 $symbol)>, Unproved<"linking">;

// A call has an operand for each register that it passes, so no pattern fits it.
// The runtime turns the one into the other.
let isCall = true in {
  def G_SI_CALL : TargetGeneric<(outs type0:$return), (ins type0:$to, unknown:$callee)>;
  def SI_CALL : Machine<(outs SReg_64:$return), (ins SReg_64:$to, GivenHint:$callee)>,
                Computes<[(nextInstruction)]>, HasEffect<(jumpTo $to)>, Unproved<"control flow">;
}
