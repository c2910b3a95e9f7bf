//===- Kernel.cpp - The code generator's dialect --------------------------===//

#include "PdOp/Dialect/Kernel/Kernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop::kernel;

#include "PdOp/Dialect/Kernel/KernelDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/Kernel/KernelAttributes.cpp.inc"

#define GET_OP_CLASSES
#include "PdOp/Dialect/Kernel/Kernel.cpp.inc"

void KernelDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "PdOp/Dialect/Kernel/Kernel.cpp.inc"
      >();
  addAttributes<TileAttr>();
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

LogicalResult KernelDialect::verifyOperationAttribute(Operation *op,
                                                      NamedAttribute named) {
  bool fits = llvm::StringSwitch<bool>(named.getName())
                  .Case(kLabelAttrName, isa<linalg::LinalgOp>(op) &&
                                            isa<StringAttr>(named.getValue()))
                  .Case(kInexactAttrName, isa<linalg::LinalgOp>(op))
                  .Case(kPaddedAttrName, isa<arith::SelectOp>(op))
                  .Case(kRareAttrName, isa<scf::ForOp>(op))
                  .Default(false);
  if (!fits)
    return op->emitOpError("cannot have the attribute ") << named.getName();
  return success();
}

LogicalResult TileAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                               int64_t lanes, int64_t vectors, int64_t rows,
                               DenseI64ArrayAttr rowDims, bool across,
                               bool scattered, int64_t rowTiles,
                               int64_t columnTiles, bool /*prefetch*/,
                               bool staged, bool /*byLane*/) {
  if (std::min({lanes, vectors, rows, rowTiles, columnTiles}) < 1)
    return emitError() << "a tile's counts must be positive";
  if (!llvm::isPowerOf2_64(lanes) || (across && !llvm::isPowerOf2_64(vectors)))
    return emitError() << "a tile's vectors must hold a power of two elements";
  if (rowDims && rowDims.size() > 1 && !scattered)
    return emitError() << "only scattered rows run through several dimensions";
  if (staged && vectors > 1)
    return emitError() << "a staged tile is one vector wide";
  return success();
}

//===----------------------------------------------------------------------===//
// compute
//===----------------------------------------------------------------------===//

std::optional<unsigned> mlir::pdop::kernel::getDimension(Value index) {
  auto argument = dyn_cast<BlockArgument>(index);
  if (!argument || !isa<ComputeOp>(argument.getOwner()->getParentOp()))
    return std::nullopt;
  return argument.getArgNumber();
}

static LogicalResult verifyBody(Operation *op, size_t indices,
                                TypeRange yielded) {
  Block &body = op->getRegion(0).front();
  if (body.getNumArguments() != indices ||
      !llvm::all_of(body.getArgumentTypes(), llvm::IsaPred<IndexType>))
    return op->emitOpError("needs a body that takes ") << indices << " indices";
  if (body.empty() || !isa<YieldOp>(body.back()) ||
      body.back().getOperandTypes() != yielded)
    return op->emitOpError("needs a body that yields ") << yielded;
  return success();
}

static LogicalResult verifyInKernel(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && (!loop.getInductionVar().getType().isIndex() ||
               !isConstantIntValue(loop.getStep(), 1)))
    return op->emitOpError("must count indices in steps of 1 inside a kernel");
  if (isa<InnerLoop>(op))
    return success();
  if (op->getNumRegions() > 0)
    return op->emitOpError(
        "is no loop, so it cannot have a region in a kernel");
  if (!isa<memref::LoadOp>(op) && !isMemoryEffectFree(op))
    return op->emitOpError("has side effects inside a kernel");
  return success();
}

LogicalResult ComputeOp::verify() {
  TypeRange outputs = getOutputs().getTypes();
  if (outputs.empty() || failed(verifyCompatibleShapes(outputs)))
    return emitOpError("needs outputs of one shape");
  SmallVector<Type> elements = llvm::map_to_vector(
      outputs, [](Type output) { return getElementTypeOrSelf(output); });
  auto rank = static_cast<int64_t>(getShape().size());
  if (failed(verifyBody(*this, rank, elements)))
    return failure();

  if (TileAttr tile = getTileAttr(); tile && tile.getRowDims())
    for (int64_t dim : tile.getRowDims().asArrayRef())
      if (dim < 0 || dim >= rank - 1)
        return emitOpError("cannot have rows along dimension ") << dim;
  WalkResult result = getBody()->walk(
      [](Operation *op) { return WalkResult(verifyInKernel(op)); });
  return failure(result.wasInterrupted());
}

void ComputeOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &output : getOutputsMutable())
    if (isa<MemRefType>(output.get().getType()))
      effects.emplace_back(MemoryEffects::Write::get(), &output);
}

LogicalResult ComputeOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return memref::foldMemRefCast(*this);
}

/// Takes over a cast to a more static type, which would keep the kernel from
/// its readers.
static void adoptCast(ComputeOp op, tensor::CastOp cast,
                      PatternRewriter &rewriter) {
  Value result = op.getResult(0);
  Type old = result.getType();
  Value output = rewriter.create<tensor::CastOp>(op.getLoc(), cast.getType(),
                                                 op.getOutputs().front());
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperand(0, output);
    result.setType(output.getType());
  });
  rewriter.setInsertionPointAfter(op);
  auto back = rewriter.create<tensor::CastOp>(op.getLoc(), old, result);
  rewriter.replaceAllUsesExcept(result, back, back);
  rewriter.replaceOp(cast, result);
}

LogicalResult ComputeOp::canonicalize(ComputeOp op, PatternRewriter &rewriter) {
  if (op.getNumResults() == 0 && llvm::is_contained(op.getShape(), 0)) {
    rewriter.eraseOp(op);
    return success();
  }
  if (op.getNumResults() != 1)
    return failure();
  for (Operation *user : op->getUsers()) {
    // A cast that may not run says nothing of the kernel.
    auto cast = dyn_cast<tensor::CastOp>(user);
    if (cast && cast->getBlock() == op->getBlock() &&
        cast.getType() != op.getResult(0).getType() &&
        tensor::canFoldIntoProducerOp(cast)) {
      adoptCast(op, cast, rewriter);
      return success();
    }
  }
  return failure();
}

//===----------------------------------------------------------------------===//
// contract
//===----------------------------------------------------------------------===//

ParseResult ContractOp::parse(OpAsmParser &parser, OperationState &result) {
  Builder &builder = parser.getBuilder();
  if (succeeded(parser.parseOptionalKeyword("inexact")))
    result.addAttribute(getInexactAttrName(result.name), builder.getUnitAttr());
  OpAsmParser::Argument index;
  index.type = builder.getIndexType();
  std::array<OpAsmParser::UnresolvedOperand, 3> operands;
  Type type;
  SMLoc start = parser.getCurrentLocation();
  if (parser.parseArgument(index) || parser.parseEqual() ||
      parser.parseOperand(operands[0]) || parser.parseKeyword("to") ||
      parser.parseOperand(operands[1]) || parser.parseKeyword("from") ||
      parser.parseOperand(operands[2]) || parser.parseColonType(type))
    return failure();
  result.addTypes(type);
  return failure(
      parser.resolveOperands(operands, std::array{index.type, index.type, type},
                             start, result.operands) ||
      parser.parseRegion(*result.addRegion(), index) ||
      parser.parseOptionalAttrDict(result.attributes));
}

void ContractOp::print(OpAsmPrinter &printer) {
  printer << (getInexact() ? " inexact " : " ") << getBody()->getArgument(0)
          << " = " << getBegin() << " to " << getEnd() << " from " << getStart()
          << " : " << getType() << " ";
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false);
  printer.printOptionalAttrDict((*this)->getAttrs(), {getInexactAttrName()});
}

LogicalResult ContractOp::verify() {
  if (!(*this)->getParentOfType<ComputeOp>())
    return emitOpError("must be inside a kernel");
  if (!getOps<InnerLoop>().empty())
    return emitOpError("must be an innermost loop");
  if (getParts() && !getType().isInteger(32))
    return emitOpError("needs factors of 'i32' to have parts");
  if (getInexact() && !getParts() && !isa<FloatType>(getType()))
    return emitOpError("is always exact on integers");
  return verifyBody(*this, 1, {getType(), getType()});
}

OpFoldResult ContractOp::fold(FoldAdaptor) {
  return getBegin() == getEnd() ? getStart() : Value();
}
