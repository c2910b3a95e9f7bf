//===- Lowering.cpp - What a lowering is written with ---------------------===//

#include "Lowering.h"

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dims/LeastRank.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

Lowering::Lowering(Operation *op, OpBuilder &builder,
                   LinalgConversion &conversion)
    : ImplicitLocOpBuilder(op->getLoc(), builder), shapes(*conversion.shapes),
      forKernels(conversion.isForKernels),
      label(describeInLayer(op->getName().stripDialect(), op->getLoc())) {}

Value Lowering::getIndex(const DimExpr &expr) {
  return shapes.sizes.getValue(getLoc(), getTable().simplify(expr));
}

SmallVector<OpFoldResult> Lowering::getSizes(ArrayRef<DimExpr> exprs) {
  return shapes.sizes.getSizes(getLoc(), getTable().simplify(exprs));
}

SmallVector<AffineExpr> Lowering::getLoops(size_t count) {
  return SmallVector<AffineExpr>(getMultiDimIdentityMap(count).getResults());
}

Value Lowering::bind(Value tensor, ArrayRef<DimExpr> shape) {
  getTable().bind(tensor,
                  {getElementTypeOrSelf(tensor), Dims(shape), std::nullopt});
  return tensor;
}

Value Lowering::empty(ArrayRef<DimExpr> shape, Type type) {
  return bind(
      shapes.buildEmpty(*this, getLoc(), getTable().simplify(shape), type),
      shape);
}

Value Lowering::fill(ArrayRef<DimExpr> shape, Type type, TypedAttr value) {
  Value scalar = castSignedness(*this, create<arith::ConstantOp>(value), type);
  return bind(create<linalg::FillOp>(scalar, empty(shape, type)).getResult(0),
              shape);
}

Value Lowering::adopt(Operation *named, ArrayRef<DimExpr> shape) {
  if (forKernels)
    named->setDiscardableAttr(kernel::KernelDialect::kLabelAttrName,
                              getStringAttr(label));
  return bind(named->getResult(0), shape);
}

Value Lowering::extract(ScalarBuilder &b, Value tensor, ValueRange indices) {
  Value element = b.create<tensor::ExtractOp>(tensor, indices);
  return castSignedness(b, element, getSignless(element.getType()));
}

/// Fills the region of a `linalg` op, whose last argument is its result's.
static void buildRegion(OpBuilder &builder, Location loc, ValueRange arguments,
                        Lowering::Body body) {
  ScalarBuilder b(loc, builder);
  SmallVector<Value> scalars;
  for (Value argument : arguments)
    scalars.push_back(
        castSignedness(b, argument, getSignless(argument.getType())));
  Value result = body(b, scalars);
  b.create<linalg::YieldOp>(
      castSignedness(b, result, arguments.back().getType()));
}

/// `linalg.reduce` and `linalg.transpose` demand that an extent is static in
/// both their operand and their result, or in neither.
static bool hasTypeOfShape(Value x, ArrayRef<DimExpr> shape) {
  return x.getType() ==
         SymbolicType{getElementTypeOrSelf(x), Dims(shape), std::nullopt}
             .getType();
}

Value Lowering::buildGeneric(Value destination, size_t reductions,
                             ArrayRef<Access> inputs, Body body) {
  size_t rank = getRank(destination);
  SmallVector<utils::IteratorType> iterators(rank,
                                             utils::IteratorType::parallel);
  iterators.append(reductions, utils::IteratorType::reduction);
  SmallVector<Value> tensors;
  SmallVector<AffineMap> maps;
  for (const Access &input : inputs) {
    tensors.push_back(input.tensor);
    maps.push_back(
        AffineMap::get(iterators.size(), 0, input.indices, getContext()));
  }
  maps.push_back(
      AffineMap::get(iterators.size(), 0, getLoops(rank), getContext()));

  auto generic = create<linalg::GenericOp>(
      destination.getType(), tensors, destination, maps, iterators, label,
      /*libraryCall=*/"",
      [&](OpBuilder &nested, Location loc, ValueRange arguments) {
        buildRegion(nested, loc, arguments, body);
      });
  return bind(generic.getResult(0), getShape(destination));
}

