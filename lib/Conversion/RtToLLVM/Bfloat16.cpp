//===- Bfloat16.cpp - bfloat16 as integers --------------------------------===//

#include "Bfloat16.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr int64_t kDroppedBits = 16;

static bool isBfloat16(Type type) {
  return getElementTypeOrSelf(type).isBF16();
}

/// A scalar or a vector, as `like` is.
static Type withElements(Value like, Type element) {
  auto vector = dyn_cast<VectorType>(like.getType());
  return vector ? vector.clone(element) : element;
}

static Value buildWord(ImplicitLocOpBuilder &b, Value like, int32_t number) {
  Type type = withElements(like, b.getI32Type());
  Attribute value = b.getI32IntegerAttr(number);
  if (auto vector = dyn_cast<VectorType>(type))
    value = DenseElementsAttr::get(vector, value);
  return b.create<LLVM::ConstantOp>(type, value);
}

static Value widenBfloat16(ImplicitLocOpBuilder &b, Value x) {
  Value bits = b.create<LLVM::BitcastOp>(withElements(x, b.getI16Type()), x);
  Value word = b.create<LLVM::ZExtOp>(withElements(x, b.getI32Type()), bits);
  word = b.create<LLVM::ShlOp>(word, buildWord(b, x, kDroppedBits));
  return b.create<LLVM::BitcastOp>(withElements(x, b.getF32Type()), word);
}

/// Rounds to the nearest, and a tie to the even.
static Value narrowToBfloat16(ImplicitLocOpBuilder &b, Value x) {
  constexpr int32_t kJustUnderHalf = 0x7FFF;
  constexpr int32_t kQuietBit = 1 << 22;
  Value shift = buildWord(b, x, kDroppedBits);
  Value word = b.create<LLVM::BitcastOp>(shift.getType(), x);
  Value isOdd = b.create<LLVM::AndOp>(b.create<LLVM::LShrOp>(word, shift),
                                      buildWord(b, x, 1));
  Value increment =
      b.create<LLVM::AddOp>(isOdd, buildWord(b, x, kJustUnderHalf));
  Value rounded = b.create<LLVM::AddOp>(word, increment);
  Value quiet = b.create<LLVM::OrOp>(word, buildWord(b, x, kQuietBit));
  word = b.create<LLVM::SelectOp>(
      b.create<LLVM::FCmpOp>(LLVM::FCmpPredicate::uno, x, x), quiet, rounded);
  Value bits = b.create<LLVM::TruncOp>(withElements(x, b.getI16Type()),
                                       b.create<LLVM::LShrOp>(word, shift));
  return b.create<LLVM::BitcastOp>(withElements(x, b.getBF16Type()), bits);
}

/// Whether `op` treats its operands as numbers, and does not just move them.
static bool computes(Operation *op) {
  return isa<LLVM::FPExtOp, LLVM::FPTruncOp, LLVM::FPToSIOp, LLVM::FPToUIOp,
             LLVM::SIToFPOp, LLVM::UIToFPOp>(op) ||
         (isa<LLVM::FastmathFlagsInterface>(op) &&
          !isa<LLVM::CallOp, LLVM::SelectOp>(op));
}

static void computeInSinglePrecision(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    if (isBfloat16(operand.get().getType()))
      operand.set(widenBfloat16(b, operand.get()));
  Value result = op->getResult(0);
  if (isBfloat16(result.getType())) {
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    result.setType(withElements(result, b.getF32Type()));
    b.setInsertionPointAfter(op);
    Value narrow = narrowToBfloat16(b, result);
    for (OpOperand *use : uses)
      use->set(narrow);
  }
  if (isa<LLVM::FPExtOp, LLVM::FPTruncOp>(op) &&
      op->getOperand(0).getType() == result.getType()) {
    result.replaceAllUsesWith(op->getOperand(0));
    op->erase();
  }
}

static void retypeAsIntegers(ModuleOp module) {
  Type i16 = IntegerType::get(module.getContext(), 16);
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](BFloat16Type) { return i16; });
  replacer.addReplacement([&](FloatAttr number) -> Attribute {
    if (!number.getType().isBF16())
      return number;
    return IntegerAttr::get(i16, number.getValue().bitcastToAPInt());
  });
  replacer.addReplacement([&](DenseElementsAttr list) -> Attribute {
    return list.getElementType().isBF16() ? list.bitcast(i16) : list;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

void pdop::storeBfloat16AsIntegers(ModuleOp module) {
  bool isUsed = false;
  SmallVector<Operation *> arithmetic;
  module.walk([&](Operation *op) {
    if (llvm::none_of(op->getOperandTypes(), isBfloat16) &&
        llvm::none_of(op->getResultTypes(), isBfloat16))
      return;
    isUsed = true;
    if (computes(op))
      arithmetic.push_back(op);
  });
  llvm::for_each(arithmetic, computeInSinglePrecision);
  if (isUsed)
    retypeAsIntegers(module);
}
