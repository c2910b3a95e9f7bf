//===- Complex.cpp - Complex tensors as pairs of real ones ----------------===//

#include "Complex.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::pdop;

using Values = SmallVector<Value>;

static bool isComplexTensor(Value value) {
  return isa<ComplexType>(getElementTypeOrSelf(value));
}

static Type getTargetType(const NamedAttrList &attributes) {
  auto type = dyn_cast_if_present<TypeAttr>(attributes.get("dtype"));
  return type ? type.getValue() : Type();
}

bool pdop::isComplexAccessor(StringRef name) {
  return llvm::is_contained<StringRef>(
      {"angle", "as_complex", "as_real", "complex", "conj", "imag", "real"},
      name);
}

bool pdop::involvesComplex(StringRef name, ArrayRef<Values> operands,
                           const NamedAttrList &attributes) {
  return isComplexAccessor(name) || name.starts_with("fft_") ||
         (name == "cast" &&
          isa_and_present<ComplexType>(getTargetType(attributes))) ||
         llvm::any_of(operands, [](ArrayRef<Value> group) {
           return llvm::any_of(group, isComplexTensor);
         });
}

/// Whether the op does the same to both parts, and never mixes them.
static bool isPartwise(StringRef name) {
  static constexpr llvm::StringLiteral names[] = {"assign",
                                                  "concat",
                                                  "expand",
                                                  "flatten",
                                                  "flip",
                                                  "frame",
                                                  "gather",
                                                  "index_select",
                                                  "mean",
                                                  "overlap_add",
                                                  "reshape",
                                                  "roll",
                                                  "set_value_with_tensor",
                                                  "share_data",
                                                  "slice",
                                                  "split",
                                                  "split_with_num",
                                                  "squeeze",
                                                  "stack",
                                                  "strided_slice",
                                                  "sum",
                                                  "tile",
                                                  "transpose",
                                                  "unsqueeze"};
  return llvm::is_contained(names, name);
}

namespace {

struct Parts {
  Value real;
  Value imag;
};

/// After an error, every method returns null values.
class ComplexSplitter {
public:
  ComplexSplitter(OpBuilder &builder, Location loc, RealOpCreator creator)
      : builder(builder), loc(loc), creator(creator) {}

  /// Each of these returns nothing if it does not know the op.
  Values splitUnary(StringRef name, Value x, const NamedAttrList &attributes);
  Values splitBinary(StringRef name, Value x, Value y,
                     const NamedAttrList &attributes);
  Values splitPartwise(StringRef name, ArrayRef<Values> operands,
                       NamedAttrList attributes, size_t results);

  bool hasFailed() const { return isFailed; }

private:
  Values createAll(StringRef name, ArrayRef<Values> operands,
                   const NamedAttrList &attributes, size_t results) {
    Values created;
    if (!isFailed)
      created =
          creator(name, operands, attributes,
                  SmallVector<Type>(results, name.starts_with("shape")
                                                 ? Type(builder.getI64Type())
                                                 : builder.getF32Type()));
    isFailed = created.empty();
    created.resize(results);
    return created;
  }
  Value create(StringRef name, ArrayRef<Value> operands,
               const NamedAttrList &attributes = {}) {
    return createAll(
               name,
               llvm::map_to_vector(operands, [](Value x) { return Values{x}; }),
               attributes, 1)
        .front();
  }
  NamedAttrList describe(StringRef name, Attribute value) {
    return {builder.getNamedAttr(name, value)};
  }
  Value createCast(Value x, Type type) {
    return create("cast", {x}, describe("dtype", TypeAttr::get(type)));
  }
  Value createZero() {
    return builder.create<ConstantOp>(
        loc, makeSplat(RankedTensorType::get({1}, builder.getF32Type()), 0));
  }
  Parts getParts(Value x);
  Value join(Value real, Value imag);
  Value join(ArrayRef<Value> parts) { return join(parts[0], parts[1]); }

  OpBuilder &builder;
  Location loc;
  RealOpCreator creator;
  bool isFailed = false;
};

} // namespace

Parts ComplexSplitter::getParts(Value x) {
  if (auto pair = x.getDefiningOp<UnrealizedConversionCastOp>())
    return {pair.getOperand(0), pair.getOperand(1)};
  return {x, create("full_like", {x, createZero()})};
}

Value ComplexSplitter::join(Value real, Value imag) {
  if (isFailed)
    return {};
  auto type = cast<RankedTensorType>(real.getType());
  return builder
      .create<UnrealizedConversionCastOp>(
          loc, type.clone(ComplexType::get(type.getElementType())),
          ValueRange{real, imag})
      .getResult(0);
}

