//===- Plan.cpp - The primitives for one call site and shape --------------===//

#include "OneDNN/Plan.h"

#include <cstring>

using namespace pdrt::onednn;

static void *resolve(Location location, const int64_t *operands,
                     std::byte *scratch) {
  if (location.kind == Location::Kind::ScratchOffset)
    return scratch + location.value;
  return reinterpret_cast<void *>(location.kind == Location::Kind::OperandSlot
                                      ? operands[location.value]
                                      : location.value);
}

void Plan::run(const dnnl::engine &engine, const int64_t *operands,
               std::byte *scratch) const {
  for (const Tensor &tensor : cleared)
    std::memset(resolve(tensor.location, operands, scratch), 0,
                tensor.descriptor.get_size());

  // Streams and memory objects are mutable, so each call makes its own.
  dnnl::stream stream(engine);
  for (const Step &step : steps) {
    std::unordered_map<int, dnnl::memory> arguments;
    for (const auto &[role, tensor] : step.arguments)
      arguments.try_emplace(role, tensor.descriptor, engine,
                            resolve(tensor.location, operands, scratch));
    step.primitive.execute(stream, arguments);
  }
  stream.wait();
}