Value Lowering::map(ArrayRef<DimExpr> shape, Type type, ValueRange inputs,
                    Body body) {
  SmallVector<Access> accesses;
  for (Value input : inputs) {
    Access &access = accesses.emplace_back(Access{input, {}});
    size_t axis = shape.size() - getRank(input);
    for (const DimExpr &extent : getShape(input)) {
      access.indices.push_back(extent == 1 && shape[axis] != 1
                                   ? getAffineConstantExpr(0)
                                   : getAffineDimExpr(axis));
      ++axis;
    }
  }
  return buildGeneric(empty(shape, type), 0, accesses,
                      [&](ScalarBuilder &b, ValueRange scalars) {
                        return body(b, scalars.drop_back());
                      });
}

Value Lowering::generate(ArrayRef<DimExpr> shape, Type type, Body body) {
  return map(shape, type, {}, [&](ScalarBuilder &b, ValueRange) {
    SmallVector<Value> indices;
    for (size_t axis = 0; axis < shape.size(); ++axis)
      indices.push_back(b.create<linalg::IndexOp>(axis));
    return body(b, indices);
  });
}

Value Lowering::rearrange(
    Value x, ArrayRef<DimExpr> shape,
    function_ref<void(ScalarBuilder &, SmallVector<Value> &)> locate) {
  return generate(shape, getElementTypeOrSelf(x),
                  [&](ScalarBuilder &b, ValueRange indices) {
                    SmallVector<Value> source(indices);
                    locate(b, source);
                    return extract(b, x, source);
                  });
}

Value Lowering::reduce(ArrayRef<DimExpr> shape, Type type, TypedAttr initial,
                       ArrayRef<DimExpr> reduced, ArrayRef<Access> inputs,
                       Body body) {
  Value filled = fill(shape, type, initial);

  // linalg takes a loop's extent from an operand that it indexes directly. If
  // there is none, an operand that is never read supplies it.
  SmallVector<AffineExpr> loops = getLoops(shape.size() + reduced.size());
  loops.erase(loops.begin(),
              loops.begin() + static_cast<int64_t>(shape.size()));
  SmallVector<Access> accesses(inputs);
  bool isBounded = llvm::all_of(loops, [&](AffineExpr loop) {
    return llvm::any_of(inputs, [&](const Access &input) {
      return llvm::is_contained(input.indices, loop);
    });
  });
  if (!isBounded)
    accesses.push_back({empty(reduced, getI1Type()), loops});
  return buildGeneric(filled, reduced.size(), accesses,
                      [&](ScalarBuilder &b, ValueRange scalars) {
                        SmallVector<Value> used(
                            scalars.take_front(inputs.size()));
                        used.push_back(scalars.back());
                        return body(b, used);
                      });
}

Value Lowering::buildNamedReduction(Value x, ArrayRef<int64_t> axes,
                                    TypedAttr initial, Body body) {
  Dims shape;
  SmallVector<int64_t> reduced;
  for (auto [axis, extent] : llvm::enumerate(getShape(x))) {
    if (llvm::is_contained(axes, axis))
      reduced.push_back(static_cast<int64_t>(axis));
    else
      shape.push_back(extent);
  }
  Value start = fill(shape, getComputeType(getElementTypeOrSelf(x)), initial);
  auto fillRegion = [&](OpBuilder &nested, Location loc, ValueRange arguments) {
    buildRegion(nested, loc, arguments, body);
  };
  return adopt(create<linalg::ReduceOp>(x, start, reduced, fillRegion), shape);
}

Value Lowering::reduceAxes(Value x, ArrayRef<int64_t> axes, bool keepdim,
                           Arithmetic kind, TypedAttr initial) {
  Dims input = getShape(x);
  // Partial results for each index of the first axis keep a long sum accurate,
  // and give threads something to share.
  constexpr int64_t kLongReduction = 1024;
  DimExpr count = 1;
  for (int64_t axis : axes)
    count *= input[axis];
  if (axes.size() > 1 && count.getRange().max > kLongReduction &&
      llvm::any_of(axes.drop_front(),
                   [&](int64_t axis) { return input[axis] != 1; })) {
    x = reduceAxes(x, axes.drop_front(), /*keepdim=*/true, kind, initial);
    input = getShape(x);
  }

  size_t rank = keepdim ? input.size() : input.size() - axes.size();
  Dims shape;
  Dims reduced;
  Access access{x, {}};
  for (auto [axis, extent] : llvm::enumerate(input)) {
    bool isReduced = llvm::is_contained(axes, axis);
    access.indices.push_back(
        getAffineDimExpr(isReduced ? rank + reduced.size() : shape.size()));
    (isReduced ? reduced : shape).push_back(extent);
    if (isReduced && keepdim)
      shape.push_back(1);
  }
  Type from = getElementTypeOrSelf(x);
  Type type = getComputeType(from);
  auto combine = [&](ScalarBuilder &b, ValueRange scalars) {
    return buildArithmetic(b, kind, type, scalars[1],
                           convertScalar(b, scalars[0], from, type));
  };
  if (axes.empty() || (keepdim && forKernels) || !hasTypeOfShape(x, input))
    return reduce(shape, type, initial, reduced, access, combine);
  return reshape(buildNamedReduction(x, axes, initial, combine), shape);
}

