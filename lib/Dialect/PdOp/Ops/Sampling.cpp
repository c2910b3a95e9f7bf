//===- Sampling.cpp - Reading images at given places ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Sampling.h"

#include "PdOp/Dialect/PdOp/Ops/Interpolation.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Sampling.cpp.inc"

void pdop::detail::registerSamplingOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Sampling.cpp.inc"
      >();
}

LogicalResult GridSampleOp::inferShapes(Adaptor op, ShapeContext &context) {
  int64_t rank = getRank(op.getX());
  if (rank != 4 && rank != 5)
    return context.reject("needs 'x' to have rank 4 or 5");
  FailureOr<Dims> grid = context.getShape(op.getGrid(), rank, "grid");
  FailureOr<Type> type = context.getElementType(op.getOperands());
  if (failed(grid) || failed(type))
    return failure();
  Dims shape = context.getShape(op.getX());
  context.requireEqual(grid->front(), shape.front(),
                       "needs a grid for each image");
  context.requireEqual(grid->back(), rank - 2,
                       "needs a coordinate for each spatial axis");
  for (int64_t i = 0; i < rank - 2; ++i) {
    DimExpr &extent = shape[getSpatialAxis(op.getDataFormat(), i)];
    context.requireAtLeast(extent, 1, "has an empty input");
    extent = (*grid)[1 + i];
  }
  return context.addResult(*type, shape);
}

std::optional<Layout> GridSampleOp::getPreferredLayout(LayoutPolicy) {
  return getSamplingLayout(getX(), getDataFormat());
}

LogicalResult AffineGridOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> maps = context.getShape(op.getInput(), 3, "input");
  FailureOr<Dims> shape =
      context.getIntegers(op.getOutputShape(), "output_shape");
  if (failed(maps) || failed(shape))
    return failure();
  if (shape->size() != 4 && shape->size() != 5)
    return context.reject("needs four or five items in 'output_shape'");
  auto count = static_cast<int64_t>(shape->size()) - 2;
  StringRef problem = "needs matrices of 2x3 for images, or 3x4 for volumes";
  context.requireEqual((*maps)[1], count, problem);
  context.requireEqual((*maps)[2], count + 1, problem);
  Dims grid{maps->front()};
  for (const DimExpr &extent : llvm::drop_begin(*shape, 2)) {
    context.requireAtLeast(extent, 0, "has a negative extent");
    grid.push_back(extent);
  }
  grid.push_back(count);
  return context.addResult(getElementTypeOrSelf(op.getInput()), grid);
}
