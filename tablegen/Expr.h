//===- Expr.h - The expressions of Semantics.td -----------------*- C++ -*-===//
//
// Conditions, computed constants and instruction semantics are all written in
// one language. Reading an expression inlines its Functions, Meanings and
// fragments, which leaves the few operators below for the C++ writer and the
// prover to implement.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TABLEGEN_EXPR_H
#define WAVESEL_TABLEGEN_EXPR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
class Init;
class Record;
} // namespace llvm

namespace wavesel {

struct Expr {
  enum class Op : uint8_t {
    Number, ///< Value, sign-extended to Width.
    Name,   ///< The value called Text.
    Has,    ///< Whether the Predicate Def holds.
    Flag,   ///< Whether the definition of Args[0] has the MIFlag called Text.
    Fact,   ///< The host's method Text on Args[1...]. Args[0] is what it
            ///< implies. Bit I of Value says that Args[I] is a register.
    // Total functions, as in SMT-LIB.
    Add,
    Sub,
    Mul,
    MulHU,
    MulHS,
    UDiv,
    URem,
    And,
    Or,
    Xor,
    Shl,
    Srl,
    Sra,
    Ctpop,
    Ctlz,
    Reverse,
    ZExt,
    SExt,
    Trunc,
    Resize, ///< ZExt or Trunc.
    Field,  ///< Width bits of Args[0], from bit Value up.
    Join,   ///< Args[0] above Args[1].
    Eq,
    Ult,
    Slt,
    Select,
    // Replaced by inferWidths.
    Like,
    WidthOf,
    PerFormat,
    Real,
    // For proofs only.
    Undef,
    AnyNaN,
    Either,
    PoisonIf,
    Call,  ///< The Uninterpreted function called Text.
    State, ///< The StateOperator called Text. Value is its declared width.
    FAdd,
    FMul,
    FDiv,
    FFma,
    FSqrt,
    FScale,
    FConvert,
    FIntegral, ///< Args[1] is the direction, as llvm::RoundingMode.
    FromSigned,
    FromUnsigned,
    ToSigned,
    ToUnsigned,
  };

  struct Node {
    Op Kind = Op::Number;
    unsigned Width = 0; ///< 0 until known.
    llvm::SmallVector<unsigned, 3> Args;
    int64_t Value = 0;
    std::string Text;
    const llvm::Record *Def = nullptr;
  };

  /// Operands come before their users, and the root is last.
  std::vector<Node> Nodes;

  const Node &root() const { return Nodes.back(); }

  /// Replaces each name by what \p NewName returns for it.
  void rename(llvm::function_ref<std::string(llvm::StringRef)> NewName);

  /// Every name, once.
  std::vector<std::string> names() const;

  /// The names whose values the C++ reads; they must be bound to constants.
  /// The others only stand for their registers or their widths.
  std::vector<std::string> numericNames() const;
};

/// Reads a dag or a number. `$x` alone is an UnsetInit with \p Name "x".
/// Errors carry no location: report them at the record that holds the dag.
llvm::Expected<Expr> readExpr(const llvm::Init *Value,
                              llvm::StringRef Name = "");

/// Reads the application of the Function or operator \p Callee to \p Names.
llvm::Expected<Expr> readCall(const llvm::Record *Callee,
                              llvm::ArrayRef<llvm::StringRef> Names);

/// Whether expressions know the node of this name without a Meaning.
bool isBuiltIn(llvm::StringRef Name);

/// The Meaning that is declared for a node or an intrinsic, or null.
const llvm::Record *findMeaning(const llvm::Record *Operator);

/// Gives every node its width. \p WidthOf returns 0 for a name whose width is
/// left to its context, as does a \p Result of 0. What nothing constrains is 64
/// bits wide.
llvm::Error inferWidths(Expr &E,
                        llvm::function_ref<unsigned(llvm::StringRef)> WidthOf,
                        unsigned Result);

/// The IEEE format of this width, or null.
const llvm::fltSemantics *floatFormat(unsigned Width);

/// How the surrounding C++ spells what an expression refers to.
struct CxxNames {
  /// A constant, as any integer type. Bits above its width are ignored.
  llvm::function_ref<std::string(llvm::StringRef)> Number;
  /// The argument that a Fact's method gets for a value.
  llvm::function_ref<std::string(llvm::StringRef)> Register;
  /// Whether a value's definition has a flag, such as "FmNoNans".
  llvm::function_ref<std::string(llvm::StringRef, llvm::StringRef Flag)> Flag;
  /// Whether a Predicate holds.
  llvm::function_ref<std::string(const llvm::Record *)> Has;
  /// What precedes the name of a Fact's method, such as "Host.".
  llvm::StringRef Host;
};

/// Writes an expression with known widths as C++ that needs only
/// llvm/Support/MathExtras.h. Its type is bool if it is one bit wide, and
/// otherwise uint64_t with zeros above the width. One-bit `and`, `or` and
/// `select` evaluate lazily, left to right.
llvm::Expected<std::string> toCxx(const Expr &E, const CxxNames &Names);

} // namespace wavesel

#endif // WAVESEL_TABLEGEN_EXPR_H
