// A small processor with one of each thing that proofs have to deal with.

include "Wavesel.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target, Bound<"amdgcn", "Host", "Host.h"> {
  let InstructionSet = ToyInstrInfo;
}

def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def R0 : Register<"r0">;
def R1 : Register<"r1">;
def D0 : RegisterWithSubRegs<"d0", [R0, R1]> { let SubRegIndices = [lo, hi]; }
def M0 : Register<"m0">;
def CARRY : Register<"carry">;

def Word : RegisterClass<"Toy", [i32, f32, i16, f16, v2i16, i1], 32, (add R0, R1)>;
def Pair : RegisterClass<"Toy", [i64, f64], 32, (add D0)>;
def Carry : RegisterClass<"Toy", [i1], 32, (add CARRY)>;
def Mask : RegisterClass<"Toy", [i1], 32, (add M0)>, HostChosen;
def Bool : RegisterClass<"Toy", [i1], 32, (add R0, R1)>, Wide<32>,
           Keeps<i1, Function<(ops $b), (i32 (zext $b))>>;
def Words : RegisterBank<"Words", [Word, Pair, Bool, Carry]>;
def Masks : RegisterBank<"Masks", [Mask]>;

def FlushesF32 : Predicate<"flushes()">, Means<(not keepsDenormals32)>;
def Old : Features<[], ["new"]>;
def New : Features<["new"]>;

def knownZero : Fact<(ops $x, $mask), (seteq (and $x, $mask), 0)>;

class Inst<dag results, dag operands, list<dag> computes>
    : Instruction, Computes<computes> {
  let Namespace = "Toy";
  let OutOperandList = results;
  let InOperandList = operands;
  let hasSideEffects = 0;
}
class Unary<dag value> : Inst<(outs Word:$d), (ins Word:$a), [value]>;
class Binary<dag value> : Inst<(outs Word:$d), (ins Word:$a, Word:$b), [value]>;

def MOV : Inst<(outs Word:$d), (ins i32imm:$k), [(i32 $k)]>;
def ADD : Binary<(add $a, $b)>;
def SUB : Binary<(sub $a, $b)>;
def AND : Binary<(and $a, $b)>;
def XOR : Binary<(xor $a, $b)>;
def MUL : Binary<(mul $a, $b)>;
def MULHI : Binary<(mulhu $a, $b)>;
def MUL24 : Binary<(mul (and $a, 0xffffff), (and $b, 0xffffff))>;
def SHL : Binary<(shl $a, (and $b, 31))>;
def SHR : Binary<(srl $a, (and $b, 31))>;
def ADD16 : Binary<(add (i16 $a), (i16 $b))>;
def PKADD : Binary<(join (add (slice $a, 31, 16), (slice $b, 31, 16)),
                         (add (slice $a, 15, 0), (slice $b, 15, 0)))>;
def FFBH : Unary<(select (seteq $a, 0), -1, (ctlz $a))>;
def NOT : Unary<(not $a)>;

let Defs = [CARRY] in
def ADDC : Inst<(outs Word:$d), (ins Word:$a, Word:$b),
                [(add $a, $b), (addCarries $a, $b)]>;
let Uses = [CARRY] in
def ADDE : Binary<(add $a, $b, (zext CARRY))>;

// Bit 0 of $mods negates, after bit 1 has taken the absolute value.
def Modified : Operand<f32>,
    Reads<(xor (select (slice $mods, 1, 1), (fabs $src), $src), (shl $mods, 31))> {
  let MIOperandInfo = (ops i32imm:$mods, Word:$src);
}
def Mods : OperandForms<f32, 2, [Form<(fneg (fabs f32:$x)), (ops 3, $x)>,
                                 Form<(fabs f32:$x), (ops 2, $x)>,
                                 Form<(fneg f32:$x), (ops 1, $x)>,
                                 Form<(f32 f32:$x), (ops 0, $x)>]>;
class FloatBinary<dag value>
    : Inst<(outs Word:$d), (ins Modified:$a, Modified:$b), [value]>;
def FADD : FloatBinary<(fadd $a, $b)>;
def FMUL : FloatBinary<(fmul $a, $b)>;
def FMAX : FloatBinary<(modalMax $a, $b)>;
def FMAD : Inst<(outs Word:$d), (ins Modified:$a, Modified:$b, Modified:$c),
  [(flushed (ieeeAdd (flushed (ieeeMul (flushed $a), (flushed $b))), (flushed $c)))]>;
