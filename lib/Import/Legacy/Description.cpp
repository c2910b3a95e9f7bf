//===- Description.cpp - A .pdmodel file as plain data --------------------===//

#include "Legacy/Description.h"

#include "Limits.h"
#include "Schema.pb-c.h"
#include "Types.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::legacy;

namespace {

enum VariableCode : uint8_t { TensorCode = 7, ArrayCode = 13 };

enum class SettingKind : int32_t {
  I32,
  F32,
  Text,
  I32s,
  F32s,
  Texts,
  Flag,
  Flags,
  Block,
  I64,
  Blocks,
  I64s,
  F64s,
  Variable,
  Variables,
  F64,
  Scalar,
  Scalars
};

/// Turns the structures of protobuf-c into ours.
class Converter {
public:
  explicit Converter(MLIRContext *context) : builder(context) {}

  BlockDescription convert(const Schema__Block &block);

private:
  StringAttr convert(ProtobufCBinaryData bytes) {
    return builder.getStringAttr(
        StringRef(reinterpret_cast<const char *>(bytes.data), bytes.len));
  }
  Attribute convert(int64_t value) { return builder.getI64IntegerAttr(value); }
  Attribute convert(int32_t value) { return builder.getI64IntegerAttr(value); }
  Attribute convert(double value) { return builder.getF64FloatAttr(value); }
  Attribute convert(const Schema__Scalar *scalar);
  Attribute convert(const Schema__Setting &setting);
  OpDescription convert(const Schema__Op &op);
  RankedTensorType convert(const Schema__Tensor &tensor);
  Variable convert(const Schema__Variable &variable);

  template <typename Item>
  Attribute convertList(Item *items, size_t count) {
    return builder.getArrayAttr(llvm::map_to_vector(
        ArrayRef(items, count),
        [&](Item item) -> Attribute { return convert(item); }));
  }
  Names convertNames(ProtobufCBinaryData *names, size_t count) {
    return llvm::map_to_vector<1>(
        ArrayRef(names, count),
        [&](ProtobufCBinaryData name) { return convert(name); });
  }

  Builder builder;
};

} // namespace

Attribute Converter::convert(const Schema__Scalar *scalar) {
  if (scalar && scalar->has_flag)
    return builder.getBoolAttr(scalar->flag);
  if (scalar && scalar->has_i64)
    return convert(scalar->i64);
  return scalar && scalar->has_f64 ? convert(scalar->f64)
                                   : builder.getUnitAttr();
}

Attribute Converter::convert(const Schema__Setting &setting) {
  switch (static_cast<SettingKind>(setting.kind)) {
  case SettingKind::I32:
    return convert(setting.i32);
  case SettingKind::I64:
    return convert(setting.i64);
  case SettingKind::Block:
    return convert(setting.block);
  case SettingKind::F32:
    return convert(setting.f32);
  case SettingKind::F64:
    return convert(setting.f64);
  case SettingKind::Text:
    return convert(setting.text);
  case SettingKind::Flag:
    return builder.getBoolAttr(setting.flag);
  case SettingKind::Scalar:
    return convert(setting.scalar);
  case SettingKind::I32s:
    return convertList(setting.i32s, setting.n_i32s);
  case SettingKind::Blocks:
    return convertList(setting.blocks, setting.n_blocks);
  case SettingKind::I64s:
    return convertList(setting.i64s, setting.n_i64s);
  case SettingKind::Flags:
    return convertList(setting.flags, setting.n_flags);
  case SettingKind::F32s:
    return convertList(setting.f32s, setting.n_f32s);
  case SettingKind::F64s:
    return convertList(setting.f64s, setting.n_f64s);
  case SettingKind::Scalars:
    return convertList(setting.scalars, setting.n_scalars);
  default:
    return builder.getUnitAttr();
  }
}

OpDescription Converter::convert(const Schema__Op &op) {
  OpDescription result;
  result.type = convert(op.type);
  for (const Schema__Slot *slot : ArrayRef(op.inputs, op.n_inputs))
    result.inputs[convert(slot->name)] =
        convertNames(slot->variables, slot->n_variables);
  for (const Schema__Slot *slot : ArrayRef(op.outputs, op.n_outputs))
    result.outputs[convert(slot->name)] =
        convertNames(slot->variables, slot->n_variables);

  // A list would take quadratic time to find the names that repeat.
  llvm::MapVector<StringAttr, Attribute> attributes;
  for (Schema__Setting *setting : ArrayRef(op.settings, op.n_settings)) {
    StringAttr name = convert(setting->name);
    auto kind = static_cast<SettingKind>(setting->kind);
    if (kind == SettingKind::Variable)
      result.inputs[name] = {convert(setting->variable)};
    else if (kind == SettingKind::Variables)
      result.inputs[name] =
          convertNames(setting->variables, setting->n_variables);
    else if (!name.empty())
      attributes[name] = convert(*setting);
  }
  for (auto [name, value] : attributes)
    result.attributes.append(name, value);
  return result;
}

RankedTensorType Converter::convert(const Schema__Tensor &tensor) {
  Type element =
      getStoredTypeForCode(tensor.element_code, builder.getContext());
  if (!element || tensor.n_extents > kMaxImportedRank)
    return {};
  SmallVector<int64_t> shape;
  int64_t largestSize = sizeof(double);
  for (int64_t extent : ArrayRef(tensor.extents, tensor.n_extents)) {
    shape.push_back(extent < 0 ? ShapedType::kDynamic : extent);
    if (extent > 0 && llvm::MulOverflow(largestSize, extent, largestSize))
      return {};
  }
  return RankedTensorType::get(shape, element);
}

Variable Converter::convert(const Schema__Variable &variable) {
  const Schema__VariableType &type = *variable.type;
  Variable result{Variable::Kind::Other, {}, variable.is_stored != 0};
  if (type.kind == ArrayCode)
    result.kind = Variable::Kind::Array;
  if (type.kind == TensorCode)
    result.kind = Variable::Kind::Tensor;
  if (type.kind == TensorCode && type.sequences && type.sequences->levels == 0)
    result.type = convert(*type.sequences->tensor);
  return result;
}

BlockDescription Converter::convert(const Schema__Block &block) {
  BlockDescription result;
  for (const Schema__Variable *variable :
       ArrayRef(block.variables, block.n_variables))
    result.variables[convert(variable->name)] = convert(*variable);
  for (const Schema__Op *op : ArrayRef(block.ops, block.n_ops))
    result.ops.push_back(convert(*op));
  return result;
}

llvm::Expected<Description> legacy::parseDescription(StringRef bytes,
                                                     MLIRContext *context) {
  auto release = [](Schema__Program *program) {
    schema__program__free_unpacked(program, /*allocator=*/nullptr);
  };
  std::unique_ptr<Schema__Program, decltype(release)> program(
      schema__program__unpack(/*allocator=*/nullptr, bytes.size(),
                              bytes.bytes_begin()),
      release);
  if (!program || program->n_blocks == 0)
    return llvm::createStringError(
        "not a valid .pdmodel program; the file is truncated or damaged");

  Description description;
  description.release = program->release ? program->release->number : 0;
  for (const Schema__Block *block :
       ArrayRef(program->blocks, program->n_blocks))
    description.blocks.push_back(Converter(context).convert(*block));
  return description;
}
