//===- KernelModel.cpp - How a kernel walks memory ------------------------===//

#include "KernelModel.h"

#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Dims/IndexArithmetic.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pdop;

DimExpr pdop::replaceIndex(const DimExpr &expr, const DimExpr &index,
                           const DimExpr &value) {
  unsigned replaced = index.getAtom()->symbol;
  return expr.substitute([&](unsigned symbol) {
    return symbol == replaced ? std::optional(value) : std::nullopt;
  });
}

int64_t pdop::estimateExtent(const DimExpr &extent) {
  constexpr int64_t kTypicalExtent = 64;
  DimExpr typical =
      extent.substitute([](unsigned) { return DimExpr(kTypicalExtent); });
  return std::max<int64_t>(typical.getOffset(), 1);
}

Operation *pdop::getCombiner(scf::ForOp loop) {
  if (loop.getNumResults() != 1 || !loop.getOps<kernel::InnerLoop>().empty() ||
      !loop.getRegionIterArgs()[0].hasOneUse())
    return nullptr;
  Operation *op = *loop.getRegionIterArgs()[0].user_begin();
  if (op != loop.getYieldedValues()[0].getDefiningOp() || !op->hasOneUse())
    return nullptr;
  if (auto fma = dyn_cast<math::FmaOp>(op))
    return fma.getC() == loop.getRegionIterArgs()[0] ? op : nullptr;
  if (auto dot = dyn_cast<kernel::DotOp>(op))
    return dot.getSum() == loop.getRegionIterArgs()[0] ? op : nullptr;
  bool combines = op->hasTrait<OpTrait::IsCommutative>() &&
                  !op->getResult(0).getType().isIndex() &&
                  arith::getNeutralElement(op);
  return combines ? op : nullptr;
}

bool pdop::isReorderable(kernel::InnerLoop loop) {
  auto plain = dyn_cast<scf::ForOp>(*loop);
  return !plain || getCombiner(plain);
}

bool pdop::isUnrolled(const KernelModel &model, kernel::InnerLoop loop) {
  constexpr int64_t kMaxUnrolledTrips = 7;
  std::optional<int64_t> trips = model.getTripCount(loop).getConstant();
  return trips && *trips <= kMaxUnrolledTrips &&
         loop.getBody()->getOps<kernel::InnerLoop>().empty();
}

bool pdop::canStage(const KernelModel &model) {
  ValueRange outputs = model.getKernel().getOutputs();
  return model.getLoops().size() > 1 && outputs.size() == 1 &&
         model.getView(outputs.front()).strides[model.getColumns()->dim] == 1;
}

DimExpr KernelModel::View::getAddress(ArrayRef<DimExpr> indices) const {
  DimExpr address = offset;
  for (auto [index, stride] : llvm::zip_equal(indices, strides))
    address += index * stride;
  return address;
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

DimExpr KernelModel::addSymbol(Symbol symbol, Interval range) {
  symbols.push_back(std::move(symbol));
  return DimExpr::symbol(symbols.size() - 1, range);
}

/// Values from outside get their symbols on first use.
DimExpr KernelModel::lookUpIndex(Value index) {
  if (auto known = indices.find(index); known != indices.end())
    return known->second;
  DimExpr expr;
  auto dim = index.getDefiningOp<memref::DimOp>();
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    expr = *constant;
  else if (dim && dim.getConstantIndex() &&
           isa<MemRefType>(dim.getSource().getType()))
    expr = lookUpExtent(dim.getSource(), dim.getConstantIndex().value_or(0));
  else
    expr = addSymbol({index, std::nullopt, /*isInvariant=*/true, {}});
  return indices[index] = expr;
}

DimExpr KernelModel::lookUpSize(OpFoldResult size) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return *constant;
  return lookUpIndex(size.get<Value>());
}

DimExpr KernelModel::lookUpExtent(Value buffer, int64_t axis) {
  auto type = cast<MemRefType>(buffer.getType());
  if (!type.isDynamicDim(axis))
    return type.getDimSize(axis);
  Operation *op = buffer.getDefiningOp();
  if (auto alloc = dyn_cast_if_present<memref::AllocOp>(op))
    return lookUpIndex(alloc.getDynamicSizes()[type.getDynamicDimIndex(axis)]);
  if (auto view = dyn_cast_if_present<memref::ViewOp>(op))
    return lookUpIndex(view.getSizes()[type.getDynamicDimIndex(axis)]);
  if (auto view = dyn_cast_if_present<OffsetSizeAndStrideOpInterface>(op))
    return lookUpIndex(view.getSizes()[type.getDynamicDimIndex(axis)]);
  auto [entry, isNew] = extents.try_emplace({buffer, axis});
  if (isNew)
    entry->second = addSymbol({buffer, axis, /*isInvariant=*/true, {}},
                              Interval::atLeast(0));
  return entry->second;
}

