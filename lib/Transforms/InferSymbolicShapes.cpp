//===- InferSymbolicShapes.cpp - Showing what the analysis knows ----------===//

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dims/DimEmitter.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_INFERSYMBOLICSHAPES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static Attribute getShapeAttr(Value tensor, ShapeTable &shapes) {
  Builder builder(tensor.getContext());
  Dims shape = shapes.getShape(tensor);
  Dims symbols;
  auto convert = [&](const DimExpr &extent) {
    return toAffineExpr(shapes.abbreviate(extent), symbols,
                        builder.getContext(),
                        /*semiAffine=*/true);
  };
  // Find the symbols first, so that their order is not that of the dimensions.
  llvm::for_each(shape, convert);
  llvm::sort(symbols, [](const DimExpr &lhs, const DimExpr &rhs) {
    return compare(lhs.getAtom(), rhs.getAtom()) < 0;
  });
  SmallVector<AffineExpr> extents(llvm::map_range(shape, convert));

  SmallVector<Attribute> names;
  for (const DimExpr &symbol : symbols)
    names.push_back(builder.getStringAttr(shapes.str(symbol)));
  return builder.getAttr<ShapeAttr>(
      AffineMap::get(0, symbols.size(), extents, builder.getContext()),
      builder.getArrayAttr(names));
}

namespace {

struct InferSymbolicShapesPass
    : pdop::impl::InferSymbolicShapesBase<InferSymbolicShapesPass> {
  using InferSymbolicShapesBase::InferSymbolicShapesBase;

  void runOnOperation() override {
    FailureOr<ShapeTable> shapes = analyzeShapes(getOperation());
    if (failed(shapes))
      return signalPassFailure();
    refineTypes(getOperation(), *shapes);
    if (!annotate)
      return;

    getOperation().walk([&](SymbolicShapeOpInterface op) {
      if (op->hasTrait<OpTrait::ConstantLike>())
        return;
      SmallVector<Attribute> attributes;
      for (Value result : op->getResults())
        attributes.push_back(getShapeAttr(result, *shapes));
      op->setDiscardableAttr(PdOpDialect::kShapesAttrName,
                             ArrayAttr::get(&getContext(), attributes));
    });
  }
};

} // namespace
