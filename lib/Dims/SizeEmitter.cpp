//===- SizeEmitter.cpp - Computing shapes at run time ---------------------===//

#include "PdOp/Dims/SizeEmitter.h"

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

SizeEmitter::Place SizeEmitter::findPlace(ArrayRef<DimExpr> exprs,
                                          Block *scope) const {
  Place latest{scope ? scope : &entry, nullptr};
  auto waitFor = [&](Value value) {
    Block *block = table.findScope(value.getParentBlock());
    block = block ? block : &entry;
    Operation *op = value.getDefiningOp();
    op = op ? block->findAncestorOpInBlock(*op) : nullptr;
    // Whatever an inner block sees of an outer one comes before it.
    if (block != latest.first
            ? latest.first->getParent()->isProperAncestor(block->getParent())
            : op && (!latest.second || latest.second->isBeforeInBlock(op)))
      latest = {block, op};
  };
  for (const DimExpr &expr : exprs) {
    expr.walk([&](const Atom &atom) {
      if (atom->isSymbol())
        waitFor(table.getOrigin(atom->symbol).value);
    });
  }
  return latest;
}

void SizeEmitter::buildAtSite(
    Place where, function_ref<void(OpBuilder &, DimEmitter &)> build) {
  auto [block, after] = where;
  Site &site = sites.try_emplace(where, Site{makeSymbolReader(table), after})
                   .first->second;
  Block::iterator place =
      site.last ? std::next(site.last->getIterator()) : block->begin();
  OpBuilder builder(entry.getParentOp()->getContext());
  builder.setInsertionPoint(block, place);
  build(builder, site.emitter);
  if (place != block->begin())
    site.last = &*std::prev(place);
}

Value SizeEmitter::getValue(Location loc, const DimExpr &expr) {
  Value value;
  buildAtSite(findPlace(expr), [&](OpBuilder &builder, DimEmitter &emitter) {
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

/// The op after the last check that comes before any more work on tensors, or
/// null.
static Operation *skipLeadingChecks(Block *block, Operation *after) {
  Operation *next = nullptr;
  for (Operation &op : llvm::make_range(after ? std::next(after->getIterator())
                                              : block->begin(),
                                        block->end())) {
    if (isa<cf::AssertOp>(op))
      next = op.getNextNode();
    else if (!op.hasTrait<OpTrait::ConstantLike>() &&
             !isa<tensor::CastOp>(op) &&
             (!isMemoryEffectFree(&op) ||
              llvm::any_of(op.getResultTypes(), llvm::IsaPred<TensorType>)))
      break;
  }
  return next;
}

void SizeEmitter::emitRequirements(
    function_ref<void(OpBuilder &, const Requirement &, Value)> check) {
  // An earlier pass's checks stay first, since they name the user's own ops.
  DenseMap<Place, Operation *> afterChecks;
  for (const Requirement &requirement : table.getRequirements()) {
    const Constraint &constraint = requirement.constraint;
    Place where =
        findPlace({constraint.lhs, constraint.rhs}, requirement.scope);
    auto [next, isNew] = afterChecks.try_emplace(where);
    if (isNew)
      next->second = skipLeadingChecks(where.first, where.second);
    Operation *before = next->second;
    buildAtSite(where, [&](OpBuilder &builder, DimEmitter &emitter) {
      Value holds = emitter.emit(builder, requirement.loc, constraint);
      if (before)
        builder.setInsertionPoint(before);
      check(builder, requirement, holds);
    });
  }
}