const KernelModel::View *KernelModel::lookUpView(Value buffer) {
  if (auto known = views.find(buffer); known != views.end())
    return &known->second;
  auto type = cast<MemRefType>(buffer.getType());
  View view{buffer, 0, {}, {}};
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    view.sizes.push_back(lookUpExtent(buffer, axis));

  auto cast = buffer.getDefiningOp<memref::CastOp>();
  auto subview = buffer.getDefiningOp<memref::SubViewOp>();
  if (!subview && type.getLayout().isIdentity()) {
    for (int64_t axis = 0; axis < type.getRank(); ++axis)
      view.strides.push_back(
          product(ArrayRef(view.sizes).drop_front(axis + 1)));
  } else if (subview) {
    const View *whole = lookUpView(subview.getSource());
    if (!whole)
      return nullptr;
    view.base = whole->base;
    view.offset = whole->offset;
    llvm::SmallBitVector dropped = subview.getDroppedDims();
    for (auto [axis, stride] : llvm::enumerate(whole->strides)) {
      view.offset += lookUpSize(subview.getMixedOffsets()[axis]) * stride;
      if (!dropped[axis])
        view.strides.push_back(lookUpSize(subview.getMixedStrides()[axis]) *
                               stride);
    }
  } else if (cast && isa<MemRefType>(cast.getSource().getType())) {
    const View *source = lookUpView(cast.getSource());
    if (!source)
      return nullptr;
    view = *source;
  } else {
    return nullptr;
  }
  return &(views[buffer] = std::move(view));
}

void KernelModel::noteInputs(Value value, SmallVectorImpl<unsigned> &inputs) {
  auto add = [&](unsigned symbol) {
    if (!llvm::is_contained(inputs, symbol))
      inputs.push_back(symbol);
  };
  if (!value.getType().isIndex()) {
    llvm::for_each(dataInputs.lookup(value), add);
    return;
  }
  lookUpIndex(value).walk([&](const Atom &atom) {
    if (!atom->isSymbol())
      return;
    add(atom->symbol);
    llvm::for_each(symbols[atom->symbol].inputs, add);
  });
}

/// Adds to `inputs` what the loop's results may depend on.
LogicalResult KernelModel::visitLoop(kernel::InnerLoop loop,
                                     SmallVector<unsigned> &inputs) {
  SmallVector<unsigned> boundInputs;
  noteInputs(loop.getBegin(), boundInputs);
  noteInputs(loop.getEnd(), boundInputs);
  indices[loop.getIndex()] = addSymbol(
      {loop.getIndex(), std::nullopt, /*isInvariant=*/false, boundInputs});
  // What a loop carries may depend on every dimension.
  for (const DimExpr &dim : dims)
    if (Atom atom = dim.getAtom())
      inputs.push_back(atom->symbol);
  for (Value carried : loop.getBody()->getArguments().drop_front()) {
    dataInputs[carried] = inputs;
    if (carried.getType().isIndex())
      indices[carried] =
          addSymbol({carried, std::nullopt, /*isInvariant=*/false, inputs});
  }
  return success(llvm::all_of(*loop.getBody(), [&](Operation &nested) {
    return succeeded(visit(&nested));
  }));
}

