//===- DescriptionTypes.cpp - Reading types, operators and registers ------===//

#include "DescriptionReader.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;
using namespace wavesel;

/// What an alias such as a PtrValueType shares with the type that it stands
/// for: a number in LLVM 21, a name in 22.
static std::string keyOf(const Record *R) {
  return R->getValueInit(R->getValue("Value") ? "Value" : "LLVMName")
      ->getAsString();
}

void Description::Reader::readValueTypes() {
  for (const Record *R : all("ValueType")) {
    if (isA(R, "HwModeSelect") || isA(R, "PtrValueType") || R->isAnonymous() ||
        TypesByKey.contains(keyOf(R)))
      continue;
    if (D.ValueTypes.size() == TypeSet::Size)
      PrintFatalError(R->getLoc(), "there are too many value types");
    ValueType &VT = D.ValueTypes.emplace_back();
    TypesByKey[keyOf(R)] = &VT;
    VT.Name = R->getName();
    VT.Enumerator = R->getValueAsString("LLVMName");
    VT.Index = D.ValueTypes.size() - 1;
    VT.Bits = R->getValueAsInt("Size");
    VT.Integer = R->getValueAsBit("isInteger");
    VT.Float = R->getValueAsBit("isFP");
    VT.Scalable = R->getValueAsBit("isScalable");
    VT.Element = &VT;
    if (R->getValueAsBit("isVector")) {
      VT.Elements = R->getValueAsInt("nElem");
      VT.Element = valueType(R->getValueAsDef("ElementType"));
    }
    VT.ScalarBits = VT.Element->Bits;

    if (VT.Name == "iPTR")
      D.IPtr = &VT;
    else if (!R->getValueAsBit("isOverloaded"))
      D.AnyType.set(VT.Index);
    if (VT.Name == "OtherVT")
      D.OtherVT = &VT;
    D.Integers.set(VT.Index, VT.Integer);
    D.Floats.set(VT.Index, VT.Float);
    D.Vectors.set(VT.Index, VT.Elements);
  }
  D.ScalarIntegers = D.Integers & ~D.Vectors;
  D.Legal.ByMode.emplace_back();
  for (const Record *R : all("RegisterClass"))
    unite(D.Legal, get(R)->Types);
}

const ValueType *Description::Reader::valueType(const Record *R) {
  const ValueType *VT = TypesByKey.lookup(keyOf(R));
  if (!VT)
    PrintFatalError(
        R->getLoc(),
        "'" + R->getName() +
            "' is used where the type may not depend on the hardware mode");
  return VT;
}

void Description::Reader::unite(TypeChoice &Into, const TypeChoice &From) {
  if (From.ByMode.empty())
    return;
  if (Into.ByMode.empty())
    Into.ByMode.emplace_back();
  if (From.Modes && !Into.Modes)
    Into.ByMode.assign(D.Modes.size(), TypeSet(Into.ByMode[0]));
  Into.Modes |= From.Modes;
  for (auto [Mode, Set] : enumerate(Into.ByMode))
    Set |= From.in(Mode);
}

/// The types of a ValueTypeByHwMode or a RegClassByHwMode.
TypeChoice Description::Reader::select(const Record *R) {
  TypeChoice Choice;
  Choice.ByMode.resize(D.Modes.size());
  for (auto [Mode, Object] : zip(R->getValueAsListOfDefs("Modes"),
                                 R->getValueAsListOfDefs("Objects"))) {
    unsigned Number = ModeNumbers.lookup(Mode);
    Choice.Modes |= uint64_t(1) << Number;
    Choice.ByMode[Number] = get(Object)->Types.in(Number);
  }
  bool Varies = false;
  TypeSet First = Choice.ByMode[Choice.Modes ? countr_zero(Choice.Modes) : 0];
  for (auto [Mode, Set] : enumerate(Choice.ByMode)) {
    if (Choice.Modes >> Mode & 1)
      Varies |= Set != First;
    else
      Set = Choice.ByMode[0];
  }
  if (!Varies && (Choice.Modes & 1 || isA(R, "RegClassByHwMode")))
    return {{First}};
  return Choice;
}

TypeChoice Description::Reader::typesOf(const Record *R) {
  return get(R)->Types;
}

void Description::Reader::read(const Record *R, TypeName &T) {
  if (isA(R, "HwModeSelect")) {
    T.Types = select(R);
  } else {
    const ValueType *VT = valueType(R);
    // The host of a Bound description reports pointers as integers.
    TypeSet Pointer =
        D.isBound() ? D.ScalarIntegers : TypeSet().set(D.IPtr->Index);
    T.Types.ByMode = {StringSwitch<TypeSet>(VT->Name)
                          .Case("iAny", D.Integers)
                          .Case("fAny", D.Floats)
                          .Case("vAny", D.Vectors)
                          .Case("Any", D.AnyType)
                          .Cases({"iPTR", "pAny", "cPTR"}, Pointer)
                          .Default(TypeSet().set(VT->Index))};
  }
  if (isA(R, "PtrValueType") && !D.isBound())
    T.Types.AddrSpace = R->getValueAsInt("AddrSpace");
}

