//===- PdOpToLinalg.cpp - pd_op to linalg ---------------------------------===//

#include "ControlFlow.h"
#include "Lowering.h"
#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTPDOPTOLINALG
#include "PdOp/Conversion/PdOpToLinalg/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Builds an integer result straight from the size arithmetic, if it follows
/// from extents alone. Returns null otherwise.
static Value lowerFromShapes(Operation *op, Lowering &lowering) {
  if (op->getNumResults() != 1 || op->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  ShapeTable &table = lowering.getTable();
  std::optional<Dims> contents = table.getKnownContents(op->getResult(0));
  if (!contents)
    return nullptr;
  bool readsData = false;
  for (const DimExpr &item : *contents)
    item.walk([&](const Atom &atom) {
      readsData |=
          table.getOrigin(atom->symbol).kind == SymbolOrigin::Kind::Element;
    });
  if (readsData)
    return nullptr;

  Type type = op->getResult(0).getType();
  SmallVector<Value> elements;
  for (const DimExpr &item : *contents)
    elements.push_back(convertIndex(lowering, lowering.getIndex(item),
                                    getElementTypeOrSelf(type)));
  return lowering.create<tensor::FromElementsOp>(type, elements);
}

/// Keeps bufferization from updating the caller's tensors in place.
static void protectArguments(func::FuncOp function) {
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(
          argument.getArgNumber(),
          bufferization::BufferizationDialect::kWritableAttrName,
          BoolAttr::get(function.getContext(), false));
}

namespace {

struct ConvertPdOpToLinalg
    : pdop::impl::ConvertPdOpToLinalgBase<ConvertPdOpToLinalg> {
  ConvertPdOpToLinalg() {
    addArrayLowerings(table);
    addAssignmentLowerings(table);
    addBoxesLowerings(table);
    addConvolutionLowerings(table);
    addCreationLowerings(table);
    addDecodingLowerings(table);
    addDeformableLowerings(table);
    addDiagonalLowerings(table);
    addElementwiseLowerings(table);
    addFourierLowerings(table);
    addFramingLowerings(table);
    addGridLowerings(table);
    addIndexingLowerings(table);
    addInterpolationLowerings(table);
    addLinearAlgebraLowerings(table);
    addManipulationLowerings(table);
    addMatmulLowerings(table);
    addPaddingLowerings(table);
    addPoolingLowerings(table);
    addProposalsLowerings(table);
    addRandomLowerings(table);
    addReductionLowerings(table);
    addReorderingLowerings(table);
    addRepetitionLowerings(table);
    addSamplingLowerings(table);
    addScanLowerings(table);
    addScatterLowerings(table);
    addSelectionLowerings(table);
    addShufflingLowerings(table);
    addSlicingLowerings(table);
    addSortingLowerings(table);
    addSuppressionLowerings(table);
  }

  void runOnOperation() override {
    if (!getOperation().isExternal() && failed(convertFunction(getOperation())))
      signalPassFailure();
  }

  LogicalResult reduceToPrimitives(func::FuncOp function);
  LogicalResult convertFunction(func::FuncOp function);

  LoweringTable table;
};

} // namespace

LogicalResult ConvertPdOpToLinalg::reduceToPrimitives(func::FuncOp function) {
  function.walk([](FusedOp fused) { fused.inlineBody(); });
  alignBinaryOperands(function);
  if (failed(checkCompositeConstraints(function)))
    return failure();
  OpPassManager pipeline(func::FuncOp::getOperationName());
  pipeline.addPass(createDecompose());
  return runPipeline(pipeline, function);
}

LogicalResult ConvertPdOpToLinalg::convertFunction(func::FuncOp function) {
  if (failed(reduceToPrimitives(function)))
    return failure();
  std::unique_ptr<LoweredShapes> shapes = LoweredShapes::prepare(function);
  if (!shapes)
    return failure();

  protectArguments(function);

  // The shapes refer to the old values, so those stay until all are lowered.
  SmallVector<std::pair<Operation *, SmallVector<Value>>> replacements;
  function.walk([&](Operation *op) {
    if (isa_and_present<PdOpDialect>(op->getDialect()) &&
        !isa<IfOp, WhileOp, YieldOp>(op))
      replacements.emplace_back(op, SmallVector<Value>());
  });
  for (auto &[op, results] : replacements) {
    shapes->table.focusOn(op->getBlock());
    Lowering lowering(op, *shapes);
    if (Value list = lowerFromShapes(op, lowering)) {
      results = {list};
      continue;
    }
    FailureOr<SmallVector<Value>> lowered = table.apply(op, lowering);
    if (failed(lowered))
      return failure();
    for (auto [value, type] : llvm::zip_equal(*lowered, op->getResultTypes()))
      results.push_back(value.getType() == type
                            ? value
                            : lowering.create<tensor::CastOp>(type, value));
  }
  // Backwards, since a replacement may be the result of an earlier old op.
  for (auto &[op, results] : llvm::reverse(replacements)) {
    op->replaceAllUsesWith(results);
    op->erase();
  }

  lowerControlFlow(function);
  eraseDeadOps(function);
  for (unsigned i = 0; i < function.getNumArguments(); ++i) {
    function.removeArgAttr(i, PdOpDialect::kDimsAttrName);
    function.removeArgAttr(i, PdOpDialect::kNameAttrName);
  }
  for (unsigned i = 0; i < function.getNumResults(); ++i)
    function.removeResultAttr(
        i, StringAttr::get(&getContext(), PdOpDialect::kNameAttrName));
  return success();
}
