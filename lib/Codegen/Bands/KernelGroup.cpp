//===- KernelGroup.cpp - Kernels that can run band by band ----------------===//

#include "KernelGroup.h"

#include "../Support/KernelModel.h"
#include "PdOp/Dialect/Kernel/BandHazards.h"
#include "PdOp/Dialect/Rt/Rt.h"

using namespace mlir;
using namespace mlir::pdop;

memref::AllocOp pdop::getWholeAllocation(Value view) {
  auto part = view.getDefiningOp<memref::SubViewOp>();
  auto alloc =
      (part ? part.getSource() : view).getDefiningOp<memref::AllocOp>();
  if (!alloc || !alloc.getType().getLayout().isIdentity() ||
      alloc.getType().getRank() <= kRowAxis + 1 ||
      !alloc.getType().getElementType().isIntOrFloat())
    return nullptr;
  if (!part)
    return alloc;
  Builder builder(alloc);
  SmallVector<OpFoldResult> sizes = getMixedValues(
      alloc.getType().getShape(), alloc.getDynamicSizes(), builder);
  bool isWhole = part.getType().getRank() == alloc.getType().getRank();
  for (unsigned axis : {kImageAxis, kRowAxis})
    isWhole &=
        isConstantIntValue(part.getMixedOffsets()[axis], 0) &&
        isConstantIntValue(part.getMixedStrides()[axis], 1) &&
        isEqualConstantIntOrValue(part.getMixedSizes()[axis], sizes[axis]);
  return isWhole ? alloc : nullptr;
}

static int64_t countWeightBytes(kernel::ComputeOp kernel) {
  int64_t bytes = 0;
  kernel.walk([&](memref::LoadOp load) {
    MemRefType type = load.getMemRefType();
    if (load.getMemRef().getDefiningOp<rt::WeightOp>() &&
        isa<kernel::InnerLoop>(load->getParentOp()) && !isRare(load))
      bytes += type.getNumElements() * getElementBytes(type);
  });
  return bytes;
}

static bool hasSameImages(memref::AllocOp lhs, memref::AllocOp rhs) {
  return lhs.getType().getDimSize(kImageAxis) ==
             rhs.getType().getDimSize(kImageAxis) &&
         (!lhs.getType().isDynamicDim(kImageAxis) ||
          lhs.getDynamicSizes()[0] == rhs.getDynamicSizes()[0]);
}

namespace {

/// Grows a group backwards from its last kernel.
class GroupFinder {
public:
  GroupFinder(IndexValues &values, const TargetCpu &target)
      : values(values), target(target) {}

  KernelGroup find(kernel::ComputeOp last);

private:
  std::optional<KernelGroup::Buffer> describe(Value buffer);
  std::optional<KernelGroup::Buffer> describeOutput(kernel::ComputeOp kernel);
  bool isSafeToAdd(kernel::ComputeOp kernel) const;
  bool hasRoomFor(kernel::ComputeOp kernel,
                  const KernelGroup::Buffer &output) const;
  void add(kernel::ComputeOp kernel, KernelGroup::Buffer output);
  void passOver(Operation *op);
  double estimateRowsRead(size_t kept);
  void cutWhereLeastIsRead();

  IndexValues &values;
  const TargetCpu &target;
  KernelGroup group;
  llvm::MapVector<Value, SmallVector<memref::LoadOp>> loads;
  /// What the ops use that a further kernel would have to move past.
  DenseSet<Value> usedByOthers;
  DenseSet<Value> writtenByOthers;
};

} // namespace

static Value getOutputBuffer(kernel::ComputeOp kernel) {
  return getUnderlyingBuffer(kernel.getOutputs().front());
}

