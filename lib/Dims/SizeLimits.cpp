//===- SizeLimits.cpp - Keeping size arithmetic in bounds -----------------===//

#include "PdOp/Dims/SizeLimits.h"

#include "PdOp/Dims/ShapeContext.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pdop;

/// The inputs' extents are bounded by memory, so such multiples of them are
/// safe.
constexpr double kModestMultiple = 0x1p32;

size_t pdop::countNestedTerms(const DimExpr &expr) {
  size_t count = expr.getTerms().size();
  expr.walk([&](const Atom &atom) {
    for (const DimExpr &operand : atom->operands)
      count += operand.getTerms().size();
  });
  return count;
}

/// The largest magnitude among the offset and the coefficients, and at least 1.
static double getLargestNumber(const DimExpr &expr) {
  double largest = std::max(1.0, std::fabs(expr.getOffset()));
  for (const DimExpr::Term &term : expr.getTerms())
    largest = std::max(largest, std::fabs(term.coefficient));
  return largest;
}

bool pdop::mayHaveSaturated(const DimExpr &expr) {
  return getLargestNumber(expr) >= 0x1p63;
}

static bool isSetByData(const DimExpr &expr, const ShapeTable &table) {
  bool found = false;
  expr.walk([&](const Atom &atom) {
    found |= atom->isSymbol() &&
             table.getOrigin(atom->symbol).kind == SymbolOrigin::Kind::Element;
  });
  return found;
}

static bool isProductOfSizes(const DimExpr &expr) {
  ArrayRef<DimExpr::Term> terms = expr.getTerms();
  return expr.getOffset() == 0 && terms.size() == 1 &&
         terms.front().coefficient > 0 &&
         llvm::all_of(terms.front().factors,
                      [](const Atom &atom) { return atom->range.min >= 0; });
}

void pdop::requireCountable(ShapeContext &context, ArrayRef<DimExpr> factors) {
  ShapeTable &table = context.getTable();
  double least = 1;
  int64_t room = kMaxTensorElements;
  Dims unknown;
  for (const DimExpr &factor : factors) {
    least *= getLargestNumber(factor);
    if (factor.isConstant()) {
      room /= std::max<int64_t>(factor.getOffset(), 1);
    } else if (isProductOfSizes(factor)) {
      const DimExpr::Term &term = factor.getTerms().front();
      room /= term.coefficient;
      for (const Atom &atom : term.factors)
        unknown.emplace_back(atom);
    } else {
      unknown.push_back(factor);
    }
  }
  if (unknown.empty() ? room == 0 : least > kMaxTensorElements) {
    (void)context.reject("would have too many elements: " + table.str(factors));
    return;
  }

  auto isData = [&](const DimExpr &expr) { return isSetByData(expr, table); };
  if (unknown.empty() ||
      (least <= kModestMultiple && llvm::none_of(unknown, isData)))
    return;
  // Dividing the bound cannot overflow, as multiplying the factors could.
  DimExpr bound = room;
  for (const DimExpr &factor : llvm::drop_end(unknown))
    bound = floorDiv(bound, max(factor, 1));
  context.requireAtLeast(bound, max(unknown.back(), 1),
                         "would have too many elements");
}

void pdop::requireAddable(ShapeContext &context, const DimExpr &value,
                          StringRef name, int bits) {
  if (getLargestNumber(value) <= kModestMultiple &&
      !isSetByData(value, context.getTable()))
    return;
  int64_t bound = int64_t{1} << bits;
  context.requireAtLeast(bound, max(value, -max(value, -bound - 1)),
                         "has an entry of '" + name + "' beyond 2^" +
                             Twine(bits));
}