LogicalResult KernelModel::visit(Operation *op) {
  auto lookUp = [&](Value index) { return lookUpIndex(index); };
  std::optional<DimExpr> expr = evaluateIndexOp(op, lookUp);
  if (auto select = dyn_cast<arith::SelectOp>(op);
      select && select.getType().isIndex())
    for (const Guard &guard : guards)
      if (guard.test == select.getCondition().getDefiningOp() &&
          isInvariant(lookUpIndex(select.getTrueValue()) - guard.index) &&
          isInvariant(lookUpIndex(select.getFalseValue())))
        expr = lookUpIndex(select.getTrueValue());
  if (expr) {
    indices[op->getResult(0)] = *expr;
    return success();
  }

  SmallVector<unsigned> inputs;
  for (Value operand : op->getOperands()) {
    noteInputs(operand, inputs);
    if (operand.getType().isIndex() && !isa<memref::LoadOp>(op))
      exposed.push_back(lookUpIndex(operand));
  }
  if (auto load = dyn_cast<memref::LoadOp>(op)) {
    Dims place = llvm::map_to_vector<4>(load.getIndices(), lookUp);
    reads.push_back(
        {load, getView(load.getMemRef()).getAddress(place),
         dyn_cast<kernel::InnerLoop>(op->getParentOp()),
         isa_and_present<rt::WeightOp>(load.getMemRef().getDefiningOp())});
  } else if (auto test = dyn_cast<arith::CmpIOp>(op)) {
    if (test.getPredicate() == arith::CmpIPredicate::ult &&
        test.getLhs().getType().isIndex() &&
        isInvariant(lookUpIndex(test.getRhs())))
      guards.push_back(
          {test, lookUpIndex(test.getLhs()), lookUpIndex(test.getRhs())});
  } else if (auto loop = dyn_cast<kernel::InnerLoop>(op)) {
    if (failed(visitLoop(loop, inputs)))
      return failure();
  } else if (!op->hasTrait<OpTrait::Elementwise>() &&
             !op->hasTrait<OpTrait::IsTerminator>() &&
             !isa<arith::ConstantOp, UnrealizedConversionCastOp,
                  vector::ExtractElementOp, vector::FromElementsOp>(op)) {
    return op->emitOpError("is not supported inside a kernel");
  }

  for (Value result : op->getResults()) {
    if (result.getType().isIndex())
      indices[result] =
          addSymbol({result, std::nullopt, /*isInvariant=*/false, inputs});
    else
      dataInputs[result] = inputs;
  }
  return success();
}

void KernelModel::mergeLoops() {
  Dims addresses;
  for (const Read &read : reads)
    addresses.push_back(read.address);
  for (Value output : kernel.getOutputs())
    addresses.push_back(getView(output).getAddress(dims));

  for (size_t i = loops.size(); i-- > 1;) {
    Loop &outer = loops[i - 1];
    Loop &inner = loops[i];
    auto isExposed = [&](const DimExpr &index) {
      return dependsOn(index, outer.index) || dependsOn(index, inner.index);
    };
    auto runsOn = [&](const DimExpr &address) {
      return address == replaceIndex(replaceIndex(address, outer.index, 0),
                                     inner.index,
                                     inner.index + outer.index * inner.extent);
    };
    if (llvm::any_of(exposed, isExposed) || !llvm::all_of(addresses, runsOn))
      continue;
    for (DimExpr &address : addresses)
      address = replaceIndex(address, outer.index, 0);
    inner.extent *= outer.extent;
    inner.isMerged = true;
    loops.erase(&outer);
  }
  for (auto [read, address] : llvm::zip_first(reads, addresses))
    read.address = address;
}

