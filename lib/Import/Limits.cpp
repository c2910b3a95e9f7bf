//===- Limits.cpp - How large a model may be ------------------------------===//
//
// Aliases and calls let a few lines stand for a tree of any depth and size,
// which the verifier, the printer or the inliner would then spell out.
//
//===----------------------------------------------------------------------===//

#include "Limits.h"

#include "PdOp/Dims/SizeLimits.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// An op, an attribute or a type with all of its parts spelled out.
struct TreeSize {
  void addPart(TreeSize part) {
    depth = std::max(depth, part.depth + 1);
    nodes += part.nodes;
  }

  size_t depth = 1;
  size_t nodes = 1;
};

/// Measures shared parts once. After the first fault it descends no further.
class LimitChecker {
public:
  explicit LimitChecker(Location file) : place(file) {}

  LogicalResult check(ModuleOp module);

private:
  TreeSize measureOp(Operation *op, size_t level);
  template <typename AttrOrType>
  TreeSize measureElement(AttrOrType element, size_t level);
  /// `addParts` gets the size to add to, unless that of `key` is known.
  TreeSize measureOnce(const void *key, size_t level, StringRef what,
                       function_ref<void(TreeSize &)> addParts);
  void checkShape(ShapedType type);
  void refuse(const Twine &reason);

  DenseMap<const void *, TreeSize> sizes;
  /// Unlike a `SymbolTable`, this tolerates the faults of unverified IR.
  DenseMap<std::pair<Operation *, Attribute>, Operation *> functions;
  /// The latest location that names a file and is within the limits itself.
  Location place;
  bool hasFailed = false;
};

} // namespace

void LimitChecker::refuse(const Twine &reason) {
  if (!std::exchange(hasFailed, true))
    emitError(place, reason);
}

TreeSize LimitChecker::measureOnce(const void *key, size_t level,
                                   StringRef what,
                                   function_ref<void(TreeSize &)> addParts) {
  // A function that calls itself finds the empty entry.
  auto [known, isNew] = sizes.try_emplace(key);
  TreeSize size = known->second;
  if (isNew && !hasFailed && level < kNestingLimit) {
    addParts(size);
    sizes[key] = size;
  }
  if (level + size.depth >= kNestingLimit)
    refuse(what + " nest " + Twine(kNestingLimit) +
           " levels deep, which is over the limit");
  if (size.nodes > kMaxOpsAndOperands)
    refuse(what + " expand to over " + Twine(kMaxOpsAndOperands) +
           " parts, which is the limit");
  return size;
}

void LimitChecker::checkShape(ShapedType type) {
  if (type.getShape().size() > kMaxTensorRank)
    return refuse("rank " + Twine(type.getRank()) + " is over the limit of " +
                  Twine(kMaxTensorRank));
  uint64_t elements = 1;
  for (int64_t extent : type.getShape())
    elements = llvm::SaturatingMultiply<uint64_t>(elements,
                                                  std::max<int64_t>(extent, 1));
  if (elements > kMaxTensorElements)
    refuse("a type has over 2^56 elements, which is the limit");
}

template <typename AttrOrType>
TreeSize LimitChecker::measureElement(AttrOrType element, size_t level) {
  auto addParts = [&](TreeSize &size) {
    if constexpr (std::is_same_v<AttrOrType, Type>) {
      if (auto shaped = dyn_cast<ShapedType>(element);
          shaped && shaped.hasRank())
        checkShape(shaped);
    } else if (auto typed = dyn_cast<ElementsAttr>(element)) {
      size.addPart(measureElement<Type>(typed.getType(), level + 1));
    }
    auto addPart = [&](auto part) {
      if (part)
        size.addPart(measureElement(part, level + 1));
    };
    element.walkImmediateSubElements(addPart, addPart);
  };
  return measureOnce(element.getAsOpaquePointer(), level,
                     "attributes, locations or types", addParts);
}

TreeSize LimitChecker::measureOp(Operation *op, size_t level) {
  auto addParts = [&](TreeSize &size) {
    measureElement<Attribute>(LocationAttr(op->getLoc()), 0);
    if (!hasFailed && op->getLoc()->findInstanceOf<FileLineColLoc>())
      place = op->getLoc();
    measureElement<Attribute>(op->getAttrDictionary(), 0);
    for (Type type : op->getResultTypes())
      measureElement(type, 0);
    size.nodes += op->getNumOperands();

    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        for (BlockArgument argument : block.getArguments()) {
          measureElement(argument.getType(), 0);
          measureElement<Attribute>(LocationAttr(argument.getLoc()), 0);
        }
        for (auto function : block.getOps<func::FuncOp>())
          functions[{op, function.getSymNameAttr()}] = function;
        for (Operation &nested : block)
          size.addPart(measureOp(&nested, level + 1));
      }
    }
    if (auto call = dyn_cast<func::CallOp>(op); call && call.getCalleeAttr())
      if (Operation *callee =
              functions.lookup({SymbolTable::getNearestSymbolTable(op),
                                call.getCalleeAttr().getAttr()}))
        size.addPart(measureOp(callee, level + 1));
  };
  return measureOnce(op, level, "regions and calls", addParts);
}

LogicalResult LimitChecker::check(ModuleOp module) {
  measureOp(module, 0);
  return failure(hasFailed);
}

LogicalResult pdop::checkLimits(ModuleOp module, Location file) {
  return LimitChecker(file).check(module);
}
