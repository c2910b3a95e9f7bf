//===- Loops.cpp - Writing sequential algorithms --------------------------===//

#include "Loops.h"

#include "PdOp/Analysis/RuntimeCheck.h"
#include "PdOp/Dialect/PdOp/Ops/Indexing.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// Array
//===----------------------------------------------------------------------===//

Type Array::getScalarType() const {
  Type type = getElementTypeOrSelf(storage);
  return isUnsignedElement(type) ? lowering->getI32Type()
                                 : getComputeType(type);
}

Scalar Array::at(ArrayRef<Scalar> indices) const {
  ScalarBuilder &b = *lowering;
  Type type = getElementTypeOrSelf(storage);
  Value element;
  if (isa<TensorType>(storage.getType()))
    element = b.create<tensor::ExtractOp>(storage, SmallVector<Value>(indices));
  else
    element = b.create<memref::LoadOp>(storage, SmallVector<Value>(indices));
  element = castSignedness(b, element, getSignless(type));
  return {b, convertScalar(b, element, type, getScalarType())};
}

void Array::set(ArrayRef<Scalar> indices, Scalar element) const {
  Type type = getElementTypeOrSelf(storage);
  Value stored = castSignedness(*lowering, element.to(type), type);
  lowering->create<memref::StoreOp>(stored, storage,
                                    SmallVector<Value>(indices));
}

Value Array::finish() const {
  return lowering->bind(lowering->create<bufferization::ToTensorOp>(
                            storage, /*restrict=*/true, /*writable=*/true),
                        shape);
}

