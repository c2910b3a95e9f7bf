//===- SlotBuilder.h - Values as 64-bit slots -------------------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_RTTOLLVM_SLOTBUILDER_H
#define PDOP_LIB_CONVERSION_RTTOLLVM_SLOTBUILDER_H

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace mlir::pdop {

/// Builds LLVM ops amid ops that are not yet converted. The runtime exchanges
/// everything as arrays of 64-bit slots.
class SlotBuilder : public ImplicitLocOpBuilder {
public:
  SlotBuilder(ModuleOp module, const LLVMTypeConverter &types)
      : ImplicitLocOpBuilder(module.getLoc(), module.getContext()),
        module(module), symbols(module), types(types) {}

  Type getPointerType() { return LLVM::LLVMPointerType::get(getContext()); }
  Value getInteger(int64_t value);
  /// Casts between a type and its LLVM form. The casts cancel in the end.
  Value bridge(Value value, Type type);
  /// A scalar in its LLVM form, or the address of a dense buffer.
  Value toSlot(Value value);
  SmallVector<Value> getExtents(Value buffer);

  Value getSlotAddress(Value slots, int64_t index);
  void storeSlots(Value slots, ValueRange values);
  Value loadSlot(Value slots, int64_t index, Type type);
  /// A dense buffer. `dynamicSizes` are `i64`s.
  Value buildBuffer(MemRefType type, Value address, ValueRange dynamicSizes);

  /// The address of a new constant.
  Value addGlobal(StringRef name, Type type, Attribute value);
  Value addString(StringRef text);
  Value addIntegers(ArrayRef<int64_t> values);

  /// Declares `function` on first use. Returns null without `resultType`.
  Value callRuntime(StringRef function, ValueRange arguments,
                    Type resultType = nullptr);

private:
  ModuleOp module;
  SymbolTable symbols;
  const LLVMTypeConverter &types;
  unsigned numGlobals = 0;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_RTTOLLVM_SLOTBUILDER_H
