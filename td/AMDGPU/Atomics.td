//===- Atomics.td - Atomic updates, fences and barriers -------------------===//
//
// LLVM has already turned an update that the subtarget lacks into a loop.
//
//===----------------------------------------------------------------------===//

class UpdateIn<list<int> spaces, SDNode op, ValueType type, bit unused = false>
    : PatFrag<(ops node:$p, node:$x), (type (op $p, $x))> {
  let IsAtomic = true;
  let AddressSpaces = spaces;
  let HasNoUse = unused;
}

// The legalizer's compare-and-swap takes the new and the old value as a pair.
def G_AMDGPU_ATOMIC_CMPXCHG
    : TargetGeneric<(outs type0:$old), (ins ptype1:$p, type2:$values)> {
  let mayLoad = true;
  let mayStore = true;
}
def compareAndSwap : GenericNode<G_AMDGPU_ATOMIC_CMPXCHG, SDTypeProfile<1, 2, []>>;

// An operation, by the names that the vector memory and LDS instructions give it.
class Update<SDNode op, string name, string localName, string localType> {
  SDNode Op = op;
  string Name = name;
  string LocalName = localName;
  string LocalType = localType;
}
defvar Updates = [
  Update<atomic_load_add, "ADD", "ADD", "U">,
  Update<atomic_load_sub, "SUB", "SUB", "U">,
  Update<atomic_load_and, "AND", "AND", "B">,
  Update<atomic_load_or, "OR", "OR", "B">,
  Update<atomic_load_xor, "XOR", "XOR", "B">,
  Update<atomic_load_min, "SMIN", "MIN", "I">,
  Update<atomic_load_max, "SMAX", "MAX", "I">,
  Update<atomic_load_umin, "UMIN", "MIN", "U">,
  Update<atomic_load_umax, "UMAX", "MAX", "U">,
  Update<atomic_load_uinc_wrap, "INC", "INC", "U">,
  Update<atomic_load_udec_wrap, "DEC", "DEC", "U">];

//===----------------------------------------------------------------------===//
// Global and flat addresses
//===----------------------------------------------------------------------===//

