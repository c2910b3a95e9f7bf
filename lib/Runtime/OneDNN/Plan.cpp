//===- Plan.cpp - The primitives for one call site and shape --------------===//

#include "OneDNN/Plan.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace pdrt::onednn;

namespace {

/// One run of a plan. Memory objects are mutable, so each has its own.
class PlanRun {
public:
  PlanRun(const dnnl::stream &stream, const int64_t *operands,
          std::byte *scratch)
      : engine(stream.get_engine()), stream(stream), operands(operands),
        scratch(scratch) {}

  void *resolve(Location location) const;
  void run(const Step &step);

private:
  void execute(const Step &step, int64_t repeat);
  void runIntoTotals(const Step &step, double *totals);

  dnnl::engine engine;
  dnnl::stream stream;
  const int64_t *operands;
  std::byte *scratch;
};

} // namespace

void *PlanRun::resolve(Location location) const {
  if (location.kind == Location::Kind::ScratchOffset)
    return scratch + location.value + location.offset;
  int64_t start = location.kind == Location::Kind::OperandSlot
                      ? operands[location.value]
                      : location.value;
  return reinterpret_cast<void *>(start + location.offset);
}

void PlanRun::execute(const Step &step, int64_t repeat) {
  std::unordered_map<int, dnnl::memory> arguments;
  for (const auto &[role, tensor, stride] : step.arguments)
    arguments.try_emplace(role, tensor.descriptor, engine,
                          static_cast<std::byte *>(resolve(tensor.location)) +
                              repeat * stride);
  step.primitive.execute(stream, arguments);
  stream.wait();
}

void PlanRun::runIntoTotals(const Step &step, double *totals) {
  const Tensor &destination =
      std::find_if(
          step.arguments.begin(), step.arguments.end(),
          [](const Argument &each) { return each.role == DNNL_ARG_DST; })
          ->tensor;
  auto *sums = static_cast<float *>(resolve(destination.location));
  size_t count = destination.descriptor.get_size() / sizeof(float);
  std::fill_n(totals, count, 0.0);
  for (int64_t done = 1; done <= step.repeats; ++done) {
    execute(step, done - 1);
    if (done % kRepeatsPerTotal == 0 || done == step.repeats)
      for (size_t i = 0; i < count; ++i)
        totals[i] += std::exchange(sums[i], 0.0F);
  }
  std::transform(totals, totals + count, sums,
                 [](double total) { return static_cast<float>(total); });
}

void PlanRun::run(const Step &step) {
  if (step.totals)
    return runIntoTotals(step, static_cast<double *>(resolve(*step.totals)));
  for (int64_t repeat = 0; repeat < step.repeats; ++repeat)
    execute(step, repeat);
}

void Plan::run(const dnnl::stream &stream, const int64_t *operands,
               std::byte *scratch) const {
  PlanRun run(stream, operands, scratch);
  for (const Tensor &tensor : cleared)
    std::memset(run.resolve(tensor.location), 0, tensor.descriptor.get_size());
  for (const Step &step : steps)
    run.run(step);
}
