//===- SlotBuilder.cpp - Values as 64-bit slots ---------------------------===//

#include "SlotBuilder.h"

using namespace mlir;
using namespace mlir::pdop;

Value SlotBuilder::getInteger(int64_t value) {
  return create<LLVM::ConstantOp>(getI64Type(), value);
}

Value SlotBuilder::bridge(Value value, Type type) {
  if (value.getType() == type)
    return value;
  return create<UnrealizedConversionCastOp>(type, value).getResult(0);
}

Value SlotBuilder::toSlot(Value value) {
  Value converted = bridge(value, types.convertType(value.getType()));
  if (!isa<MemRefType>(value.getType()))
    return converted;
  return MemRefDescriptor(converted).alignedPtr(*this, getLoc());
}

SmallVector<Value> SlotBuilder::getExtents(Value buffer) {
  MemRefDescriptor descriptor(
      bridge(buffer, types.convertType(buffer.getType())));
  SmallVector<Value> extents;
  for (int64_t axis = 0; axis < cast<MemRefType>(buffer.getType()).getRank();
       ++axis)
    extents.push_back(descriptor.size(*this, getLoc(), axis));
  return extents;
}

Value SlotBuilder::getSlotAddress(Value slots, int64_t index) {
  return create<LLVM::GEPOp>(
      getPointerType(), getI64Type(), slots,
      ArrayRef<LLVM::GEPArg>(static_cast<int32_t>(index)));
}

void SlotBuilder::storeSlots(Value slots, ValueRange values) {
  for (auto [index, value] : llvm::enumerate(values))
    create<LLVM::StoreOp>(value,
                          getSlotAddress(slots, static_cast<int64_t>(index)));
}

Value SlotBuilder::loadSlot(Value slots, int64_t index, Type type) {
  return bridge(create<LLVM::LoadOp>(types.convertType(type),
                                     getSlotAddress(slots, index)),
                type);
}

Value SlotBuilder::buildBuffer(MemRefType type, Value address,
                               ValueRange dynamicSizes) {
  auto descriptor =
      MemRefDescriptor::undef(*this, getLoc(), types.convertType(type));
  descriptor.setAllocatedPtr(*this, getLoc(), address);
  descriptor.setAlignedPtr(*this, getLoc(), address);
  descriptor.setConstantOffset(*this, getLoc(), 0);
  Value stride = getInteger(1);
  for (int64_t axis = type.getRank() - 1; axis >= 0; --axis) {
    Value size = type.isDynamicDim(axis)
                     ? dynamicSizes[type.getDynamicDimIndex(axis)]
                     : getInteger(type.getDimSize(axis));
    descriptor.setSize(*this, getLoc(), axis, size);
    descriptor.setStride(*this, getLoc(), axis, stride);
    if (axis > 0)
      stride = create<LLVM::MulOp>(stride, size);
  }
  return bridge(descriptor, type);
}

Value SlotBuilder::addGlobal(StringRef name, Type type, Attribute value) {
  constexpr uint64_t kAlignment = 64;
  auto global =
      OpBuilder(getContext())
          .create<LLVM::GlobalOp>(
              getLoc(), type, /*isConstant=*/true, LLVM::Linkage::Private,
              (name + "_" + Twine(numGlobals++)).str(), value,
              isa<StringAttr>(value) ? 0 : kAlignment);
  symbols.insert(global);
  return create<LLVM::AddressOfOp>(global);
}

Value SlotBuilder::addString(StringRef text) {
  std::string terminated = text.str() + '\0';
  return addGlobal("text",
                   LLVM::LLVMArrayType::get(getI8Type(), terminated.size()),
                   getStringAttr(terminated));
}

Value SlotBuilder::addIntegers(ArrayRef<int64_t> values) {
  // LLVM has no constant for an empty tensor.
  SmallVector<int64_t> padded(values);
  padded.resize(std::max<size_t>(values.size(), 1));
  return addGlobal("integers",
                   LLVM::LLVMArrayType::get(getI64Type(), padded.size()),
                   getI64TensorAttr(padded));
}

Value SlotBuilder::callRuntime(StringRef function, ValueRange arguments,
                               Type resultType) {
  auto callee = symbols.lookup<LLVM::LLVMFuncOp>(function);
  if (!callee) {
    auto type = LLVM::LLVMFunctionType::get(
        resultType ? resultType : LLVM::LLVMVoidType::get(getContext()),
        llvm::to_vector(arguments.getTypes()));
    callee = OpBuilder(getContext())
                 .create<LLVM::LLVMFuncOp>(module.getLoc(), function, type);
    symbols.insert(callee, module.getBody()->begin());
  }
  return create<LLVM::CallOp>(callee, arguments).getResult();
}
