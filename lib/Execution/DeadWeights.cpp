//===- DeadWeights.cpp - Freeing the weights that passes replace ----------===//

#include "DeadWeights.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetOperations.h"

using namespace mlir;

using BlobEntries = DenseSet<DialectResourceBlobManager::BlobEntry *>;

static BlobEntries findWeights(ModuleOp module) {
  BlobEntries weights;
  module.walk([&](Operation *op) {
    // Constants have no operands, and asking every op would be slow.
    if (op->getNumOperands() == 0)
      op->getAttrDictionary().walk([&](DenseResourceElementsAttr resource) {
        weights.insert(resource.getRawHandle().getResource());
      });
  });
  return weights;
}

namespace {
class DeadWeightCollector : public PassInstrumentation {
public:
  explicit DeadWeightCollector(ModuleOp module)
      : module(module), live(findWeights(module)) {}

  void runAfterPass(Pass *, Operation *op) override {
    // Once kernels are functions, no weight changes, and this is called for
    // each of them. It is also called for each group of constants to fold.
    if (!llvm::hasSingleElement(module.getOps()) ||
        op->getParentOfType<FunctionOpInterface>())
      return;
    BlobEntries before = std::exchange(live, findWeights(module));
    for (auto *entry : llvm::set_difference(before, live))
      if (AsmResourceBlob *blob = entry->getBlob())
        *blob = AsmResourceBlob();
  }

private:
  ModuleOp module;
  BlobEntries live;
};
} // namespace

std::unique_ptr<PassInstrumentation>
pdop::createDeadWeightCollector(ModuleOp module) {
  return std::make_unique<DeadWeightCollector>(module);
}
