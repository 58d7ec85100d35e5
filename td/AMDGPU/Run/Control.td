//===- Control.td - Branches, calls, EXEC, modes and waits ----------------===//

class Does<string name, dag inputs, dag effect>
    : LateOpcode<name>, Machine<(outs), inputs>, HasEffect<effect>;

def : LateOpcode<"S_CBRANCH_EXECZ">, BranchIf<(not (anyLaneOf activeLanes))>;
def : LateOpcode<"S_CBRANCH_EXECNZ">, BranchIf<(anyLaneOf activeLanes)>;
foreach name = ["S_SETPC_B64", "S_SETPC_B64_return"] in
  def : Does<name, (ins SReg_64:$to), (jumpTo $to)>;
foreach name = ["SI_TCRETURN", "SI_TCRETURN_GFX"] in
  def : Does<name, (ins SReg_64:$to, GivenHint:$callee, GivenHint:$stack), (jumpTo $to)>;
foreach name = ["S_GETPC_B64", "S_GETPC_B64_pseudo"] in
  def : LateOpcode<name>, SALU<SReg_64, (ins), (nextInstruction)>;
def : Does<"S_ENDPGM", (ins Off:$unused), (endWave)>;
def : Does<"S_TRAP", (ins GivenHint:$reason), (trapWave)>;

// These save EXEC, and then combine it with their operand.
class SavesExec<string name, RegisterClass mask, dag exec, dag value>
    : LateOpcode<name # "_SAVEEXEC_B" # mask.Size>,
      Machine<(outs mask:$saved), !if(!eq(mask, SReg_32), S1, S1Wide)>,
      Computes<[exec, (like exec, value), (setne value, 0)]> {
  let Defs = [EXEC, SCC];
}
foreach mask = [SReg_32, SReg_64] in {
  defvar Type = mask.RegTypes[0];
  defvar Exec = (Type (trunc activeLanes));
  def : SavesExec<"S_AND", mask, Exec, (and $a, Exec)>;
  def : SavesExec<"S_OR", mask, Exec, (or $a, Exec)>;
  def : SavesExec<"S_XOR", mask, Exec, (xor $a, Exec)>;
  def : SavesExec<"S_ANDN2", mask, Exec, (and $a, (not Exec))>;
  def : SavesExec<"S_ORN2", mask, Exec, (or $a, (not Exec))>;
}

//===----------------------------------------------------------------------===//
// Modes
//===----------------------------------------------------------------------===//

// An operand names a register by its low 6 bits, then a field's position and size.
// MODE, number 1, has a meaning here while it rounds to nearest. Numbers 20 and 21
// hold the address of the stack, which is not needed.
def fieldOfMode : Function<(ops $field),
  (i32 (select (seteq (and $field, 63), 1),
               (shl (lowMask (add (and (srl $field, 11), 31), 1)), (and (srl $field, 6), 31)), 0))>;
def modeWithField : Function<(ops $field, $x),
  (or (and (i32 MODE), (not (fieldOfMode $field))),
      (and (shl $x, (and (srl $field, 6), 31)), (fieldOfMode $field)))>;
class SetsMode<string name, dag inputs, dag which, dag value>
    : LateOpcode<name>, Machine<(outs), inputs>, Computes<[(modeWithField which, value)]>,
      HasEffect<(select (and (oneOf (and which, 63), 1, 20, 21),
                             (seteq (and (modeWithField which, value), 15), 0)),
                        noEffect, trapWave)> {
  let Defs = [MODE];
}
foreach suffix = ["", "_mode"] in {
  def : SetsMode<"S_SETREG_B32" # suffix, (ins SReg_32:$x, i32imm:$field), (i32 $field), (i32 $x)>;
  def : SetsMode<"S_SETREG_IMM32_B32" # suffix, (ins i32imm:$x, i32imm:$field), (i32 $field), (i32 $x)>;
}
def : SetsMode<"S_DENORM_MODE", (ins i32imm:$x), (i32 0x1901), (i32 $x)>;
def : LateOpcode<"S_GETREG_B32">,
      SALU<SReg_32, (ins i32imm:$field),
           (select (seteq (and $field, 63), 1),
                   (srl (and (i32 MODE), (fieldOfMode $field)), (and (srl $field, 6), 31)), undef)>;

//===----------------------------------------------------------------------===//
// Indexing registers
//===----------------------------------------------------------------------===//

foreach size = [32, 64] in {
  defvar Class = !if(!eq(size, 32), SReg_32, SReg_64);
  def : LateOpcode<"S_MOVRELS_B" # size>, SALU<Class, (ins Class:$a), (registerAfter $a, (i32 M0))>;
  def : Does<"S_MOVRELD_B" # size, (ins Class:$first, Class:$a), (setRegisterAfter $first, (i32 M0), $a)>;
}
def : LateOpcode<"V_MOVRELS_B32_e32">, VALU<VGPR_32, V1, (registerAfter $a, (i32 M0))>;
def : Does<"V_MOVRELD_B32_e32", (ins VGPR_32:$first, Src32:$a), (setRegisterAfter $first, (i32 M0), $a)>;

// On gfx9 the index is the low byte of M0, and applies to the moves that follow.
def : LateOpcode<"S_SET_GPR_IDX_ON">, Machine<(outs), (ins SSrc32:$index, i32imm:$operands)>,
      Computes<[(or (and (i32 M0), 0xffff0f00), (and $index, 255), (shl $operands, 12))]> {
  let Defs = [M0];
}
def : LateOpcode<"V_MOV_B32_indirect_read">, VALU<VGPR_32, V1, (registerAfter $a, (and (i32 M0), 255))>;
def : Does<"V_MOV_B32_indirect_write", (ins VGPR_32:$first, Src32:$a),
           (setRegisterAfter $first, (and (i32 M0), 255), $a)>;

//===----------------------------------------------------------------------===//
// What changes only timing: there is one memory, and each access ends at once
//===----------------------------------------------------------------------===//

foreach name = ["S_SET_GPR_IDX_OFF", "V_NOP_e32", "BUFFER_GL0_INV", "BUFFER_GL1_INV", "BUFFER_INVL2",
                "BUFFER_WBINVL1", "BUFFER_WBINVL1_VOL", "SI_MASKED_UNREACHABLE"] in
  def : Does<name, (ins), (noEffect)>;
foreach name = ["S_NOP", "S_CLAUSE", "S_DELAY_ALU", "S_INST_PREFETCH", "S_WAITCNT", "S_WAITCNT_DEPCTR",
                "S_WAIT_BVHCNT", "S_WAIT_DSCNT", "S_WAIT_EXPCNT", "S_WAIT_KMCNT", "S_WAIT_LOADCNT",
                "S_WAIT_LOADCNT_DSCNT", "S_WAIT_SAMPLECNT", "S_WAIT_STORECNT", "S_WAIT_STORECNT_DSCNT",
                "BUFFER_INV", "BUFFER_WBL2", "GLOBAL_INV", "GLOBAL_WB", "S_SETPRIO", "S_SLEEP"] in
  def : Does<name, (ins GivenHint:$how), (noEffect)>;
def : Does<"S_WAITCNT_VSCNT", (ins SReg_32:$more, GivenHint:$count), (noEffect)>;
// Message 3 frees the wave's registers, just before it ends.
def : Does<"S_SENDMSG", (ins Optional<3>:$message), (noEffect)>;
