//===- ShapeContext.h - What a shape rule works with ------------*- C++ -*-===//

#ifndef PDOP_DIMS_SHAPECONTEXT_H
#define PDOP_DIMS_SHAPECONTEXT_H

#include "PdOp/Dims/ShapeTable.h"

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

/// One application of an op's shape rule. The rule reads its operands' shapes,
/// states its constraints and adds its results, in order.
///
/// A constraint that can never hold fails the rule, which may carry on: only
/// the first error is reported.
class ShapeContext {
public:
  /// For an op that is being built. Errors are silent without `loc`.
  ShapeContext(ShapeTable &table, StringRef opName, std::optional<Location> loc)
      : table(table), opName(opName), loc(loc) {}
  ShapeContext(ShapeTable &table, Operation *op)
      : table(table), opName(op->getName().getStringRef()), loc(op->getLoc()),
        op(op) {}

  ShapeTable &getTable() { return table; }
  Dims getShape(Value tensor) { return table.getShape(tensor); }
  std::optional<Dims> getContents(Value tensor) {
    return table.getContents(tensor);
  }

  // Each of these rejects the op when it fails. `name` is the operand's.

  FailureOr<Dims> getShape(Value tensor, int64_t rank, StringRef name);
  FailureOr<Dims> getIntegers(Value tensor, StringRef name);
  FailureOr<SmallVector<int64_t>> getConstants(Value tensor, StringRef name);
  /// The one item of a constant.
  FailureOr<int64_t> getConstant(Value tensor, StringRef name);
  /// Resolves an axis that may count from the end.
  FailureOr<int64_t> getAxis(int64_t axis, int64_t rank);
  /// The element type that `tensors` share.
  FailureOr<Type> getElementType(ValueRange tensors);

  // `problem` says what is wrong with the op if the constraint fails.

  void requireEqual(const DimExpr &lhs, const DimExpr &rhs,
                    const Twine &problem);
  void requireAtLeast(const DimExpr &lhs, const DimExpr &rhs,
                      const Twine &problem);
  void requireDivisible(const DimExpr &lhs, const DimExpr &rhs,
                        const Twine &problem);
  /// `names` are the two operands': "'x' and 'y'".
  void requireSameShape(Value lhs, Value rhs, StringRef names);

  /// Broadcasts the op's first operands against each other, except in their
  /// last `ignored` dimensions, and returns the common shape of the rest.
  Dims broadcastOperands(ValueRange operands, size_t ignored = 0);
  /// Broadcasts the op's first operand to a shape of at least its rank.
  void expandOperand(Value operand, ArrayRef<DimExpr> shape);

  /// An extent that only running the op reveals.
  DimExpr makeUnknownExtent();

  LogicalResult addResult(Type elementType, Dims shape,
                          std::optional<Dims> contents = std::nullopt);
  /// Adds a result with the shape and element type of `tensor`, and not its
  /// contents.
  LogicalResult addResultLike(Value tensor);
  LogicalResult reject(const Twine &message);

  bool hasFailed() const { return failed; }
  ArrayRef<SymbolicType> getResults() const { return results; }

private:
  void require(const Constraint &constraint,
               function_ref<std::string()> problem);

  ShapeTable &table;
  StringRef opName;
  std::optional<Location> loc;
  Operation *op = nullptr;
  SmallVector<SymbolicType, 1> results;
  bool failed = false;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_SHAPECONTEXT_H