/// How the group reads `buffer`, if it does so in bands.
std::optional<KernelGroup::Buffer> GroupFinder::describe(Value buffer) {
  KernelGroup::Buffer result{{}, {}, /*scale=*/0};
  for (memref::LoadOp load : loads.lookup(buffer)) {
    std::optional<RowReach> reach;
    if (load.getMemRef() == buffer)
      reach = RowReach::get(values, load);
    if (!reach)
      return std::nullopt;
    auto [entry, isNew] = result.readers.insert(
        {load->getParentOfType<kernel::ComputeOp>(), *reach});
    if (!isNew)
      entry->second.include(*reach);
  }
  for (auto &[reader, reach] : result.readers) {
    const KernelGroup::Buffer &next =
        group.buffers[getOutputBuffer(cast<kernel::ComputeOp>(reader))];
    double scale = next.scale * reach.getScale();
    result.scale = std::max(result.scale, scale);
    result.halo = std::max(result.halo, next.halo + reach.getOverlap() / scale);
  }
  return result.readers.empty() ? std::nullopt : std::optional(result);
}

/// Whether `kernel` can move down to the group, and join it without making
/// bands collide.
bool GroupFinder::isSafeToAdd(kernel::ComputeOp kernel) const {
  Value output = kernel.getOutputs().front();
  auto aliasesAny = [](Value buffer, auto &&others) {
    return llvm::any_of(others,
                        [&](Value other) { return mayAlias(buffer, other); });
  };
  SmallVector<Value> outputs{output};
  for (kernel::ComputeOp member : group.kernels) {
    outputs.push_back(member.getOutputs().front());
    if (mayOverlapInRows(output, outputs.back()))
      return false;
  }
  SetVector<Value> inputs;
  kernel.walk([&](memref::LoadOp load) { inputs.insert(load.getMemRef()); });
  return !aliasesAny(output, usedByOthers) &&
         llvm::none_of(inputs, [&](Value input) {
           return aliasesAny(input, outputs) ||
                  aliasesAny(input, writtenByOthers);
         });
}

/// Fails if `kernel` does not feed the group, or cannot run with it.
std::optional<KernelGroup::Buffer>
GroupFinder::describeOutput(kernel::ComputeOp kernel) {
  if (!kernel || kernel.getNumDpsInits() != 1)
    return std::nullopt;
  memref::AllocOp output = getWholeAllocation(kernel.getOutputs().front());
  if (!output || !isSafeToAdd(kernel))
    return std::nullopt;
  if (group.kernels.empty())
    return KernelGroup::Buffer();
  if (!hasSameImages(
          output, group.buffers.front().first.getDefiningOp<memref::AllocOp>()))
    return std::nullopt;
  return describe(output);
}

/// A band's rows and weights must stay in the cache, and a thread that starts
/// amid an image must not repeat many rows.
bool GroupFinder::hasRoomFor(kernel::ComputeOp kernel,
                             const KernelGroup::Buffer &output) const {
  constexpr size_t kMostBuffers = 10;
  constexpr double kLargestScale = 2;
  constexpr double kLargestHalo = 7;
  if (group.buffers.count(getOutputBuffer(kernel)) &&
      countWeightBytes(kernel) == 0)
    return true;
  int64_t largest = countWeightBytes(kernel);
  int64_t weights = largest + group.getWeightBytes();
  for (kernel::ComputeOp member : group.kernels)
    largest = std::max(largest, countWeightBytes(member));
  return group.buffers.size() < kMostBuffers && output.scale <= kLargestScale &&
         output.halo <= kLargestHalo &&
         weights - largest <= target.levelTwoBytes / 2;
}

void GroupFinder::add(kernel::ComputeOp kernel, KernelGroup::Buffer output) {
  group.kernels.push_back(kernel);
  group.buffers.insert({getOutputBuffer(kernel), std::move(output)})
      .first->second.writers.push_back(kernel);
  kernel.walk([&](memref::LoadOp load) {
    loads[getUnderlyingBuffer(load.getMemRef())].push_back(load);
  });
}

void GroupFinder::passOver(Operation *op) {
  op->walk([&](Operation *nested) {
    if (isa<ViewLikeOpInterface, memref::DimOp>(nested))
      return;
    for (Value operand : nested->getOperands()) {
      if (!isa<BaseMemRefType>(operand.getType()))
        continue;
      usedByOthers.insert(getUnderlyingBuffer(operand));
      if (!isa<memref::LoadOp>(nested))
        writtenByOthers.insert(getUnderlyingBuffer(operand));
    }
  });
}

