//===- TileEmitter.cpp - A kernel's body as vector code -------------------===//

#include "TileEmitter.h"

#include "PdOp/Dims/IndexArithmetic.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

Type pdop::getStripType(Type element, int64_t width) {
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
    copy->removeDiscardableAttr(kernel::KernelDialect::kPaddedAttrName);
    copy->setOperands(operands);
    copy->getResult(0).setType(resultType);
    return copy->getResult(0);
  });
}

//===----------------------------------------------------------------------===//
// Straight-line code
//===----------------------------------------------------------------------===//

/// `vector` or zero. LLVM would make a branch of a `select` between them.
Value TileEmitter::emitMasked(Value condition, Value vector) {
  auto type = cast<VectorType>(vector.getType());
  Type bits = function.getIntegerType(type.getElementTypeBitWidth());
  Value mask = function.memoize(
      {condition.getAsOpaquePointer(), bits.getAsOpaquePointer()},
      [&] { return function.create<arith::ExtSIOp>(bits, condition); });
  mask = toVector(wrap(mask), type.getNumElements());
  return function.memoize(
      {mask.getAsOpaquePointer(), vector.getAsOpaquePointer()}, [&] {
        Value kept = function.create<arith::AndIOp>(
            mask, function.create<arith::BitcastOp>(mask.getType(), vector));
        return function.create<arith::BitcastOp>(type, kept);
      });
}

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
  if (isa<arith::SelectOp>(op) && width > 1 && isUniform(operands[0]) &&
      matchPattern(op->getOperand(2), m_PosZeroFloat()))
    return wrap(emitMasked(operands[0].value, toVector(operands[1], width)));
  SmallVector<Value> values;
  for (const Lanes &operand : operands)
    values.push_back(toVector(operand, width));
  return wrap(
      cloneWith(op, values, getStripType(op->getResult(0).getType(), width)));
}

/// The element of a list that an index chooses, which is known in most tiles.
TileEmitter::Lanes TileEmitter::emitPick(vector::ExtractElementOp pick,
                                         Strip &strip) {
  ValueRange items = pick.getVector().getDefiningOp()->getOperands();
  Lanes position = lookUp(strip, pick.getPosition());
  if (position.index && position.index->isConstant())
    return lookUp(strip, items[position.index->getOffset()]);
  Value chooser = toVector(position, strip.width);
  Value result = toVector(lookUp(strip, items.front()), strip.width);
  for (auto [index, item] : llvm::drop_begin(llvm::enumerate(items))) {
    Value isChosen = function.create<arith::CmpIOp>(
        arith::CmpIPredicate::eq, chooser,
        toVector({static_cast<int64_t>(index), nullptr}, strip.width));
    result = function.create<arith::SelectOp>(
        isChosen, toVector(lookUp(strip, item), strip.width), result);
  }
  return wrap(result);
}

TileEmitter::Lanes TileEmitter::emitOp(Operation *op, Strip &strip) {
  if (isa<arith::ConstantOp>(op))
    return lookUp(strip, op->getResult(0));
  if (isa<UnrealizedConversionCastOp>(op))
    return lookUp(strip, op->getOperand(0));
  if (llvm::is_contained(holding, op))
    return wrap(function.create<arith::ConstantOp>(function.getBoolAttr(true)));

  if (auto pick = dyn_cast<vector::ExtractElementOp>(op))
    return emitPick(pick, strip);

  auto load = dyn_cast<memref::LoadOp>(op);
  SmallVector<Lanes> operands;
  for (Value operand : op->getOperands().drop_front(load ? 1 : 0))
    operands.push_back(lookUp(strip, operand));
  if (load)
    return wrap(emitLoad(load, operands, strip));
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

bool TileEmitter::variesByRow(Operation *op) const {
  return llvm::any_of(rowLoops, [&](const KernelModel::Loop *loop) {
    return model.dependsOn(op->getResult(0), loop->index);
  });
}

/// Takes a few strips at a time: one alone would wait for each result, and all
/// at once would need too many registers.
void TileEmitter::emitOps(Block::iterator begin, Block::iterator end,
                          Strips strips) {
  constexpr size_t kInterleavedStrips = 2;
  bool inLoop = isa<scf::ForOp>(begin->getParentOp());
  size_t group = inLoop ? 1 : kInterleavedStrips;
  SmallVector<bool> varies;
  for (Operation &op : llvm::make_range(begin, end))
    varies.push_back(variesByRow(&op));

  for (size_t first = 0; first < strips.size(); first += group) {
    for (auto [op, isOwn] :
         llvm::zip_equal(llvm::make_range(begin, end), varies)) {
      if (isa<vector::FromElementsOp>(op))
        continue;
      for (Strip &strip : strips.drop_front(first).take_front(group)) {
        Strip &top = *llvm::find_if(strips, [&](const Strip &other) {
          return other.column == strip.column;
        });
        Lanes result = isOwn || top.row == strip.row
                           ? emitOp(&op, strip)
                           : top.values.at(op.getResult(0));
        strip.values[op.getResult(0)] = result;
      }
    }
  }
}

void TileEmitter::emitBlock(Block &block, Strips strips) {
  Block::iterator begin = block.begin();
  for (auto loop : block.getOps<scf::ForOp>()) {
    emitOps(begin, loop->getIterator(), strips);
    emitReduction(loop, strips);
    begin = std::next(loop->getIterator());
  }
  emitOps(begin, block.getTerminator()->getIterator(), strips);
}

void TileEmitter::emit(ArrayRef<Position> positions, const Turn &turn) {
  this->turn = turn;
  rowCount = positions.back().row + 1;
  kernel::ComputeOp kernel = model.getKernel();
  std::vector<Strip> strips;
  for (const Position &position : positions) {
    Strip &strip = strips.emplace_back(
        Strip{position.width, Dims(kernel.getShape().size()),
              DenseMap<Value, Lanes>(), position.row, position.column});
    for (auto [loop, index] :
         llvm::zip_equal(model.getLoops(), position.indices))
      strip.dims[loop.dim] = index;
    if (const KernelModel::Loop *columns = model.getColumns())
      strip.dims[columns->dim] += function.getLane(position.width);
    for (BlockArgument index : kernel.getBody()->getArguments())
      strip.values[index] = {strip.dims[index.getArgNumber()], nullptr};
  }
  emitBlock(*kernel.getBody(), strips);
  for (Strip &strip : strips)
    for (auto [buffer, value] :
         llvm::zip_equal(kernel.getOutputs(),
                         kernel.getBody()->getTerminator()->getOperands()))
      emitStore(buffer, lookUp(strip, value), strip);
}