Values ComplexSplitter::splitUnary(StringRef name, Value x,
                                   const NamedAttrList &attributes) {
  NamedAttrList lastAxis = describe("axis", builder.getI64IntegerAttr(-1));
  if (name == "as_complex") {
    lastAxis.append("num", builder.getI64IntegerAttr(2));
    return {join(createAll("unstack", {{x}}, lastAxis, 2))};
  }
  if (name == "fft_r2c")
    return {join(createAll(name, {{x}}, attributes, 2))};

  auto [real, imag] = getParts(x);
  if (name == "real" || name == "imag")
    return {create("assign", {name == "real" ? real : imag})};
  if (name == "as_real")
    return createAll("stack", {{real, imag}}, lastAxis, 1);
  if (name == "fft_c2c")
    return {join(createAll(name, {{real}, {imag}}, attributes, 2))};
  if (name == "fft_c2r")
    return {create(name, {real, imag}, attributes)};
  if (name == "angle")
    return {create("atan2", {imag, real})};
  if (name == "conj" && !isComplexTensor(x))
    return {create("assign", {x})};
  if (name == "conj") {
    Value minusOne = builder.create<ConstantOp>(
        loc, makeSplat(RankedTensorType::get({1}, builder.getF32Type()), -1));
    // Adding a bias of +0 would lose the sign of a zero.
    return {
        join(real, create("scale", {imag, minusOne},
                          describe("bias", builder.getF64FloatAttr(-0.0))))};
  }
  if (name == "abs") {
    // The squares of single-precision numbers cannot overflow in double.
    auto square = [&](Value part) {
      return create("square", {createCast(part, builder.getF64Type())});
    };
    Value first = square(real);
    return {createCast(
        create("sqrt", {create("add", {first, square(imag)})}),
        cast<ComplexType>(getElementTypeOrSelf(x)).getElementType())};
  }
  if (Type target = getTargetType(attributes); name == "cast" && target) {
    auto complex = dyn_cast<ComplexType>(target);
    Type part = complex ? complex.getElementType() : target;
    if (!isa<FloatType>(part))
      return {};
    real = createCast(real, part);
    return {complex ? join(real, createCast(imag, part)) : real};
  }
  if (name == "shape" || name == "shape64")
    return {create(name, {real})};
  return {};
}

Values ComplexSplitter::splitBinary(StringRef name, Value x, Value y,
                                    const NamedAttrList &attributes) {
  if (name == "complex")
    return {join(createAll("broadcast_tensors", {{x, y}}, {}, 2))};
  Parts a = getParts(x);
  if (name == "scale" || name == "pad") {
    // The bias and the padding are real numbers.
    NamedAttrList unbiased = attributes;
    unbiased.erase("bias");
    Value real = create(name, {a.real, y}, attributes);
    return {join(real, create(name, {a.imag, name == "pad" ? createZero() : y},
                              unbiased))};
  }
  Parts b = getParts(y);
  if (name == "add" || name == "subtract") {
    Value real = create(name, {a.real, b.real}, attributes);
    return {join(real, create(name, {a.imag, b.imag}, attributes))};
  }
  if (name != "multiply" && name != "matmul" && name != "divide")
    return {};
  // Dividing is multiplying by the conjugate, and dividing by a real number.
  bool divides = name == "divide";
  auto mix = [&](bool adds, ArrayRef<Value> factors) {
    StringRef product = divides ? "multiply" : name;
    Value first = create(product, factors.take_front(2), attributes);
    return create(adds ? "add" : "subtract",
                  {first, create(product, factors.take_back(2), attributes)});
  };
  Values parts = {mix(divides, {a.real, b.real, a.imag, b.imag}),
                  mix(!divides, {a.imag, b.real, a.real, b.imag})};
  if (divides) {
    Value divisor =
        create("add", {create("square", {b.real}), create("square", {b.imag})});
    for (Value &part : parts)
      part = create("divide", {part, divisor}, attributes);
  }
  return {join(parts)};
}

Values ComplexSplitter::splitPartwise(StringRef name, ArrayRef<Values> operands,
                                      NamedAttrList attributes,
                                      size_t results) {
  if (auto target = dyn_cast_if_present<ComplexType>(getTargetType(attributes)))
    attributes.set("dtype", TypeAttr::get(target.getElementType()));
  OperandGroups reals(operands);
  OperandGroups imags(operands);
  for (auto [realGroup, imagGroup] : llvm::zip_equal(reals, imags)) {
    for (auto [real, imag] : llvm::zip_equal(realGroup, imagGroup)) {
      // Integers are indices or extents, which both parts share.
      if (isa<IntegerType>(getElementTypeOrSelf(real)))
        continue;
      Parts parts = getParts(real);
      real = parts.real;
      imag = parts.imag;
    }
  }
  Values joined = createAll(name, reals, attributes, results);
  for (auto [real, imag] :
       llvm::zip_equal(joined, createAll(name, imags, attributes, results)))
    real = join(real, imag);
  return joined;
}

Values pdop::splitComplexOp(OpBuilder &builder, Location loc, StringRef name,
                            ArrayRef<Values> operands,
                            const NamedAttrList &attributes, size_t results,
                            RealOpCreator create) {
  ComplexSplitter splitter(builder, loc, create);
  Values flat;
  for (ArrayRef<Value> group : operands)
    llvm::append_range(flat, group);
  Values split;
  if (isPartwise(name) && results > 0)
    split = splitter.splitPartwise(name, operands, attributes, results);
  else if (flat.size() == 1)
    split = splitter.splitUnary(name, flat[0], attributes);
  else if (flat.size() == 2)
    split = splitter.splitBinary(name, flat[0], flat[1], attributes);
  if (splitter.hasFailed())
    return {};
  if (!split.empty() && split.size() == results)
    return split;
  emitError(loc) << "'pd_op." << name
                 << "' op is not supported in this form on complex numbers";
  return {};
}

LogicalResult pdop::eraseComplexTensors(Operation *function) {
  WalkResult walk = function->walk([](UnrealizedConversionCastOp pair) {
    if (!pair->use_empty())
      return WalkResult(emitError(pair.getLoc())
                        << "a complex tensor cannot be an output, or pass "
                           "through a branch or a loop; use paddle.as_real");
    pair.erase();
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}
