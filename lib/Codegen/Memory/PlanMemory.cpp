//===- PlanMemory.cpp - Buffers in one arena ------------------------------===//

#include "../Support/ByteCount.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_PLANMEMORY
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Plans the buffers that one block allocates.
class MemoryPlanner {
public:
  explicit MemoryPlanner(Block &block) : block(block) {}

  void plan(ArrayRef<memref::AllocOp> allocations);

private:
  Block::iterator hoistShapeArithmetic();
  /// A loop's own arguments do not count: a plan for each iteration would
  /// flood the runtime's cache.
  bool isEarly(Value value) const {
    if (value.getParentBlock() != &block)
      return true;
    return isa<BlockArgument>(value) ? isa<func::FuncOp>(block.getParentOp())
                                     : early.contains(value.getDefiningOp());
  }
  std::optional<std::pair<int64_t, int64_t>>
  findLifetime(memref::AllocOp alloc);

  Block &block;
  DenseSet<Operation *> early;
  DenseMap<Operation *, int64_t> steps;
};

} // namespace

/// Returns the place after the hoisted ops.
Block::iterator MemoryPlanner::hoistShapeArithmetic() {
  Block::iterator end = block.begin();
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    bool isArithmetic =
        isa<memref::DimOp, cf::AssertOp>(op) ||
        (isPure(&op) && op.getNumRegions() == 0 &&
         llvm::all_of(op.getResultTypes(),
                      std::mem_fn(&Type::isIntOrIndexOrFloat))) ||
        isa<arith::FloorDivSIOp>(op);
    if (!isArithmetic ||
        !llvm::all_of(op.getOperands(), [&](Value v) { return isEarly(v); }))
      continue;
    early.insert(&op);
    if (&op == &*end)
      ++end;
    else
      op.moveBefore(&block, end);
  }
  return end;
}

