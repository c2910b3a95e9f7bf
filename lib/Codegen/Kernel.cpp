//===- Kernel.cpp - The form that all generated code shares ---------------===//

#include "Kernel.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr StringLiteral kTileAttrName = "pd.tile";
constexpr StringLiteral kPaddedAttrName = "pd.padded";
constexpr StringLiteral kRareAttrName = "pd.rare";

constexpr std::array kTileCounts{
    std::pair("lanes", &Tile::lanes), std::pair("vectors", &Tile::vectors),
    std::pair("rows", &Tile::rows), std::pair("row_tiles", &Tile::rowTiles),
    std::pair("column_tiles", &Tile::columnTiles)};
constexpr std::array kTileFlags{std::pair("across", &Tile::across),
                                std::pair("scattered", &Tile::scattered),
                                std::pair("prefetch", &Tile::prefetch),
                                std::pair("staged", &Tile::staged)};

bool pdop::isKernel(linalg::GenericOp op) {
  return op && op.getNumDpsInputs() == 0 && op.getNumReductionLoops() == 0 &&
         llvm::all_of(op.getIndexingMapsArray(),
                      std::mem_fn(&AffineMap::isIdentity)) &&
         llvm::all_of(op.getBody()->getArguments(),
                      std::mem_fn(&Value::use_empty));
}

int64_t pdop::getElementBytes(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex()
             ? sizeof(int64_t)
             : llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
}

Value pdop::getUnderlyingBuffer(Value view) {
  while (auto op = view.getDefiningOp<ViewLikeOpInterface>())
    view = op.getViewSource();
  return view;
}

linalg::GenericOp pdop::buildKernel(OpBuilder &builder, Location loc,
                                    ValueRange destinations, StringRef label,
                                    KernelBody body) {
  int64_t rank = cast<ShapedType>(destinations.front().getType()).getRank();
  SmallVector<Type> results(llvm::make_filter_range(destinations.getTypes(),
                                                    llvm::IsaPred<TensorType>));
  SmallVector<AffineMap> maps(destinations.size(),
                              builder.getMultiDimIdentityMap(rank));
  SmallVector<utils::IteratorType> iterators(rank,
                                             utils::IteratorType::parallel);
  return builder.create<linalg::GenericOp>(
      loc, results, ValueRange(), destinations, maps, iterators, label,
      /*libraryCall=*/"", [&](OpBuilder &nested, Location, ValueRange) {
        SmallVector<Value> indices;
        for (int64_t axis = 0; axis < rank; ++axis)
          indices.push_back(nested.create<linalg::IndexOp>(loc, axis));
        nested.create<linalg::YieldOp>(loc, body(nested, indices));
      });
}

SmallVector<Value> pdop::inlineBody(OpBuilder &builder, linalg::LinalgOp op,
                                    ValueRange indices, ValueRange arguments) {
  Block *body = op.getBlock();
  IRMapping mapping;
  mapping.map(body->getArguments(), arguments);
  for (Operation &nested : body->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(nested))
      mapping.map(index.getResult(), indices[index.getDim()]);
    else
      builder.clone(nested, mapping);
  }
  return llvm::map_to_vector(
      body->getTerminator()->getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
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
    safe->setAttr(kPaddedAttrName, builder.getUnitAttr());
    source[axis] = safe;
    inside = inside ? builder.create<arith::AndIOp>(loc, fits, inside) : fits;
  }
  Value element = builder.create<tensor::ExtractOp>(loc, tensor, source);
  if (!inside)
    return element;
  return builder.create<arith::SelectOp>(loc, inside, element, padding);
}

bool pdop::isPaddedIndex(arith::SelectOp index) {
  return index && index->hasAttr(kPaddedAttrName);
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
  loop->setAttr(kRareAttrName, builder.getUnitAttr());
  return loop.getResult(0);
}

bool pdop::isRare(Operation *op) {
  for (; op && !isa<linalg::GenericOp>(op); op = op->getParentOp())
    if (isa<scf::ForOp>(op) && op->hasAttr(kRareAttrName))
      return true;
  return false;
}

Tile Tile::get(linalg::GenericOp kernel) {
  Tile tile;
  auto fields = kernel->getAttrOfType<DictionaryAttr>(kTileAttrName);
  if (!fields)
    return tile;
  for (auto [name, count] : kTileCounts)
    if (auto field = fields.getAs<IntegerAttr>(name))
      tile.*count = std::max<int64_t>(field.getInt(), 1);
  for (auto [name, flag] : kTileFlags)
    tile.*flag = fields.contains(name);
  if (auto dims = fields.getAs<DenseI64ArrayAttr>("row_dims"))
    llvm::append_range(tile.rowDims, dims.asArrayRef());
  tile.lanes = static_cast<int64_t>(llvm::bit_floor<uint64_t>(tile.lanes));
  if (tile.across)
    tile.vectors =
        static_cast<int64_t>(llvm::bit_floor<uint64_t>(tile.vectors));
  return tile;
}

void Tile::set(linalg::GenericOp kernel) const {
  Builder builder(kernel);
  NamedAttrList fields;
  for (auto [name, count] : kTileCounts)
    fields.append(name, builder.getI64IntegerAttr(this->*count));
  for (auto [name, flag] : kTileFlags)
    if (this->*flag)
      fields.append(name, builder.getUnitAttr());
  if (!rowDims.empty())
    fields.append("row_dims", builder.getDenseI64ArrayAttr(rowDims));
  kernel->setAttr(kTileAttrName, fields.getDictionary(kernel.getContext()));
}
