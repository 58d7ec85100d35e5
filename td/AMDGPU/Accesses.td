//===- Accesses.td - The kinds of load and store --------------------------===//
//
// Every way of reaching memory has an instruction for each size. This file lists
// the sizes; Addresses.td lists the ways of writing an address.
//
//===----------------------------------------------------------------------===//

// An atomic load or store is the same instruction as a plain one. LLVM adds the
// waits and cache controls later, going by the memory operand.
def anyLoad : GenericNode<G_LOAD, SDTLoad>;
def zeroLoad : GenericNode<G_ZEXTLOAD, SDTLoad>;
def signLoad : GenericNode<G_SEXTLOAD, SDTLoad>;
def anyStore : GenericNode<G_STORE, SDTStore>;

class LoadOf<list<dag> alternatives, ValueType memory>
    : PatFrags<(ops node:$p), alternatives> {
  let IsLoad = true;
  let MemoryVT = memory;
}
class StoreOf<list<dag> alternatives, ValueType memory>
    : PatFrags<(ops node:$x, node:$p), alternatives> {
  let IsStore = true;
  let MemoryVT = memory;
}
class WholeLoad<list<ValueType> types>
    : LoadOf<!foreach(t, types, (t (anyLoad $p))), types[0]>;
class WholeStore<list<ValueType> types>
    : StoreOf<!foreach(t, types, (anyStore t:$x, $p)), types[0]>;

def loadU8 : LoadOf<[(i32 (zeroLoad $p)), (i32 (anyLoad $p))], i8>;
def loadI8 : LoadOf<[(i32 (signLoad $p))], i8>;
def loadU16 : LoadOf<[(i32 (zeroLoad $p)), (i32 (anyLoad $p)),
                      (i16 (anyLoad $p))], i16>;
def loadI16 : LoadOf<[(i32 (signLoad $p))], i16>;
def loadHalf : WholeLoad<[i16]>;
def load32 : WholeLoad<[i32, v2i16]>;
def load64 : WholeLoad<[i64, v2i32, v4i16]>;
def load96 : WholeLoad<[v3i32]>;
def load128 : WholeLoad<[v4i32]>;
def load256 : WholeLoad<[v8i32]>;
def load512 : WholeLoad<[v16i32]>;

def store8 : StoreOf<[(anyStore i32:$x, $p)], i8>;
def store16 : StoreOf<[(anyStore i32:$x, $p), (anyStore i16:$x, $p)], i16>;
def storeHalf : WholeStore<[i16]>;
def store32 : WholeStore<[i32, v2i16]>;
def store64 : WholeStore<[i64, v2i32, v4i16]>;
def store96 : WholeStore<[v3i32]>;
def store128 : WholeStore<[v4i32]>;

// These store from bit 16 of a register onwards.
def highPart : PatFrag<(ops node:$x), (srl i32:$x, (i32 16))>;
def storeHigh8 : StoreOf<[(anyStore (highPart $x), $p)], i8>;
def storeHigh16 : StoreOf<[(anyStore (highPart $x), $p),
                           (anyStore (i16 (trunc (highPart $x))), $p)], i16>;

//===----------------------------------------------------------------------===//
// Address spaces and alignment
//===----------------------------------------------------------------------===//

defvar Flat = [0];
defvar Global = [1, 4, 6]; // With the two spaces of constants.
defvar Local = [3];
defvar Private = [5];

