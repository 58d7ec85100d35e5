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

// The new contents of memory, from the old ones and the instruction's data.
class Change<dag value> : Function<(ops $old, $x), value>;
def exchanged : Change<(like $old, $x)>;
def floatSum : Change<(fadd $old, $x)>;
def pairOfSums : Change<(join (fadd (slice $old, 31, 16), (slice $x, 31, 16)),
                              (fadd (slice $old, 15, 0), (slice $x, 15, 0)))>;
// The high half of the data is what memory must hold for the low half to replace it.
def swappedIfEqual
    : Change<(select (seteq $old, (trunc (srl $x, (widthOf $old)))), (trunc $x), $old)>;

// An operation, by the names that the vector memory and LDS instructions give it.
class Update<SDNode op, string name, string localName, string localType, Function change> {
  SDNode Op = op;
  string Name = name;
  string LocalName = localName;
  string LocalType = localType;
  Function Result = change;
}
defvar Updates = [
  Update<atomic_load_add, "ADD", "ADD", "U", Change<(add $old, $x)>>,
  Update<atomic_load_sub, "SUB", "SUB", "U", Change<(sub $old, $x)>>,
  Update<atomic_load_and, "AND", "AND", "B", Change<(and $old, $x)>>,
  Update<atomic_load_or, "OR", "OR", "B", Change<(or $old, $x)>>,
  Update<atomic_load_xor, "XOR", "XOR", "B", Change<(xor $old, $x)>>,
  Update<atomic_load_min, "SMIN", "MIN", "I", Change<(smin $old, $x)>>,
  Update<atomic_load_max, "SMAX", "MAX", "I", Change<(smax $old, $x)>>,
  Update<atomic_load_umin, "UMIN", "MIN", "U", Change<(umin $old, $x)>>,
  Update<atomic_load_umax, "UMAX", "MAX", "U", Change<(umax $old, $x)>>,
  Update<atomic_load_uinc_wrap, "INC", "INC", "U",
         Change<(select (setuge $old, $x), 0, (add $old, 1))>>,
  Update<atomic_load_udec_wrap, "DEC", "DEC", "U",
         Change<(select (or (seteq $old, 0), (setugt $old, $x)), $x, (sub $old, 1))>>];

//===----------------------------------------------------------------------===//
// Global and flat addresses
//===----------------------------------------------------------------------===//

