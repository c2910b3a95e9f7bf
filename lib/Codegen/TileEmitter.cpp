//===- TileEmitter.cpp - A kernel's body as vector code -------------------===//

#include "TileEmitter.h"

#include "PdOp/Analysis/IndexArithmetic.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

static Type getStripType(Type element, int64_t width) {
  if (element.isUnsignedInteger())
    element = getStorageType(element);
  return width == 1 ? element : VectorType::get(width, element);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

TileEmitter::Lanes TileEmitter::lookUp(Strip &strip, Value value) {
  if (auto known = strip.values.find(value); known != strip.values.end())
    return known->second;
  if (value.getType().isIndex())
    return {model.getIndex(value), nullptr};
  return {std::nullopt, function.capture(value)};
}

TileEmitter::Lanes TileEmitter::wrap(Value value) {
  if (value.getType().isIndex())
    return {function.asSymbol(value), nullptr};
  return {std::nullopt, value};
}

bool TileEmitter::isUniform(const Lanes &lanes) {
  if (!lanes.index)
    return !isa<VectorType>(lanes.value.getType());
  bool uniform = true;
  unsigned lane = function.getLane(2).getAtom()->symbol;
  lanes.index->walk([&](const Atom &atom) { uniform &= atom->symbol != lane; });
  return uniform;
}

TileEmitter::Lanes TileEmitter::getLane(const Lanes &lanes, int64_t lane) {
  if (isUniform(lanes))
    return lanes;
  if (lanes.index)
    return {replaceIndex(*lanes.index, function.getLane(2), lane), nullptr};
  return wrap(function.create<vector::ExtractOp>(lanes.value, lane));
}

Value TileEmitter::toScalar(const Lanes &lanes) {
  return lanes.index ? function.emit(*lanes.index) : lanes.value;
}

Value TileEmitter::gather(Type element, int64_t width,
                          function_ref<Value(int64_t)> getElement) {
  Value result = getElement(0);
  if (width > 1)
    result =
        function.create<vector::SplatOp>(getStripType(element, width), result);
  for (int64_t lane = 1; lane < width; ++lane)
    result = function.create<vector::InsertOp>(getElement(lane), result, lane);
  return result;
}

/// A strip of width 1 holds scalars.
Value TileEmitter::toVector(const Lanes &lanes, int64_t width) {
  if (!isUniform(lanes) && lanes.index)
    return gather(function.getIndexType(), width,
                  [&](int64_t lane) { return toScalar(getLane(lanes, lane)); });
  Value value = toScalar(lanes);
  if (width == 1 || !isUniform(lanes))
    return value;
  Type type = getStripType(value.getType(), width);
  return function.memoize(
      {type.getAsOpaquePointer(), value.getAsOpaquePointer()}, [&]() -> Value {
        if (Attribute constant; matchPattern(value, m_Constant(&constant)))
          return function.create<arith::ConstantOp>(
              DenseElementsAttr::get(cast<ShapedType>(type), constant));
        return function.create<vector::SplatOp>(type, value);
      });
}

Value TileEmitter::cloneWith(Operation *op, ValueRange operands,
                             Type resultType) {
  SmallVector<const void *, 4> key{op};
  for (Value operand : operands)
    key.push_back(operand.getAsOpaquePointer());
  return function.memoize(key, [&] {
    Operation *copy = function.cloneWithoutRegions(*op);
    copy->setOperands(operands);
    copy->getResult(0).setType(resultType);
    return copy->getResult(0);
  });
}

//===----------------------------------------------------------------------===//
// Straight-line code
//===----------------------------------------------------------------------===//

TileEmitter::Lanes TileEmitter::emitElementwise(Operation *op,
                                                ArrayRef<Lanes> operands,
                                                int64_t width) {
  if (isa<arith::SelectOp, arith::AndIOp>(op) && operands[0].value &&
      operands[0].value.getType().isInteger(1) &&
      matchPattern(operands[0].value, m_One()))
    return operands[1];
  if (llvm::all_of(operands,
                   [&](const Lanes &lanes) { return isUniform(lanes); }))
    width = 1;
  SmallVector<Value> values;
  for (const Lanes &operand : operands)
    values.push_back(toVector(operand, width));
  return wrap(
      cloneWith(op, values, getStripType(op->getResult(0).getType(), width)));
}

Value TileEmitter::emitLoad(memref::LoadOp load, ArrayRef<Lanes> indices,
                            int64_t width) {
  const KernelModel::View &view = model.getView(load.getMemRef());
  Value buffer = function.captureBuffer(view.base);
  Type storage = getElementTypeOrSelf(buffer);
  auto read = [&](const DimExpr &address, int64_t count) {
    Type type = getStripType(storage, count);
    Value place = function.emit(address);
    return function.memoize(
        {buffer.getAsOpaquePointer(), place.getAsOpaquePointer(),
         type.getAsOpaquePointer()},
        [&]() -> Value {
          if (count == 1)
            return function.create<memref::LoadOp>(buffer, place);
          return function.create<vector::LoadOp>(cast<VectorType>(type), buffer,
                                                 place);
        });
  };
  auto getAddress = [&](int64_t lane) {
    Dims place;
    for (const Lanes &index : indices)
      place.push_back(getLane(index, lane).index.value_or(0));
    return view.getAddress(place);
  };

  Dims place;
  for (const Lanes &index : indices)
    if (index.index)
      place.push_back(*index.index);
  Value result;
  if (place.size() == indices.size()) {
    DimExpr address = view.getAddress(place);
    DimExpr start = address - function.getLane(width);
    if (isUniform({address, nullptr}))
      result = read(address, 1);
    else if (isUniform({start, nullptr}))
      result = read(start, width);
  }
  if (!result)
    result = gather(storage, width,
                    [&](int64_t lane) { return read(getAddress(lane), 1); });
  if (!load.getType().isInteger(1))
    return result;
  return function.create<arith::CmpIOp>(
      arith::CmpIPredicate::ne, result,
      function.create<arith::ConstantOp>(
          function.getZeroAttr(result.getType())));
}

void TileEmitter::emitStore(Value buffer, const Lanes &lanes,
                            const Strip &strip) {
  const KernelModel::View &view = model.getView(buffer);
  Value flat = function.captureBuffer(view.base);
  Value value = toVector(lanes, strip.width);
  if (getElementTypeOrSelf(value).isInteger(1))
    value = function.create<arith::ExtUIOp>(
        getStripType(function.getI8Type(), strip.width), value);

  Lanes address{view.getAddress(strip.dims), nullptr};
  Lanes start{*address.index - function.getLane(strip.width), nullptr};
  if (strip.width > 1 && isUniform(start)) {
    function.create<vector::StoreOp>(value, flat, toScalar(start));
    return;
  }
  for (int64_t lane = 0; lane < strip.width; ++lane) {
    Value element = toScalar(getLane(wrap(value), lane));
    function.create<memref::StoreOp>(element, flat,
                                     toScalar(getLane(address, lane)));
  }
}

TileEmitter::Lanes TileEmitter::emitOp(Operation *op, Strip &strip) {
  if (auto index = dyn_cast<linalg::IndexOp>(op))
    return {strip.dims[index.getDim()], nullptr};
  if (isa<arith::ConstantOp>(op))
    return lookUp(strip, op->getResult(0));
  if (isa<UnrealizedConversionCastOp>(op))
    return lookUp(strip, op->getOperand(0));
  if (llvm::is_contained(holding, op))
    return wrap(function.create<arith::ConstantOp>(function.getBoolAttr(true)));

  auto load = dyn_cast<memref::LoadOp>(op);
  SmallVector<Lanes> operands;
  for (Value operand : op->getOperands().drop_front(load ? 1 : 0))
    operands.push_back(lookUp(strip, operand));
  if (load)
    return wrap(emitLoad(load, operands, strip.width));
  if (llvm::all_of(operands, [](const Lanes &lanes) { return lanes.index; }))
    if (std::optional<DimExpr> index = evaluateIndexOp(op, [&](Value operand) {
          return lookUp(strip, operand).index.value_or(0);
        }))
      return {index, nullptr};
  if (op->hasTrait<OpTrait::Elementwise>())
    return emitElementwise(op, operands, strip.width);

  // An affine map of vectors.
  return wrap(gather(function.getIndexType(), strip.width, [&](int64_t lane) {
    auto getOperand = [&](Value operand) {
      return getLane(lookUp(strip, operand), lane).index.value_or(0);
    };
    return function.emit(evaluateIndexOp(op, getOperand).value_or(0));
  }));
}

/// Finishes one strip before the next, which needs the fewest registers.
void TileEmitter::emitBlock(Block &block, Strips strips) {
  for (Operation *next = &block.front();
       !next->hasTrait<OpTrait::IsTerminator>();) {
    if (auto loop = dyn_cast<scf::ForOp>(next)) {
      emitReduction(loop, strips);
      next = next->getNextNode();
      continue;
    }
    Operation *first = next;
    for (Strip &strip : strips) {
      for (next = first; !isa<scf::ForOp, scf::YieldOp, linalg::YieldOp>(next);
           next = next->getNextNode()) {
        Lanes result = emitOp(next, strip);
        strip.values[next->getResult(0)] = result;
      }
    }
  }
}

void TileEmitter::emit(ArrayRef<Position> positions) {
  linalg::GenericOp kernel = model.getKernel();
  std::vector<Strip> strips;
  for (const Position &position : positions) {
    Strip &strip = strips.emplace_back(Strip{
        position.width, Dims(kernel.getNumLoops()), DenseMap<Value, Lanes>()});
    for (auto [loop, index] :
         llvm::zip_equal(model.getLoops(), position.indices))
      strip.dims[loop.dim] = index;
    if (const KernelModel::Loop *columns = model.getColumns())
      strip.dims[columns->dim] += function.getLane(position.width);
  }
  emitBlock(*kernel.getBody(), strips);
  for (Strip &strip : strips)
    for (auto [buffer, value] :
         llvm::zip_equal(kernel.getOutputs(),
                         kernel.getBody()->getTerminator()->getOperands()))
      emitStore(buffer, lookUp(strip, value), strip);
}
