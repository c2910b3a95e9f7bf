//===- Translation.h - Translating one legacy op ----------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_LEGACY_TRANSLATION_H
#define PDOP_LIB_IMPORT_LEGACY_TRANSLATION_H

#include "Legacy/Description.h"

#include "mlir/IR/Builders.h"

namespace mlir::pdop::legacy {

/// Builds the ops that one legacy op becomes. A rule takes the inputs and
/// attributes that it understands, and what is left over is an error.
///
/// After the first fault, which has been reported, every method does nothing
/// and returns null or an empty list.
class Translation {
public:
  /// Returns a variable's value, or null if it has none.
  using Reader = function_ref<Value(StringAttr)>;

  Translation(OpDescription op, OpBuilder &builder, Location loc, Reader read)
      : op(std::move(op)), builder(builder), loc(loc), read(read) {}

  OpBuilder &getBuilder() { return builder; }
  Location getLoc() const { return loc; }
  NamedAttrList &getAttributes() { return op.attributes; }

  void reject(const Twine &reason);
  /// For a fault that has been reported elsewhere.
  void fail() { isFailed = true; }
  bool hasFailed() const { return isFailed; }

  bool hasInput(StringRef slot) const {
    return !op.inputs.lookup(slot).empty();
  }
  SmallVector<Value> takeInputs(StringRef slot);
  void dropInputs(StringRef slot) { op.inputs.erase(slot); }
  /// The slot must hold exactly one variable.
  Value takeInput(StringRef slot);

  /// Returns null if the op lacks the attribute, and rejects another kind.
  template <typename Kind>
  Kind take(StringRef name) {
    Attribute value = op.attributes.erase(name);
    if (value && !isa<Kind>(value))
      reject("attribute '" + name + "' is of the wrong kind");
    return dyn_cast_if_present<Kind>(value);
  }
  /// Takes a boolean, an integer or a float.
  double takeNumber(StringRef name, double ifAbsent);
  /// Takes the code of an element type. Returns null if it says "unchanged".
  Type takeElementType(StringRef name);

  // Each of these takes the first of `sources` that the op has, as a slot or as
  // an attribute, and drops the others.

  /// Returns a vector of integers, which is empty if the op has no source.
  Value takeIntegers(ArrayRef<StringRef> sources);
  /// Returns a tensor with one element, or null if the op has no source.
  Value takeScalar(ArrayRef<StringRef> sources);

  Value createConstant(TypedAttr element, ArrayRef<int64_t> shape = {1});
  Value createIntegers(ArrayRef<int64_t> values);
  Value createCast(Value tensor, Type element);
  /// Creates `pd_op.<name>`, with the types that its shape rule gives.
  /// `resultElements` are any that the results may have.
  SmallVector<Value> create(StringRef name,
                            ArrayRef<SmallVector<Value>> operandGroups,
                            const NamedAttrList &attributes,
                            ArrayRef<Type> resultElements);
  /// The same for one result, which may be an `f32`.
  Value create(StringRef name, ArrayRef<Value> operands,
               ArrayRef<NamedAttribute> attributes = {});

  size_t countOutputs(StringRef slot) const {
    return op.outputs.lookup(slot).size();
  }
  /// The value that an output's one variable has before the op.
  Value readOutput(StringRef slot) {
    op.inputs[slot] = op.outputs.lookup(slot);
    return takeInput(slot);
  }
  /// Gives the variables of an output slot their values, if the op has it.
  void define(StringRef slot, ArrayRef<Value> values);

  using Definitions = llvm::MapVector<StringAttr, Value>;
  Definitions &getDefinitions() { return definitions; }

  /// Rejects what is left over, unless it cannot affect the results.
  LogicalResult finish();

private:
  SmallVector<Value> createInferred(StringRef name,
                                    ArrayRef<SmallVector<Value>> operandGroups,
                                    NamedAttrList attributes,
                                    ArrayRef<Type> resultElements);
  SmallVector<Value> takeFirstSlot(ArrayRef<StringRef> sources,
                                   Attribute &attribute);
  Value joinIntegers(ArrayRef<Value> tensors);

  OpDescription op;
  OpBuilder &builder;
  Location loc;
  Reader read;
  Definitions definitions;
  bool isFailed = false;
};

/// Returns the value of a boolean, an integer or a float.
std::optional<double> getNumber(Attribute attribute);

/// Returns the elements of a short tensor of integers, if they are constant.
std::optional<SmallVector<int64_t>> findConstants(Value tensor);

} // namespace mlir::pdop::legacy

#endif // PDOP_LIB_IMPORT_LEGACY_TRANSLATION_H
