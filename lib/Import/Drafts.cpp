//===- Drafts.cpp - Ops whose types are not final -------------------------===//

#include "Drafts.h"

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