Constraint Description::Reader::readConstraint(const Record *R) {
  Constraint C{
      Constraint::OneOf, unsigned(R->getValueAsInt("OperandNum")), 0, {}};
  const struct {
    StringRef Class;
    Constraint::Kind Kind;
    StringRef Field;
  } Relations[] = {
      {"SDTCisSameAs", Constraint::SameAs, "OtherOperandNum"},
      {"SDTCisVTSmallerThanOp", Constraint::NamesSmaller, "OtherOperandNum"},
      {"SDTCisOpSmallerThanOp", Constraint::Smaller, "BigOperandNum"},
      {"SDTCisEltOfVec", Constraint::ElementOf, "OtherOpNum"},
      {"SDTCisSubVecOfVec", Constraint::SubVectorOf, "OtherOpNum"},
      {"SDTCisSameNumEltsAs", Constraint::SameElements, "OtherOperandNum"},
      {"SDTCisSameSizeAs", Constraint::SameSize, "OtherOperandNum"}};
  for (const auto &Relation : Relations)
    if (R->isSubClassOf(Relation.Class)) {
      C.K = Relation.Kind;
      C.Other = R->getValueAsInt(Relation.Field);
      return C;
    }
  if (R->isSubClassOf("SDTCVecEltisVT"))
    C.K = Constraint::ElementsAre;
  if (R->getValue("VT"))
    C.Types = typesOf(R->getValueAsDef("VT"));
  else if (R->isSubClassOf("SDTCisPtrTy"))
    C.Types = typesOf(D.Records.getDef("iPTR"));
  else if (R->isSubClassOf("SDTCisInt"))
    C.Types.ByMode = {TypeSet(D.Integers).set(D.IPtr->Index)};
  else if (R->isSubClassOf("SDTCisFP"))
    C.Types.ByMode = {D.Floats};
  else if (R->isSubClassOf("SDTCisVec"))
    C.Types.ByMode = {D.Vectors};
  else
    PrintFatalError(R->getLoc(), "unknown kind of type constraint");
  return C;
}

void Description::Reader::readIntrinsic(const Record *R, Operator &Op) {
  Op.Intrinsic = true;
  Op.IntrinsicName = R->getValueAsString("LLVMName");
  if (Op.IntrinsicName.empty()) {
    Op.IntrinsicName = ("llvm." + Op.Name.substr(strlen("int_"))).str();
    replace(Op.IntrinsicName, '_', '.');
  }
  Op.NumResults = R->getValueAsListInit("RetTypes")->size();
  Op.NumOperands = R->getValueAsListInit("ParamTypes")->size();

  const Record *Info = R->getValueAsDef("TypeInfo");
  std::vector<const Record *> Written = Info->getValueAsListOfDefs("AllTypes");
  SmallVector<unsigned> Overloaded;
  for (auto [I, Ty] : enumerate(Written))
    if (Ty->getValueAsInt("isAny"))
      Overloaded.push_back(I);
  for (auto [I, Ty] : enumerate(Info->getValueAsListOfDefs("Types"))) {
    const Record *VT = Ty->getValueAsDef("VT");
    unsigned Value = I;
    Op.Constraints.push_back({Constraint::OneOf, Value, 0, typesOf(VT)});
    if (Value >= Op.NumResults && Value - Op.NumResults < 64 &&
        (VT->getName() == "iPTR" || VT->getName() == "pAny"))
      Op.Pointers |= uint64_t(1) << (Value - Op.NumResults);
    // LLVM's own patterns are typed without this, and some contradict it.
    if (D.isBound() &&
        Written[I]->hasDirectSuperClass(D.Records.getClass("LLVMMatchType")))
      Op.Constraints.push_back({Constraint::SameAs,
                                Value,
                                Overloaded[Written[I]->getValueAsInt("Number")],
                                {}});
  }

  bool NoMemory = false, SideEffects = false, Convergent = false;
  for (const Record *Property : R->getValueAsListOfDefs("IntrProperties")) {
    NoMemory |= Property->getName() == "IntrNoMem";
    SideEffects |= Property->getName() == "IntrHasSideEffects";
    Convergent |= Property->getName() == "IntrConvergent";
    Op.Commutative |= Property->getName() == "Commutative";
    if (Property->isSubClassOf("ImmArg") &&
        Property->getValueAsInt("ArgNo") <= 64)
      Op.Immediates |= uint64_t(1) << (Property->getValueAsInt("ArgNo") - 1);
  }
  bool Pure = Op.NumResults && NoMemory && !SideEffects;
  if (const Record *Equivalent = Equivalents.lookup(
          D.Records.getDef(Pure ? "intrinsic_wo_chain" : "intrinsic_w_chain")))
    Op.Opcode = D.get<Instruction>(
        Equivalent->getValueAsDef(Convergent ? "IfConvergent" : "I"));
}

