//===- ScheduleKernels.cpp - Choosing register tiles ----------------------===//

#include "KernelModel.h"
#include "PdOp/Codegen/Passes.h"
#include "Target.h"
#include "TileEmitter.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_SCHEDULEKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// Two pipelines with a latency of four cycles need this many independent sums.
constexpr int64_t kIndependentSums = 8;

static int64_t getLanes(const KernelModel &model, const Target &target) {
  unsigned bits = 32;
  auto widen = [&](Type type) {
    if (type.isIntOrFloat())
      bits = std::max(bits, type.getIntOrFloatBitWidth());
  };
  for (const KernelModel::Read &read : model.getReads())
    widen(memref::LoadOp(read.load).getType());
  for (Value output : model.getKernel().getOutputs())
    widen(getElementTypeOrSelf(output));
  return std::max<int64_t>(target.vectorBytes * 8 / bits, 1);
}

/// Whether a vector along `index` is one load or one broadcast. Weights are
/// packed to suit.
static bool isDense(const KernelModel &model, const KernelModel::Read &read,
                    const DimExpr &index, int64_t lanes) {
  std::optional<int64_t> stride = model.getStride(read.address, index, lanes);
  return read.isWeight || stride == 0 || stride == 1;
}

static bool shouldReduceAcross(const KernelModel &model, int64_t lanes) {
  const KernelModel::Loop *columns = model.getColumns();
  bool columnsAreBad =
      !columns || model.boundsDependOn(columns->index) ||
      columns->extent.getConstant().value_or(lanes) * 2 < lanes;
  bool reduces = false;
  for (const KernelModel::Read &read : model.getReads()) {
    scf::ForOp loop = read.loop;
    if (!loop || !getCombiner(loop))
      continue;
    if (model.getTripCount(loop).getConstant().value_or(lanes) < lanes ||
        !isDense(model, read, model.getIndex(loop.getInductionVar()), lanes))
      return false;
    reduces = true;
    columnsAreBad =
        columnsAreBad || !isDense(model, read, columns->index, lanes);
  }
  return reduces && columnsAreBad;
}

/// Each step of a contraction loads a vector per column and broadcasts a scalar
/// per row, and multiplies every pair. Finds the tile with the fewest cycles.
static void tileContraction(const KernelModel &model, const Target &target,
                            Tile &tile) {
  constexpr int64_t kMaxVectors = 4;
  constexpr int64_t kManyColumns = 1024;
  const KernelModel::Loop *rows = model.getRows();
  int64_t columns =
      model.getColumns()->extent.getConstant().value_or(kManyColumns);
  int64_t total =
      std::max<int64_t>(llvm::divideCeilSigned(columns, tile.lanes), 1);

  double best = std::numeric_limits<double>::infinity();
  for (int64_t vectors = 1; vectors <= std::min(total, kMaxVectors);
       ++vectors) {
    int64_t height =
        std::min((target.vectorRegisters - 1) / vectors - 1, kIndependentSums);
    height = std::clamp<int64_t>(
        rows ? rows->extent.getConstant().value_or(height) : 1, 1, height);
    auto getCost = [&](int64_t width) {
      return width
                 ? std::max({height * width, height + width, kIndependentSums})
                 : 0;
    };
    int64_t wholeTiles = total / vectors;
    double cost = static_cast<double>(wholeTiles * getCost(vectors) +
                                      getCost(total % vectors)) /
                  static_cast<double>(height);
    if (cost < best) {
      best = cost;
      tile.vectors = vectors;
      tile.rows = height;
    }
  }
}

static Tile chooseTile(const KernelModel &model, const Target &target) {
  Tile tile;
  const KernelModel::Loop *columns = model.getColumns();
  tile.lanes = getLanes(model, target);
  tile.across = shouldReduceAcross(model, tile.lanes);
  if (columns && model.boundsDependOn(columns->index))
    return {};
  if (tile.across || !columns)
    return tile;

  bool reduces = false;
  bool broadcasts = false;
  bool slides = false;
  for (const KernelModel::Read &read : model.getReads()) {
    if (!read.loop)
      continue;
    reduces = true;
    broadcasts |=
        model.getStride(read.address, columns->index, tile.lanes) == 0;
    slides |= isUnrolled(model, read.loop);
  }
  const KernelModel::Loop *rows = model.getRows();
  if (broadcasts)
    tileContraction(model, target, tile);
  else if (slides && rows)
    tile.rows = std::min(kIndependentSums,
                         rows->extent.getConstant().value_or(kIndependentSums));
  else if (reduces)
    tile.vectors = kIndependentSums / 2;
  if (!rows || model.boundsDependOn(rows->index) || tile.rows < 1)
    tile.rows = 1;
  return tile;
}

namespace {

struct ScheduleKernels : pdop::impl::ScheduleKernelsBase<ScheduleKernels> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<Target> target = Target::get(cpu);
    if (!target) {
      emitError(getOperation().getLoc()) << "unknown CPU '" << cpu << "'";
      return signalPassFailure();
    }
    getOperation().walk([&](linalg::GenericOp kernel) {
      FailureOr<KernelModel> model = KernelModel::build(kernel);
      if (failed(model))
        return signalPassFailure();
      chooseTile(*model, *target).set(kernel);
    });
  }
};

} // namespace
