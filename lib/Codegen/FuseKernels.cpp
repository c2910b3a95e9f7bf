//===- FuseKernels.cpp - Computing elements where they are read -----------===//

#include "Kernel.h"
#include "PdOp/Codegen/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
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

static bool hasLoops(linalg::GenericOp kernel) {
  return !kernel.getBody()->getOps<scf::ForOp>().empty();
}

static ArrayRef<int64_t> getKernelShape(linalg::GenericOp kernel) {
  return cast<ShapedType>(kernel.getOutputs().front().getType()).getShape();
}

/// Whether `value` is computed from any value in `kernel` that `matches`.
static bool dependsOn(Value value, linalg::GenericOp kernel,
                      function_ref<bool(Operation *)> matches) {
  SetVector<Value> inputs;
  inputs.insert(value);
  for (size_t i = 0; i < inputs.size(); ++i) {
    Operation *op = inputs[i].getDefiningOp();
    if (!op || !kernel->isProperAncestor(op))
      continue;
    if (matches(op))
      return true;
    inputs.insert(op->operand_begin(), op->operand_end());
  }
  return false;
}

/// Whether the kernel only chooses among constants and one element.
static bool isView(linalg::GenericOp kernel) {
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
  return op->hasOneUse() && isa<linalg::YieldOp>(*op->user_begin());
}

/// Whether neighbours in a view come from far apart, for more than a few
/// elements. A few are as many streams, which prefetchers follow.
static bool isStridedView(linalg::GenericOp view) {
  constexpr int64_t kFewStreams = 4;
  ArrayRef<int64_t> shape = getKernelShape(view);
  auto reads = view.getBody()->getOps<tensor::ExtractOp>();
  if (reads.empty() || shape.empty() ||
      (!ShapedType::isDynamic(shape.back()) && shape.back() <= kFewStreams))
    return false;
  ValueRange indices = (*reads.begin()).getIndices();
  return !indices.empty() &&
         llvm::any_of(indices.drop_back(), [&](Value index) {
           return dependsOn(index, view, [&](Operation *op) {
             auto loop = dyn_cast<linalg::IndexOp>(op);
             return loop && loop.getDim() == shape.size() - 1;
           });
         });
}

/// Whether `read` gets another element each time it runs, and if so whether it
/// gets them in the order of the reader's loops.
static std::optional<bool> readsEachOnce(tensor::ExtractOp read,
                                         linalg::GenericOp reader) {
  ArrayRef<int64_t> shape = getKernelShape(reader);
  SmallVector<uint64_t> dims;
  for (Value index : read.getIndices())
    if (auto loop = index.getDefiningOp<linalg::IndexOp>();
        loop && shape[loop.getDim()] != 1)
      dims.push_back(loop.getDim());
  for (auto [dim, extent] : llvm::enumerate(shape))
    if (extent != 1 && !llvm::is_contained(dims, dim))
      return std::nullopt;
  for (Operation *op = read->getParentOp(); op != reader;
       op = op->getParentOp()) {
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop || !llvm::is_contained(read.getIndices(), loop.getInductionVar()))
      return std::nullopt;
  }
  return llvm::is_sorted(dims);
}

/// Two indices are the same if they are one value, one loop or one constant.
static bool isSameIndex(Value lhs, Value rhs) {
  auto left = lhs.getDefiningOp<linalg::IndexOp>();
  auto right = rhs.getDefiningOp<linalg::IndexOp>();
  return left && right ? left.getDim() == right.getDim()
                       : isEqualConstantIntOrValue(lhs, rhs);
}

static bool shouldFuse(linalg::GenericOp producer, linalg::GenericOp reader,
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
        !llvm::equal(read.getIndices(), first.getIndices(), isSameIndex))
      return false;
  // A reduction needs every register, and its own order of traversal.
  return !hasLoops(producer) || (*inOrder && !hasLoops(reader));
}

static void fuseInto(linalg::GenericOp producer, linalg::GenericOp reader,
                     MutableArrayRef<tensor::ExtractOp> reads) {
  bool isCheap = isView(producer);
  if (!isCheap)
    llvm::sort(reads, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
  // The kernel is named after the op that does the most work.
  if (hasLoops(producer) || (!isCheap && !hasLoops(reader)))
    reader.setDocAttr(producer.getDocAttr());
  Value element;
  for (tensor::ExtractOp read : reads) {
    OpBuilder builder(read);
    if (isCheap || !element)
      element = inlineBody(builder, producer, read.getIndices()).front();
    read.replaceAllUsesWith(element);
    read.erase();
  }
}

static void fuseIntoReaders(linalg::GenericOp producer) {
  llvm::MapVector<Operation *, SmallVector<tensor::ExtractOp>> readers;
  bool escapes = false;
  for (Operation *user : producer->getUsers()) {
    auto reader = user->getParentOfType<linalg::GenericOp>();
    if (isa<tensor::ExtractOp>(user) && isKernel(reader))
      readers[reader].push_back(cast<tensor::ExtractOp>(user));
    else
      escapes = true;
  }
  for (auto &[op, reads] : readers) {
    auto reader = cast<linalg::GenericOp>(op);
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
    SmallVector<linalg::GenericOp> kernels;
    getOperation().walk([&](linalg::GenericOp op) {
      if (isKernel(op) && op.getNumResults() == 1)
        kernels.push_back(op);
    });
    // Backwards, so that the branches of a diamond have merged by the time that
    // their common producer is looked at.
    for (linalg::GenericOp kernel : llvm::reverse(kernels))
      fuseIntoReaders(kernel);
  }
};

} // namespace
