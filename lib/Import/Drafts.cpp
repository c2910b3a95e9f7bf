//===- Drafts.cpp - Ops whose types are not final -------------------------===//

#include "Drafts.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Reshaping.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"

using namespace mlir;

Operation *pdop::createDraft(OpBuilder &builder, Location loc, StringRef name,
                             ArrayRef<SmallVector<Value>> operands,
                             NamedAttrList attributes, TypeRange results) {
  OperationState state(loc, ("pd_op." + name).str());
  SmallVector<int32_t> sizes;
  for (ArrayRef<Value> group : operands) {
    state.addOperands(group);
    sizes.push_back(static_cast<int32_t>(group.size()));
  }
  state.addTypes(results);
  state.attributes = std::move(attributes);
  // Creating the op would silently drop an attribute of the wrong kind.
  if (failed(state.name.verifyInherentAttrs(state.attributes, [&] {
        return emitError(loc) << "'" << state.name << "' op ";
      })))
    return nullptr;
  Operation *draft = builder.create(state);
  if (!draft->hasTrait<OpTrait::AttrSizedOperandSegments>())
    return draft;

  constexpr llvm::StringLiteral kSizes = "operandSegmentSizes";
  size_t groups = draft->getAttrOfType<DenseI32ArrayAttr>(kSizes).size();
  if (groups != sizes.size()) {
    emitError(loc) << "'" << state.name << "' op expected " << groups
                   << " operands";
    return nullptr;
  }
  draft->setAttr(kSizes, builder.getDenseI32ArrayAttr(sizes));
  return draft;
}

template <unsigned... Counts>
static bool takesNoLists(OperationName name) {
  return (name.hasTrait<OpTrait::OneOperand>() || ... ||
          name.hasTrait<OpTrait::NOperands<Counts>::template Impl>());
}

void pdop::joinIntegerLists(OpBuilder &builder, Location loc,
                            OperationName name,
                            MutableArrayRef<SmallVector<Value>> operands) {
  if (!takesNoLists<2, 3, 4, 5>(name))
    return;
  auto getVector = [](Type element) {
    return RankedTensorType::get({ShapedType::kDynamic}, element);
  };
  Type integers = getVector(builder.getI64Type());
  for (SmallVector<Value> &list : operands) {
    if (list.size() < 2)
      continue;
    Value one = buildIntegers(builder, loc, 1);
    for (Value &item : list) {
      item = builder.create<ReshapeOp>(
          loc, getVector(getElementTypeOrSelf(item)), item, one);
      item = builder.create<CastOp>(loc, integers, item, builder.getI64Type());
    }
    list = {builder.create<ConcatOp>(loc, integers, list,
                                     buildIntegers(builder, loc, 0))};
  }
}
