//===- ShapeAnalysis.cpp - Shapes of a whole function ---------------------===//

#include "PdOp/Analysis/ShapeAnalysis.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dims/ArgumentName.h"
#include "PdOp/Dims/IndexArithmetic.h"
#include "RegionShapes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::pdop;

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

static SmallVector<Constraint> getStatedFacts(DimAttr dim,
                                              const DimExpr &extent) {
  SmallVector<Constraint> facts;
  if (std::optional<int64_t> least = dim.getMin())
    facts.push_back({Constraint::Kind::AtLeast, extent, *least});
  if (std::optional<int64_t> most = dim.getMax())
    facts.push_back({Constraint::Kind::AtLeast, *most, extent});
  if (std::optional<int64_t> step = dim.getMultipleOf())
    facts.push_back({Constraint::Kind::Divisible, extent, *step});
  return facts;
}

static LogicalResult bindArgument(FunctionOpInterface function,
                                  BlockArgument argument, ShapeTable &table,
                                  llvm::StringMap<DimExpr> &named) {
  auto type = cast<RankedTensorType>(argument.getType());
  unsigned number = argument.getArgNumber();
  std::string name = getArgumentName(argument);
  auto dims =
      function.getArgAttrOfType<ArrayAttr>(number, PdOpDialect::kDimsAttrName);

  Dims shape;
  for (int64_t axis = 0; axis < type.getRank(); ++axis) {
    DimAttr dim = dims ? cast<DimAttr>(dims[axis]) : nullptr;
    StringRef dimName = dim && dim.getName() ? dim.getName().getValue() : "";
    DimExpr extent = type.getDimSize(axis);
    if (type.isDynamicDim(axis))
      extent = table.makeSymbol({SymbolOrigin::Kind::Extent, argument, axis,
                                 dimName.empty() || named.contains(dimName)
                                     ? name + "[" + std::to_string(axis) + "]"
                                     : dimName.str()});
    shape.push_back(extent);
    if (!dim)
      continue;

    SmallVector<Constraint> facts = getStatedFacts(dim, extent);
    if (!dimName.empty())
      facts.push_back({Constraint::Kind::Equal, extent,
                       named.try_emplace(dimName, extent).first->second});
    for (const Constraint &fact : facts) {
      std::optional<std::string> error =
          table.require(fact, function.getLoc(), [&] {
            return "input '" + name +
                   "' breaks a fact stated about dimension " +
                   std::to_string(axis);
          });
      if (error)
        return emitError(function.getLoc(), *error);
    }
  }
  table.bind(argument,
             {type.getElementType(), table.simplify(shape), std::nullopt});
  return success();
}

//===----------------------------------------------------------------------===//
// Upstream's ops
//===----------------------------------------------------------------------===//

/// Recognises what `DimEmitter` writes for a broadcast: `a == 1 ? b : a`. The
/// checks before it have established that the two are broadcastable.
static std::optional<DimExpr> evaluateSelect(arith::SelectOp select,
                                             ShapeTable &table) {
  auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() != arith::CmpIPredicate::eq ||
      test.getLhs() != select.getFalseValue() ||
      table.getIndex(test.getRhs()) != 1)
    return std::nullopt;
  DimExpr first = table.getIndex(select.getFalseValue());
  return broadcast(first, table.getIndex(select.getTrueValue()));
}

static std::optional<DimExpr> evaluateIndex(Operation *op, ShapeTable &table) {
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return evaluateSelect(select, table);
  auto dim = dyn_cast<tensor::DimOp>(op);
  if (!dim)
    return evaluateIndexOp(
        op, [&](Value operand) { return table.getIndex(operand); });
  std::optional<int64_t> axis = dim.getConstantIndex();
  if (!axis || !isa<RankedTensorType>(dim.getSource().getType()) || *axis < 0 ||
      *axis >= getRank(dim.getSource()))
    return std::nullopt;
  return table.getShape(dim.getSource())[*axis];
}

static Dims evaluateElements(tensor::FromElementsOp list, ShapeTable &table) {
  Dims contents;
  for (auto [position, element] : llvm::enumerate(list.getElements())) {
    auto cast = element.getDefiningOp<arith::IndexCastOp>();
    if (std::optional<int64_t> constant = getConstantIntValue(element))
      contents.push_back(*constant);
    else if (cast && cast.getIn().getType().isIndex())
      contents.push_back(table.getIndex(cast.getIn()));
    else
      contents.push_back(
          table.makeSymbol({SymbolOrigin::Kind::Element, list,
                            static_cast<int64_t>(position), ""}));
  }
  return contents;
}

