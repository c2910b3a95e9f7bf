//===- ControlFlow.cpp - Importing branches and loops ---------------------===//
//
// An in-place op in a region may overwrite a tensor from outside. Its new value
// then becomes a further result of the branch, or is carried by the loop.
//
//===----------------------------------------------------------------------===//

#include "FunctionImporter.h"
#include "OpNames.h"
#include "ResultTypes.h"
#include "Types.h"

#include "PdOp/Dialect/PdOp/Ops/Structure.h"

#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include <array>

using namespace mlir;
using namespace mlir::pdop;

static Type readLooseType(JsonValue value, MLIRContext *context) {
  RankedTensorType type = readValueType(value["TT"], context);
  return type ? dropExtents(type) : getPlaceholderType(context);
}

static Type getLooseType(Value value) {
  return dropExtents(cast<RankedTensorType>(value.getType()));
}

static void appendToYield(Region &region, Value value) {
  Operation &yield = region.front().back();
  yield.insertOperands(yield.getNumOperands(), value);
}

SmallVector<Value> FunctionImporter::readTensors(JsonValue operands) {
  SmallVector<Value> tensors;
  for (JsonValue operand : operands.getItems())
    if (std::optional<ValueTable::Cell> cell = values.lookupTensor(operand))
      tensors.push_back(values.read(*cell));
  return tensors;
}

LogicalResult
FunctionImporter::importNestedOps(JsonValue block,
                                  std::optional<JsonValue> &yield) {
  std::vector<JsonValue> ops = block["ops"].getItems();
  if (!ops.empty() && ops.back()["#"].getString() == kYieldTag) {
    yield = ops.back();
    ops.pop_back();
  }
  for (JsonValue op : ops) {
    StringRef tag = op["#"].getString();
    if (tag == kYieldTag ||
        llvm::is_contained({OpKind::Parameter, OpKind::Input, OpKind::Output},
                           classifyOp(tag)))
      op["#"].reject("'" + getPaddleOpName(tag) + "' cannot be at this place");
    if (op.hasFault())
      break;
    if (failed(importOp(op, nextNestedIndex++)))
      return failure();
  }
  return success();
}

LogicalResult FunctionImporter::importCustomLayer(JsonValue op) {
  JsonValue block = op["regions"][0]["blocks"][0];
  if (!block["args"].getItems().empty())
    block["args"].reject("expected a block without arguments");
  std::optional<JsonValue> yield;
  if (failed(importNestedOps(block, yield)))
    return failure();
  std::vector<JsonValue> results = op["O"].getItems();
  if (!yield || (*yield)["I"].getItems().size() != results.size()) {
    op["O"].reject("expected a result for each value that the region yields");
    return success();
  }
  for (auto [result, yielded] :
       llvm::zip_equal(results, (*yield)["I"].getItems()))
    values.define(result, values.lookup(yielded));
  return success();
}

LogicalResult FunctionImporter::importRegion(JsonValue json, Location loc,
                                             Region &region,
                                             ValueTable::Updates &updates) {
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(&region);
  ValueTable::Snapshot outside = values.enterRegion();
  if (json["blocks"].getItems().size() != 1)
    json["blocks"].reject("expected one block");
  for (JsonValue argument : json["blocks"][0]["args"].getItems()) {
    Value value =
        block->addArgument(readLooseType(argument, builder.getContext()), loc);
    values.define(argument, {{values.addCell(value)}}, /*key=*/"#");
  }

  std::optional<JsonValue> yield;
  if (failed(importNestedOps(json["blocks"][0], yield)))
    return failure();
  builder.create<YieldOp>(loc, yield ? readTensors((*yield)["I"])
                                     : SmallVector<Value>());
  updates = values.leaveRegion(outside);
  return success();
}

void FunctionImporter::finishControlOp(JsonValue op, OperationState &state,
                                       ArrayRef<ValueTable::Cell> updated) {
  if (op.hasFault())
    return;
  ValueRange results = builder.create(state)->getResults();
  for (auto [json, result] : llvm::zip(op["O"].getItems(), results))
    values.define(json, {{values.addCell(result)}});
  for (auto [cell, result] :
       llvm::zip_equal(updated, results.take_back(updated.size())))
    values.overwrite(cell, result);
}

LogicalResult FunctionImporter::importIf(JsonValue op, Location loc) {
  OperationState state(loc, IfOp::getOperationName());
  state.addOperands(readTensors(op["I"]));
  for (JsonValue result : op["O"].getItems())
    state.addTypes(readLooseType(result, builder.getContext()));
  if (op["regions"].getItems().size() != 2)
    op["regions"].reject("expected two regions");

  std::array<ValueTable::Updates, 2> updates;
  SetVector<ValueTable::Cell> updated;
  for (size_t i : {0, 1}) {
    if (failed(importRegion(op["regions"][i], loc, *state.addRegion(),
                            updates[i])))
      return failure();
    for (ValueTable::Cell cell : llvm::make_first_range(updates[i]))
      updated.insert(cell);
  }
  for (ValueTable::Cell cell : updated) {
    for (size_t i : {0, 1}) {
      Value written = updates[i].lookup(cell);
      appendToYield(*state.regions[i], written ? written : values.read(cell));
    }
    state.addTypes(getLooseType(values.read(cell)));
  }
  finishControlOp(op, state, updated.getArrayRef());
  return success();
}

/// The operands are a number, and the values to take for 0 and for 1.
void FunctionImporter::importSelect(JsonValue op, Location loc) {
  SmallVector<Value> operands = readTensors(op["I"]);
  if (operands.size() != 3 || op["O"].getItems().size() != 1)
    return op.reject("expected three operands and one result");
  OperationState state(loc, IfOp::getOperationName());
  Type flag = builder.getI1Type();
  state.operands.push_back(builder.create<CastOp>(
      loc, cast<RankedTensorType>(getLooseType(operands[0])).clone(flag),
      operands[0], flag));
  state.addTypes(getLooseType(operands[1]));
  for (Value chosen : {operands[2], operands[1]}) {
    OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(state.addRegion());
    builder.create<YieldOp>(loc, chosen);
  }
  finishControlOp(op, state, {});
}

LogicalResult FunctionImporter::importWhile(JsonValue op, Location loc) {
  OperationState state(loc, WhileOp::getOperationName());
  state.addOperands(readTensors(op["I"]));
  if (op["regions"].getItems().size() != 1)
    op["regions"].reject("expected one region");
  Region &body = *state.addRegion();
  ValueTable::Updates updates;
  if (failed(importRegion(op["regions"][0], loc, body, updates)))
    return failure();
  if (op["O"].getItems().size() != body.getNumArguments())
    op["O"].reject("expected a result for each argument of the region");

  SmallVector<ValueTable::Cell> updated;
  for (auto [cell, next] : updates) {
    Value initial = values.read(cell);
    Value carried = body.addArgument(getLooseType(initial), loc);
    initial.replaceUsesWithIf(carried, [&](OpOperand &use) {
      // The region has no parent yet, and nor may those around it.
      Operation *user = use.getOwner();
      while (user && user->getParentRegion() != &body)
        user = user->getParentOp();
      return user != nullptr;
    });
    state.addOperands(initial);
    appendToYield(body, next);
    updated.push_back(cell);
  }
  state.addTypes(body.getArgumentTypes());
  finishControlOp(op, state, updated);
  return success();
}
