//===- ShapeTensors.cpp - Integer tensors from expressions ----------------===//

#include "ShapeTensors.h"

#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

using namespace mlir;
using namespace mlir::pdop;

Value pdop::buildContents(ImplicitLocOpBuilder &builder, RankedTensorType type,
                          ArrayRef<DimExpr> contents, SizeEmitter &sizes) {
  if (llvm::all_of(contents, std::mem_fn(&DimExpr::isConstant))) {
    SmallVector<APInt> values;
    for (const DimExpr &item : contents)
      values.push_back(
          APInt(64, item.getOffset()).trunc(type.getElementTypeBitWidth()));
    ElementsAttr value = DenseElementsAttr::get(type, values);
    return builder.create<ConstantOp>(value);
  }
  SmallVector<Value> elements;
  for (const DimExpr &item : contents)
    elements.push_back(builder.create<arith::IndexCastOp>(
        type.getElementType(), sizes.getValue(builder.getLoc(), item)));
  return builder.create<tensor::FromElementsOp>(type, elements);
}

void pdop::replaceWithContents(Value tensor, ArrayRef<DimExpr> contents,
                               SizeEmitter &sizes) {
  auto declared = cast<RankedTensorType>(tensor.getType());
  SmallVector<int64_t> shape(declared.getRank(),
                             static_cast<int64_t>(contents.size()));
  ImplicitLocOpBuilder builder(tensor.getLoc(), tensor.getDefiningOp());
  Value value = buildContents(builder, declared.clone(shape), contents, sizes);
  if (value.getType() != declared)
    value = builder.create<tensor::CastOp>(declared, value);
  tensor.replaceAllUsesWith(value);
}

bool pdop::followsFromArguments(const DimExpr &expr, const ShapeTable &shapes) {
  bool follows = true;
  expr.walk([&](const Atom &atom) {
    if (!atom->isSymbol()) {
      follows &= atom->kind != AtomNode::Kind::Scaled;
      return;
    }
    const SymbolOrigin &origin = shapes.getOrigin(atom->symbol);
    follows &= origin.kind == SymbolOrigin::Kind::Extent &&
               isa<BlockArgument>(origin.value);
  });
  return follows;
}
