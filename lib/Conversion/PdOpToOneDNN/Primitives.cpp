//===- Primitives.cpp - The ops that oneDNN has primitives for ------------===//

#include "Primitives.h"

#include "Arithmetic.h"
#include "Epilogue.h"
#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/Convolution.h"
#include "PdOp/Dialect/PdOp/Ops/Matmul.h"
#include "PdOp/Dialect/PdOp/Ops/Pooling.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Builds what surrounds any primitive: its sizes, its epilogue's operands, its
/// destination, and the way back from that to the op's result.
class PrimitiveBuilder {
public:
  PrimitiveBuilder(Operation *op, AxisMap toDestination, LoweredShapes &shapes)
      : op(op), toDestination(std::move(toDestination)), shapes(shapes),
        epilogue(isa<LinearOpInterface>(op)
                     ? matchEpilogue(op, this->toDestination, shapes.table)
                     : Epilogue{op->getResult(0)}),
        builder(epilogue.result.getDefiningOp()),
        formula(builder, op->getLoc()) {}

  Value buildInput(Value value, const AxisMap &axes) {
    return axes.apply(formula(value));
  }

  SmallVector<Value> buildSizes(ArrayRef<DimExpr> exprs) {
    return SmallVector<Value>(llvm::map_range(exprs, [&](const DimExpr &expr) {
      return shapes.sizes.getValue(op->getLoc(), shapes.table.simplify(expr));
    }));
  }

  Value buildBias() {
    return epilogue.bias ? epilogue.bias->build(formula) : nullptr;
  }

  SmallVector<Value> buildPostOpOperands() {
    return SmallVector<Value>(
        llvm::map_range(epilogue.operands, [&](const EpilogueOperand &operand) {
          return operand.build(formula);
        }));
  }

  ArrayAttr getPostOps() {
    return epilogue.postOps.empty() ? nullptr
                                    : builder.getArrayAttr(epilogue.postOps);
  }

  Value buildDestination() {
    // A type may state an extent that the analysis can only check.
    auto type = cast<RankedTensorType>(epilogue.result.getType());
    Dims shape = shapes.table.getShape(epilogue.result);
    for (auto [extent, declared] : llvm::zip_equal(shape, type.getShape()))
      if (!ShapedType::isDynamic(declared))
        extent = declared;
    return shapes.buildEmpty(builder, op->getLoc(), toDestination.apply(shape),
                             type.getElementType());
  }

  /// Builds the primitive from `arguments` and a label, and puts it to use.
  template <typename OneDNNOp, typename... Arguments>
  void finish(const Arguments &...arguments) {
    Location loc = op->getLoc();
    StringAttr label = builder.getStringAttr(
        describeInLayer(op->getName().stripDialect(), loc));
    Value primitive =
        builder.create<OneDNNOp>(loc, arguments..., label).getResult();
    Value result = toDestination.invert().apply(formula(primitive));
    shapes.table.bind(result,
                      {builder.getF32Type(),
                       shapes.table.getShape(epilogue.result), std::nullopt});
    epilogue.result.replaceAllUsesWith(result);
  }

private:
  Operation *op;
  AxisMap toDestination;
  LoweredShapes &shapes;
  Epilogue epilogue;
  OpBuilder builder;
  Formula formula;
};

} // namespace

static AxisMap getMapToNHWC(Layout layout) {
  return layout == Layout::NHWC ? AxisMap::getIdentity(4)
                                : AxisMap{getPermutationTo(Layout::NHWC)};
}

