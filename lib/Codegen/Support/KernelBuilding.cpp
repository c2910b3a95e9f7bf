//===- KernelBuilding.cpp - Building the bodies of kernels ----------------===//

#include "KernelBuilding.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

using kernel::KernelDialect;

static Block *addBody(OpBuilder &builder, Operation *op, size_t indices) {
  return builder.createBlock(&op->getRegion(0), {},
                             SmallVector<Type>(indices, builder.getIndexType()),
                             SmallVector<Location>(indices, op->getLoc()));
}

kernel::ComputeOp pdop::buildKernel(OpBuilder &builder, Location loc,
                                    ValueRange destinations, StringRef label,
                                    KernelBody body) {
  SmallVector<Type> results(llvm::make_filter_range(destinations.getTypes(),
                                                    llvm::IsaPred<TensorType>));
  auto kernel = builder.create<kernel::ComputeOp>(loc, results, destinations,
                                                  label, /*tile=*/nullptr);
  OpBuilder::InsertionGuard guard(builder);
  Block *block = addBody(builder, kernel, kernel.getShape().size());
  builder.create<kernel::YieldOp>(loc, body(builder, block->getArguments()));
  return kernel;
}

std::string pdop::getKernelLabel(Operation *op) {
  auto generic = dyn_cast<linalg::GenericOp>(op);
  StringAttr label =
      generic ? generic.getDocAttr()
              : op->getAttrOfType<StringAttr>(KernelDialect::kLabelAttrName);
  return label ? label.str()
               : describeInLayer(op->getName().stripDialect(), op->getLoc());
}

Value pdop::buildContraction(OpBuilder &builder, Location loc,
                             ArrayRef<OpFoldResult> extents, Value start,
                             bool isInexact, Factors factors) {
  Value zero = builder.create<arith::ConstantIndexOp>(loc, 0);
  Value one = builder.create<arith::ConstantIndexOp>(loc, 1);
  SmallVector<size_t> axes;
  SmallVector<Value> ends;
  for (auto [axis, extent] : llvm::enumerate(extents)) {
    if (isConstantIntValue(extent, 1))
      continue;
    axes.push_back(axis);
    ends.push_back(getValueOrCreateConstantIndexOp(builder, loc, extent));
  }
  assert(!ends.empty() && "a single product needs no loop");
  Value innermost = ends.pop_back_val();

  auto addProducts = [&](OpBuilder &nested, Location, ValueRange outer,
                         ValueRange sum) -> scf::ValueVector {
    auto contraction = nested.create<kernel::ContractOp>(
        loc, start.getType(), zero, innermost, sum.front(), isInexact,
        /*parts=*/nullptr, /*signed_lhs=*/false);
    OpBuilder::InsertionGuard guard(nested);
    SmallVector<Value> indices(extents.size(), zero);
    for (auto [index, axis] : llvm::zip_first(outer, axes))
      indices[axis] = index;
    indices[axes.back()] = addBody(nested, contraction, 1)->getArgument(0);
    auto [lhs, rhs] = factors(nested, indices);
    nested.create<kernel::YieldOp>(loc, ValueRange{lhs, rhs});
    return {contraction};
  };
  return scf::buildLoopNest(builder, loc, SmallVector<Value>(ends.size(), zero),
                            ends, SmallVector<Value>(ends.size(), one), start,
                            addProducts)
      .results.front();
}

void pdop::hoistIndexArithmetic(kernel::ContractOp sum) {
  auto isInvariantScalar = [&](Value operand) {
    return operand.getType().isIntOrIndex() &&
           operand.getParentBlock() != sum.getBody();
  };
  for (Operation &op :
       llvm::make_early_inc_range(sum.getBody()->without_terminator()))
    if (isPure(&op) && llvm::all_of(op.getOperands(), isInvariantScalar))
      op.moveBefore(sum);
}

Value pdop::buildPaddedRead(OpBuilder &builder, Location loc, Value tensor,
                            ValueRange indices, ValueRange sizes,
                            const llvm::SmallBitVector &padded, Value padding) {
  SmallVector<Value> source(indices);
  Value inside;
  for (unsigned axis : padded.set_bits()) {
    Value fits = builder.create<arith::CmpIOp>(loc, arith::CmpIPredicate::ult,
                                               indices[axis], sizes[axis]);
    auto safe = builder.create<arith::SelectOp>(
        loc, fits, indices[axis],
        builder.create<arith::ConstantIndexOp>(loc, 0));
    safe->setAttr(KernelDialect::kPaddedAttrName, builder.getUnitAttr());
    source[axis] = safe;
    inside = inside ? builder.create<arith::AndIOp>(loc, fits, inside) : fits;
  }
  Value element = builder.create<tensor::ExtractOp>(loc, tensor, source);
  if (!inside)
    return element;
  return builder.create<arith::SelectOp>(loc, inside, element, padding);
}

bool pdop::isPaddedIndex(arith::SelectOp index) {
  return index && index->hasAttr(KernelDialect::kPaddedAttrName);
}

/// A kernel has no branches, so this is a loop of one step or none.
Value pdop::buildRareCase(OpBuilder &builder, Location loc, Value condition,
                          Value usual,
                          function_ref<Value(OpBuilder &)> compute) {
  Value zero = builder.create<arith::ConstantIndexOp>(loc, 0);
  Value one = builder.create<arith::ConstantIndexOp>(loc, 1);
  auto loop = builder.create<scf::ForOp>(
      loc, zero, builder.create<arith::SelectOp>(loc, condition, one, zero),
      one, usual, [&](OpBuilder &nested, Location, Value, ValueRange) {
        nested.create<scf::YieldOp>(loc, compute(nested));
      });
  loop->setAttr(KernelDialect::kRareAttrName, builder.getUnitAttr());
  return loop.getResult(0);
}

bool pdop::isRare(Operation *op) {
  for (; op && !isa<kernel::ComputeOp>(op); op = op->getParentOp())
    if (op->hasAttr(KernelDialect::kRareAttrName))
      return true;
  return false;
}