void Description::Reader::read(const Record *R, Operator &Op) {
  if (isA(R, "Intrinsic"))
    return readIntrinsic(R, Op);
  const Record *Profile = R->getValueAsDef("TypeProfile");
  Op.NumResults = Profile->getValueAsInt("NumResults");
  Op.NumOperands = Profile->getValueAsInt("NumOperands");
  for (const Record *C : Profile->getValueAsListOfDefs("Constraints"))
    Op.Constraints.push_back(readConstraint(C));
  for (const Record *Property : R->getValueAsListOfDefs("Properties")) {
    Op.Commutative |= Property->getName() == "SDNPCommutative";
    Op.Associative |= Property->getName() == "SDNPAssociative";
  }
  const Record *Equivalent = Equivalents.lookup(R);
  if (!Equivalent)
    return;
  auto Opcode = [&](StringRef Field) -> const Instruction * {
    const Record *Def = Equivalent->getValueAsOptionalDef(Field);
    return Def ? D.get<Instruction>(Def) : nullptr;
  };
  Op.Opcode = Opcode("I");
  Op.IfFloat = Opcode("IfFloatingPoint");
  Op.IfSignExtend = Opcode("IfSignExtend");
  Op.IfZeroExtend = Opcode("IfZeroExtend");
  Op.NonAtomic = Equivalent->getValueAsBit("CheckMMOIsNonAtomic");
  Op.Atomic = Equivalent->getValueAsBit("CheckMMOIsAtomic");
}

void Description::Reader::read(const Record *R, RegClass &C) {
  if (isA(R, "RegClassByHwMode")) {
    // The alternatives differ in alignment or size, but share a bank.
    std::vector<const Record *> Classes = R->getValueAsListOfDefs("Objects");
    if (Classes.empty())
      PrintFatalError(R->getLoc(), "'" + C.Name + "' lists no register class");
    C = *D.get<RegClass>(Classes[0]);
    C.Types = select(R);
    return;
  }
  std::vector<const Record *> Types = R->getValueAsListOfDefs("RegTypes");
  for (const Record *Ty : Types)
    unite(C.Types, typesOf(Ty));
  C.Bits = R->getValueAsInt("Size");
  if (!C.Bits && !Types.empty())
    C.Bits = Types[0]->getValueAsInt("Size");
  C.HostChosen = isA(R, "HostChosen");
  for (const Record *B : all("RegisterBank"))
    if (!C.InBank &&
        is_contained(B->getValueAsListInit("RegisterClasses")->getElements(),
                     R->getDefInit()))
      C.InBank = D.get<Bank>(B);
}

/// A RegisterTuples stands for all of its tuples, which patterns cannot name.
const SetTheory::RecVec &Description::Reader::members(const Record *Class) {
  return *Sets.expand(Class);
}

void Description::Reader::read(const Record *R, Register &Reg) {
  for (const Record *Def : all("RegisterClass")) {
    if (!is_contained(members(Def), R))
      continue;
    const auto *Class = D.get<RegClass>(Def);
    unite(Reg.Types, Class->Types);
    if (!Reg.Class || members(Def).size() < members(Reg.Class->Def).size())
      Reg.Class = Class;
    if (!Reg.InBank || (Reg.Class == Class && Class->InBank))
      Reg.InBank = Class->InBank;
  }
}

bool Description::Reader::mayHaveSubReg(const RegClass &Class,
                                        const SubRegIndex &Index) {
  if (D.isBound())
    return Class.HostChosen || Index.Offset + Index.Bits <= int(Class.Bits);
  const SetTheory::RecVec &Members = members(Class.Def);
  // LLVM invents parts for registers that have more than two, or whose parts
  // have parts. Which ones is found out when the selector runs.
  return Members.empty() || any_of(Members, [&](const Record *Reg) {
           std::vector<const Record *> Indices =
               Reg->getValueAsListOfDefs("SubRegIndices");
           if (is_contained(Indices, Index.Def) || Indices.size() > 2 ||
               !isA(Reg, "Register"))
             return true;
           return any_of(Reg->getValueAsListOfDefs("SubRegs"),
                         [](const Record *Sub) {
                           return !Sub->getValueAsListInit("SubRegs")->empty();
                         });
         });
}
