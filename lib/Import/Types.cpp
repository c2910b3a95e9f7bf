//===- Types.cpp - Paddle's types as builtin types ------------------------===//

#include "Types.h"

#include "Json.h"
#include "Limits.h"

#include "mlir/IR/Builders.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {
/// Paddle spells an element type in three ways.
struct ElementSpelling {
  StringRef tag;
  StringRef name;
  uint64_t code;
  Type (*build)(Builder builder);
};
} // namespace

static const ElementSpelling kElementSpellings[] = {
    {"0.t_bool", "bool", 0, [](Builder b) -> Type { return b.getI1Type(); }},
    {"0.t_i16", "int16", 1, [](Builder b) -> Type { return b.getI16Type(); }},
    {"0.t_i32", "int32", 2, [](Builder b) -> Type { return b.getI32Type(); }},
    {"0.t_i64", "int64", 3, [](Builder b) -> Type { return b.getI64Type(); }},
    {"0.t_f16", "float16", 4, [](Builder b) -> Type { return b.getF16Type(); }},
    {"0.t_f32", "float32", 5, [](Builder b) -> Type { return b.getF32Type(); }},
    {"0.t_f64", "float64", 6, [](Builder b) -> Type { return b.getF64Type(); }},
    {"0.t_ui8", "uint8", 20,
     [](Builder b) -> Type { return b.getIntegerType(8, /*isSigned=*/false); }},
    {"0.t_i8", "int8", 21, [](Builder b) -> Type { return b.getI8Type(); }},
    {"0.t_bf16", "bfloat16", 22,
     [](Builder b) -> Type { return b.getBF16Type(); }},
    {"0.t_c64", "complex64", 23,
     [](Builder b) -> Type { return ComplexType::get(b.getF32Type()); }},
    {"0.t_c128", "complex128", 24,
     [](Builder b) -> Type { return ComplexType::get(b.getF64Type()); }},
};

template <typename Key>
static Type findElementType(Key ElementSpelling::*field, Key key,
                            MLIRContext *context) {
  for (const ElementSpelling &spelling : kElementSpellings)
    if (spelling.*field == key)
      return spelling.build(Builder(context));
  return {};
}

static Type readSpelling(StringRef ElementSpelling::*field, JsonValue json,
                         MLIRContext *context) {
  Type type = findElementType(field, json.getString(), context);
  if (!type)
    json.reject("unsupported element type '" + json.getString() + "'");
  return type;
}

Type pdop::readElementType(JsonValue json, MLIRContext *context) {
  return readSpelling(&ElementSpelling::tag, json["#"], context);
}

Type pdop::readElementTypeName(JsonValue json, MLIRContext *context) {
  return readSpelling(&ElementSpelling::name, json, context);
}

Type pdop::getElementTypeForCode(uint64_t code, MLIRContext *context) {
  return findElementType(&ElementSpelling::code, code, context);
}

Type pdop::getStoredTypeForCode(uint64_t code, MLIRContext *context) {
  Type type = getElementTypeForCode(code, context);
  return isa_and_present<ComplexType>(type) ? Type() : type;
}

static SmallVector<int64_t> readShape(JsonValue json) {
  SmallVector<int64_t> shape;
  // Zeros are skipped, so that an empty tensor's strides fit too.
  int64_t largestSize = sizeof(double);
  for (JsonValue item : json.getItems()) {
    int64_t extent = item.getInteger();
    // Paddle multiplies its -1 like a number: instance_norm gives -channels.
    shape.push_back(extent < 0 ? ShapedType::kDynamic : extent);
    if (extent > 0 && llvm::MulOverflow(largestSize, extent, largestSize))
      json.reject("the tensor's size overflows 64 bits");
  }
  if (shape.size() > kMaxImportedRank)
    json.reject("rank " + Twine(shape.size()) + " is over the limit of " +
                Twine(kMaxImportedRank));
  return shape;
}

static RankedTensorType readTypePayload(JsonValue json, MLIRContext *context) {
  // The layout that follows the shape is "NCHW" whatever the data's layout is.
  Type elementType = readElementType(json["D"][0], context);
  SmallVector<int64_t> shape = readShape(json["D"][1]);
  if (json.hasFault())
    return {};
  return RankedTensorType::get(shape, elementType);
}

static RankedTensorType readDenseType(JsonValue json, MLIRContext *context) {
  StringRef tag = json["#"].getString();
  if (tag != "0.t_dtensor")
    json.reject("expected a dense tensor type, but found '" + tag + "'");
  return readTypePayload(json, context);
}

RankedTensorType pdop::readTensorType(JsonValue json, MLIRContext *context) {
  RankedTensorType type = readDenseType(json, context);
  if (!type || !isa<ComplexType>(type.getElementType()))
    return type;
  json["D"][0]["#"].reject("an input or a parameter cannot be complex; use "
                           "paddle.as_complex on a real one");
  return {};
}

RankedTensorType pdop::readValueType(JsonValue json, MLIRContext *context) {
  if (json["#"].getString() != "1.t_dense_tensor_array")
    return readDenseType(json, context);
  RankedTensorType item = readTypePayload(json, context);
  if (!item)
    return {};
  return RankedTensorType::Builder(item).insertDim(ShapedType::kDynamic, 0);
}
