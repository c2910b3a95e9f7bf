//===- LayoutRemarks.cpp - Why transposes remain --------------------------===//

#include "LayoutRemarks.h"

#include "CurrentLayouts.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "Transposes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::pdop;

/// Says why a transpose of `value` has not moved past `neighbour`, which is on
/// its NCHW side and is null for a block's argument.
static std::string describeObstacle(Operation *neighbour, Value value,
                                    LayoutPolicy policy) {
  if (!neighbour)
    return isa<func::FuncOp>(value.getParentBlock()->getParentOp())
               ? "the function's argument keeps its layout"
               : "the region's argument keeps its layout";
  if (isa<func::ReturnOp>(neighbour))
    return "the function's result keeps its layout";
  std::string name = "'" + neighbour->getName().getStringRef().str() + "'";
  if (!hasChoiceOfLayout(neighbour))
    return name + " cannot change its layout";
  if (cast<LayoutOpInterface>(neighbour).getPreferredLayout(policy) ==
      Layout::NCHW)
    return name + " prefers NCHW";
  return "changing the layout of " + name + " would not move fewer bytes";
}

/// The op on the NCHW side of `op` that has least freedom.
static Operation *findObstacle(TransposeOp op, Layout target) {
  if (target == Layout::NHWC)
    return op.getX().getDefiningOp();
  auto users = op->getUsers();
  auto fixed = llvm::find_if_not(users, hasChoiceOfLayout);
  return fixed == users.end() ? *users.begin() : *fixed;
}

void pdop::explainTransposes(Block &block, ShapeTable &shapes,
                             LayoutPolicy policy) {
  for (TransposeOp op : block.getOps<TransposeOp>()) {
    Dims shape = shapes.getShape(op.getX());
    InFlightDiagnostic remark = emitRemark(op.getLoc(), "transpose of ");
    remark << shapes.str(shape);
    if (std::optional<Layout> target = getTransposeTarget(op))
      remark << " to " << stringifyEnum(*target) << " remains: "
             << describeObstacle(findObstacle(op, *target), op.getX(), policy);
    else
      remark << " remains: it is more than a change of layout";
    if (!movesData(shape, op.getPermutation()))
      remark << " (it moves no data)";
  }
}
