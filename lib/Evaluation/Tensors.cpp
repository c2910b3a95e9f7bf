//===- Tensors.cpp - Interpreting ops on tensors and buffers --------------===//

#include "Interpreter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

/// Calls `visit` with each index of `shape` in `place`, until it returns false.
template <typename Visitor>
static bool forEachPlace(ArrayRef<int64_t> shape, SmallVector<int64_t> &place,
                         Visitor visit) {
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 1; }))
    return true;
  place.assign(shape.size(), 0);
  while (visit()) {
    size_t axis = shape.size();
    while (axis > 0 && ++place[axis - 1] == shape[axis - 1])
      place[--axis] = 0;
    if (axis == 0)
      return true;
  }
  return false;
}

/// The element at the indices that `getIndex` gives, or null if there is none.
template <typename Storage, typename Indexer>
static Word *findElement(Storage &storage, Indexer getIndex) {
  int64_t offset = 0;
  for (size_t axis = 0; axis < storage.shape.size(); ++axis) {
    int64_t index = getIndex(axis);
    if (index < 0 || index >= storage.shape[axis])
      return nullptr;
    offset = offset * storage.shape[axis] + index;
  }
  return &storage.words[offset];
}

Interpreter::Step Interpreter::prepareElementAccess(Value tensor,
                                                    ValueRange indices,
                                                    Value element,
                                                    bool writes) {
  return [writes, whole = getSlot(tensor), place = getSlots(indices),
          scalar = getSlot(element)] {
    Word *word = findElement(*whole->storage, [&](size_t axis) {
      return place[axis]->word.integer;
    });
    if (word)
      (writes ? *word : scalar->word) = writes ? scalar->word : *word;
    return word != nullptr;
  };
}

Interpreter::Step Interpreter::prepareSlice(Operation *op) {
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  auto insertion = dyn_cast<tensor::InsertSliceOp>(op);
  Value whole = insertion ? insertion.getDest() : op->getOperand(0);
  Value part = insertion ? op->getOperand(0) : op->getResult(0);
  llvm::SmallBitVector dropped =
      insertion ? insertion.getDroppedDims()
                : cast<tensor::ExtractSliceOp>(op).getDroppedDims();
  // A chain of insertions must not copy the whole at each link.
  bool isLastUse =
      whole.hasOneUse() && whole.getParentBlock() == op->getBlock();
  return [this, isLastUse, dropped, inserts = insertion != nullptr,
          source = getSlot(whole), small = getSlot(part),
          result = getSlot(op->getResult(0)),
          offsets = getSlots(slice.getMixedOffsets()),
          sizes = getSlots(slice.getMixedSizes()),
          strides = getSlots(slice.getMixedStrides())] {
    SmallVector<int64_t> box = readIntegers(sizes);
    SmallVector<int64_t> shape;
    for (auto [axis, extent] : llvm::enumerate(box))
      if (!dropped[axis])
        shape.push_back(extent);
    if (inserts && isLastUse && source->storage.use_count() == 1)
      result->storage = std::move(source->storage);
    else if (!(inserts ? copy(result, source, source->storage->shape)
                       : allocate(result, shape)))
      return false;
    if (small->storage->shape != shape)
      return false;
    Storage &large = *(inserts ? result : source)->storage;
    Word *next = small->storage->words.data();
    SmallVector<int64_t> place;
    return forEachPlace(box, place, [&] {
      Word *word = findElement(large, [&](size_t axis) {
        return offsets[axis]->word.integer +
               place[axis] * strides[axis]->word.integer;
      });
      if (!word)
        return false;
      (inserts ? *word : *next) = inserts ? *next : *word;
      ++next;
      return spend(1);
    });
  };
}

