//===- Manifest.cpp - What a model's library says of itself ---------------===//

#include "PdOp/Runtime/Manifest.h"

#include <cstring>
#include <type_traits>

using namespace pdrt;

/// Hands `move` each number and character of `value`, to read or to change. A
/// list's length comes before its items.
template <typename Value, typename Move>
static void transfer(Value &value, Move &move) {
  auto transferAll = [&](auto &...fields) { (transfer(fields, move), ...); };
  if constexpr (std::is_arithmetic_v<Value>) {
    move(&value, sizeof(value));
  } else if constexpr (std::is_same_v<Value, Manifest>) {
    auto &[signature, weightOffsets, cpu, features] = value;
    transferAll(signature.inputs, signature.outputs, weightOffsets, cpu,
                features);
  } else if constexpr (std::is_same_v<Value, TensorSpec>) {
    auto &[name, printableName, shape, dtype, elementBytes] = value;
    transferAll(name, printableName, shape, dtype, elementBytes);
  } else {
    uint64_t length = value.size();
    transferAll(length);
    value.resize(length);
    for (auto &item : value)
      transferAll(item);
  }
}

Manifest Manifest::read(std::string_view bytes) {
  auto take = [&](void *field, size_t size) {
    std::memcpy(field, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  Manifest manifest;
  transfer(manifest, take);
  return manifest;
}

std::string Manifest::write() const {
  std::string bytes;
  auto append = [&](const void *field, size_t size) {
    bytes.append(static_cast<const char *>(field), size);
  };
  Manifest copy = *this;
  transfer(copy, append);
  return bytes;
}
