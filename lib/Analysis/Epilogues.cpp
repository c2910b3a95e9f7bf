//===- Epilogues.cpp - What can follow a sum in one pass ------------------===//

#include "PdOp/Analysis/Epilogues.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"

using namespace mlir;
using namespace mlir::pdop;

Operation *pdop::getNextInEpilogue(Value value, ShapeTable &shapes) {
  if (!value.hasOneUse())
    return nullptr;
  Operation *user = *value.user_begin();
  bool follows = user->hasTrait<Elementwise>() && user->getNumResults() == 1 &&
                 user->getBlock() == value.getParentBlock() &&
                 shapes.getShape(user->getResult(0)) == shapes.getShape(value);
  return follows ? user : nullptr;
}
