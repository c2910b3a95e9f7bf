//===- RowReach.cpp - The rows that a band of a kernel reads --------------===//

#include "RowReach.h"

#include "../Support/KernelModel.h"

using namespace mlir;
using namespace mlir::pdop;

/// A row that every usual divisor divides.
constexpr int64_t kFarRow = 5040;

namespace {

/// Bounds an index in terms of its kernel's row.
class IndexBounder {
public:
  IndexBounder(IndexValues &values, kernel::ComputeOp kernel)
      : values(values), kernel(kernel), own(values.addPlaceholder()) {}

  const DimExpr &getOwn() const { return own; }
  /// The result never falls as the row rises.
  std::optional<DimExpr> getBound(Value index, bool upper) {
    if (auto select = index.getDefiningOp<arith::SelectOp>();
        isPaddedIndex(select))
      index = select.getTrueValue();
    return getBound(evaluate(index), upper);
  }

private:
  /// A broadcast multiplies an index by a number that was clamped to 0 or 1.
  DimExpr evaluate(Value index) {
    return values.evaluate(index, [&](Operation *op) {
      return kernel->isProperAncestor(op) ||
             isa<arith::MinSIOp, arith::MaxSIOp>(op);
    });
  }

  bool isInside(Value value) const {
    return kernel->isAncestor(value.getParentBlock()->getParentOp());
  }

  bool varies(const DimExpr &expr) const {
    bool found = false;
    expr.walk([&](const Atom &atom) {
      found |= atom->isSymbol() && isInside(values.getValues()[atom->symbol]);
    });
    return found;
  }

  std::optional<DimExpr> getSymbolBound(Value symbol, bool upper, bool rises);
  std::optional<DimExpr> getBound(const Atom &atom, bool upper, bool rises);
  std::optional<DimExpr> getBound(const DimExpr &expr, bool upper,
                                  bool rises = true);

  IndexValues &values;
  kernel::ComputeOp kernel;
  DimExpr own;
};

} // namespace

std::optional<DimExpr> IndexBounder::getSymbolBound(Value symbol, bool upper,
                                                    bool rises) {
  if (std::optional<unsigned> dim = kernel::getDimension(symbol))
    return rises && dim == kRowAxis ? std::optional(own) : std::nullopt;
  auto loop =
      dyn_cast<kernel::InnerLoop>(symbol.getParentBlock()->getParentOp());
  if (!loop || symbol != loop.getIndex())
    return std::nullopt;
  int64_t end = upper ? evaluate(loop.getEnd()).getRange().max
                      : evaluate(loop.getBegin()).getRange().min;
  if (std::abs(end) == Interval::kInfinity)
    return std::nullopt;
  return upper ? end - 1 : end;
}

std::optional<DimExpr> IndexBounder::getBound(const Atom &atom, bool upper,
                                              bool rises) {
  if (atom->isSymbol())
    return getSymbolBound(values.getValues()[atom->symbol], upper, rises);
  if (atom->kind == AtomNode::Kind::FloorDiv && varies(atom->operands[1]))
    return std::nullopt;
  Dims operands;
  for (const DimExpr &operand : atom->operands) {
    std::optional<DimExpr> bound = getBound(operand, upper, rises);
    if (!bound)
      return std::nullopt;
    operands.push_back(*bound);
  }
  return atom->rebuild(operands);
}

/// `rises` says whether the whole index rises with `expr`.
std::optional<DimExpr> IndexBounder::getBound(const DimExpr &expr, bool upper,
                                              bool rises) {
  DimExpr sum = expr.getOffset();
  for (const DimExpr::Term &term : expr.getTerms()) {
    DimExpr weight = term.coefficient;
    SmallVector<Atom, 1> varying;
    for (const Atom &factor : term.factors) {
      if (varies(DimExpr(factor)))
        varying.push_back(factor);
      else
        weight *= DimExpr(factor);
    }
    if (varying.empty()) {
      sum += weight;
      continue;
    }
    bool isPositive = weight.getRange().min >= 0;
    if (varying.size() > 1 || (!isPositive && weight.getRange().max > 0))
      return std::nullopt;
    std::optional<DimExpr> bound =
        getBound(varying.front(), upper == isPositive, rises == isPositive);
    if (!bound)
      return std::nullopt;
    sum += weight * *bound;
  }
  return sum;
}

/// The value of `bound` at `index`, where nothing broadcasts.
static int64_t estimateBound(const DimExpr &bound, const DimExpr &own,
                             int64_t index) {
  constexpr int64_t kSmallInvariant = 2;
  return replaceIndex(bound, own, index)
      .substitute([](unsigned) { return DimExpr(kSmallInvariant); })
      .getOffset();
}

static bool readsOwnImage(memref::LoadOp load) {
  return kernel::getDimension(load.getIndices()[kImageAxis]) == kImageAxis ||
         load.getMemRefType().getDimSize(kImageAxis) == 1;
}

std::optional<RowReach> RowReach::get(IndexValues &values,
                                      memref::LoadOp load) {
  auto kernel = load->getParentOfType<kernel::ComputeOp>();
  IndexBounder bounder(values, kernel);
  Value index = load.getIndices()[kRowAxis];
  std::optional<DimExpr> lowest = bounder.getBound(index, /*upper=*/false);
  std::optional<DimExpr> highest = bounder.getBound(index, /*upper=*/true);
  if (!lowest || !highest || !readsOwnImage(load))
    return std::nullopt;

  RowReach reach;
  reach.lowest = *lowest;
  reach.highest = *highest;
  reach.row = bounder.getOwn();
  int64_t first = estimateBound(*lowest, reach.row, kFarRow);
  reach.scale = static_cast<double>(
                    estimateBound(*lowest, reach.row, 2 * kFarRow) - first) /
                kFarRow;
  reach.farRows = {first, estimateBound(*highest, reach.row, kFarRow)};
  return reach.scale > 0 ? std::optional(reach) : std::nullopt;
}

void RowReach::include(const RowReach &other) {
  lowest = min(lowest, replaceIndex(other.lowest, other.row, row));
  highest = max(highest, replaceIndex(other.highest, other.row, row));
  scale = std::max(scale, other.scale);
  farRows = {std::min(farRows.min, other.farRows.min),
             std::max(farRows.max, other.farRows.max)};
}

double RowReach::getOverlap() const {
  return std::max(static_cast<double>(farRows.max - farRows.min + 1) - scale,
                  0.0);
}

RowRange RowReach::getRows(const RowRange &rows) const {
  return {replaceIndex(lowest, row, rows.first),
          replaceIndex(highest, row, rows.past - 1) + 1};
}