FailureOr<KernelModel> KernelModel::build(kernel::ComputeOp kernel) {
  if (!kernel.hasPureBufferSemantics())
    return kernel.emitOpError("has not been bufferized");
  KernelModel model(kernel);
  // Invariants get the first symbols, which puts them first in emitted sums.
  bool layoutsAreKnown = true;
  kernel->walk([&](Operation *op) {
    for (Value operand : op->getOperands()) {
      if (kernel->isAncestor(operand.getParentBlock()->getParentOp()))
        continue;
      if (isa<MemRefType>(operand.getType()))
        layoutsAreKnown &= model.lookUpView(operand) != nullptr;
      else if (operand.getType().isIndex())
        model.lookUpIndex(operand);
    }
  });
  if (!layoutsAreKnown)
    return kernel.emitOpError("uses a buffer whose layout is unknown");

  for (auto [dim, extent] :
       llvm::enumerate(model.getView(kernel.getOutputs()[0]).sizes)) {
    model.dims.push_back(0);
    if (extent == 1)
      continue;
    model.dims.back() =
        model.addSymbol({nullptr, std::nullopt, /*isInvariant=*/false, {}},
                        Interval::atLeast(0));
    model.loops.push_back(
        {static_cast<unsigned>(dim), model.dims.back(), extent});
  }
  for (BlockArgument index : kernel.getBody()->getArguments())
    model.indices[index] = model.dims[index.getArgNumber()];
  for (Operation &op : *kernel.getBody())
    if (failed(model.visit(&op)))
      return failure();
  model.mergeLoops();
  return model;
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

DimExpr KernelModel::getTripCount(kernel::InnerLoop loop) const {
  return getIndex(loop.getEnd()) - getIndex(loop.getBegin());
}

bool KernelModel::dependsOn(const DimExpr &expr, const DimExpr &index) const {
  unsigned wanted = index.getAtom()->symbol;
  bool found = false;
  expr.walk([&](const Atom &atom) {
    found |= atom->isSymbol() &&
             (atom->symbol == wanted ||
              llvm::is_contained(symbols[atom->symbol].inputs, wanted));
  });
  return found;
}

bool KernelModel::dependsOn(Value value, const DimExpr &index) const {
  if (value.getType().isIndex())
    return dependsOn(getIndex(value), index);
  auto inputs = dataInputs.find(value);
  return inputs != dataInputs.end() &&
         llvm::is_contained(inputs->second, index.getAtom()->symbol);
}

DimExpr KernelModel::getDepth(kernel::InnerLoop loop) const {
  DimExpr depth = 1;
  for (; loop; loop = dyn_cast<kernel::InnerLoop>(loop->getParentOp()))
    depth *= getTripCount(loop);
  return depth;
}

SmallVector<const KernelModel::Loop *>
KernelModel::getRows(const Tile &tile) const {
  SmallVector<const Loop *> rows;
  if (loops.size() < 2)
    return rows;
  for (const Loop &loop : ArrayRef(loops).drop_back())
    if (llvm::is_contained(tile.rowDims, loop.dim))
      rows.push_back(&loop);
  if (rows.empty())
    rows.push_back(&loops.end()[-2]);
  if (!tile.scattered)
    rows.erase(rows.begin(), rows.end() - 1);
  return rows;
}

bool KernelModel::isInvariant(const DimExpr &expr) const {
  bool invariant = true;
  expr.walk([&](const Atom &atom) {
    invariant &= symbols[atom->symbol].isInvariant;
  });
  return invariant;
}

bool KernelModel::boundsDependOn(const DimExpr &index) const {
  return kernel
      ->walk([&](kernel::InnerLoop loop) {
        return dependsOn(getIndex(loop.getIndex()), index)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

std::optional<int64_t> KernelModel::getStride(const DimExpr &address,
                                              const DimExpr &index,
                                              int64_t count) const {
  if (dependsOn(replaceIndex(address, index, 0), index))
    return std::nullopt;
  DimExpr start = replaceIndex(address, index, index * count);
  auto getDistance = [&](int64_t steps) {
    return (replaceIndex(address, index, index * count + steps) - start)
        .getConstant();
  };
  std::optional<int64_t> stride = getDistance(1);
  if (stride && getDistance(count - 1) != *stride * (count - 1))
    return std::nullopt;
  return stride;
}

DimEmitter KernelModel::makeOutsideEmitter() const {
  return {DimEmitter::Style::Arith,
          [this](OpBuilder &builder, Location loc, unsigned symbol) -> Value {
            const Symbol &origin = symbols[symbol];
            assert(origin.isInvariant &&
                   "only an invariant has a value outside the kernel");
            if (!origin.axis)
              return origin.value;
            return builder.create<memref::DimOp>(loc, origin.value,
                                                 *origin.axis);
          }};
}

DimExpr KernelModel::getWork(Block &block) const {
  // Outside a reduction, an access streams through memory instead of the cache.
  constexpr int64_t kStreamingCost = 8;
  constexpr int64_t kUnknownTrips = 4;
  bool streams = block.getParentOp() == kernel;
  DimExpr work = streams ? kStreamingCost : 0;
  if (isa<kernel::ContractOp>(block.getParentOp()))
    work += 2;
  for (Operation &op : block.without_terminator()) {
    if (auto loop = dyn_cast<kernel::InnerLoop>(op)) {
      DimExpr trips = isRare(loop) ? 0 : getTripCount(loop);
      work += getWork(*loop.getBody()) *
              (isInvariant(trips) ? trips : kUnknownTrips);
    } else if (isa<memref::LoadOp>(op)) {
      work += streams ? kStreamingCost : 0;
    } else if (isa<kernel::DotOp, math::FmaOp>(op)) {
      work += 2;
    } else if (isa<FloatType>(op.getResult(0).getType()) ||
               block.getTerminator()->getOperand(0) == op.getResult(0)) {
      work += 1;
    }
  }
  return work;
}
