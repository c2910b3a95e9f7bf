//===- FuseKernels.cpp - Computing elements where they are read -----------===//

#include "../Support/KernelBuilding.h"
#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FUSEKERNELS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

/// A longer body spills registers and takes long to compile.
constexpr size_t kMaxFusedOps = 256;

static bool hasLoops(kernel::ComputeOp kernel) {
  return !kernel.getBody()->getOps<kernel::InnerLoop>().empty();
}

/// Whether `value` is computed from `index`, which is one of `kernel`'s.
static bool dependsOn(Value value, Value index, kernel::ComputeOp kernel) {
  SetVector<Value> inputs;
  inputs.insert(value);
  for (size_t i = 0; i < inputs.size(); ++i)
    if (Operation *op = inputs[i].getDefiningOp();
        op && kernel->isProperAncestor(op))
      inputs.insert(op->operand_begin(), op->operand_end());
  return inputs.contains(index);
}

/// Whether the kernel only chooses among constants and one element.
static bool isView(kernel::ComputeOp kernel) {
  auto reads = kernel.getBody()->getOps<tensor::ExtractOp>();
  if (hasLoops(kernel) || llvm::hasNItemsOrMore(reads, 2))
    return false;
  if (reads.empty())
    return llvm::none_of(*kernel.getBody(), [](Operation &op) {
      return op.getName().getDialectNamespace() == "math";
    });
  Operation *op = *reads.begin();
  while (op->hasOneUse() &&
         isa<arith::SelectOp, UnrealizedConversionCastOp>(*op->user_begin()))
    op = *op->user_begin();
  return op->hasOneUse() && isa<kernel::YieldOp>(*op->user_begin());
}

/// Whether neighbours in a view come from far apart, for more than a few
/// elements. A few are as many streams, which prefetchers follow.
static bool isStridedView(kernel::ComputeOp view) {
  constexpr int64_t kFewStreams = 4;
  ArrayRef<int64_t> shape = view.getShape();
  auto reads = view.getBody()->getOps<tensor::ExtractOp>();
  if (reads.empty() || shape.empty() ||
      (!ShapedType::isDynamic(shape.back()) && shape.back() <= kFewStreams))
    return false;
  ValueRange indices = (*reads.begin()).getIndices();
  return !indices.empty() &&
         llvm::any_of(indices.drop_back(), [&](Value index) {
           return dependsOn(index, view.getBody()->getArguments().back(), view);
         });
}

/// Whether `read` gets another element each time it runs, and if so whether it
/// gets them in the order of the reader's loops.
static std::optional<bool> readsEachOnce(tensor::ExtractOp read,
                                         kernel::ComputeOp reader) {
  ArrayRef<int64_t> shape = reader.getShape();
  SmallVector<unsigned> dims;
  for (Value index : read.getIndices())
    if (std::optional<unsigned> dim = kernel::getDimension(index);
        dim && shape[*dim] != 1)
      dims.push_back(*dim);
  for (auto [dim, extent] : llvm::enumerate(shape))
    if (extent != 1 && !llvm::is_contained(dims, dim))
      return std::nullopt;
  for (Operation *op = read->getParentOp(); op != reader;
       op = op->getParentOp()) {
    if (!llvm::is_contained(read.getIndices(),
                            cast<kernel::InnerLoop>(op).getIndex()))
      return std::nullopt;
  }
  return llvm::is_sorted(dims);
}

static bool shouldFuse(kernel::ComputeOp producer, kernel::ComputeOp reader,
                       ArrayRef<tensor::ExtractOp> reads, bool isOnlyReader) {
  tensor::ExtractOp first = reads.front();
  if (producer.getBody()->getOperations().size() +
          first->getBlock()->getOperations().size() >
      kMaxFusedOps)
    return false;
  if (isView(producer) && !isStridedView(producer))
    return true;

  std::optional<bool> inOrder = readsEachOnce(first, reader);
  if (!isOnlyReader || !inOrder)
    return false;
  for (tensor::ExtractOp read : reads)
    if (read->getBlock() != first->getBlock() ||
        !llvm::equal(read.getIndices(), first.getIndices(),
                     isEqualConstantIntOrValue))
      return false;
  // A reduction needs every register, and its own order of traversal.
  return !hasLoops(producer) || (*inOrder && !hasLoops(reader));
}

/// Copies the body of `producer` to where `read` is.
static Value recompute(kernel::ComputeOp producer, tensor::ExtractOp read) {
  OpBuilder builder(read);
  IRMapping copies;
  copies.map(producer.getBody()->getArguments(), read.getIndices());
  for (Operation &op : producer.getBody()->without_terminator())
    builder.clone(op, copies);
  return copies.lookupOrDefault(producer.getBody()->back().getOperand(0));
}

static void fuseInto(kernel::ComputeOp producer, kernel::ComputeOp reader,
                     MutableArrayRef<tensor::ExtractOp> reads) {
  bool isCheap = isView(producer);
  if (!isCheap)
    llvm::sort(reads, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
  // The kernel is named after the op that does the most work.
  if (hasLoops(producer) || (!isCheap && !hasLoops(reader)))
    reader.setLabelAttr(producer.getLabelAttr());
  Value element;
  for (tensor::ExtractOp read : reads) {
    if (isCheap || !element)
      element = recompute(producer, read);
    read.replaceAllUsesWith(element);
    read.erase();
  }
}

static void fuseIntoReaders(kernel::ComputeOp producer) {
  llvm::MapVector<Operation *, SmallVector<tensor::ExtractOp>> readers;
  bool escapes = false;
  for (Operation *user : producer->getUsers()) {
    auto reader = user->getParentOfType<kernel::ComputeOp>();
    if (isa<tensor::ExtractOp>(user) && reader)
      readers[reader].push_back(cast<tensor::ExtractOp>(user));
    else
      escapes = true;
  }
  for (auto &[op, reads] : readers) {
    auto reader = cast<kernel::ComputeOp>(op);
    bool isOnlyReader = !escapes && readers.size() == 1 &&
                        reader->getBlock() == producer->getBlock();
    if (shouldFuse(producer, reader, reads, isOnlyReader))
      fuseInto(producer, reader, reads);
  }
  if (producer->use_empty())
    producer.erase();
}

namespace {

struct FuseKernels : pdop::impl::FuseKernelsBase<FuseKernels> {
  void runOnOperation() override {
    SmallVector<kernel::ComputeOp> kernels;
    getOperation().walk([&](kernel::ComputeOp op) {
      if (op.getNumResults() == 1)
        kernels.push_back(op);
    });
    // Backwards, so that the branches of a diamond have merged by the time that
    // their common producer is looked at.
    for (kernel::ComputeOp kernel : llvm::reverse(kernels))
      fuseIntoReaders(kernel);
  }
};

} // namespace
