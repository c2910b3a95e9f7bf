//===- DotProducts.cpp - Instructions for kernel.dot ----------------------===//

#include "DotProducts.h"

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pdop;

constexpr int64_t kWordBits = 32;
constexpr int64_t kFewestLanes = 4;

static Value buildPlainDot(ImplicitLocOpBuilder &b, kernel::DotOpAdaptor dot) {
  auto parts = static_cast<int64_t>(dot.getParts());
  Value sum = dot.getSum();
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
    Value input = extract(dot.getLhs(), part, parts == 2 || dot.getSignedLhs());
    Value weight = extract(dot.getRhs(), part, /*isSigned=*/true);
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
      .create<LLVM::CallIntrinsicOp>(type, b.getStringAttr("llvm." + name),
                                     operands)
      .getResult(0);
}

namespace {
/// Four words: the lanes of `vector`, or else one of them repeated.
struct Words {
  Value vector;
  std::optional<int64_t> lane = std::nullopt;
};
} // namespace

/// The first or second 16-bit integer of each word.
static Value takePart(ImplicitLocOpBuilder &b, Words words, int64_t part) {
  int64_t lanes = cast<VectorType>(words.vector.getType()).getNumElements();
  Value halves = b.create<LLVM::BitcastOp>(
      VectorType::get(lanes * 2, b.getI16Type()), words.vector);
  SmallVector<int32_t> mask;
  for (int64_t lane = 0; lane < kFewestLanes; ++lane)
    mask.push_back(static_cast<int32_t>(words.lane.value_or(lane) * 2 + part));
  return b.create<LLVM::ShuffleVectorOp>(halves, halves, mask);
}

/// Becomes two `smlal`.
static Value buildArmPairs(ImplicitLocOpBuilder &b, Words lhs, Words rhs,
                           Value sum) {
  for (int64_t part : {0, 1})
    sum = b.create<LLVM::AddOp>(
        sum, callIntrinsic(b, "aarch64.neon.smull", sum.getType(),
                           {takePart(b, rhs, part), takePart(b, lhs, part)}));
  return sum;
}

/// The last operand is the one that may be a lane.
static Value buildArmBytes(ImplicitLocOpBuilder &b, Value lhs, Value rhs,
                           Value sum) {
  Type bytes = VectorType::get(kFewestLanes * 4, b.getI8Type());
  return callIntrinsic(b, "aarch64.neon.sdot", sum.getType(),
                       {sum, b.create<LLVM::BitcastOp>(bytes, rhs),
                        b.create<LLVM::BitcastOp>(bytes, lhs)});
}

/// LLVM does not follow a repeated lane through the cast to narrower integers.
static std::optional<Words> findLane(Value words,
                                     ConversionPatternRewriter &rewriter) {
  auto splat = words.getDefiningOp<vector::SplatOp>();
  auto extract =
      splat ? splat.getInput().getDefiningOp<vector::ExtractOp>() : nullptr;
  if (!extract || extract.hasDynamicPosition())
    return std::nullopt;
  return Words{rewriter.getRemappedValue(extract.getVector()),
               extract.getStaticPosition().front()};
}

static Value buildX86Dot(ImplicitLocOpBuilder &b, const TargetCpu &cpu,
                         int64_t parts, Value lhs, Value rhs, Value sum) {
  auto type = cast<VectorType>(sum.getType());
  int64_t lanes = type.getNumElements();
  if (cpu.hasDotProducts)
    return callIntrinsic(b,
                         Twine("x86.avx512.vpdp") +
                             (parts == 2 ? "wssd." : "busd.") +
                             Twine(lanes * kWordBits),
                         type, {sum, lhs, rhs});
  constexpr std::array kNames{"sse2.pmadd.wd", "avx2.pmadd.wd",
                              "avx512.pmaddw.d.512"};
  Type halves = VectorType::get(lanes * 2, b.getI16Type());
  Value pairs = callIntrinsic(
      b, Twine("x86.") + kNames[llvm::Log2_64(lanes / kFewestLanes)], type,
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
    bool suitsCpu =
        parts == 2 || (cpu.hasDotProducts && op.getSignedLhs() == cpu.isArm());
    if (!type || native * kWordBits > cpu.pairVectorBytes * CHAR_BIT ||
        !suitsCpu) {
      rewriter.replaceOp(op, buildPlainDot(b, adaptor));
      return success();
    }
    Value lhs = resize(b, adaptor.getLhs(), native);
    Value rhs = resize(b, adaptor.getRhs(), native);
    Value sum = resize(b, adaptor.getSum(), native);
    if (!cpu.isArm())
      sum = buildX86Dot(b, cpu, parts, lhs, rhs, sum);
    else if (parts == 4)
      sum = buildArmBytes(b, lhs, rhs, sum);
    else
      sum = buildArmPairs(
          b, findLane(op.getLhs(), rewriter).value_or(Words{lhs}), {rhs}, sum);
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
