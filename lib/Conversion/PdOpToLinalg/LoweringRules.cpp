//===- LoweringRules.cpp - Lowerings as conversion patterns ---------------===//

#include "LoweringRules.h"

#include "Lowering.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

/// Builds an integer result straight from the size arithmetic, if it follows
/// from extents alone. Returns null otherwise.
static Value lowerFromShapes(Operation *op, Lowering &lowering) {
  if (op->getNumResults() != 1 || op->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  ShapeTable &table = lowering.getTable();
  std::optional<Dims> contents = table.getKnownContents(op->getResult(0));
  if (!contents)
    return nullptr;
  bool readsData = false;
  for (const DimExpr &item : *contents)
    item.walk([&](const Atom &atom) {
      readsData |=
          table.getOrigin(atom->symbol).kind == SymbolOrigin::Kind::Element;
    });
  if (readsData)
    return nullptr;

  Type type = op->getResult(0).getType();
  SmallVector<Value> elements;
  for (const DimExpr &item : *contents)
    elements.push_back(convertIndex(lowering, lowering.getIndex(item),
                                    getElementTypeOrSelf(type)));
  return lowering.create<tensor::FromElementsOp>(type, elements);
}

namespace {

class RulePattern : public ConversionPattern {
public:
  RulePattern(StringRef opName, MLIRContext *context,
              LinalgConversion &conversion, LoweringRules::Rule rule)
      : ConversionPattern(opName, /*benefit=*/1, context),
        conversion(conversion), rule(std::move(rule)) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value>,
                  ConversionPatternRewriter &rewriter) const override {
    conversion.shapes->table.focusOn(op->getBlock());
    Lowering lowering(op, rewriter, conversion);
    Value list = lowerFromShapes(op, lowering);
    SmallVector<Value> results = list ? SmallVector{list} : rule(op, lowering);
    if (llvm::is_contained(results, nullptr))
      return failure();
    for (auto [value, type] : llvm::zip_equal(results, op->getResultTypes()))
      if (value.getType() != type)
        value = lowering.create<tensor::CastOp>(type, value);
    rewriter.replaceOp(op, results);
    return success();
  }

private:
  LinalgConversion &conversion;
  LoweringRules::Rule rule;
};

} // namespace

void LoweringRules::addPattern(StringRef opName, Rule rule) {
  patterns.add<RulePattern>(opName, patterns.getContext(), conversion,
                            std::move(rule));
}
