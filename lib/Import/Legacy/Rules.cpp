//===- Rules.cpp - Applying a row of the table ----------------------------===//

#include "Legacy/Rules.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pdop::legacy;

static SmallVector<StringRef> splitList(StringRef list,
                                        StringRef separator = " ") {
  SmallVector<StringRef> items;
  llvm::SplitString(list, items, separator);
  return items;
}

static Value takeScalarOperand(Translation &op, StringRef spelling) {
  auto [sources, ifAbsent] = spelling.split('=');
  if (Value scalar = op.takeScalar(splitList(sources, "|")))
    return scalar;
  int64_t value = 0;
  if (ifAbsent.getAsInteger(10, value))
    op.reject("'" + sources + "' is missing");
  return op.createIntegers({value});
}

static SmallVector<Value> takeOperand(Translation &op, StringRef spelling) {
  if (spelling.consume_front("["))
    return {op.takeIntegers(splitList(spelling.drop_back(), "|"))};
  if (spelling.consume_front("<"))
    return {takeScalarOperand(op, spelling.drop_back())};
  if (spelling.consume_back("*"))
    return op.takeInputs(spelling);
  if (spelling.consume_back("?") && !op.hasInput(spelling))
    return {};
  return {op.takeInput(spelling)};
}

static void adjustAttribute(Translation &op, StringRef spelling) {
  if (spelling.consume_front("-")) {
    op.take<Attribute>(spelling);
  } else if (auto [name, old] = spelling.split('='); !old.empty()) {
    if (auto value = op.take<Attribute>(old))
      op.getAttributes().set(name, value);
  } else {
    auto [fixed, text] = spelling.split(':');
    double only = 0;
    text.getAsDouble(only);
    if (op.takeNumber(fixed, only) != only)
      op.reject("attribute '" + fixed + "' is supported only as " + text);
  }
}

static NamedAttrList takeAttributes(Translation &op, const Rule &rule) {
  for (StringRef spelling : splitList(rule.attributes))
    adjustAttribute(op, spelling);
  Builder &builder = op.getBuilder();
  if (op.getAttributes().get("data_format") ==
      builder.getStringAttr("AnyLayout"))
    op.take<Attribute>("data_format");

  NamedAttrList taken;
  OperationName name(("pd_op." + rule.name).str(), builder.getContext());
  for (StringAttr key : name.getAttributeNames()) {
    if (key.strref().ends_with("dtype")) {
      if (Type type = op.takeElementType(key))
        taken.append(key, TypeAttr::get(type));
    } else if (!key.strref().ends_with("SegmentSizes")) {
      if (auto value = op.take<Attribute>(key))
        taken.append(key, value);
    }
  }
  return taken;
}

static Type parseElementType(StringRef spelling, Builder &builder) {
  unsigned width = 0;
  if (spelling.substr(1).getAsInteger(10, width))
    return builder.getF32Type();
  return spelling.starts_with("u")
             ? builder.getIntegerType(width, /*isSigned=*/false)
             : builder.getIntegerType(width);
}

Value mlir::pdop::legacy::applyRule(Translation &op, const Rule &rule,
                                    ArrayRef<Value> given) {
  SmallVector<SmallVector<Value>> operands;
  const Value *nextGiven = given.begin();
  for (StringRef spelling : splitList(rule.operands)) {
    if (spelling.consume_front("-"))
      op.dropInputs(spelling);
    else if (spelling == "$")
      operands.push_back({*nextGiven++});
    else
      operands.push_back(takeOperand(op, spelling));
  }

  SmallVector<std::pair<StringRef, size_t>> slots;
  SmallVector<Type> elements;
  for (StringRef spelling : splitList(rule.results)) {
    auto [slot, element] = spelling.split(':');
    size_t count = slot.consume_back("*") ? op.countOutputs(slot) : 1;
    slots.emplace_back(slot, count);
    elements.append(count, parseElementType(element, op.getBuilder()));
  }

  SmallVector<Value> results =
      op.create(rule.name, operands, takeAttributes(op, rule), elements);
  if (results.empty())
    return {};
  ArrayRef<Value> rest = results;
  for (auto [slot, count] : slots) {
    op.define(slot, rest.take_front(count));
    rest = rest.drop_front(count);
  }
  return results.front();
}