// An instruction returns the old value if its name ends in _RTN, and then the
// first of its cache bits is set.
def ReturningPolicy : Optional<1>, ChangesNoValue;
multiclass VectorUpdate<string name, SDNode op, Function change, ValueType type,
                        ValueType given, list<Predicate> global = [],
                        list<Predicate> flat = global> {
  defvar Result = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  defvar Data = !cond(!eq(given.Size, 32): VGPR_32, !eq(given.Size, 64): VReg_64,
                      true: VReg_128);
  foreach returns = [0, 1] in {
    defvar End = !if(returns, "_RTN", "");
    defvar Outputs = !if(returns, (outs Result:$old), (outs));
    defvar Rest = (ins i32imm:$offset, !if(returns, ReturningPolicy, CachePolicy):$cache);
    def NAME#GLOBAL_ATOMIC_#name#End
        : Access<Outputs, !con((ins VReg_64:$base, Data:$x), Rest), global>,
          UpdatesAt<AtGlobal, type, change, returns>;
    def NAME#GLOBAL_ATOMIC_#name#_SADDR#End
        : Access<Outputs, !con((ins VGPR_32:$index, Data:$x, SReg_64:$base), Rest), global>,
          UpdatesAt<AtGlobalIndex, type, change, returns>;
    def NAME#FLAT_ATOMIC_#name#End
        : Access<Outputs, !con((ins VReg_64:$base, Data:$x), Rest), flat>,
          UpdatesAt<AtFlat, type, change, returns>;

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

foreach u = Updates # [Update<atomic_swap, "SWAP", "", "", exchanged>] in {
  defm "" : VectorUpdate<u.Name, u.Op, u.Result, i32, i32>;
  defm "" : VectorUpdate<u.Name # "_X2", u.Op, u.Result, i64, i64>;
}
defm "" : VectorUpdate<"CMPSWAP", compareAndSwap, swappedIfEqual, i32, v2i32>;
defm "" : VectorUpdate<"CMPSWAP_X2", compareAndSwap, swappedIfEqual, i64, v4i32>;

def HasGlobalAddF32 : Features<["atomic-fadd-rtn-insts", "atomic-fadd-no-rtn-insts"]>;
def HasFlatAddF32 : Features<["flat-atomic-fadd-f32-inst"]>;
def HasAtomicAddF64 : Features<["flat-buffer-global-fadd-f64-inst"]>;
defm "" : VectorUpdate<"ADD_F32", atomic_load_fadd, floatSum, f32, f32, [HasGlobalAddF32],
                       [HasFlatAddF32]>;
defm "" : VectorUpdate<"ADD_F64", atomic_load_fadd, floatSum, f64, f64, [HasAtomicAddF64]>;
defm "" : VectorUpdate<"PK_ADD_F16", atomic_load_fadd, pairOfSums, v2f16, v2f16,
                       [Features<["atomic-buffer-global-pk-add-f16-insts"]>],
                       [Features<["atomic-flat-pk-add-16-insts"]>]>;

class HasAtomicExtrema<string space, int size>
    : Features<["atomic-fmin-fmax-" # space # "-f" # size]>;
defvar FloatExtrema = [Update<atomic_load_fmin, "MIN", "MIN", "F", Change<(fminimumnum $old, $x)>>,
                       Update<atomic_load_fmax, "MAX", "MAX", "F", Change<(fmaximumnum $old, $x)>>];
foreach u = FloatExtrema in {
  defm "" : VectorUpdate<"F" # u.Name, u.Op, u.Result, f32, f32, [HasAtomicExtrema<"global", 32>],
                         [HasAtomicExtrema<"flat", 32>]>;
  defm "" : VectorUpdate<u.Name # "_F64", u.Op, u.Result, f64, f64, [HasAtomicExtrema<"global", 64>],
                         [HasAtomicExtrema<"flat", 64>]>;
}

//===----------------------------------------------------------------------===//
// LDS
//===----------------------------------------------------------------------===//

class LocalAtomic<ValueType type, Function change, bit returns,
                  RegisterClass data = !if(!eq(type.Size, 32), VGPR_32, VReg_64)>
    : Access<!if(returns, (outs data:$old), (outs)),
             (ins VGPR_32:$base, data:$x, i32imm:$offset, Off:$gds), []>,
      UpdatesAt<AtLocal, type, change, returns>;

multiclass LocalUpdate<string name, string format, SDNode op, Function change,
                       ValueType type, list<int> variants = [0, 1]> {
  foreach returns = variants in {
    defvar Inst = "DS_" # name # !if(returns, "_RTN_", "_") # format # type.Size
                  # "_gfx9";
    def NAME#Inst : LocalAtomic<type, change, returns>;
    let AddedComplexity = !not(returns) in
    def : Pat<(UpdateIn<Local, op, type, !not(returns)>
                 (LocalAddress $base, $offset), type:$x),
              (!cast<Instruction>(Inst) $base, $x, $offset)>;
  }
}

foreach type = [i32, i64] in {
  foreach u = Updates in
    defm "" : LocalUpdate<u.LocalName, u.LocalType, u.Op, u.Result, type>;
  defm "" : LocalUpdate<"WRXCHG", "B", atomic_swap, exchanged, type, [1]>;
}
defm "" : LocalUpdate<"ADD", "F", atomic_load_fadd, floatSum, f32>;
foreach type = [f32, f64] in
  foreach u = FloatExtrema in
    defm "" : LocalUpdate<u.LocalName, u.LocalType, u.Op, u.Result, type>;

def localCompareAndSwap : PatFrag<(ops node:$p, node:$old, node:$new),
                                  (atomic_cmp_swap $p, $old, $new)> {
  let IsAtomic = true;
  let AddressSpaces = Local;
}

class LocalSwap<ValueType type, dag data, bit returns, Predicate where>
    : Access<!if(returns, (outs !if(!eq(type.Size, 32), VGPR_32, VReg_64):$dst), (outs)),
             !con((ins VGPR_32:$base), data, (ins i32imm:$offset, Off:$gds)), [where]>,
      Computes<!if(returns, [ValueAt<AtLocal, type>.Bits], [])>,
      HasEffect<(writeMemory workgroupSpace, AtLocal.Address,
                             (swappedIfEqual ValueAt<AtLocal, type>.Bits, (join $old, $new)))>;

// gfx11 renamed the instruction and exchanged its operands.
foreach type = [i32, i64] in {
  defvar Data = !if(!eq(type.Size, 32), VGPR_32, VReg_64);
  def DS_CMPST_RTN_B#type.Size#_gfx9
      : LocalSwap<type, (ins Data:$old, Data:$new), true, BeforeGFX11>;
  def DS_CMPSTORE_RTN_B#type.Size#_gfx9
      : LocalSwap<type, (ins Data:$new, Data:$old), true, FromGFX11>;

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
def WAVE_BARRIER : Synchronises<(ins)>, HasEffect<(noEffect)>;
def S_BARRIER : Synchronises<(ins), [BeforeGFX12]>, HasEffect<(awaitWorkgroup)>;
// Only barrier -1, the workgroup's, has a meaning here.
def S_BARRIER_SIGNAL_IMM : Synchronises<(ins i32imm:$barrier), [FromGFX12]>,
                           HasEffect<(select (seteq $barrier, -1), noEffect, trapWave)>;
def S_BARRIER_WAIT : Synchronises<(ins i16imm:$barrier), [FromGFX12]>,
                     HasEffect<(select (seteq $barrier, -1), awaitWorkgroup, trapWave)>;

def : Pat<(atomic_fence (i32 timm:$ordering), (i32 timm:$scope)),
          (ATOMIC_FENCE $ordering, $scope)>;
def : Pat<(int_amdgcn_wave_barrier), (WAVE_BARRIER)>;
def : Pat<(int_amdgcn_s_barrier), (S_BARRIER)>;
def : Pat<(int_amdgcn_s_barrier_signal timm:$id), (S_BARRIER_SIGNAL_IMM $id)>;
def : Pat<(int_amdgcn_s_barrier_wait timm:$id), (S_BARRIER_WAIT $id)>;
