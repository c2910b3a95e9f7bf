//===- Kernel.cpp - The form that all generated code shares ---------------===//

#include "Kernel.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr StringLiteral kTileAttrName = "pd.tile";

bool pdop::isKernel(linalg::GenericOp op) {
  return op && op.getNumDpsInputs() == 0 && op.getNumReductionLoops() == 0 &&
         llvm::all_of(op.getIndexingMapsArray(),
                      std::mem_fn(&AffineMap::isIdentity)) &&
         llvm::all_of(op.getBody()->getArguments(),
                      std::mem_fn(&Value::use_empty));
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

Tile Tile::get(linalg::GenericOp kernel) {
  auto fields = kernel->getAttrOfType<DictionaryAttr>(kTileAttrName);
  if (!fields)
    return {};
  auto read = [&](StringRef name) {
    auto field = fields.getAs<IntegerAttr>(name);
    return field ? std::max<int64_t>(field.getInt(), 1) : 1;
  };
  return {static_cast<int64_t>(llvm::bit_floor<uint64_t>(read("lanes"))),
          read("vectors"), read("rows"), fields.contains("across")};
}

void Tile::set(linalg::GenericOp kernel) const {
  Builder builder(kernel);
  NamedAttrList fields;
  fields.append("lanes", builder.getI64IntegerAttr(lanes));
  fields.append("vectors", builder.getI64IntegerAttr(vectors));
  fields.append("rows", builder.getI64IntegerAttr(rows));
  if (across)
    fields.append("across", builder.getUnitAttr());
  kernel->setAttr(kTileAttrName, fields.getDictionary(kernel.getContext()));
}
