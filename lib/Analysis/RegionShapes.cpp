//===- RegionShapes.cpp - Shapes in branches and loops --------------------===//
//
// A loop is first analysed as if no carried extent changed. Those that its body
// does not give back become symbols, and it is analysed again.
//
//===----------------------------------------------------------------------===//

#include "RegionShapes.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::pdop;

/// Each level of loops may multiply the work, so deeper ones get no guesses.
constexpr int kMaxGuessedDepth = 4;

static void requireDeclaredExtents(ValueRange values, Operation *op,
                                   ShapeContext &context) {
  for (auto [value, result] : llvm::zip_equal(values, op->getResults()))
    for (auto [extent, declared] :
         llvm::zip(context.getShape(value),
                   cast<ShapedType>(result.getType()).getShape()))
      if (!ShapedType::isDynamic(declared))
        context.requireEqual(extent, declared,
                             "declares another extent for result " +
                                 Twine(result.getResultNumber()));
}

LogicalResult RegionAnalysis::analyze(IfOp op) {
  ShapeContext context(table, op);
  for (Block *branch : {op.getBody(0), op.getBody(1)}) {
    table.openScope(branch);
    if (failed(analyzeBlock(*branch)))
      return failure();
    if (trustsTypes)
      requireDeclaredExtents(branch->back().getOperands(), op, context);
    table.closeScope();
  }
  return failure(context.hasFailed());
}

namespace {

/// The extents of a loop's carried values that are taken to be the initial ones
/// in every iteration.
class KeptExtents {
public:
  KeptExtents(WhileOp loop, RegionAnalysis &analysis)
      : loop(loop), analysis(analysis), table(analysis.table) {
    for (Value init : loop.getInits())
      initial.push_back(table.getShape(init));
  }

  /// Analyses the body, and gives up the extents that it changes. The table is
  /// right only if there are none, which the result tells.
  FailureOr<bool> tryBody();
  void giveUpAll();

private:
  /// A carried value and one of its axes.
  using Extent = std::pair<size_t, size_t>;

  bool isDeclared(Extent extent) {
    return analysis.trustsTypes &&
           !cast<ShapedType>(loop.getResult(extent.first).getType())
                .isDynamicDim(extent.second);
  }
  void bindArguments(ShapeContext &context);

  WhileOp loop;
  RegionAnalysis &analysis;
  ShapeTable &table;
  SmallVector<Dims> initial;
  DenseSet<Extent> changing;
};

} // namespace

void KeptExtents::bindArguments(ShapeContext &context) {
  for (BlockArgument carried : loop.getBody()->getArguments()) {
    Dims shape = initial[carried.getArgNumber()];
    for (auto [axis, extent] : llvm::enumerate(shape))
      if (changing.contains({carried.getArgNumber(), axis}))
        extent = context.makeUnknownExtent();
    table.bind(carried, {getElementTypeOrSelf(carried), shape, std::nullopt});
  }
}

FailureOr<bool> KeptExtents::tryBody() {
  ShapeContext context(table, loop);
  table.openScope(loop.getBody());
  bindArguments(context);
  if (failed(analysis.analyzeBlock(*loop.getBody())) ||
      failed(loop.checkCarried(loop.getNextValues(), context)))
    return failure();
  context.requireEqual(product(table.getShape(loop.getNextCond())), 1,
                       "needs one element in its condition");
  if (analysis.trustsTypes)
    requireDeclaredExtents(loop.getNextValues(), loop, context);
  if (context.hasFailed())
    return failure();

  size_t before = changing.size();
  for (auto [number, next] : llvm::enumerate(loop.getNextValues()))
    for (auto [axis, extent] : llvm::enumerate(table.getShape(next)))
      if (!isDeclared({number, axis}) &&
          extent != table.simplify(initial[number][axis]))
        changing.insert({number, axis});
  table.closeScope();
  return changing.size() == before;
}

void KeptExtents::giveUpAll() {
  for (auto [number, shape] : llvm::enumerate(initial))
    for (size_t axis = 0; axis < shape.size(); ++axis)
      if (!isDeclared({number, axis}))
        changing.insert({number, axis});
}

static int countEnclosingLoops(Operation *op) {
  int depth = 0;
  while ((op = op->getParentOfType<WhileOp>()))
    ++depth;
  return depth;
}

/// Leaves `table` as it was on failure. A contradiction is no error yet: it may
/// lie in a branch that only runs once an extent has changed.
static LogicalResult guessKeptExtents(KeptExtents &kept, ShapeTable &table,
                                      MLIRContext *context) {
  ScopedDiagnosticHandler silence(
      context, [thread = llvm::get_threadid()](Diagnostic &) {
        return success(llvm::get_threadid() == thread);
      });
  const ShapeTable outside = table;
  while (true) {
    FailureOr<bool> holds = kept.tryBody();
    if (holds.value_or(false))
      return success();
    table = outside;
    if (failed(holds))
      return failure();
  }
}

LogicalResult RegionAnalysis::analyze(WhileOp op) {
  ShapeContext context(table, op);
  if (failed(op.checkCarried(op.getInits(), context)))
    return failure();
  if (trustsTypes)
    requireDeclaredExtents(op.getInits(), op, context);
  if (context.hasFailed())
    return failure();

  KeptExtents kept(op, *this);
  if (countEnclosingLoops(op) < kMaxGuessedDepth &&
      succeeded(guessKeptExtents(kept, table, op.getContext())))
    return success();
  kept.giveUpAll();
  return kept.tryBody();
}
