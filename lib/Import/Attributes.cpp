//===- Attributes.cpp - Paddle's attributes as builtin ones ---------------===//
//
// Integers and floats take their widest type. Format versions differ in little
// but those widths, so the dialect sees one form of each attribute.
//
//===----------------------------------------------------------------------===//

#include "Attributes.h"

#include "Json.h"
#include "Types.h"

#include "mlir/IR/Builders.h"

#include <limits>

using namespace mlir;
using namespace mlir::pdop;

bool pdop::isInertAttribute(StringRef name) {
  static constexpr llvm::StringLiteral names[] = {
      "chunk_id",      "op_callstack", "op_device",     "op_dist_attr",
      "op_namescope",  "op_role",      "op_role_var",   "origin_id",
      "persistable",   "place",        "stop_gradient", "struct_name",
      "sym_shape_str", "trainable"};
  return llvm::is_contained(names, name);
}

/// JSON has no non-finite numbers, so Paddle writes those under another key.
static double readFloat(JsonValue json) {
  std::optional<JsonValue> special = json.find("VD");
  if (!special)
    return json["D"].getNumber();

  StringRef text = special->getString();
  if (text == "INF")
    return std::numeric_limits<double>::infinity();
  if (text == "-INF")
    return -std::numeric_limits<double>::infinity();
  if (!text.equals_insensitive("NaN"))
    special->reject("expected INF, -INF or NaN");
  return std::numeric_limits<double>::quiet_NaN();
}

static Attribute readScalar(JsonValue payload, Builder builder) {
  Type type = readElementTypeName(payload[0], builder.getContext());
  if (!type)
    return {};
  if (type.isInteger(1))
    return builder.getBoolAttr(payload[1].getBool());
  if (isa<IntegerType>(type))
    return builder.getI64IntegerAttr(payload[1].getInteger());
  return builder.getF64FloatAttr(payload[1].getNumber());
}

static Attribute wrapType(Type type) {
  return type ? TypeAttr::get(type) : Attribute();
}

/// Returns null for a value that stands for "not given", and on a fault.
static Attribute readAttribute(JsonValue json, Builder builder) {
  StringRef tag = json["#"].getString();
  if (tag == "NULL")
    return {};
  if (tag == "0.a_bool")
    return builder.getBoolAttr(json["D"].getBool());
  if (tag == "0.a_i32" || tag == "0.a_i64" || tag == "0.a_index")
    return builder.getI64IntegerAttr(json["D"].getInteger());
  if (tag == "0.a_f32" || tag == "0.a_f64")
    return builder.getF64FloatAttr(readFloat(json));
  if (tag == "0.a_str" || tag == "0.a_tensorname" || tag == "1.a_layout")
    return builder.getStringAttr(json["D"].getString());
  if (tag == "1.a_scalar")
    return readScalar(json["D"], builder);
  if (tag == "0.a_type")
    return wrapType(readElementType(json["D"], builder.getContext()));

  if (tag == "1.a_dtype") {
    if (json["D"].getString().starts_with("Undefined"))
      return {};
    return wrapType(readElementTypeName(json["D"], builder.getContext()));
  }

  if (tag == "1.a_intarray") {
    SmallVector<int64_t> values;
    for (JsonValue item : json["D"].getItems())
      values.push_back(item.getInteger());
    return builder.getI64ArrayAttr(values);
  }

  if (tag == "0.a_array") {
    SmallVector<Attribute> values;
    for (JsonValue item : json["D"].getItems()) {
      if (Attribute value = readAttribute(item, builder))
        values.push_back(value);
      else
        item.reject("an array's item has no value");
    }
    return builder.getArrayAttr(values);
  }

  json.reject("unsupported kind of attribute '" + tag + "'");
  return {};
}

NamedAttrList pdop::readAttributes(JsonValue op, RegisteredOperationName name) {
  Builder builder(name.getContext());
  NamedAttrList attributes;
  for (JsonValue entry : op["A"].getItems()) {
    StringAttr key = builder.getStringAttr(entry["N"].getString());
    if (isInertAttribute(key))
      continue;
    // ODS declares the segment sizes as an attribute, but they are ours to set.
    if (!llvm::is_contained(name.getAttributeNames(), key) ||
        key.strref().ends_with("SegmentSizes"))
      entry.reject("unsupported attribute '" + key.strref() + "'");
    else if (attributes.get(key))
      entry.reject("attribute '" + key.strref() + "' is given twice");
    else if (Attribute value = readAttribute(entry["AT"], builder))
      attributes.append(key, value);
  }
  return attributes;
}

std::optional<JsonValue> pdop::findAttributePayload(JsonValue op,
                                                    StringRef name) {
  for (JsonValue entry : op["A"].getItems())
    if (entry["N"].getString() == name)
      return entry["AT"]["D"];
  return std::nullopt;
}

JsonValue pdop::getAttributePayload(JsonValue op, StringRef name) {
  if (std::optional<JsonValue> payload = findAttributePayload(op, name))
    return *payload;
  op["A"].reject("attribute '" + name + "' is missing");
  return op;
}