class LoadIn<list<int> spaces, SDPatternOperator access, int alignment = 0>
    : PatFrag<(ops node:$p), (access $p)> {
  let IsLoad = true;
  let AddressSpaces = spaces;
  let MinAlignment = alignment;
}
class StoreIn<list<int> spaces, SDPatternOperator access, int alignment = 0>
    : PatFrag<(ops node:$x, node:$p), (access $x, $p)> {
  let IsStore = true;
  let AddressSpaces = spaces;
  let MinAlignment = alignment;
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

// With error-correcting registers, a load into one half clears the other.
def LoadsHalves : Features<["gfx9-insts"], ["sramecc-support"]>;

// One size of access, and what it adds to the names of the vector memory
// instructions. `variant` comes last, after the addressing mode.
class Transfer<string name, RegisterClass data, PatFrags access,
               string variant = "", list<Predicate> where = []> {
  string Name = name;
  RegisterClass Data = data;
  PatFrags Access = access;
  string Variant = variant;
  list<Predicate> When = where;
  // A variant is chosen over the instruction that it is a variant of.
  int Priority = !if(!empty(variant), 0, 1);
}

defvar WordLoads = [
  Transfer<"LOAD_UBYTE", VGPR_32, loadU8>,
  Transfer<"LOAD_SBYTE", VGPR_32, loadI8>,
  Transfer<"LOAD_USHORT", VGPR_32, loadU16>,
  Transfer<"LOAD_SSHORT", VGPR_32, loadI16>,
  Transfer<"LOAD_DWORD", VGPR_32, load32>,
  Transfer<"LOAD_DWORDX2", VReg_64, load64>,
  Transfer<"LOAD_DWORDX3", VReg_96, load96>,
  Transfer<"LOAD_DWORDX4", VReg_128, load128>];
defvar Loads = WordLoads # [
  Transfer<"LOAD_SHORT_D16", VGPR_16, loadHalf, "_t16", [True16, LoadsHalves]>];

defvar WordStores = [
  Transfer<"STORE_BYTE", VGPR_32, store8>,
  Transfer<"STORE_SHORT", VGPR_32, store16>,
  Transfer<"STORE_BYTE_D16_HI", VGPR_32, storeHigh8>,
  Transfer<"STORE_SHORT_D16_HI", VGPR_32, storeHigh16>,
  Transfer<"STORE_DWORD", VGPR_32, store32>,
  Transfer<"STORE_DWORDX2", VReg_64, store64>,
  Transfer<"STORE_DWORDX3", VReg_96, store96>,
  Transfer<"STORE_DWORDX4", VReg_128, store128>];
defvar Stores = WordStores # [
  Transfer<"STORE_SHORT", VGPR_16, storeHalf, "_t16", [True16]>];

class OnlyUse<PatFrag access> : PatFrag<(ops node:$p), (access $p)> {
  let HasOneUse = true;
}
def loadWidened : LoadOf<[(i32 (anyLoad $p))], i16>;

// A pair whose second element is loaded into the register that holds the first.
class PairWithLoad<list<int> spaces> : PatFrags<(ops node:$low, node:$p), [
  (v2i16 (build_vector i16:$low, (OnlyUse<LoadIn<spaces, loadHalf>> $p))),
  (v2i16 (build_vector i16:$low,
                       (i16 (trunc (OnlyUse<LoadIn<spaces, loadWidened>> $p)))))]>;

class Access<dag outputs, dag inputs, list<Predicate> where>
    : Machine<outputs, inputs, where>, Unproved<"memory">;

//===----------------------------------------------------------------------===//
// What an access does
//===----------------------------------------------------------------------===//

// The memory that an instruction's operands point to.
class MemoryPlace<dag space, dag address> {
  dag Space = space;
  dag Address = address;
}

class ValueAt<MemoryPlace at, ValueType type> {
  dag Bits = (type (readMemory at.Space, at.Address));
}
class LoadedBy<PatFrags access, MemoryPlace at> {
  SDNode Extend = !if(!or(!eq(access, loadI8), !eq(access, loadI16)), sext, zext);
  dag Value = (Extend ValueAt<at, access.MemoryVT>.Bits);
}
class LoadsFrom<PatFrags access, MemoryPlace at> : Computes<[LoadedBy<access, at>.Value]>;
// The low half of the register keeps the value $low.
class LoadsHighHalf<PatFrags access, MemoryPlace at>
    : Computes<[(join (i16 LoadedBy<access, at>.Value), (i16 $low))]>;

class StoresTo<PatFrags access, MemoryPlace at>
    : HasEffect<(writeMemory at.Space, at.Address, (access.MemoryVT
        !if(!or(!eq(access, storeHigh8), !eq(access, storeHigh16)),
            (trunc (srl $data, 16)), (trunc $data))))>;

// `change` gives the new contents from the old ones and $x.
class UpdatesAt<MemoryPlace at, ValueType type, Function change, bit returns>
    : Computes<!if(returns, [ValueAt<at, type>.Bits], [])>,
      HasEffect<(writeMemory at.Space, at.Address, (change ValueAt<at, type>.Bits, $x))>;
