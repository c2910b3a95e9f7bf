//===- Scalars.cpp - Interpreting arithmetic ------------------------------===//

#include "Interpreter.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

std::optional<int64_t> pdop::evaluateAffine(AffineExpr expr,
                                            ArrayRef<int64_t> operands,
                                            unsigned dimensions) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return operands[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[dimensions + symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<int64_t> x =
      evaluateAffine(binary.getLHS(), operands, dimensions);
  std::optional<int64_t> y =
      evaluateAffine(binary.getRHS(), operands, dimensions);
  if (!x || !y)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return llvm::checkedAdd(*x, *y);
  if (expr.getKind() == AffineExprKind::Mul)
    return llvm::checkedMul(*x, *y);
  if (*y < 1)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(*x, *y);
  return expr.getKind() == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(*x, *y)
             : llvm::divideCeilSigned(*x, *y);
}

namespace {
/// Gets an op's first and last operands. Its result is narrowed afterwards.
using ScalarFunction = Word (*)(Word, Word);
} // namespace

static Word makeReal(double real) {
  Word word{};
  word.real = real;
  return word;
}

template <typename Operator>
static Word onReals(Word x, Word y) {
  return makeReal(Operator()(x.real, y.real));
}

template <typename Operator>
static Word onIntegers(Word x, Word y) {
  return {static_cast<int64_t>(Operator()(static_cast<uint64_t>(x.integer),
                                          static_cast<uint64_t>(y.integer)))};
}

template <double (*Function)(double)>
static Word onReal(Word x, Word /*unused*/) {
  return makeReal(Function(x.real));
}

template <double (*Function)(double, double)>
static Word onTwoReals(Word x, Word y) {
  return makeReal(Function(x.real, y.real));
}

/// Covers the ops that are common, and those whose folders refuse some numbers
/// or get them wrong: those of `maxnumf` and `minnumf` keep a NaN, and that of
/// `atan2` makes one from two zeros.
static ScalarFunction findScalarFunction(Operation *op) {
  return TypeSwitch<Operation *, ScalarFunction>(op)
      .Case([](arith::AddFOp) { return onReals<std::plus<>>; })
      .Case([](arith::SubFOp) { return onReals<std::minus<>>; })
      .Case([](arith::MulFOp) { return onReals<std::multiplies<>>; })
      .Case([](arith::DivFOp) { return onReals<std::divides<>>; })
      .Case([](arith::AddIOp) { return onIntegers<std::plus<>>; })
      .Case([](arith::SubIOp) { return onIntegers<std::minus<>>; })
      .Case([](arith::MulIOp) { return onIntegers<std::multiplies<>>; })
      .Case([](arith::AndIOp) { return onIntegers<std::bit_and<>>; })
      .Case([](arith::OrIOp) { return onIntegers<std::bit_or<>>; })
      .Case([](arith::XOrIOp) { return onIntegers<std::bit_xor<>>; })
      .Case([](arith::MaxNumFOp) { return onTwoReals<std::fmax>; })
      .Case([](arith::MinNumFOp) { return onTwoReals<std::fmin>; })
      .Case([](math::Atan2Op) { return onTwoReals<std::atan2>; })
      .Case([](math::AbsFOp) { return onReal<std::fabs>; })
      .Case([](math::ExpOp) { return onReal<std::exp>; })
      .Case([](math::FloorOp) { return onReal<std::floor>; })
      .Case([](math::LogOp) { return onReal<std::log>; })
      .Case([](math::Log1pOp) { return onReal<std::log1p>; })
      .Case([](math::RoundEvenOp) { return onReal<std::nearbyint>; })
      .Case([](math::SqrtOp) { return onReal<std::sqrt>; })
      .Case([](arith::MaxSIOp) {
        return +[](Word x, Word y) { return x.integer > y.integer ? x : y; };
      })
      .Case([](arith::MinSIOp) {
        return +[](Word x, Word y) { return x.integer < y.integer ? x : y; };
      })
      .Case([](arith::MaximumFOp) {
        return +[](Word x, Word y) {
          return makeReal(llvm::maximum(APFloat(x.real), APFloat(y.real))
                              .convertToDouble());
        };
      })
      .Case([](arith::MinimumFOp) {
        return +[](Word x, Word y) {
          return makeReal(llvm::minimum(APFloat(x.real), APFloat(y.real))
                              .convertToDouble());
        };
      })
      .Case([](arith::SIToFPOp convert) -> ScalarFunction {
        // A wider integer would be rounded twice.
        if (convert.getIn().getType().getIntOrFloatBitWidth() > 32)
          return nullptr;
        return [](Word x, Word) {
          return makeReal(static_cast<double>(x.integer));
        };
      })
      .Case<arith::ExtFOp, arith::ExtSIOp, arith::IndexCastOp, arith::TruncFOp,
            arith::TruncIOp, UnrealizedConversionCastOp>(
          [](auto) { return +[](Word x, Word) { return x; }; })
      .Default([](Operation *) { return nullptr; });
}

/// Whether `op` adds a term to the total of a reduction.
static bool isAccumulation(Operation *op) {
  auto nest = dyn_cast<linalg::LinalgOp>(op->getParentOp());
  return nest && nest.getNumReductionLoops() > 0 && isa<arith::AddFOp>(op) &&
         llvm::is_contained(op->getOperands(),
                            op->getBlock()->getArguments().back());
}

Interpreter::Step Interpreter::prepareScalarOp(Operation *op) {
  Word *out = &getSlot(op->getResult(0))->word;
  Slots in = getSlots(op->getOperands());
  Type type = op->getResult(0).getType();
  if (ScalarFunction function = findScalarFunction(op)) {
    const Word *x = &in.front()->word;
    const Word *y = &in.back()->word;
    // A total is rounded only at the end, or a long sum would drift.
    if (type.isIndex() || type.getIntOrFloatBitWidth() == 64 ||
        isAccumulation(op))
      return [=] {
        *out = function(*x, *y);
        return true;
      };
    if (type.isF32())
      return [=] {
        out->real = static_cast<float>(function(*x, *y).real);
        return true;
      };
    return [=] {
      *out = narrowWord(function(*x, *y), type);
      return true;
    };
  }
  return TypeSwitch<Operation *, Step>(op)
      .Case([&](arith::ConstantOp constant) {
        *out = toWord(constant.getValue());
        return [] { return true; };
      })
      .Case([&](arith::SelectOp) {
        return [=] {
          *out = in[in[0]->word.integer != 0 ? 1 : 2]->word;
          return true;
        };
      })
      .Case([&](arith::CmpIOp compare) {
        return [=, predicate = compare.getPredicate()] {
          bool holds = arith::applyCmpPredicate(predicate,
                                                APInt(64, in[0]->word.integer),
                                                APInt(64, in[1]->word.integer));
          out->integer = holds ? -1 : 0;
          return true;
        };
      })
      .Case([&](arith::CmpFOp compare) {
        return [=, predicate = compare.getPredicate()] {
          bool holds = arith::applyCmpPredicate(
              predicate, APFloat(in[0]->word.real), APFloat(in[1]->word.real));
          out->integer = holds ? -1 : 0;
          return true;
        };
      })
      .Case([&](linalg::IndexOp index) {
        return [this, out, loop = index.getDim()] {
          out->integer = loopIndices[loop];
          return true;
        };
      })
      .Case([&](affine::AffineApplyOp apply) {
        return [=, map = apply.getAffineMap()] {
          std::optional<int64_t> result = evaluateAffine(
              map.getResult(0), readIntegers(in), map.getNumDims());
          out->integer = result.value_or(0);
          return result.has_value();
        };
      })
      .Default([&](Operation *other) { return prepareFolder(other); });
}

Interpreter::Step Interpreter::prepareFolder(Operation *op) {
  // Each attribute stays in the context, so these steps are rationed.
  constexpr int64_t kStepsPerFold = 100;
  return [this, op, in = getSlots(op->getOperands()),
          out = getSlot(op->getResult(0))] {
    SmallVector<Attribute> operands;
    for (auto [slot, type] : llvm::zip_equal(in, op->getOperandTypes()))
      operands.push_back(toAttribute(slot->word, type));
    SmallVector<OpFoldResult> results;
    // A folder may change its op in place, and so gets a copy.
    OwningOpRef<Operation *> copy = op->clone();
    if (!spend(kStepsPerFold) || failed(copy.get()->fold(operands, results)) ||
        results.empty())
      return false;
    if (auto value = dyn_cast<Value>(results.front()))
      out->word = getSlot(value)->word;
    else if (isa<FloatAttr, IntegerAttr>(results.front().get<Attribute>()))
      out->word = toWord(results.front().get<Attribute>());
    else
      return false;
    return true;
  };
}
