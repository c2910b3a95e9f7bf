//===- ByteCount.cpp - The size of a buffer at run time -------------------===//

#include "ByteCount.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

int64_t pdop::getElementBytes(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex()
             ? sizeof(int64_t)
             : llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
}

Value pdop::emitByteCount(ImplicitLocOpBuilder &b, Type buffer,
                          ArrayRef<OpFoldResult> sizes) {
  // Read as unsigned, this overflows again unless it is multiplied by 0 or 1.
  constexpr int64_t kOverflow = -1;
  auto [staticSizes, dynamicSizes] =
      decomposeMixedValues(llvm::to_vector(sizes));
  uint64_t staticBytes = getElementBytes(buffer);
  for (int64_t size : staticSizes)
    if (!ShapedType::isDynamic(size))
      staticBytes = llvm::SaturatingMultiply<uint64_t>(staticBytes, size);

  Value bytes =
      b.create<arith::ConstantIndexOp>(static_cast<int64_t>(staticBytes));
  for (Value size : dynamicSizes) {
    auto product = b.create<arith::MulUIExtendedOp>(bytes, size);
    Value fits =
        b.create<arith::CmpIOp>(arith::CmpIPredicate::eq, product.getHigh(),
                                b.create<arith::ConstantIndexOp>(0));
    bytes = b.create<arith::SelectOp>(
        fits, product.getLow(), b.create<arith::ConstantIndexOp>(kOverflow));
  }
  return bytes;
}