Interpreter::Step Interpreter::prepareLoopNest(Operation *op) {
  auto nest = cast<linalg::LinalgOp>(op);
  Step body = prepare(*nest.getBlock());
  if (!body || op->getNumResults() != 1)
    return nullptr;
  Slot *result = getSlot(op->getResult(0));
  Slots operands = getSlots(op->getOperands());
  Slot *initial = std::exchange(operands.back(), result);
  SmallVector<AffineMap> maps = nest.getIndexingMapsArray();
  Slots arguments = getSlots(nest.getBlock()->getArguments());
  Slot *yielded = getSlot(nest.getBlock()->getTerminator()->getOperand(0));
  Type type = getElementTypeOrSelf(op->getResult(0));
  return [=] {
    if (!copy(result, initial, initial->storage->shape))
      return false;
    SmallVector<int64_t> bounds(maps.front().getNumDims());
    for (auto [operand, map] : llvm::zip_equal(operands, maps))
      for (auto [axis, expr] : llvm::enumerate(map.getResults()))
        if (auto loop = dyn_cast<AffineDimExpr>(expr))
          bounds[loop.getPosition()] = operand->storage->shape[axis];

    bool isDone = forEachPlace(bounds, loopIndices, [&] {
      Word *word = nullptr;
      for (size_t i = 0; i < operands.size(); ++i) {
        ArrayRef<AffineExpr> indices = maps[i].getResults();
        word = !operands[i]->storage
                   ? &operands[i]->word
                   : findElement(*operands[i]->storage, [&](size_t axis) {
                       return evaluateAffine(indices[axis], loopIndices,
                                             bounds.size())
                           .value_or(-1);
                     });
        if (!word)
          return false;
        arguments[i]->word = *word;
      }
      if (!word || !body())
        return false;
      *word = yielded->word;
      return true;
    });
    if (bounds.size() > result->storage->shape.size())
      for (Word &total : result->storage->words)
        total = narrowWord(total, type);
    return isDone;
  };
}

Interpreter::Step Interpreter::prepareTensorOp(Operation *op) {
  Slots in = getSlots(op->getOperands());
  Slot *out = op->getNumResults() == 1 ? getSlot(op->getResult(0)) : nullptr;
  return TypeSwitch<Operation *, Step>(op)
      .Case([&](arith::ConstantOp constant) {
        return [this, out, value = cast<ElementsAttr>(constant.getValue())] {
          if (!allocate(out, value.getShapedType().getShape()))
            return false;
          return readWords(value, out->storage->words);
        };
      })
      .Case<tensor::EmptyOp, memref::AllocOp>([&](auto empty) {
        Builder builder(op);
        Slots sizes = getSlots(getMixedValues(
            empty.getType().getShape(), empty.getDynamicSizes(), builder));
        return
            [this, out, sizes] { return allocate(out, readIntegers(sizes)); };
      })
      .Case([&](tensor::FromElementsOp list) {
        return [this, in, out, shape = list.getType().getShape()] {
          if (!allocate(out, shape))
            return false;
          for (auto [word, element] : llvm::zip_equal(out->storage->words, in))
            word = element->word;
          return true;
        };
      })
      .Case<tensor::CastOp, bufferization::ToTensorOp>([&](auto) {
        return prepareTransfer(op->getOperands(), op->getResults());
      })
      .Case([&](bufferization::MaterializeInDestinationOp) {
        return [this, in] { return copy(in[1], in[0], in[0]->storage->shape); };
      })
      .Case<tensor::CollapseShapeOp, tensor::ExpandShapeOp>([&](auto reshape) {
        return [this, in, out, shape = reshape.getType().getShape()] {
          return copy(out, in[0], shape);
        };
      })
      .Case([&](tensor::ReshapeOp) {
        return [this, in, out] {
          return copy(
              out, in[0],
              llvm::map_to_vector(in[1]->storage->words,
                                  [](Word extent) { return extent.integer; }));
        };
      })
      .Case([&](tensor::DimOp) {
        return [in, out] {
          out->word.integer = in[0]->storage->shape[in[1]->word.integer];
          return true;
        };
      })
      .Case([&](tensor::ExtractOp read) {
        return prepareElementAccess(read.getTensor(), read.getIndices(), read,
                                    /*writes=*/false);
      })
      .Case([&](memref::LoadOp read) {
        return prepareElementAccess(read.getMemRef(), read.getIndices(), read,
                                    /*writes=*/false);
      })
      .Case([&](memref::StoreOp write) {
        return prepareElementAccess(write.getMemRef(), write.getIndices(),
                                    write.getValue(),
                                    /*writes=*/true);
      })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>(
          [&](auto) { return prepareSlice(op); })
      .Case([&](linalg::LinalgOp) { return prepareLoopNest(op); })
      .Default([](Operation *) { return nullptr; });
}