/// Adds the results of a tensor op that has no rule of its own, if it can.
static void inferUpstreamShapes(Operation *op, ShapeContext &context) {
  if (!llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>))
    return;
  if (auto empty = dyn_cast<tensor::EmptyOp>(op)) {
    Dims shape;
    for (OpFoldResult size : empty.getMixedSizes())
      shape.push_back(size.is<Value>()
                          ? context.getTable().getIndex(size.get<Value>())
                          : *getConstantIntValue(size));
    (void)context.addResult(empty.getType().getElementType(), shape);
  } else if (auto list = dyn_cast<tensor::FromElementsOp>(op)) {
    RankedTensorType type = list.getType();
    (void)context.addResult(type.getElementType(), Dims(type.getShape()),
                            evaluateElements(list, context.getTable()));
  } else if (auto cast = dyn_cast<tensor::CastOp>(op)) {
    if (Value source = cast.getSource();
        isa<RankedTensorType>(source.getType()))
      (void)context.addResult(getElementTypeOrSelf(source),
                              context.getShape(source),
                              context.getTable().getKnownContents(source));
  } else if (auto destinationStyle =
                 dyn_cast<DestinationStyleOpInterface>(op)) {
    for (OpResult result : op->getResults())
      (void)context.addResultLike(
          destinationStyle.getTiedOpOperand(result)->get());
  }
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// Constraints hold throughout their scope, so they must not come from ops that
/// another dialect's control flow may skip.
static LogicalResult rejectConditionalRules(Operation *op) {
  WalkResult result = op->walk([](SymbolicShapeOpInterface nested) {
    nested->emitOpError("is not supported under control flow");
    return WalkResult::interrupt();
  });
  return failure(result.wasInterrupted());
}

static LogicalResult analyzeOp(Operation *op, ShapeTable &table,
                               RuleObserver observer);

static LogicalResult analyzeRegions(Operation *op, ShapeTable &table,
                                    RuleObserver observer) {
  auto analyzeBlock = [&](Block &block) {
    return success(llvm::all_of(block, [&](Operation &nested) {
      return succeeded(analyzeOp(&nested, table, observer));
    }));
  };
  RegionAnalysis regions{table, analyzeBlock, /*trustsTypes=*/!observer};
  if (auto branch = dyn_cast<IfOp>(op))
    return regions.analyze(branch);
  if (auto loop = dyn_cast<WhileOp>(op))
    return regions.analyze(loop);
  return op->getNumRegions() == 0 ? success()
                                  : analyzeBlock(op->getRegion(0).front());
}

static LogicalResult analyzeOp(Operation *op, ShapeTable &table,
                               RuleObserver observer) {
  ShapeContext context(table, op);
  if (auto rule = dyn_cast<SymbolicShapeOpInterface>(op)) {
    if ((observer && failed(observer.check(op))) ||
        failed(analyzeRegions(op, table, observer)) ||
        failed(rule.inferSymbolicShapes(context)) ||
        (observer && failed(observer.adopt(op, context.getResults()))))
      return failure();
  } else if (auto assuming = dyn_cast<shape::AssumingOp>(op)) {
    // Its region always runs.
    if (failed(analyzeRegions(op, table, observer)))
      return failure();
    for (auto [result, value] : llvm::zip_equal(
             op->getResults(), assuming.getBody()->back().getOperands()))
      if (isa<RankedTensorType>(value.getType()))
        table.bind(result, {getElementTypeOrSelf(value), table.getShape(value),
                            table.getKnownContents(value)});
  } else if (failed(rejectConditionalRules(op))) {
    return failure();
  } else if (op->getNumResults() == 1 && op->getResult(0).getType().isIndex()) {
    if (std::optional<DimExpr> value = evaluateIndex(op, table))
      table.bindIndex(op->getResult(0), *value);
  } else {
    inferUpstreamShapes(op, context);
  }

  for (auto [inferred, result] :
       llvm::zip(context.getResults(), op->getResults())) {
    table.bind(result, inferred);
    auto declared = cast<RankedTensorType>(result.getType());
    for (int64_t axis = 0; axis < declared.getRank(); ++axis)
      if (!declared.isDynamicDim(axis))
        context.requireEqual(inferred.shape[axis], declared.getDimSize(axis),
                             "declares another extent for dimension " +
                                 Twine(axis));
  }
  return failure(context.hasFailed());
}

FailureOr<ShapeTable> pdop::analyzeShapes(FunctionOpInterface function,
                                          RuleObserver observer) {
  ShapeTable table;
  if (function.isExternal())
    return table;

  llvm::StringMap<DimExpr> named;
  for (BlockArgument argument : function.getArguments())
    if (isa<RankedTensorType>(argument.getType()) &&
        failed(bindArgument(function, argument, table, named)))
      return failure();
  for (Block &block : function.getFunctionBody())
    for (Operation &op : block)
      if (failed(block.isEntryBlock() ? analyzeOp(&op, table, observer)
                                      : rejectConditionalRules(&op)))
        return failure();
  return table;
}