Value Array::finishAs(Value result) const {
  return lowering->reshape(finish(), lowering->getShape(result));
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

Scalar Loops::constant(double number, Type type) {
  return Scalar::get(lowering, number, type);
}

Scalar Loops::index(const DimExpr &expr) {
  return {lowering, lowering.getIndex(expr)};
}

DimExpr Loops::toExtent(Scalar count) {
  return lowering.getTable().getIndex(count);
}

Array Loops::read(Value tensor) {
  return {lowering, tensor, lowering.getShape(tensor)};
}

Array Loops::read(Value tensor, ArrayRef<DimExpr> shape) {
  return {lowering, lowering.reshape(tensor, shape), shape};
}

static Value allocateStorage(Lowering &lowering, ArrayRef<DimExpr> shape,
                             Type type) {
  SmallVector<Value> dynamic;
  SmallVector<int64_t> extents;
  dispatchIndexOpFoldResults(lowering.getSizes(shape), dynamic, extents);
  return lowering.create<memref::AllocOp>(MemRefType::get(extents, type),
                                          dynamic);
}

Array Loops::allocate(ArrayRef<DimExpr> shape, Type type) {
  return {lowering, allocateStorage(lowering, shape, type), shape};
}

Array Loops::allocateZeros(ArrayRef<DimExpr> shape, Type type) {
  Array zeros = allocate(shape, type);
  forEachIndex(shape, {}, [&](ArrayRef<Scalar> place) {
    zeros.set(place, constant(0, zeros.getScalarType()));
  });
  return zeros;
}

Array Loops::copy(Value tensor, ArrayRef<DimExpr> shape) {
  Value source = lowering.reshape(tensor, shape);
  Value storage =
      allocateStorage(lowering, shape, getElementTypeOrSelf(tensor));
  auto type = cast<MemRefType>(storage.getType());
  source = lowering.createOrFold<tensor::CastOp>(
      RankedTensorType::get(type.getShape(), type.getElementType()), source);
  lowering.create<bufferization::MaterializeInDestinationOp>(
      Type(), source, storage, /*restrict=*/false, /*writable=*/true);
  return {lowering, storage, shape};
}

static SmallVector<Value> readVariables(Loops::Variables variables) {
  return llvm::map_to_vector(
      variables, [](Scalar *variable) -> Value { return *variable; });
}

static void assignVariables(Loops::Variables variables, ValueRange values) {
  for (auto [variable, value] : llvm::zip_equal(variables, values))
    *variable = Scalar(variable->getBuilder(), value);
}

/// Fills the empty `block` with what `body` builds, and yields `variables`.
static void buildYielding(Lowering &lowering, Block *block,
                          Loops::Variables variables, ValueRange initial,
                          function_ref<void()> body) {
  OpBuilder::InsertionGuard guard(lowering);
  lowering.setInsertionPointToEnd(block);
  assignVariables(variables, initial);
  body();
  lowering.create<scf::YieldOp>(readVariables(variables));
}

void Loops::forEach(Scalar count, Variables variables,
                    function_ref<void(Scalar)> body) {
  Value zero = lowering.getIndex(0);
  auto loop = lowering.create<scf::ForOp>(
      zero, Value(count), lowering.getIndex(1), readVariables(variables),
      [](OpBuilder &, Location, Value, ValueRange) {});
  buildYielding(lowering, loop.getBody(), variables, loop.getRegionIterArgs(),
                [&] { body(Scalar(lowering, loop.getInductionVar())); });
  assignVariables(variables, loop.getResults());
}

void Loops::forEachIndex(ArrayRef<DimExpr> shape, Variables variables,
                         function_ref<void(ArrayRef<Scalar>)> body) {
  if (shape.empty())
    return body({});
  forEachIndex(shape.drop_back(), variables, [&](ArrayRef<Scalar> outer) {
    forEach(index(shape.back()), variables, [&](Scalar last) {
      SmallVector<Scalar> indices(outer);
      indices.push_back(last);
      body(indices);
    });
  });
}

void Loops::repeatWhile(Variables variables, function_ref<Scalar()> condition,
                        function_ref<void()> body) {
  SmallVector<Value> initial = readVariables(variables);
  auto loop = lowering.create<scf::WhileOp>(TypeRange(ValueRange(initial)),
                                            initial, /*beforeBuilder=*/nullptr,
                                            /*afterBuilder=*/nullptr);
  {
    OpBuilder::InsertionGuard guard(lowering);
    lowering.setInsertionPointToEnd(loop.getBeforeBody());
    assignVariables(variables, loop.getBeforeArguments());
    lowering.create<scf::ConditionOp>(Value(condition()),
                                      loop.getBeforeArguments());
  }
  buildYielding(lowering, loop.getAfterBody(), variables,
                loop.getAfterArguments(), body);
  assignVariables(variables, loop.getResults());
}

void Loops::when(Scalar condition, Variables variables,
                 function_ref<void()> body) {
  SmallVector<Value> initial = readVariables(variables);
  auto branch = lowering.create<scf::IfOp>(
      TypeRange(ValueRange(initial)), Value(condition),
      /*addThenBlock=*/true, /*addElseBlock=*/!variables.empty());
  buildYielding(lowering, branch.thenBlock(), variables, initial, body);
  if (!variables.empty())
    buildYielding(lowering, branch.elseBlock(), variables, initial, [] {});
  assignVariables(variables, branch.getResults());
}

void Loops::check(Scalar holds, const Twine &problem) {
  buildRuntimeCheck(lowering, lowering.getLoc(), holds,
                    ("'" + getIndexingOpName(op) + "' op " + problem).str());
}

Value Loops::reveal(Value tensor, Value result) {
  // What later ops require may have made an extent static, and their own checks
  // of it then fold away.
  for (auto [extent, declared] :
       llvm::zip_equal(lowering.getShape(tensor),
                       cast<ShapedType>(result.getType()).getShape()))
    if (!ShapedType::isDynamic(declared) && !extent.isConstant())
      check(index(extent) == index(declared),
            "does not give the " + Twine(declared) +
                " items that the rest of the model needs");
  return tensor;
}

Dims pdop::getShapeAround(ArrayRef<DimExpr> shape, int64_t axis) {
  if (shape.empty())
    return Dims(3, DimExpr(1));
  axis = normalizeAxis(axis, static_cast<int64_t>(shape.size()));
  return {product(shape.take_front(axis)), shape[axis],
          product(shape.drop_front(axis + 1))};
}
