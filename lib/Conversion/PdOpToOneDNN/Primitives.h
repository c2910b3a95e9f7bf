//===- Primitives.h - What the patterns for oneDNN share --------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H
#define PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H

#include "Epilogue.h"
#include "PdOp/Conversion/PdOpToOneDNN/PdOpToOneDNN.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// Converts an op by `replace`, which reads the op's original operands, since
/// the symbolic shapes are theirs.
template <typename Op>
class PrimitivePattern : public OpConversionPattern<Op> {
public:
  using Replace = void (*)(Op, RewriterBase &, LoweredShapes &);

  PrimitivePattern(MLIRContext *context, LoweredShapes &shapes, Replace replace)
      : OpConversionPattern<Op>(context), shapes(shapes), replace(replace) {}

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    shapes.table.focusOn(op->getBlock());
    replace(op, rewriter, shapes);
    return success();
  }

private:
  LoweredShapes &shapes;
  Replace replace;
};

/// Has `replace` convert each `Op` that `isTaken`. That may hold only where
/// oneDNN computes the op as Paddle does, for every shape that it may have.
template <typename Op>
void addPrimitive(OneDNNConversion &conversion, RewritePatternSet &patterns,
                  ConversionTarget &target,
                  bool (*isTaken)(Op, ShapeTable &, bool isSelective),
                  typename PrimitivePattern<Op>::Replace replace) {
  patterns.add<PrimitivePattern<Op>>(patterns.getContext(), conversion.shapes,
                                     replace);
  target.addDynamicallyLegalOp<Op>([&conversion, isTaken](Op op) {
    conversion.shapes.table.focusOn(op->getBlock());
    return !isTaken(op, conversion.shapes.table, conversion.isSelective);
  });
}

/// Builds what surrounds any primitive: its sizes, its epilogue's operands, its
/// destination, and the way back from that to the op's result.
class PrimitiveBuilder {
public:
  PrimitiveBuilder(Operation *op, AxisMap toDestination, RewriterBase &rewriter,
                   LoweredShapes &shapes);

  Value buildInput(Value value, const AxisMap &axes) {
    return axes.apply(formula(value));
  }
  SmallVector<Value> buildSizes(ArrayRef<DimExpr> exprs);
  Value buildBias() {
    return epilogue.bias ? epilogue.bias->build(formula) : nullptr;
  }
  SmallVector<Value> buildPostOpOperands();
  ArrayAttr getPostOps();
  Value buildDestination();

  /// Builds the primitive from `arguments` and a label, and replaces the op and
  /// its epilogue.
  template <typename OneDNNOp, typename... Arguments>
  void finish(const Arguments &...arguments) {
    StringAttr label = rewriter.getStringAttr(
        describeInLayer(op->getName().stripDialect(), op->getLoc()));
    replaceWith(rewriter.create<OneDNNOp>(op->getLoc(), arguments..., label)
                    .getResult());
  }

private:
  void replaceWith(Value primitive);

  Operation *op;
  AxisMap toDestination;
  RewriterBase &rewriter;
  LoweredShapes &shapes;
  Epilogue epilogue;
  Formula formula;
};

AxisMap getMapToNHWC(Layout layout);

/// A splat may be filled in at run time, at an address that others use too.
bool isStoredConstant(Value weights);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOONEDNN_PRIMITIVES_H
