//===- ShapeTable.h - Symbolic shapes of values -----------------*- C++ -*-===//

#ifndef PDOP_DIMS_SHAPETABLE_H
#define PDOP_DIMS_SHAPETABLE_H

#include "PdOp/Dims/DimFacts.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace mlir::pdop {

/// A tensor type whose extents are expressions.
struct SymbolicType {
  Type elementType;
  Dims shape;
  /// The elements of a short integer vector or scalar, where known.
  std::optional<Dims> contents;

  /// The type with the constant extents static.
  RankedTensorType getType() const;
};

/// Where a running program finds the value of a symbol.
struct SymbolOrigin {
  enum class Kind : uint8_t { Extent, Element, Index };

  Kind kind;
  Value value;
  /// Which extent or element of `value`.
  int64_t position;
  std::string name;
};

/// A constraint that only a running program can check.
struct Requirement {
  Constraint constraint;
  Location loc;
  /// Says what is wrong when the constraint fails.
  std::string message;
  /// The block whose runs must meet it, or null for the whole function.
  Block *scope = nullptr;
};

/// An operand that its op broadcasts.
struct BroadcastUse {
  Operation *op;
  unsigned operandNumber;
  /// The extents that the op needs, one for each of the operand's.
  Dims target;
};

/// The symbols, facts and shapes of one function. A value that nothing is
/// recorded for gets its shape from its type, with a fresh symbol for each
/// dynamic extent. Every answer is simplified with the facts known by then.
///
/// A block that may not run is a *scope*: its constraints hold only inside it.
class ShapeTable {
public:
  /// The longest vector whose contents are followed.
  static constexpr int64_t kMaxContents = 64;

  Dims getShape(Value tensor);
  /// The shape as it was bound, which rests on no later constraint.
  Dims getBoundShape(Value tensor) { return lookUp(tensor).shape; }
  /// The elements of an `i32` or `i64` scalar or short vector of known length.
  std::optional<Dims> getContents(Value tensor);
  /// Like `getContents`, but makes no symbols for unknown elements.
  std::optional<Dims> getKnownContents(Value tensor);
  /// The known contents as they were bound, which rest on no later constraint.
  /// Only these can replace `tensor` without making a check hold trivially.
  std::optional<Dims> getBoundContents(Value tensor) {
    return lookUp(tensor).contents;
  }
  DimExpr getIndex(Value index);

  void bind(Value tensor, SymbolicType type);
  void bindIndex(Value index, DimExpr expr);

  /// Without a value in `origin`, the symbol belongs to the first tensor that
  /// is bound with it as an extent.
  DimExpr makeSymbol(SymbolOrigin origin);
  const SymbolOrigin &getOrigin(unsigned symbol) const {
    return origins[symbol];
  }

  /// Adds a constraint, which `describe` gives the context of. Returns the
  /// message for one that can never hold.
  std::optional<std::string> require(const Constraint &constraint, Location loc,
                                     function_ref<std::string()> describe);
  /// In the order in which to check them: each may rely on those before it.
  ArrayRef<Requirement> getRequirements() const { return requirements; }

  /// Constraints belong to `block` until it is closed.
  void openScope(Block *block);
  void closeScope();
  /// The innermost scope that holds `block`, or null.
  Block *findScope(Block *block) const;
  /// Once every scope is closed, has answers use what is known inside `block`.
  /// Null goes back to what holds throughout the function.
  void focusOn(Block *block) { scope = findScope(block); }

  void addBroadcast(BroadcastUse use) { broadcasts.push_back(std::move(use)); }
  ArrayRef<BroadcastUse> getBroadcasts() const { return broadcasts; }

  DimExpr simplify(const DimExpr &expr) {
    return getFacts(scope).simplify(expr);
  }
  Dims simplify(ArrayRef<DimExpr> exprs);
  /// The same value with `(s floordiv m) * m` written as `s`, for display.
  DimExpr abbreviate(const DimExpr &expr);

  std::string str(const DimExpr &expr);
  std::string str(ArrayRef<DimExpr> shape);

private:
  struct Scope {
    Block *parent;
    /// Dropped on closing, and rebuilt with what the parent has learnt since.
    std::optional<DimFacts> facts;
  };

  SymbolicType &lookUp(Value tensor);
  DimFacts &getFacts(Block *block);

  DimFacts functionFacts;
  DenseMap<Block *, Scope> scopes;
  Block *scope = nullptr;
  std::vector<SymbolOrigin> origins;
  std::vector<Requirement> requirements;
  std::vector<BroadcastUse> broadcasts;
  DenseMap<Value, SymbolicType> tensors;
  DenseMap<Value, DimExpr> indices;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_SHAPETABLE_H
