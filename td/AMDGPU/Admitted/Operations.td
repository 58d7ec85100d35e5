//===- Operations.td - Instructions, and intrinsics of any target ---------===//

class LLVMNames<list<string> names> {
  list<string> All = !foreach(name, names, "llvm." # name);
}

//===----------------------------------------------------------------------===//
// Moving values
//===----------------------------------------------------------------------===//

def : Admit<["phi", "freeze", "extractvalue", "insertvalue"], [IRTypes.Values # ["{}"]]>;
def : Admit<["select"], [!listremove(IRTypes.Values, IRTypes.Descriptor) # ["{}"]]>;
// With a constant index, and with a variable one.
def : Admit<["extractelement", "insertelement"], [IRTypes.Vectors]>;
def : Admit<["extractelement", "insertelement"], [IRTypes.Vectors, ["i32", "i64"]]>;
// LLVM makes these of a private array of vectors.
defvar Rows = VectorsOf<["i128"], [2, 4]>.All;
def : Admit<["bitcast"], [Rows, VectorsOf<["i32", "float"], [8, 16]>.All]>;
def : Admit<["bitcast"], [VectorsOf<["i32", "float"], [8, 16]>.All, Rows]>;
def : Admit<["extractelement"], [Rows]>;
def : Admit<["load", "store"], [Rows, IRTypes.Global]>;

def : Admit<["shufflevector"], [IRTypes.Vectors, !listremove(IRTypes.Vectors, ["<2 x i8>"])]>;
def : Admit<["bitcast"], [IRTypes.Values, IRTypes.Values]>;

defvar ShortVectors = !listremove(VectorsOf<["i16", "half", "bfloat", "i32", "float"]>.All, ["<1 x bfloat>"]);
def : Admit<["llvm.vector.extract", "llvm.vector.insert"], [ShortVectors, ShortVectors]>;
def : Admit<["llvm.stepvector"], [VectorsOf<IRTypes.WholeIntegers, [2, 3, 4, 5, 8]>.All]>;

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

def : Admit<["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"] #
            LLVMNames<["smin", "smax", "umin", "umax", "abs", "ctpop", "ctlz", "cttz", "bitreverse", "bswap",
                       "fshl", "fshr"]>.All,
            [IRTypes.Integers]>;
defvar Dividends = AndVectorsOf<IRTypes.WholeIntegers>.All;
def : Admit<["udiv", "sdiv", "urem"], [Dividends # ["i128"]]>;
def : Admit<["srem"], [Dividends]>;
def : Admit<LLVMNames<["sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "sadd.with.overflow", "uadd.with.overflow",
                       "ssub.with.overflow", "usub.with.overflow"]>.All,
            [IRTypes.Regular # ["i24", "i128"]]>;
def : Admit<LLVMNames<["smul.with.overflow", "umul.with.overflow"]>.All,
            [AndVectorsOf<IRTypes.WholeIntegers, [2, 4]>.All]>;
def : Admit<["llvm.sshl.sat", "llvm.ushl.sat"], [IRTypes.Regular]>;
let Immediates = [[0, 1, 4, 7]] in
def : Admit<LLVMNames<["smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat"]>.All,
            [AndVectorsOf<IRTypes.WholeIntegers, [2, 4]>.All]>;
def : Admit<["llvm.scmp", "llvm.ucmp"],
            [AndVectorsOf<IRTypes.WholeIntegers, [2, 3, 4]>.All # ["i2", "i128"], IRTypes.Integers]>;
def : Admit<["icmp"], [IRTypes.Integers # IRTypes.Pointers]>;
def : Admit<["trunc", "zext", "sext"], [IRTypes.Integers # ["i96"], IRTypes.Integers # ["i96"]]>;
def : Admit<["add", "sub", "and", "or", "xor", "shl", "lshr", "icmp"], [["i96"]]>;

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

// Where one instruction rounds to bfloat, only SelectionDAG uses it.
defvar RoundsByHand = "-bf16-cvt-insts";

defvar Exact = ["fadd", "fsub", "fmul", "fdiv"] #
               LLVMNames<["fma", "fmuladd", "sqrt", "canonicalize", "floor", "ceil", "trunc", "rint",
                          "nearbyint", "round", "roundeven", "minnum", "maxnum", "minimum", "maximum",
                          "minimumnum", "maximumnum"]>.All;
defvar Approximate = LLVMNames<["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "pow"]>.All;
defvar Exponents = AndVectorsOf<["i32"]>.All;

def : Admit<Exact # ["llvm.modf"], [IRTypes.IEEEFloats]>;
def : Admit<["llvm.arithmetic.fence"], [["half", "float", "double"]]>;
def : Admit<Approximate # ["llvm.sincos"], [IRTypes.UpToFloat]>;
def : Admit<Exact # Approximate, [IRTypes.BFloats], RoundsByHand>;
def : Admit<["fneg", "fcmp", "llvm.fabs", "llvm.copysign"], [IRTypes.Floats]>;
let Immediates = [[1, 2, 3, 96, 144, 240, 264, 504, 516, 519, 682, 960]] in
def : Admit<["llvm.is.fpclass"], [IRTypes.Floats]>;
def : Admit<["llvm.powi"], [IRTypes.UpToFloat, ["i32"]]>;
def : Admit<["llvm.ldexp", "llvm.frexp"], [IRTypes.IEEEFloats, Exponents]>;
def : Admit<["llvm.ldexp"], [IRTypes.BFloats, Exponents], RoundsByHand>;

def : Admit<["fpext", "fptrunc"], [IRTypes.IEEEFloats, IRTypes.Floats]>;
def : Admit<["fptrunc"], [IRTypes.BFloats, IRTypes.IEEEFloats], RoundsByHand>;
def : Admit<["fptosi", "fptoui"], [IRTypes.UpTo64Bits, IRTypes.Floats]>;
def : Admit<["llvm.fptosi.sat", "llvm.fptoui.sat"], [IRTypes.UpTo64Bits, IRTypes.IEEEFloats]>;
def : Admit<["sitofp", "uitofp"], [IRTypes.IEEEFloats, IRTypes.UpTo64Bits]>;
def : Admit<["sitofp", "uitofp"], [IRTypes.BFloats, IRTypes.UpTo64Bits], RoundsByHand>;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

defvar AddressIntegers = AndVectorsOf<["i32", "i64"], [2, 4]>.All;
defvar Addresses = IRTypes.Pointers # IRTypes.PointerVectors;
def : Admit<["ptrtoint"], [AddressIntegers, Addresses]>;
def : Admit<["inttoptr"], [Addresses, AddressIntegers]>;
def : Admit<["ptrtoint"], [["i128"], IRTypes.Descriptor]>;
def : Admit<["inttoptr"], [IRTypes.Descriptor, ["i128"]]>;
def : Admit<["getelementptr"], [IRTypes.Pointers, IRTypes.WholeIntegers]>;
def : Admit<["llvm.ptrmask"], [IRTypes.Pointers, ["i32", "i64"]]>;
def : Admit<["addrspacecast", "llvm.amdgcn.addrspacecast.nonnull"], [IRTypes.Flat, IRTypes.Local # IRTypes.Private]>;
def : Admit<["addrspacecast", "llvm.amdgcn.addrspacecast.nonnull"], [IRTypes.Local # IRTypes.Private, IRTypes.Flat]>;
defvar LongPointers = IRTypes.Flat # IRTypes.Global # IRTypes.Constant;
def : Admit<["addrspacecast"], [LongPointers, LongPointers]>;

defvar Stored = IRTypes.Stored # ["{}"];
def : Admit<["load"], [Stored, IRTypes.Pointers]>;
def : Admit<["store"], [Stored, IRTypes.Writable]>;

// LLVM joins neighbouring loads into vectors of any length.
defvar JoinedWords = VectorsOf<["i32", "float"], [13, 14, 15]>.All;
defvar Joined = JoinedWords # VectorsOf<IRTypes.Global, [5, 6, 7, 8]>.All #
                ["<5 x i64>", "<6 x i64>", "<7 x i64>", "<5 x double>", "<6 x double>", "<7 x double>"];
def : Admit<["load"], [Joined, IRTypes.Global # IRTypes.Constant]>;
def : Admit<["extractelement"], [Joined]>;
def : Admit<["shufflevector"], [VectorsOf<["i32", "float"], [2, 3, 4]>.All, JoinedWords]>;

def : Admit<["load"], [IRTypes.Descriptor, IRTypes.Global # IRTypes.Constant], "+unaligned-access-mode">;
def : Admit<["store"], [IRTypes.Descriptor, IRTypes.Global], "+unaligned-access-mode">;
def : Admit<["llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove"],
            [IRTypes.Writable, IRTypes.Pointers, ["i32", "i64"]]>;
def : Admit<["llvm.memset"], [IRTypes.Writable, ["i32", "i64"]]>;

// LLVM turns narrower updates, and those that a processor lacks, into loops.
defvar AtomicWords = ["i32", "i64"];
def : Admit<["load atomic", "store atomic"],
            [IRTypes.WholeIntegers # ["half", "float", "double"] # IRTypes.Shared, IRTypes.Shared]>;
def : Admit<["cmpxchg"], [AtomicWords # IRTypes.Shared, IRTypes.Shared]>;
def : Admit<["atomicrmw xchg"], [AtomicWords # ["float", "double"] # IRTypes.Shared, IRTypes.Shared]>;
def : Admit<!foreach(name, ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax", "uinc_wrap",
                            "udec_wrap"], "atomicrmw " # name), [AtomicWords, IRTypes.Shared]>;
def : Admit<["atomicrmw fadd", "atomicrmw fmin", "atomicrmw fmax"], [["float", "double"], IRTypes.Shared]>;
def : Admit<["atomicrmw fadd"], [["<2 x half>"], IRTypes.Shared]>;

//===----------------------------------------------------------------------===//
// Control flow, and what only whole programs hold
//===----------------------------------------------------------------------===//

let InProgramsOnly = true in {
  def : Admit<["br", "unreachable", "fence", "llvm.assume", "llvm.trap", "llvm.ubsantrap",
               "llvm.experimental.noalias.scope.decl", "llvm.donothing", "llvm.sideeffect"]>;
  def : Admit<["alloca", "llvm.lifetime.start", "llvm.lifetime.end"], [IRTypes.Private]>;
}
