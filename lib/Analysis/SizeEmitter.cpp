//===- SizeEmitter.cpp - Computing shapes at run time ---------------------===//

#include "PdOp/Analysis/SizeEmitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

static Value readSymbol(OpBuilder &builder, Location loc,
                        const SymbolOrigin &origin) {
  if (origin.kind == SymbolOrigin::Kind::Index)
    return origin.value;
  if (origin.kind == SymbolOrigin::Kind::Extent)
    return builder.create<tensor::DimOp>(loc, origin.value, origin.position);
  SmallVector<Value> indices;
  if (cast<ShapedType>(origin.value.getType()).getRank() == 1)
    indices.push_back(
        builder.create<arith::ConstantIndexOp>(loc, origin.position));
  return builder.create<arith::IndexCastOp>(
      loc, builder.getIndexType(),
      builder.create<tensor::ExtractOp>(loc, origin.value, indices));
}

DimEmitter pdop::makeSymbolReader(const ShapeTable &table) {
  return {DimEmitter::Style::Affine,
          [&table](OpBuilder &builder, Location loc, unsigned symbol) {
            return readSymbol(builder, loc, table.getOrigin(symbol));
          }};
}

SizeEmitter::SizeEmitter(const ShapeTable &table, Block &entry)
    : table(table), entry(entry) {}

void SizeEmitter::buildAtSite(
    ArrayRef<DimExpr> exprs,
    function_ref<void(OpBuilder &, DimEmitter &)> build) {
  Operation *latest = nullptr;
  for (const DimExpr &expr : exprs) {
    expr.walk([&](const Atom &atom) {
      if (!atom->isSymbol())
        return;
      Operation *op = table.getOrigin(atom->symbol).value.getDefiningOp();
      op = op ? entry.findAncestorOpInBlock(*op) : nullptr;
      if (op && (!latest || latest->isBeforeInBlock(op)))
        latest = op;
    });
  }

  Site &site = sites.try_emplace(latest, Site{makeSymbolReader(table), latest})
                   .first->second;
  Block::iterator place =
      site.last ? std::next(site.last->getIterator()) : entry.begin();
  OpBuilder builder(entry.getParentOp()->getContext());
  builder.setInsertionPoint(&entry, place);
  build(builder, site.emitter);
  if (place != entry.begin())
    site.last = &*std::prev(place);
}

Value SizeEmitter::getValue(Location loc, const DimExpr &expr) {
  Value value;
  buildAtSite(expr, [&](OpBuilder &builder, DimEmitter &emitter) {
    value = emitter.emit(builder, loc, expr);
  });
  return value;
}

OpFoldResult SizeEmitter::getSize(Location loc, const DimExpr &expr) {
  if (expr.isConstant())
    return Builder(loc.getContext()).getIndexAttr(expr.getOffset());
  return getValue(loc, expr);
}

SmallVector<OpFoldResult> SizeEmitter::getSizes(Location loc,
                                                ArrayRef<DimExpr> exprs) {
  return llvm::map_to_vector<6>(
      exprs, [&](const DimExpr &expr) { return getSize(loc, expr); });
}

/// The last check that comes before all work on tensors, or null.
static Operation *findLastEntryCheck(Block &entry) {
  Operation *last = nullptr;
  for (Operation &op : entry) {
    if (isa<cf::AssertOp>(op))
      last = &op;
    else if (!op.hasTrait<OpTrait::ConstantLike>() &&
             !isa<tensor::CastOp>(op) &&
             (!isMemoryEffectFree(&op) ||
              llvm::any_of(op.getResultTypes(), llvm::IsaPred<TensorType>)))
      break;
  }
  return last;
}

void SizeEmitter::emitRequirements(
    function_ref<void(OpBuilder &, const Requirement &, Value)> check) {
  // An earlier pass's checks stay first, since they name the user's own ops.
  Operation *lastCheck = findLastEntryCheck(entry);
  Operation *afterChecks = lastCheck ? lastCheck->getNextNode() : nullptr;
  for (const Requirement &requirement : table.getRequirements()) {
    const Constraint &constraint = requirement.constraint;
    buildAtSite({constraint.lhs, constraint.rhs}, [&](OpBuilder &builder,
                                                      DimEmitter &emitter) {
      Value holds = emitter.emit(builder, requirement.loc, constraint);
      auto first = sites.find(nullptr);
      if (afterChecks && first != sites.end() &&
          &first->second.emitter == &emitter)
        builder.setInsertionPoint(afterChecks);
      check(builder, requirement, holds);
    });
  }
}