/// A splat may be filled in at run time, at an address that others use too.
static bool isStoredConstant(Value weights) {
  Attribute value;
  return matchPattern(weights, m_Constant(&value)) &&
         !isa<SplatElementsAttr>(value);
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

template <typename OneDNNOp, typename Op>
static void replaceConvolution(Op op, LoweredShapes &shapes) {
  Window axes = op.getWindow(shapes.table);
  const WindowAxis &rows = axes[0];
  const WindowAxis &columns = axes[1];
  auto getTrailingPadding = [](const WindowAxis &axis) {
    if (std::is_same_v<OneDNNOp, onednn::DeconvolutionOp>)
      return axis.getOverhang();
    return axis.excess == 0 ? axis.after : max(axis.after, axis.getOverhang());
  };
  AxisMap toNHWC = getMapToNHWC(op.getDataFormat());
  PrimitiveBuilder primitive(op, toNHWC, shapes);
  Value source = primitive.buildInput(op.getInput(), toNHWC);
  Value bias = primitive.buildBias();
  SmallVector<Value> padding =
      primitive.buildSizes({rows.before, getTrailingPadding(rows),
                            columns.before, getTrailingPadding(columns)});
  SmallVector<Value> operands = primitive.buildPostOpOperands();
  primitive.finish<OneDNNOp>(
      source, op.getFilter(), bias, padding, operands,
      primitive.buildDestination(),
      SmallVector<int64_t>{rows.stride, columns.stride},
      SmallVector<int64_t>{rows.dilation, columns.dilation}, op.getGroups(),
      primitive.getPostOps(), isStoredConstant(op.getFilter()));
}

//===----------------------------------------------------------------------===//
// matmul
//===----------------------------------------------------------------------===//

static void replaceMatmul(MatmulOp op, LoweredShapes &shapes) {
  int64_t lhsRank = getRank(op.getX());
  int64_t rhsRank = getRank(op.getY());
  int64_t rank = std::max<int64_t>({lhsRank, rhsRank, 2});
  auto padTo = [](int64_t wanted, int64_t actual) {
    return AxisMap::getIdentity(wanted).dropLeadingSources(wanted - actual);
  };
  AxisMap toLhs = padTo(rank, lhsRank);
  AxisMap toRhs = padTo(rhsRank > 2 ? rank : 2, rhsRank);
  // Either vector is now a row, and the destination has an axis for it.
  AxisMap toDestination = AxisMap::getIdentity(op.getType().getRank());
  if (rhsRank == 1)
    toDestination.sources.push_back(AxisMap::kUnit);
  if (lhsRank == 1)
    toDestination.sources.insert(toDestination.sources.end() - 1,
                                 AxisMap::kUnit);

  PrimitiveBuilder primitive(op, toDestination, shapes);
  Value lhs = primitive.buildInput(op.getX(), toLhs);
  Value rhs = primitive.buildInput(op.getY(), toRhs);
  Value bias = primitive.buildBias();
  SmallVector<Value> operands = primitive.buildPostOpOperands();
  primitive.finish<onednn::MatmulOp>(
      lhs, rhs, bias, operands, primitive.buildDestination(),
      lhsRank > 1 && op.getTransposeX(), rhsRank == 1 || op.getTransposeY(),
      primitive.getPostOps(), isStoredConstant(rhs));
}

//===----------------------------------------------------------------------===//
// pool2d
//===----------------------------------------------------------------------===//

static std::optional<onednn::PoolingAlgorithm>
getPoolingAlgorithm(Pool2dOp op, ShapeTable &shapes) {
  std::optional<Window> window = op.getWindow(shapes);
  // oneDNN's maximum drops a NaN, and a long sum of its would drift.
  constexpr int64_t kLargestWindow = 256;
  if (!window || op.getPoolingType() == PoolingType::Max ||
      shapes.simplify((*window)[0].size * (*window)[1].size).getRange().max >
          kLargestWindow)
    return std::nullopt;
  auto isNeverNegative = [&](auto margin) {
    return llvm::all_of(*window, [&](const WindowAxis &axis) {
      return shapes.simplify(margin(axis)).getRange().min >= 0;
    });
  };
  using Axis = const WindowAxis &;
  // The first and the last window must reach the input.
  if (!isNeverNegative([](Axis a) { return a.size - 1 - a.before; }) ||
      !isNeverNegative([](Axis a) { return a.size - 1 - a.getOverhang(); }))
    return std::nullopt;

  // Unless exclusive, Paddle counts the leading padding, and as much again at
  // the other end.
  if (op.getExclusive() || isNeverNegative([](Axis a) { return -a.before; }))
    return onednn::PoolingAlgorithm::AvgExcludePadding;
  if (isNeverNegative([](Axis a) { return a.before - a.getOverhang(); }))
    return onednn::PoolingAlgorithm::AvgIncludePadding;
  return std::nullopt;
}

static void replacePooling(Pool2dOp op, LoweredShapes &shapes) {
  Window axes = op.getWindow(shapes.table).value();
  const WindowAxis &rows = axes[0];
  const WindowAxis &columns = axes[1];
  AxisMap toNHWC = getMapToNHWC(op.getDataFormat());
  PrimitiveBuilder primitive(op, toNHWC, shapes);
  Value source = primitive.buildInput(op.getX(), toNHWC);
  SmallVector<Value> window = primitive.buildSizes({rows.size, columns.size});
  SmallVector<Value> strides =
      primitive.buildSizes({rows.stride, columns.stride});
  SmallVector<Value> padding =
      primitive.buildSizes({rows.before, max(rows.getOverhang(), 0),
                            columns.before, max(columns.getOverhang(), 0)});
  primitive.finish<onednn::PoolingOp>(
      source, window, strides, padding, primitive.buildDestination(),
      getPoolingAlgorithm(op, shapes.table).value());
}

//===----------------------------------------------------------------------===//
// Dispatch
//===----------------------------------------------------------------------===//

static std::optional<onednn::BinaryAlgorithm>
getBinaryAlgorithm(Operation *op) {
  using onednn::BinaryAlgorithm;
  return TypeSwitch<Operation *, std::optional<BinaryAlgorithm>>(op)
      .Case([](AddOp) { return BinaryAlgorithm::Add; })
      .Case([](SubtractOp) { return BinaryAlgorithm::Sub; })
      .Case([](MultiplyOp) { return BinaryAlgorithm::Mul; })
      .Case([](DivideOp) { return BinaryAlgorithm::Div; })
      .Default([](Operation *) { return std::nullopt; });
}

/// Unlike a matrix product, a convolution cannot be cut into blocks for oneDNN.
/// Beyond this many terms, its drift could exceed 1e-4.
static bool hasVeryLongSums(LinearOpInterface convolution, ShapeTable &shapes) {
  constexpr int64_t kMostTerms = 4608;
  std::optional<ChannelAxes> axes = convolution.getOutputChannelAxes();
  Dims filter = shapes.getShape(convolution->getOperand(1));
  filter[axes ? axes->weights : 0] = 1;
  DimExpr terms = product(filter);
  // Generated code takes a dynamic filter only for a plain convolution.
  auto plain = dyn_cast<Conv2dOp>(*convolution);
  return terms.getRange().max > kMostTerms &&
         (terms.isConstant() || (plain && plain.getGroups() == 1));
}

bool pdop::hasOneDNNPrimitive(Operation *op, ShapeTable &shapes) {
  if (getBinaryAlgorithm(op)) {
    Type type = getElementTypeOrSelf(op->getResult(0));
    return type.isF32() || type.isBF16() || type.isF16();
  }
  constexpr int64_t kMaxOneDNNRank = 12;
  if (op->getNumResults() != 1 ||
      !getElementTypeOrSelf(op->getResult(0)).isF32())
    return false;
  if (auto pooling = dyn_cast<Pool2dOp>(op))
    return getPoolingAlgorithm(pooling, shapes).has_value();
  if (auto matmul = dyn_cast<MatmulOp>(op))
    return std::max(getRank(matmul.getX()), getRank(matmul.getY())) <=
           kMaxOneDNNRank;
  return isa<Conv2dOp, DepthwiseConv2dOp, Conv2dTransposeOp,
             DepthwiseConv2dTransposeOp>(op) &&
         !hasVeryLongSums(cast<LinearOpInterface>(op), shapes);
}

void pdop::replaceWithOneDNNPrimitive(Operation *op, LoweredShapes &shapes) {
  if (std::optional<onednn::BinaryAlgorithm> algorithm =
          getBinaryAlgorithm(op)) {
    // An epilogue that is still fused belongs to a generated kernel.
    if (!isa<FusedOp>(op->getParentOp()))
      replaceArithmetic(op, *algorithm, shapes);
    return;
  }
  TypeSwitch<Operation *>(op)
      .Case<Conv2dOp, DepthwiseConv2dOp>([&](auto convolution) {
        replaceConvolution<onednn::ConvolutionOp>(convolution, shapes);
      })
      .Case<Conv2dTransposeOp, DepthwiseConv2dTransposeOp>(
          [&](auto transposed) {
            replaceConvolution<onednn::DeconvolutionOp>(transposed, shapes);
          })
      .Case([&](MatmulOp matmul) { replaceMatmul(matmul, shapes); })
      .Case([&](Pool2dOp pooling) { replacePooling(pooling, shapes); });
  if (auto fused = dyn_cast<FusedOp>(op->getParentOp()))
    fused.inlineBody();
}
