//===- WidenHalves.cpp - 16-bit floats as f32 -----------------------------===//

#include "PdOp/Analysis/Exactness.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Threading.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_WIDENHALVES
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static bool holdsHalves(Value value) {
  return isa<RankedTensorType>(value.getType()) &&
         isa<BFloat16Type, Float16Type>(getElementTypeOrSelf(value));
}

static RankedTensorType widenType(Type type) {
  return cast<RankedTensorType>(type).clone(
      Float32Type::get(type.getContext()));
}

/// Whether `op` takes its new types. An attribute may name the old one.
static bool acceptsTypes(Operation *op) {
  ScopedDiagnosticHandler silence(
      op->getContext(), [thread = llvm::get_threadid()](Diagnostic &) {
        return success(llvm::get_threadid() == thread);
      });
  return succeeded(verify(op));
}

namespace {

class Widener {
public:
  void visit(Operation *op);

private:
  Attribute widenConstant(const ConstantData &data);
  Value findUnrounded(Value value) const;
  Value widenOperand(OpBuilder &builder, Value value);
  Operation *widenOp(Operation *op);

  /// The value of each pattern of bits, since `APFloat` is slow.
  DenseMap<Type, std::vector<float>> tables;
  DenseMap<Attribute, Attribute> constants;
  /// The floats that depend on a 16-bit sum that rounds anyway.
  DenseSet<Value> inexact;
};

} // namespace

Attribute Widener::widenConstant(const ConstantData &data) {
  constexpr unsigned kBits = 16;
  auto half = cast<FloatType>(data.type.getElementType());
  std::vector<float> &table = tables[half];
  while (table.size() < 1U << kBits)
    table.push_back(
        APFloat(half.getFloatSemantics(), APInt(kBits, table.size()))
            .convertToFloat());
  auto read = [&](int64_t offset) {
    return table[llvm::support::endian::read16le(&data.bytes[offset * 2])];
  };
  if (data.isSplat)
    return makeSplat(widenType(data.type), read(0));
  return makeConstant(widenType(data.type), [&](char *bytes) {
    llvm::transform(llvm::seq(data.type.getNumElements()),
                    reinterpret_cast<float *>(bytes), read);
  });
}

/// The inexact `f32` that `value` was rounded from, or null.
Value Widener::findUnrounded(Value value) const {
  auto rounding = value.getDefiningOp<CastOp>();
  if (!rounding || !holdsHalves(value) || !inexact.contains(rounding.getX()) ||
      rounding.getX().getType() != widenType(value.getType()))
    return nullptr;
  return rounding.getX();
}

Value Widener::widenOperand(OpBuilder &builder, Value value) {
  if (Value unrounded = findUnrounded(value))
    return unrounded;
  Attribute constant;
  matchPattern(value, m_Constant(&constant));
  if (std::optional<ConstantData> data = ConstantData::get(constant)) {
    Attribute &wide = constants[constant];
    if (!wide)
      wide = widenConstant(*data);
    return builder.create<ConstantOp>(value.getLoc(), cast<ElementsAttr>(wide));
  }
  return builder.create<CastOp>(value.getLoc(), widenType(value.getType()),
                                value, builder.getF32Type());
}

/// Returns what has taken the place of `op`, or `op` if nothing can.
Operation *Widener::widenOp(Operation *op) {
  OpBuilder builder(op);
  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    operands.push_back(holdsHalves(operand) ? widenOperand(builder, operand)
                                            : operand);
  Operation *wide = builder.clone(*op);
  wide->setOperands(operands);
  for (Value result : wide->getResults())
    if (holdsHalves(result))
      result.setType(widenType(result.getType()));
  if (!acceptsTypes(wide)) {
    wide->erase();
    return op;
  }

  for (auto [old, result] :
       llvm::zip_equal(op->getResults(), wide->getResults())) {
    Value replacement = result;
    if (holdsHalves(old))
      replacement = builder.create<CastOp>(op->getLoc(), old.getType(), result,
                                           getElementTypeOrSelf(old));
    old.replaceAllUsesWith(replacement);
  }
  op->erase();
  return wide;
}

void Widener::visit(Operation *op) {
  if (!isa<SymbolicShapeOpInterface>(op) || op->getNumRegions() > 0)
    return;
  bool isHalfSum = isa<LinearOpInterface>(op) && holdsHalves(op->getResult(0));
  bool readsUnrounded = llvm::any_of(
      op->getOperands(), [&](Value operand) { return findUnrounded(operand); });
  bool isInexact = readsUnrounded ||
                   (isHalfSum && hasInexactSums(cast<LinearOpInterface>(op))) ||
                   llvm::any_of(op->getOperands(), [&](Value operand) {
                     return inexact.contains(operand);
                   });
  if (isHalfSum || readsUnrounded)
    op = widenOp(op);
  for (Value result : op->getResults())
    if (isInexact && getElementTypeOrSelf(result).isF32())
      inexact.insert(result);
}

namespace {

struct WidenHalves : pdop::impl::WidenHalvesBase<WidenHalves> {
  void runOnOperation() override {
    Widener widener;
    getOperation().walk([&](Operation *op) { widener.visit(op); });
    eraseDeadOps(getOperation());
  }
};

} // namespace
