//===- OpNames.cpp - What the name of a Paddle op stands for --------------===//

#include "OpNames.h"

#include "Complex.h"
#include "Json.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

OpKind pdop::classifyOp(StringRef tag) {
  return llvm::StringSwitch<OpKind>(tag)
      .Case("p", OpKind::Parameter)
      .Cases("1.data", "1.feed", OpKind::Input)
      .Case("1.fetch", OpKind::Output)
      .Case("0.combine", OpKind::CombineList)
      .Case("0.split", OpKind::SplitList)
      .Case("0.slice", OpKind::IndexList)
      .Case("1.if", OpKind::If)
      .Case("1.while", OpKind::While)
      .Case("1.select_input", OpKind::Select)
      .Case("1.pylayer", OpKind::CustomLayer)
      .Default(OpKind::Computation);
}

std::string pdop::getPaddleOpName(StringRef tag) {
  if (classifyOp(tag) == OpKind::Parameter)
    return "builtin.parameter";
  auto [id, name] = tag.split('.');
  StringRef dialect = llvm::StringSwitch<StringRef>(id)
                          .Case("0", "builtin")
                          .Case("1", "pd_op")
                          .Case("2", "cf")
                          .Case("3", "custom_op")
                          .Case("4", "pd_dist")
                          .Default("");
  return dialect.empty() ? tag.str() : (dialect + "." + name).str();
}

StringRef pdop::getComputationName(StringRef tag) {
  tag.consume_back("_");
  return tag.split('.').second;
}

std::optional<RegisteredOperationName>
pdop::lookupComputation(StringRef tag, MLIRContext *context) {
  if (!tag.starts_with("1."))
    return std::nullopt;
  StringRef own = getComputationName(tag);
  // These have no attributes, and neither has `assign`.
  if (isComplexAccessor(own))
    own = "assign";
  std::optional<RegisteredOperationName> name =
      RegisteredOperationName::lookup(("pd_op." + own).str(), context);
  if (!name || name->hasTrait<Internal>() ||
      !name->hasTrait<OpTrait::ZeroRegions>())
    return std::nullopt;
  return name;
}

std::optional<unsigned> pdop::getOverwrittenOperand(StringRef tag) {
  // The file does not say which operand it is; with few exceptions, the first.
  // Batch norm and trained quantisation leave their input alone and update only
  // their running statistics, which a compiled model holds constant.
  return llvm::StringSwitch<std::optional<unsigned>>(tag)
      .Cases("1.batch_norm_", "1.sync_batch_norm_", std::nullopt)
      .StartsWith("1.fake_quantize_", std::nullopt)
      .Cases("1.assign_out_", "1.where_", 1)
      .Cases("1.array_pop", "1.share_data", 0)
      .EndsWith("_", 0)
      .Default(std::nullopt);
}

static void tallyUnsupportedOps(JsonValue block, bool isNested,
                                MLIRContext *context,
                                std::map<std::string, int64_t> &counts) {
  for (JsonValue op : block["ops"].getItems()) {
    StringRef tag = op["#"].getString();
    if (isNested && tag == kYieldTag)
      continue;

    std::vector<JsonValue> regions;
    if (std::optional<JsonValue> list = op.find("regions"))
      regions = list->getItems();
    OpKind kind = classifyOp(tag);
    // A custom layer's second region computes its gradient.
    if (kind == OpKind::CustomLayer && regions.size() == 2)
      regions.pop_back();
    if ((!regions.empty() &&
         !llvm::is_contained({OpKind::If, OpKind::While, OpKind::CustomLayer},
                             kind)) ||
        (kind == OpKind::Computation && !lookupComputation(tag, context)))
      ++counts[getPaddleOpName(tag)];

    for (JsonValue region : regions)
      for (JsonValue nested : region["blocks"].getItems())
        tallyUnsupportedOps(nested, /*isNested=*/true, context, counts);
  }
}

std::map<std::string, int64_t> pdop::countUnsupportedOps(JsonValue block,
                                                         MLIRContext *context) {
  std::map<std::string, int64_t> counts;
  tallyUnsupportedOps(block, /*isNested=*/false, context, counts);
  return counts;
}