/// The first and last step that use a buffer or an alias of it, unless it
/// outlives the block.
std::optional<std::pair<int64_t, int64_t>>
MemoryPlanner::findLifetime(memref::AllocOp alloc) {
  int64_t first = std::numeric_limits<int64_t>::max();
  int64_t last = steps.at(alloc);
  SetVector<Value> aliases;
  aliases.insert(alloc);
  for (size_t i = 0; i < aliases.size(); ++i) {
    for (Operation *user : aliases[i].getUsers()) {
      Operation *outermost = block.findAncestorOpInBlock(*user);
      if (!outermost || outermost->hasTrait<OpTrait::IsTerminator>())
        return std::nullopt;
      first = std::min(first, steps.at(outermost));
      last = std::max(last, steps.at(outermost));
      for (Value result : outermost->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
    }
  }
  return std::pair(std::min(first, last), last);
}

static Value emitAllocationSize(ImplicitLocOpBuilder &b,
                                memref::AllocOp alloc) {
  return emitByteCount(
      b, alloc.getType(),
      getMixedValues(alloc.getType().getShape(), alloc.getDynamicSizes(), b));
}

static void replaceWithView(memref::AllocOp alloc, Value bytes) {
  ImplicitLocOpBuilder b(alloc.getLoc(), alloc);
  alloc.replaceAllUsesWith(
      b.create<memref::ViewOp>(alloc.getType(), bytes,
                               b.create<arith::ConstantIndexOp>(0),
                               alloc.getDynamicSizes())
          .getResult());
  alloc.erase();
}

void MemoryPlanner::plan(ArrayRef<memref::AllocOp> allocations) {
  ImplicitLocOpBuilder top(block.getParentOp()->getLoc(), &block,
                           hoistShapeArithmetic());
  for (auto [step, op] : llvm::enumerate(block))
    steps[&op] = static_cast<int64_t>(step);

  SmallVector<memref::AllocOp> planned;
  SmallVector<memref::AllocOp> others;
  SmallVector<Value> sizes;
  SmallVector<int64_t> lifetimes;
  for (memref::AllocOp alloc : allocations) {
    std::optional<std::pair<int64_t, int64_t>> lifetime;
    if (llvm::all_of(alloc.getOperands(),
                     [&](Value size) { return isEarly(size); }))
      lifetime = findLifetime(alloc);
    (lifetime ? planned : others).push_back(alloc);
    if (lifetime) {
      sizes.push_back(emitAllocationSize(top, alloc));
      lifetimes.append({lifetime->first, lifetime->second});
    }
  }

  Type bytesType = MemRefType::get(ShapedType::kDynamic, top.getI8Type());
  if (!planned.empty()) {
    auto arena = top.create<rt::ArenaOp>(
        SmallVector<Type>(planned.size(), bytesType), sizes, lifetimes);
    for (auto [alloc, bytes] : llvm::zip_equal(planned, arena.getBuffers()))
      replaceWithView(alloc, bytes);
  }
  for (memref::AllocOp alloc : others) {
    ImplicitLocOpBuilder b(alloc.getLoc(), alloc);
    replaceWithView(alloc, b.create<rt::AllocateOp>(
                               bytesType, emitAllocationSize(b, alloc)));
  }
}

static bool usesRuntimeMemory(Operation *loop) {
  return loop
      ->walk([](Operation *op) {
        return isa<rt::AllocateOp, rt::ArenaOp, rt::InvokeOp, rt::ResizeOp>(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether `condition` requires that a carried index, which each iteration
/// increases, stays below a fixed bound.
static bool boundsCounter(scf::WhileOp loop, Value condition) {
  if (auto both = condition.getDefiningOp<arith::AndIOp>())
    return boundsCounter(loop, both.getLhs()) ||
           boundsCounter(loop, both.getRhs());
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  auto counter = test ? dyn_cast<BlockArgument>(test.getLhs()) : nullptr;
  if (!counter || counter.getOwner() != loop.getBeforeBody() ||
      !counter.getType().isIndex() ||
      test.getPredicate() != arith::CmpIPredicate::slt ||
      loop->isAncestor(test.getRhs().getParentBlock()->getParentOp()))
    return false;
  auto step = loop.getYieldedValues()[counter.getArgNumber()]
                  .getDefiningOp<arith::AddIOp>();
  auto last = step ? dyn_cast<BlockArgument>(step.getLhs()) : nullptr;
  return last && last.getOwner() == loop.getAfterBody() &&
         loop.getConditionOp().getArgs()[last.getArgNumber()] == counter &&
         isConstantIntValue(step.getRhs(), 1);
}

/// Whether `loop` is one pass over some items, with no `while` inside it. To
/// ask after each item whether the call must stop would take most of its time.
static bool isSearch(scf::WhileOp loop) {
  return loop.getAfter().getOps<scf::WhileOp>().empty() &&
         boundsCounter(loop, loop.getConditionOp().getCondition());
}

/// Has each iteration free what the loop has allocated and does not pass on.
static void freeEachIteration(Operation *loop) {
  ImplicitLocOpBuilder b(loop->getLoc(), loop);
  auto invoke = [&](StringRef function, ValueRange buffers) {
    b.create<rt::InvokeOp>(function, static_cast<int64_t>(buffers.size()),
                           buffers, describeInLayer("loop", loop->getLoc()));
  };
  invoke("pdrtEnterLoop", {});
  Operation *yield = loop->getRegions().back().front().getTerminator();
  b.setInsertionPoint(yield);
  invoke("pdrtEndIteration", llvm::to_vector_of<Value>(llvm::make_filter_range(
                                 yield->getOperands(), [](Value value) {
                                   return isa<MemRefType>(value.getType());
                                 })));
  b.setInsertionPointAfter(loop);
  invoke("pdrtLeaveLoop", {});
}

namespace {

struct PlanMemory : pdop::impl::PlanMemoryBase<PlanMemory> {
  void runOnOperation() override {
    llvm::MapVector<Block *, SmallVector<memref::AllocOp>> allocations;
    getOperation().walk([&](memref::AllocOp alloc) {
      // What the program frees itself is its own business.
      if (alloc.getType().getLayout().isIdentity() &&
          alloc.getType().getElementType().isIntOrIndexOrFloat() &&
          llvm::none_of(alloc->getUsers(), llvm::IsaPred<memref::DeallocOp>))
        allocations[alloc->getBlock()].push_back(alloc);
    });
    for (auto &[block, buffers] : allocations)
      MemoryPlanner(*block).plan(buffers);
    // A `while` of the model itself may never end, and the end of an iteration
    // is where a call can be stopped. Kernels are private functions.
    bool isEntry = getOperation().isPublic();
    getOperation().walk([&](Operation *op) {
      auto loop = dyn_cast<scf::WhileOp>(op);
      if ((isEntry && loop && !isSearch(loop)) ||
          (isa<scf::ForOp, scf::WhileOp>(op) && usesRuntimeMemory(op)))
        freeEachIteration(op);
    });
  }
};

} // namespace