// An instruction returns the old value if its name ends in _RTN, and then the
// first of its cache bits is set.
multiclass VectorUpdate<string name, SDNode op, ValueType type, ValueType given,
                        list<Predicate> global = [FromGFX9],
                        list<Predicate> flat = global> {
  defvar Result = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  defvar Data = !cond(!eq(given.Size, 32): VGPR_32, !eq(given.Size, 64): VReg_64,
                      true: VReg_128);
  foreach returns = [0, 1] in {
    defvar End = !if(returns, "_RTN", "");
    defvar Outputs = !if(returns, (outs Result:$old), (outs));
    defvar Rest = (ins i32imm:$offset, Optional<returns>:$cache);
    def NAME#GLOBAL_ATOMIC_#name#End
        : Access<Outputs, !con((ins VReg_64:$base, Data:$x), Rest), global>;
    def NAME#GLOBAL_ATOMIC_#name#_SADDR#End
        : Access<Outputs, !con((ins VGPR_32:$index, Data:$x, SReg_64:$base), Rest),
                 global # [NotGFX1250]>;
    def NAME#FLAT_ATOMIC_#name#End
        : Access<Outputs, !con((ins VReg_64:$base, Data:$x), Rest), flat>;

    let AddedComplexity = !not(returns) in {
      def : Pat<(UpdateIn<Global, op, type, !not(returns)>
                   (GlobalAddress $base, $offset), given:$x),
                (!cast<Instruction>("GLOBAL_ATOMIC_" # name # End)
                   $base, $x, $offset)>;
      def : Pat<(UpdateIn<Global, op, type, !not(returns)>
                   (GlobalIndexed $base, $index, $offset), given:$x),
                (!cast<Instruction>("GLOBAL_ATOMIC_" # name # "_SADDR" # End)
                   $index, $x, $base, $offset)>;
      def : Pat<(UpdateIn<Flat, op, type, !not(returns)>
                   (FlatAddress $base, $offset), given:$x),
                (!cast<Instruction>("FLAT_ATOMIC_" # name # End)
                   $base, $x, $offset)>;
    }
  }
}

foreach u = Updates # [Update<atomic_swap, "SWAP", "", "">] in {
  defm "" : VectorUpdate<u.Name, u.Op, i32, i32>;
  defm "" : VectorUpdate<u.Name # "_X2", u.Op, i64, i64>;
}
defm "" : VectorUpdate<"CMPSWAP", compareAndSwap, i32, v2i32>;
defm "" : VectorUpdate<"CMPSWAP_X2", compareAndSwap, i64, v4i32>;

def HasGlobalAddF32 : Features<["atomic-fadd-rtn-insts", "atomic-fadd-no-rtn-insts"]>;
def HasFlatAddF32 : Features<["flat-atomic-fadd-f32-inst"]>;
def HasAtomicAddF64 : Features<["flat-buffer-global-fadd-f64-inst"]>;
defm "" : VectorUpdate<"ADD_F32", atomic_load_fadd, f32, f32, [HasGlobalAddF32],
                       [HasFlatAddF32]>;
defm "" : VectorUpdate<"ADD_F64", atomic_load_fadd, f64, f64, [HasAtomicAddF64]>;
defm "" : VectorUpdate<"PK_ADD_F16", atomic_load_fadd, v2f16, v2f16,
                       [Features<["atomic-buffer-global-pk-add-f16-insts"]>],
                       [Features<["atomic-flat-pk-add-16-insts"]>]>;

class HasAtomicExtrema<string space, int size>
    : Features<["gfx9-insts", "atomic-fmin-fmax-" # space # "-f" # size]>;
defvar FloatExtrema = [Update<atomic_load_fmin, "MIN", "MIN", "F">,
                       Update<atomic_load_fmax, "MAX", "MAX", "F">];
foreach u = FloatExtrema in {
  defm "" : VectorUpdate<"F" # u.Name, u.Op, f32, f32, [HasAtomicExtrema<"global", 32>],
                         [HasAtomicExtrema<"flat", 32>]>;
  defm "" : VectorUpdate<u.Name # "_F64", u.Op, f64, f64, [HasAtomicExtrema<"global", 64>],
                         [HasAtomicExtrema<"flat", 64>]>;
}

//===----------------------------------------------------------------------===//
// LDS
//===----------------------------------------------------------------------===//

multiclass LocalUpdate<string name, string format, SDNode op, ValueType type,
                       list<int> variants = [0, 1]> {
  defvar Data = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  foreach returns = variants in {
    defvar Inst = "DS_" # name # !if(returns, "_RTN_", "_") # format # type.Size
                  # "_gfx9";
    def NAME#Inst : Access<!if(returns, (outs Data:$old), (outs)),
      (ins VGPR_32:$base, Data:$x, i32imm:$offset, Off:$gds), [FromGFX9]>;
    let AddedComplexity = !not(returns) in
    def : Pat<(UpdateIn<Local, op, type, !not(returns)>
                 (LocalAddress $base, $offset), type:$x),
              (!cast<Instruction>(Inst) $base, $x, $offset)>;
  }
}

foreach type = [i32, i64] in {
  foreach u = Updates in
    defm "" : LocalUpdate<u.LocalName, u.LocalType, u.Op, type>;
  defm "" : LocalUpdate<"WRXCHG", "B", atomic_swap, type, [1]>;
}
defm "" : LocalUpdate<"ADD", "F", atomic_load_fadd, f32>;
foreach type = [f32, f64] in
  foreach u = FloatExtrema in
    defm "" : LocalUpdate<u.LocalName, u.LocalType, u.Op, type>;

def localCompareAndSwap : PatFrag<(ops node:$p, node:$old, node:$new),
                                  (atomic_cmp_swap $p, $old, $new)> {
  let IsAtomic = true;
  let AddressSpaces = Local;
}

// gfx11 renamed the instruction and exchanged its operands.
foreach type = [i32, i64] in {
  defvar Data = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  defvar Inputs = (ins VGPR_32:$base, Data:$a, Data:$b, i32imm:$offset, Off:$gds);
  def DS_CMPST_RTN_B#type.Size#_gfx9
      : Access<(outs Data:$dst), Inputs, [FromGFX9, BeforeGFX11]>;
  def DS_CMPSTORE_RTN_B#type.Size#_gfx9
      : Access<(outs Data:$dst), Inputs, [FromGFX11]>;

  defvar Swap = (localCompareAndSwap (LocalAddress $base, $offset), type:$old, $new);
  def : Pat<Swap, (!cast<Instruction>("DS_CMPST_RTN_B" # type.Size # "_gfx9")
                     $base, $old, $new, $offset)>;
  def : Pat<Swap, (!cast<Instruction>("DS_CMPSTORE_RTN_B" # type.Size # "_gfx9")
                     $base, $new, $old, $offset)>;
}

//===----------------------------------------------------------------------===//
// Fences and barriers
//===----------------------------------------------------------------------===//

class Synchronises<dag inputs, list<Predicate> where = []>
    : Machine<(outs), inputs, where>, Unproved<"synchronisation">;

def ATOMIC_FENCE : Synchronises<(ins i32imm:$ordering, i32imm:$scope)>;
def WAVE_BARRIER : Synchronises<(ins)>;
def S_BARRIER : Synchronises<(ins), [BeforeGFX12]>;
def S_BARRIER_SIGNAL_IMM : Synchronises<(ins i32imm:$barrier), [FromGFX12]>;
def S_BARRIER_WAIT : Synchronises<(ins i16imm:$barrier), [FromGFX12]>;

def : Pat<(atomic_fence (i32 timm:$ordering), (i32 timm:$scope)),
          (ATOMIC_FENCE $ordering, $scope)>;
def : Pat<(int_amdgcn_wave_barrier), (WAVE_BARRIER)>;
def : Pat<(int_amdgcn_s_barrier), (S_BARRIER)>;
def : Pat<(int_amdgcn_s_barrier_signal timm:$id), (S_BARRIER_SIGNAL_IMM $id)>;
def : Pat<(int_amdgcn_s_barrier_wait timm:$id), (S_BARRIER_WAIT $id)>;
