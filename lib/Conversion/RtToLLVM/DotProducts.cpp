//===- DotProducts.cpp - Instructions for kernel.dot ----------------------===//

#include "DotProducts.h"

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr int64_t kWordBits = 32;
constexpr int64_t kFewestLanes = 4;

static Value buildPlainDot(ImplicitLocOpBuilder &b, int64_t parts, Value lhs,
                           Value rhs, Value sum) {
  auto amount = [&](int64_t bits) -> Value {
    TypedAttr value = b.getI32IntegerAttr(static_cast<int32_t>(bits));
    if (auto vector = dyn_cast<VectorType>(sum.getType()))
      value = DenseElementsAttr::get(vector, value);
    return b.create<LLVM::ConstantOp>(sum.getType(), value);
  };
  int64_t bits = kWordBits / parts;
  auto extract = [&](Value word, int64_t part, bool isSigned) -> Value {
    Value top = b.create<LLVM::ShlOp>(word, amount(part * bits));
    if (isSigned)
      return b.create<LLVM::AShrOp>(top, amount(kWordBits - bits));
    return b.create<LLVM::LShrOp>(top, amount(kWordBits - bits));
  };
  for (int64_t part = 0; part < parts; ++part) {
    Value input = extract(lhs, part, /*isSigned=*/parts == 2);
    Value weight = extract(rhs, part, /*isSigned=*/true);
    sum = b.create<LLVM::AddOp>(sum, b.create<LLVM::MulOp>(input, weight));
  }
  return sum;
}

/// Drops the last lanes, or repeats the last one.
static Value resize(ImplicitLocOpBuilder &b, Value vector, int64_t lanes) {
  int64_t present = cast<VectorType>(vector.getType()).getNumElements();
  if (present == lanes)
    return vector;
  SmallVector<int32_t> mask;
  for (int64_t lane = 0; lane < lanes; ++lane)
    mask.push_back(static_cast<int32_t>(std::min(lane, present - 1)));
  return b.create<LLVM::ShuffleVectorOp>(vector, vector, mask);
}

static Value callIntrinsic(ImplicitLocOpBuilder &b, const Twine &name,
                           Type type, ValueRange operands) {
  return b
      .create<LLVM::CallIntrinsicOp>(type, b.getStringAttr("llvm.x86." + name),
                                     operands)
      .getResult(0);
}

/// Takes vectors of a width that the CPU has.
static Value buildNativeDot(ImplicitLocOpBuilder &b, const TargetCpu &cpu,
                            int64_t parts, Value lhs, Value rhs, Value sum) {
  auto type = cast<VectorType>(sum.getType());
  int64_t lanes = type.getNumElements();
  if (cpu.hasDotProducts)
    return callIntrinsic(
        b,
        Twine(parts == 2 ? "avx512.vpdpwssd." : "avx512.vpdpbusd.") +
            Twine(lanes * kWordBits),
        type, {sum, lhs, rhs});
  constexpr std::array kNames{"sse2.pmadd.wd", "avx2.pmadd.wd",
                              "avx512.pmaddw.d.512"};
  Type halves = VectorType::get(lanes * 2, b.getI16Type());
  Value pairs =
      callIntrinsic(b, kNames[llvm::Log2_64(lanes / kFewestLanes)], type,
                    {b.create<LLVM::BitcastOp>(halves, lhs),
                     b.create<LLVM::BitcastOp>(halves, rhs)});
  // LLVM would regroup a chain of these additions, and then spill the tile.
  return b
      .create<LLVM::InlineAsmOp>(
          type, ValueRange{b.create<LLVM::AddOp>(sum, pairs)},
          /*asm_string=*/"", /*constraints=*/"=v,0",
          /*has_side_effects=*/false, /*is_align_stack=*/false,
          /*asm_dialect=*/nullptr, /*operand_attrs=*/nullptr)
      .getRes();
}

namespace {

class DotLowering : public OpConversionPattern<kernel::DotOp> {
public:
  DotLowering(MLIRContext *context, const TargetCpu &cpu)
      : OpConversionPattern(context), cpu(cpu) {}

  LogicalResult
  matchAndRewrite(kernel::DotOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    auto parts = static_cast<int64_t>(op.getParts());
    auto type = dyn_cast<VectorType>(op.getType());
    int64_t lanes = type ? type.getNumElements() : 1;
    int64_t native = std::max<int64_t>(llvm::PowerOf2Ceil(lanes), kFewestLanes);
    if (!type || native * kWordBits > cpu.pairVectorBytes * CHAR_BIT ||
        (parts != 2 && !cpu.hasDotProducts)) {
      rewriter.replaceOp(op, buildPlainDot(b, parts, adaptor.getLhs(),
                                           adaptor.getRhs(), adaptor.getSum()));
      return success();
    }
    SmallVector<Value, 3> wide;
    for (Value operand : adaptor.getOperands())
      wide.push_back(resize(b, operand, native));
    Value sum = buildNativeDot(b, cpu, parts, wide[0], wide[1], wide[2]);
    rewriter.replaceOp(op, resize(b, sum, lanes));
    return success();
  }

private:
  const TargetCpu &cpu;
};

} // namespace

void pdop::populateDotProductPatterns(const TargetCpu &cpu,
                                      RewritePatternSet &patterns) {
  patterns.add<DotLowering>(patterns.getContext(), cpu);
}
