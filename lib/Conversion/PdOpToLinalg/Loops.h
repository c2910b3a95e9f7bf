//===- Loops.h - Writing sequential algorithms ------------------*- C++ -*-===//
//
// Sorts, scans and scatters are no `linalg` ops, since each step depends on the
// last. They become `scf` loops over buffers, written like the C++ they mean:
//
//   Scalar sum = loops.constant(0, type);
//   loops.forEach(size, {&sum}, [&](Scalar i) { sum = sum + x.at(i); });
//
// A loop or a branch lists the variables that its body assigns.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_LOOPS_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_LOOPS_H

#include "Lowering.h"
#include "ScalarFormula.h"

namespace mlir::pdop {

/// A tensor to read, or a buffer to read and write.
class Array {
public:
  Array(Lowering &lowering, Value storage, ArrayRef<DimExpr> shape)
      : lowering(&lowering), storage(storage), shape(shape) {}

  const Dims &getShape() const { return shape; }
  /// What `at` gives: `f32` for half precision, and `i32` for unsigned types.
  Type getScalarType() const;

  Scalar at(ArrayRef<Scalar> indices) const;
  /// Converts `element` to the buffer's type.
  void set(ArrayRef<Scalar> indices, Scalar element) const;
  void add(ArrayRef<Scalar> indices, Scalar term) const {
    set(indices, at(indices) + term.to(getScalarType()));
  }

  /// Ends the writing of a buffer, and gives it the shape of an op's `result`.
  Value finishAs(Value result) const;
  /// Ends the writing of a buffer.
  Value finish() const;

private:
  Lowering *lowering;
  Value storage;
  Dims shape;
};

/// Builds the loops of one op.
class Loops {
public:
  using Variables = ArrayRef<Scalar *>;

  Loops(Operation *op, Lowering &lowering) : op(op), lowering(lowering) {}

  Scalar constant(double number, Type type);
  Scalar index(const DimExpr &expr);
  /// Lets a computed count, which no loop surrounds, be part of a shape.
  DimExpr toExtent(Scalar count);

  Array read(Value tensor);
  Array read(Value tensor, ArrayRef<DimExpr> shape);
  Array allocate(ArrayRef<DimExpr> shape, Type type);
  Array allocateZeros(ArrayRef<DimExpr> shape, Type type);
  /// A buffer that starts with the elements of `tensor`.
  Array copy(Value tensor, ArrayRef<DimExpr> shape);

  void forEach(Scalar count, Variables variables,
               function_ref<void(Scalar)> body);
  /// Visits every index of `shape`, the last dimension fastest.
  void forEachIndex(ArrayRef<DimExpr> shape, Variables variables,
                    function_ref<void(ArrayRef<Scalar>)> body);
  void repeatWhile(Variables variables, function_ref<Scalar()> condition,
                   function_ref<void()> body);
  void when(Scalar condition, Variables variables, function_ref<void()> body);

  /// Ends the run unless `holds`. `problem` says what is wrong with the op.
  void check(Scalar holds, const Twine &problem);
  /// `tensor`, whose extents depend on data, as the op's `result`.
  Value reveal(Value tensor, Value result);

private:
  Operation *op;
  Lowering &lowering;
};

/// Any shape as three extents: before `axis`, along it and after it. Rank 0
/// counts as one element.
Dims getShapeAround(ArrayRef<DimExpr> shape, int64_t axis);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_LOOPS_H
