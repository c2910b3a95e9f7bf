//===- ValueTable.cpp - What a program's value ids stand for --------------===//

#include "ValueTable.h"

#include "Json.h"

using namespace mlir;
using namespace mlir::pdop;

/// The id of an omitted operand, and of a result that is not produced.
constexpr int64_t kNoValueId = 0;

ValueTable::Cell ValueTable::addCell(Value value) {
  contents.push_back(value);
  return contents.size() - 1;
}

void ValueTable::define(JsonValue result, Entry entry, StringRef key) {
  int64_t id = result[key].getInteger();
  if (id == kNoValueId)
    return;
  if (!entries.emplace(id, std::move(entry)).second)
    return result.reject("value " + Twine(id) + " is defined twice");
  ids.push_back(id);
}

ValueTable::Updates ValueTable::leaveRegion(const Snapshot &outside) {
  while (ids.size() > outside.definitions)
    entries.erase(ids.pop_back_val());
  Updates updates;
  for (auto [cell, before] : llvm::enumerate(outside.contents))
    if (contents[cell] != before)
      updates[cell] = contents[cell];
  contents = outside.contents;
  return updates;
}

ValueTable::Entry ValueTable::lookup(JsonValue operand) const {
  int64_t id = operand["%"].getInteger();
  if (auto found = entries.find(id); found != entries.end())
    return found->second;
  if (id != kNoValueId)
    operand.reject("value " + Twine(id) + " is used before it is defined");
  return {};
}

std::optional<ValueTable::Cell>
ValueTable::lookupTensor(JsonValue operand) const {
  Entry entry = lookup(operand);
  if (!entry.isList && !entry.cells.empty())
    return entry.cells.front();
  operand.reject("expected a tensor");
  return std::nullopt;
}

SmallVector<ValueTable::Cell, 1>
ValueTable::lookupList(JsonValue operand) const {
  Entry entry = lookup(operand);
  if (!entry.isList)
    operand.reject("expected a list of tensors");
  return std::move(entry.cells);
}
