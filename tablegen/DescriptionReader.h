//===- DescriptionReader.h - Turning records into entities ------*- C++ -*-===//

#ifndef WAVESEL_TABLEGEN_DESCRIPTIONREADER_H
#define WAVESEL_TABLEGEN_DESCRIPTIONREADER_H

#include "Description.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/SetTheory.h"
#include <map>

namespace wavesel {

class Description::Reader {
public:
  using Record = llvm::Record;

  explicit Reader(Description &D);
  void readTarget();

  llvm::ArrayRef<const Record *> all(llvm::StringRef Class) const;
  bool isA(const Record *R, llvm::StringRef Class);
  const Entity *get(const Record *R);
  const Predicate *noneOfModes(uint64_t Others);
  bool mayHaveSubReg(const RegClass &Class, const SubRegIndex &Index);

private:
  uint64_t classesOf(const Record *R);
  using Cache = llvm::DenseMap<const Record *, std::unique_ptr<Entity>>;
  template <class T> const Entity *make(const Record *R, Cache &Into);
  template <class T> const Entity *make(const Record *R) {
    return make<T>(R, Entities);
  }
  llvm::StringRef nameAnonymous(const Entity &E);
  const Entity *getOperand(const Record *R);
  void readBudget();

  // DescriptionTypes.cpp
  void readValueTypes();
  const ValueType *valueType(const Record *R);
  TypeChoice typesOf(const Record *R);
  TypeChoice select(const Record *R);
  void unite(TypeChoice &Into, const TypeChoice &From);
  Constraint readConstraint(const Record *R);
  void readIntrinsic(const Record *R, Operator &Op);
  void read(const Record *R, TypeName &T);
  void read(const Record *R, Operator &Op);
  void read(const Record *R, RegClass &C);
  void read(const Record *R, Register &Reg);
  const llvm::SetTheory::RecVec &members(const Record *Class);

  // Description.cpp
  MemoryFacts readMemory(const Record *R);
  void read(const Record *, Entity &) {}
  void read(const Record *R, Predicate &P);
  void read(const Record *R, SubRegIndex &I);
  void read(const Record *R, Operand &O);
  void read(const Record *R, Instruction &I);
  void read(const Record *R, CondCode &C);
  void read(const Record *R, Fragment &F);
  void read(const Record *R, Complex &C);
  void read(const Record *R, Transform &T);

  Description &D;
  /// Record::isSubClassOf walks the whole hierarchy, which is too slow for a
  /// hundred thousand records. The classes that matter each get a bit instead.
  llvm::StringMap<unsigned> ClassBits;
  llvm::DenseMap<const Record *, uint64_t> ClassMasks;
  std::vector<std::vector<const Record *>> Definitions;

  Cache Entities;
  /// A record may be an Operand as well as a fragment or a complex pattern.
  Cache AsOperands;
  /// From a node, ComplexPattern or SDNodeXForm to GlobalISel's counterpart.
  llvm::DenseMap<const Record *, const Record *> Equivalents;
  llvm::DenseMap<const Record *, unsigned> ModeNumbers;
  llvm::StringMap<const ValueType *> TypesByKey;
  std::map<uint64_t, Predicate> DefaultModes;
  llvm::SetTheory Sets;
};

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_DESCRIPTIONREADER_H
