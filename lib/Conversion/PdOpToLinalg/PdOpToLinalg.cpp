//===- PdOpToLinalg.cpp - pd_op to linalg ---------------------------------===//

#include "PdOp/Conversion/PdOpToLinalg/PdOpToLinalg.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Decompose.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTPDOPTOLINALG
#include "PdOp/Conversion/PdOpToLinalg/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

template <typename... Dialects>
struct DialectList {
  static void insertInto(DialectRegistry &registry) {
    registry.insert<Dialects...>();
  }
  static void makeLegal(ConversionTarget &target) {
    target.addLegalDialect<Dialects...>();
  }
};

using UpstreamDialects =
    DialectList<affine::AffineDialect, arith::ArithDialect,
                bufferization::BufferizationDialect, cf::ControlFlowDialect,
                linalg::LinalgDialect, math::MathDialect, memref::MemRefDialect,
                scf::SCFDialect, tensor::TensorDialect>;

} // namespace

/// Keeps bufferization from updating the caller's tensors in place.
static void protectArguments(func::FuncOp function) {
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(
          argument.getArgNumber(),
          bufferization::BufferizationDialect::kWritableAttrName,
          BoolAttr::get(function.getContext(), false));
}

FailureOr<LinalgConversion> LinalgConversion::prepare(func::FuncOp function,
                                                      bool isForKernels) {
  flattenForLowering(function);
  if (failed(checkCompositeConstraints(function)) ||
      failed(decompose(function, [](Operation *) { return true; })))
    return failure();
  std::unique_ptr<LoweredShapes> shapes = LoweredShapes::prepare(function);
  if (!shapes)
    return failure();
  protectArguments(function);
  removeSignatureAttributes(function);
  return LinalgConversion{std::move(shapes), isForKernels};
}

void pdop::insertLinalgConversionDialects(DialectRegistry &registry) {
  UpstreamDialects::insertInto(registry);
  registry.insert<PdOpDialect, rt::RtDialect>();
}

void pdop::configurePdOpToLinalgTarget(const LinalgConversion &conversion,
                                       ConversionTarget &target) {
  target.addIllegalDialect<PdOpDialect>();
  UpstreamDialects::makeLegal(target);
  // These change only the signedness of a scalar.
  target.addLegalOp<UnrealizedConversionCastOp>();
  if (conversion.isForKernels)
    target.addLegalOp<rt::DrawKeyOp>();
}

void pdop::populatePdOpToLinalgPatterns(LinalgConversion &conversion,
                                        RewritePatternSet &patterns) {
#define PDOP_LINALG_FAMILY(NAME)                                               \
  populate##NAME##ToLinalgPatterns(conversion, patterns);
#include "PdOp/Conversion/PdOpToLinalg/Families.def"
}

namespace {

struct ConvertPdOpToLinalg
    : pdop::impl::ConvertPdOpToLinalgBase<ConvertPdOpToLinalg> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    insertLinalgConversionDialects(registry);
  }

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.isExternal())
      return;
    FailureOr<LinalgConversion> conversion =
        LinalgConversion::prepare(function, forKernels);
    if (failed(conversion))
      return signalPassFailure();
    ConversionTarget target(getContext());
    configurePdOpToLinalgTarget(*conversion, target);
    RewritePatternSet patterns(&getContext());
    populatePdOpToLinalgPatterns(*conversion, patterns);
    if (failed(applyPartialConversion(function, target, std::move(patterns))))
      return signalPassFailure();
    eraseDeadOps(function);
  }
};

} // namespace