Value Lowering::convert(Value x, Type type) {
  Type from = getElementTypeOrSelf(x);
  if (from == type)
    return x;
  return map(getShape(x), type, x, [&](ScalarBuilder &b, ValueRange scalars) {
    return convertScalar(b, scalars[0], from, type);
  });
}

Value Lowering::reshape(Value x, ArrayRef<DimExpr> shape) {
  if (ArrayRef(getShape(x)) == shape)
    return x;
  RankedTensorType type =
      SymbolicType{getElementTypeOrSelf(x), Dims(shape), std::nullopt}
          .getType();
  if (Attribute constant; matchPattern(x, m_Constant(&constant)))
    if (auto folded =
            dyn_cast_if_present<Attribute>(foldReshaping(x, constant, type)))
      return bind(create<arith::ConstantOp>(cast<TypedAttr>(folded)), shape);

  auto source = cast<RankedTensorType>(x.getType());
  // With dynamic extents, upstream mishandles `expand_shape` and folds the
  // extents of `collapse_shape` into products that it may simplify wrongly.
  std::optional<SmallVector<ReassociationIndices>> groups;
  if (source.hasStaticShape() && type.hasStaticShape() &&
      type.getNumElements() > 0)
    groups = getReassociationIndicesForReshape(source, type);
  if (groups && type.getRank() < source.getRank())
    return bind(create<tensor::CollapseShapeOp>(type, x, *groups), shape);
  if (groups)
    return bind(create<tensor::ExpandShapeOp>(type, x, *groups), shape);

  // IREE fills a list of one item with a kernel, which cannot write indices.
  Type item =
      shape.size() == 1 && !forKernels ? Type(getI64Type()) : getIndexType();
  SmallVector<Value> extents;
  for (const DimExpr &extent : shape)
    extents.push_back(getValueOrCreateCastToIndexLike(*this, getLoc(), item,
                                                      getIndex(extent)));
  Value list = create<tensor::FromElementsOp>(
      RankedTensorType::get(type.getRank(), item), extents);
  return bind(create<tensor::ReshapeOp>(type, x, list), shape);
}

Value Lowering::transpose(Value x, ArrayRef<int64_t> permutation) {
  Dims input = getShape(x);
  Dims shape(applyPermutation(input, permutation));
  if (!simplifyTranspose(input, permutation).movesData())
    return reshape(x, shape);
  Value destination = empty(shape, getElementTypeOrSelf(x));
  if (hasTypeOfShape(x, input))
    return adopt(create<linalg::TransposeOp>(x, destination, permutation),
                 shape);
  Access access{x, applyPermutation(getLoops(shape.size()),
                                    invertPermutationVector(permutation))};
  return buildGeneric(
      destination, 0, access,
      [](ScalarBuilder &, ValueRange scalars) { return scalars[0]; });
}

Value Lowering::pad(Value x, ArrayRef<DimExpr> before, ArrayRef<DimExpr> after,
                    TypedAttr value) {
  Dims shape = getShape(x);
  if (llvm::all_of(llvm::concat<const DimExpr>(before, after),
                   [](const DimExpr &amount) { return amount == 0; }))
    return x;
  for (auto [extent, low, high] : llvm::zip_equal(shape, before, after))
    extent += low + high;
  Value scalar = castSignedness(*this, create<arith::ConstantOp>(value),
                                getElementTypeOrSelf(x));
  return bind(create<tensor::PadOp>(Type(), x, getSizes(before),
                                    getSizes(after), scalar),
              shape);
}

Value Lowering::insert(Value part, Value whole, ArrayRef<DimExpr> offsets,
                       ArrayRef<DimExpr> strides) {
  Dims sizes = getTable().simplify(getShape(part));
  Type type =
      SymbolicType{getElementTypeOrSelf(part), sizes, std::nullopt}.getType();
  return create<tensor::InsertSliceOp>(createOrFold<tensor::CastOp>(type, part),
                                       whole, getSizes(offsets),
                                       getSizes(sizes), getSizes(strides));
}