/// The size of a row of all that the writers of the first `kept` buffers read
/// from other kernels.
double GroupFinder::estimateRowsRead(size_t kept) {
  auto isKept = [&](Value buffer) {
    return static_cast<size_t>(group.buffers.find(buffer) -
                               group.buffers.begin()) < kept;
  };
  double size = 0;
  for (Value buffer : llvm::make_first_range(loads)) {
    if (isKept(buffer) || !getWholeAllocation(buffer))
      continue;
    std::optional<KernelGroup::Buffer> description = describe(buffer);
    if (description && llvm::any_of(description->readers, [&](auto &reader) {
          return isKept(getOutputBuffer(cast<kernel::ComputeOp>(reader.first)));
        }))
      size += estimateRowSize(buffer, *description);
  }
  return size;
}

/// What a group reads from the one before goes through memory. So where a group
/// is full, it gives up a few kernels if it then reads less.
void GroupFinder::cutWhereLeastIsRead() {
  // As many as a convolution by Winograd's method has.
  constexpr size_t kMostGivenUp = 5;
  size_t kept = group.buffers.size();
  double least = estimateRowsRead(kept);
  for (size_t i = kept - 1; i > 0 && i + kMostGivenUp >= group.buffers.size();
       --i) {
    if (double size = estimateRowsRead(i); size <= least) {
      least = size;
      kept = i;
    }
  }
  while (group.buffers.size() > kept)
    group.buffers.pop_back();
  llvm::erase_if(group.kernels, [&](kernel::ComputeOp kernel) {
    return !group.buffers.count(getOutputBuffer(kernel));
  });
}

KernelGroup GroupFinder::find(kernel::ComputeOp last) {
  constexpr int64_t kMostPassedKernels = 32;
  int64_t passed = 0;
  for (Operation *op = last; op && passed < kMostPassedKernels;
       op = op->getPrevNode()) {
    auto kernel = dyn_cast<kernel::ComputeOp>(op);
    // The results of other regions may be any buffer.
    if (!kernel && op->getNumRegions() > 0 && !isa<kernel::GroupOp>(op))
      break;
    std::optional<KernelGroup::Buffer> output = describeOutput(kernel);
    if (!output && op == last)
      break;
    if (!output) {
      passOver(op);
      passed += static_cast<int64_t>(op->getNumRegions());
    } else if (hasRoomFor(kernel, *output)) {
      add(kernel, std::move(*output));
    } else {
      cutWhereLeastIsRead();
      break;
    }
  }
  return std::move(group);
}

KernelGroup KernelGroup::find(kernel::ComputeOp last, IndexValues &values,
                              const TargetCpu &target) {
  return GroupFinder(values, target).find(last);
}

double pdop::estimateRowSize(Value buffer,
                             const KernelGroup::Buffer &description) {
  constexpr double kTypicalWidth = 64;
  double size = description.scale;
  for (int64_t extent :
       cast<MemRefType>(buffer.getType()).getShape().drop_front(kRowAxis + 1))
    size *= ShapedType::isDynamic(extent) ? kTypicalWidth * description.scale
                                          : static_cast<double>(extent);
  return size;
}

bool KernelGroup::isPrivate(Value buffer) const {
  return llvm::all_of(buffer.getUsers(), [&](Operation *user) {
    if (isa<memref::SubViewOp>(user))
      return isPrivate(user->getResult(0));
    Operation *kernel = isa<memref::LoadOp>(user)
                            ? user->getParentOfType<kernel::ComputeOp>()
                            : user;
    return llvm::is_contained(kernels,
                              dyn_cast_if_present<kernel::ComputeOp>(kernel));
  });
}

int64_t KernelGroup::getWeightBytes() const {
  int64_t bytes = 0;
  for (kernel::ComputeOp kernel : kernels)
    bytes += countWeightBytes(kernel);
  return bytes;
}
