//===- Lowering.h - What a lowering is written with -------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERING_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERING_H

#include "LoweringRules.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "Scalars.h"

namespace mlir::pdop {

/// Builds the upstream ops for one `pd_op` op. Each tensor that it builds has a
/// symbolic shape, like the op's operands.
class Lowering : public ImplicitLocOpBuilder {
public:
  /// Computes one element.
  using Body = function_ref<Value(ScalarBuilder &, ValueRange)>;

  /// A tensor, and its indices in terms of an op's loops.
  struct Access {
    Value tensor;
    SmallVector<AffineExpr> indices;
  };

  Lowering(Operation *op, OpBuilder &builder, LinalgConversion &conversion);

  /// Whether PdOp's own code generator takes the result. A reshape would then
  /// cost more than a named op gains.
  bool isForKernels() const { return forKernels; }

  ShapeTable &getTable() { return shapes.table; }
  Dims getShape(Value tensor) { return shapes.table.getShape(tensor); }
  Value getIndex(const DimExpr &expr);
  SmallVector<OpFoldResult> getSizes(ArrayRef<DimExpr> exprs);
  /// The first `count` loop variables.
  SmallVector<AffineExpr> getLoops(size_t count);
  /// Records the shape of a tensor that was built directly.
  Value bind(Value tensor, ArrayRef<DimExpr> shape);

  Value empty(ArrayRef<DimExpr> shape, Type type);
  /// An elementwise op whose inputs broadcast where their extent is known as 1.
  /// `body` gets their elements.
  Value map(ArrayRef<DimExpr> shape, Type type, ValueRange inputs, Body body);
  /// A tensor whose `body` gets each element's indices.
  Value generate(ArrayRef<DimExpr> shape, Type type, Body body);
  /// A tensor of elements of `x`. `locate` turns each one's indices into those
  /// that it has in `x`.
  Value
  rearrange(Value x, ArrayRef<DimExpr> shape,
            function_ref<void(ScalarBuilder &, SmallVector<Value> &)> locate);
  /// Has a loop for each dimension of `shape`, then one for each of `reduced`.
  /// `body` gets the inputs' elements, then the accumulator.
  Value reduce(ArrayRef<DimExpr> shape, Type type, TypedAttr initial,
               ArrayRef<DimExpr> reduced, ArrayRef<Access> inputs, Body body);
  /// Builds a named op whose result starts as `initial`.
  template <typename NamedOp>
  Value accumulate(ArrayRef<DimExpr> shape, Type type, TypedAttr initial,
                   ValueRange inputs,
                   ArrayRef<NamedAttribute> attributes = {}) {
    Value start = fill(shape, type, initial);
    return adopt(create<NamedOp>(start.getType(), inputs, start, attributes),
                 shape);
  }
  /// Combines the elements of `x` along `axes`, in its compute type.
  Value reduceAxes(Value x, ArrayRef<int64_t> axes, bool keepdim,
                   Arithmetic kind, TypedAttr initial);

  Value convert(Value x, Type type);
  Value reshape(Value x, ArrayRef<DimExpr> shape);
  Value transpose(Value x, ArrayRef<int64_t> permutation);
  Value pad(Value x, ArrayRef<DimExpr> before, ArrayRef<DimExpr> after,
            TypedAttr value);
  /// `whole`, with `part` in place of some of its elements. Bufferization does
  /// this in place, unless `whole` is read afterwards.
  Value insert(Value part, Value whole, ArrayRef<DimExpr> offsets,
               ArrayRef<DimExpr> strides);
  /// Reads an element as a signless scalar.
  static Value extract(ScalarBuilder &b, Value tensor, ValueRange indices);

private:
  Value fill(ArrayRef<DimExpr> shape, Type type, TypedAttr value);
  /// Labels a named op, and gives its result.
  Value adopt(Operation *named, ArrayRef<DimExpr> shape);
  Value buildNamedReduction(Value x, ArrayRef<int64_t> axes, TypedAttr initial,
                            Body body);
  Value buildGeneric(Value destination, size_t reductions,
                     ArrayRef<Access> inputs, Body body);

  LoweredShapes &shapes;
  bool forKernels;
  /// Names the op in profiles.
  std::string label;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERING_H
