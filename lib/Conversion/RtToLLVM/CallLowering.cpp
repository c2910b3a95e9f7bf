//===- CallLowering.cpp - Functions that use the runtime ------------------===//

#include "CallLowering.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

/// Replaces the arguments from `first` on with values that `read` builds.
static void replaceArguments(func::FuncOp function, unsigned first,
                             function_ref<Value(int64_t, Type)> read) {
  Block &entry = function.front();
  for (BlockArgument argument : entry.getArguments().drop_front(first))
    argument.replaceAllUsesWith(
        read(argument.getArgNumber() - first, argument.getType()));
  entry.eraseArguments(first, entry.getNumArguments() - first);
  function.setType(
      FunctionType::get(function.getContext(), entry.getArgumentTypes(), {}));
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
}

/// Keeps the first `kept` arguments, and puts the address of the others before
/// them.
static void takeArgumentsFromSlots(SlotBuilder &b, func::FuncOp function,
                                   unsigned kept) {
  Value slots =
      function.front().insertArgument(0U, b.getPointerType(), b.getLoc());
  replaceArguments(function, kept + 1, [&](int64_t index, Type type) {
    auto buffer = dyn_cast<MemRefType>(type);
    if (!buffer)
      return b.loadSlot(slots, index, type);
    SmallVector<Value> unknownSizes(buffer.getNumDynamicDims(),
                                    b.getInteger(0));
    return b.buildBuffer(buffer, b.loadSlot(slots, index, b.getPointerType()),
                         unknownSizes);
  });
}

void pdop::lowerKernelSignature(SlotBuilder &b, func::FuncOp kernel) {
  b.setLoc(kernel.getLoc());
  b.setInsertionPointToStart(&kernel.front());
  takeArgumentsFromSlots(b, kernel, /*kept=*/2);
}

/// The bytes of a weight as the runtime stores them, and at least one.
static DenseElementsAttr getWeightBytes(Builder &builder, ElementsAttr value) {
  std::vector<char> bytes;
  if (std::optional<ConstantData> data = ConstantData::get(value))
    for (int64_t i = 0; i < (data->isSplat ? value.getNumElements() : 1); ++i)
      bytes.insert(bytes.end(), data->bytes.begin(), data->bytes.end());
  else if (value.getElementType().isIndex())
    for (APInt item : value.getValues<APInt>())
      std::copy_n(reinterpret_cast<const char *>(item.getRawData()), 8,
                  std::back_inserter(bytes));
  else
    llvm::append_range(bytes, value.getValues<bool>());
  bytes.resize(std::max<size_t>(bytes.size(), 1));
  return DenseElementsAttr::getFromRawBuffer(
      RankedTensorType::get(static_cast<int64_t>(bytes.size()),
                            builder.getI8Type()),
      bytes);
}

namespace {

class CallLowering {
public:
  CallLowering(SlotBuilder &builder, func::FuncOp function,
               WeightTable *weights)
      : b(builder), function(function), weights(weights) {}

  void lower(ArrayRef<Operation *> ops, bool isBand);

private:
  void beginHosted();
  void beginStandalone();
  void beginBand();
  /// Stores `values` in the function's scratch slots, and returns those.
  Value pass(ValueRange values, size_t spare = 0);
  /// Continues in a new block if `holds`, and otherwise goes to `onFailure`.
  void require(Value holds, Block *onFailure);
  void callChecked(StringRef name, ValueRange arguments);
  Value buildBytes(Type type, int64_t slot, Value size);

  void lower(cf::AssertOp op);
  void lower(func::ReturnOp op);
  void lower(rt::AllocateOp op);
  void lower(rt::ArenaOp op);
  void lower(rt::CountOp op);
  void lower(rt::DrawKeyOp op);
  void lower(rt::InvokeOp op);
  void lower(rt::LaunchBandsOp op);
  void lower(rt::LaunchOp op);
  void lower(rt::ResizeOp op);
  void lower(rt::WeightOp op);
  void lower(rt::WindowOp op);

  SlotBuilder &b;
  func::FuncOp function;
  WeightTable *weights;
  Value call;
  /// Takes the place of the call in the function of a band.
  Value band;
  Value weightTable;
  LLVM::AllocaOp scratch;
  size_t scratchSlots = 1;
  Block *exit = nullptr;
};

} // namespace

void CallLowering::beginHosted() {
  call = function.front().insertArgument(0U, b.getPointerType(), b.getLoc());
  weightTable = b.callRuntime("pdrtWeights", call, b.getPointerType());
  replaceArguments(function, 1, [&](int64_t index, Type type) {
    auto buffer = cast<MemRefType>(type);
    Value slots = b.callRuntime("pdrtInput", {call, b.getInteger(index)},
                                b.getPointerType());
    SmallVector<Value> sizes;
    for (int64_t axis = 0; axis < buffer.getRank(); ++axis)
      if (buffer.isDynamicDim(axis))
        sizes.push_back(b.loadSlot(slots, 1 + axis, b.getI64Type()));
    return b.buildBuffer(buffer, b.loadSlot(slots, 0, b.getPointerType()),
                         sizes);
  });
  b.setInsertionPointToStart(exit);
  b.create<func::ReturnOp>();
}

void CallLowering::beginStandalone() {
  call = b.callRuntime("pdrtBeginStandalone", {}, b.getPointerType());
  b.setInsertionPointToStart(exit);
  b.callRuntime("pdrtEndStandalone", call);
  b.create<LLVM::UnreachableOp>();
}

void CallLowering::beginBand() {
  takeArgumentsFromSlots(b, function, /*kept=*/4);
  function.insertArgument(0, b.getPointerType(), nullptr, b.getLoc());
  band = function.getArgument(0);
  b.setInsertionPointToStart(exit);
  b.create<func::ReturnOp>();
}

Value CallLowering::pass(ValueRange values, size_t spare) {
  scratchSlots = std::max(scratchSlots, values.size() + spare);
  b.storeSlots(scratch, values);
  return scratch;
}

void CallLowering::require(Value holds, Block *onFailure) {
  Block *before = b.getInsertionBlock();
  Block *after = before->splitBlock(b.getInsertionPoint());
  b.setInsertionPointToEnd(before);
  b.create<cf::CondBranchOp>(holds, after, onFailure);
  b.setInsertionPointToStart(after);
}

void CallLowering::callChecked(StringRef name, ValueRange arguments) {
  Value status = b.callRuntime(name, arguments, b.getI32Type());
  require(b.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::eq, status,
                                 b.create<LLVM::ConstantOp>(b.getI32Type(), 0)),
          exit);
}

Value CallLowering::buildBytes(Type type, int64_t slot, Value size) {
  return b.buildBuffer(cast<MemRefType>(type),
                       b.loadSlot(scratch, slot, b.getPointerType()), size);
}

void CallLowering::lower(cf::AssertOp op) {
  Block *report = b.createBlock(exit);
  b.callRuntime("pdrtFail", {call, b.addString(makePrintable(op.getMsg()))});
  b.create<cf::BranchOp>(exit);
  b.setInsertionPoint(op);
  require(op.getArg(), report);
}

void CallLowering::lower(func::ReturnOp op) {
  if (!weights) {
    if (!band)
      b.callRuntime("pdrtEndStandalone", call);
    b.clone(*op);
    return;
  }
  for (Value result : op.getOperands()) {
    auto type = cast<MemRefType>(result.getType());
    Value data = b.toSlot(result);
    Value width =
        b.getInteger(llvm::divideCeilSigned(type.getElementTypeBitWidth(), 8));
    Value rank = b.getInteger(type.getRank());
    callChecked("pdrtOutput",
                {call, data, width, rank, pass(b.getExtents(result))});
  }
  b.create<func::ReturnOp>();
}

void CallLowering::lower(rt::AllocateOp op) {
  Value size = b.toSlot(op.getBytes());
  callChecked("pdrtAllocate", {call, size, scratch});
  op.replaceAllUsesWith(buildBytes(op.getType(), 0, size));
}

void CallLowering::lower(rt::ArenaOp op) {
  auto sizes = llvm::map_to_vector(op.getBytes(),
                                   [&](Value size) { return b.toSlot(size); });
  auto count = static_cast<int64_t>(sizes.size());
  callChecked("pdrtPlanArena",
              {call, b.getInteger(count), b.addIntegers(op.getLifetimes()),
               pass(sizes, sizes.size()), b.getSlotAddress(scratch, count)});
  for (OpResult buffer : op.getBuffers()) {
    unsigned index = buffer.getResultNumber();
    buffer.replaceAllUsesWith(
        buildBytes(buffer.getType(), count + index, sizes[index]));
  }
}

void CallLowering::lower(rt::ResizeOp op) {
  auto type = cast<MemRefType>(op.getType());
  SmallVector<Value> slots = {b.toSlot(op.getSource())};
  slots.append(b.getExtents(op.getSource()));
  SmallVector<Value> dynamicSizes;
  for (auto [axis, extent] : llvm::enumerate(op.getExtents())) {
    slots.push_back(b.toSlot(extent));
    if (type.isDynamicDim(axis))
      dynamicSizes.push_back(slots.back());
  }
  int64_t elementBytes = llvm::divideCeil(type.getElementTypeBitWidth(), 8);
  callChecked("pdrtResize", {call, b.getInteger(elementBytes),
                             b.getInteger(type.getRank()), pass(slots)});
  op.getResult().replaceAllUsesWith(b.buildBuffer(
      type, b.loadSlot(scratch, 0, b.getPointerType()), dynamicSizes));
}

void CallLowering::lower(rt::CountOp op) {
  b.callRuntime("pdrtCount",
                {call, b.toSlot(op.getFlops()), b.toSlot(op.getBytes())});
}

void CallLowering::lower(rt::DrawKeyOp op) {
  op.getKey().replaceAllUsesWith(
      b.callRuntime("pdrtDrawKey", {}, b.getI64Type()));
}

void CallLowering::lower(rt::InvokeOp op) {
  SmallVector<Value> slots;
  for (Value argument : op.getArguments()) {
    slots.push_back(b.toSlot(argument));
    if (auto type = dyn_cast<MemRefType>(argument.getType())) {
      slots.push_back(b.getInteger(type.getRank()));
      slots.append(b.getExtents(argument));
    }
  }
  callChecked(op.getFunction(), {call, b.addIntegers(op.getConstants()),
                                 pass(slots), b.addString(op.getLabel())});
}

void CallLowering::lower(rt::LaunchBandsOp op) {
  auto slots = llvm::map_to_vector(op.getArguments(),
                                   [&](Value v) { return b.toSlot(v); });
  callChecked(
      "pdrtLaunchBands",
      {call, b.create<LLVM::AddressOfOp>(b.getPointerType(), op.getFunction()),
       pass(slots), b.toSlot(op.getImages()), b.toSlot(op.getRows()),
       b.toSlot(op.getRowsPerBand()), b.toSlot(op.getRowsToStart())});
}

void CallLowering::lower(rt::WindowOp op) {
  callChecked("pdrtMoveWindow",
              {band, b.toSlot(op.getFirst()), b.toSlot(op.getPast()),
               b.toSlot(op.getRowBytes()), pass({}, /*spare=*/2)});
  op.getBuffer().replaceAllUsesWith(
      buildBytes(op.getBuffer().getType(), 0, b.getInteger(0)));
  op.getMissing().replaceAllUsesWith(b.loadSlot(scratch, 1, b.getIndexType()));
}

void CallLowering::lower(rt::LaunchOp op) {
  auto slots = llvm::map_to_vector(op.getArguments(),
                                   [&](Value v) { return b.toSlot(v); });
  SmallVector<Value> arguments = {
      band ? band : call,
      b.create<LLVM::AddressOfOp>(b.getPointerType(), op.getKernel()),
      pass(slots),
      b.toSlot(op.getTasks()),
      b.toSlot(op.getWork()),
      b.addString(op.getLabel())};
  if (band)
    b.callRuntime("pdrtLaunchInBand", arguments);
  else
    callChecked("pdrtLaunch", arguments);
}

void CallLowering::lower(rt::WeightOp op) {
  Value address;
  if (weights) {
    Attribute item = op.getValue();
    if (op.getStrides())
      item =
          b.getArrayAttr({item, b.getDenseI64ArrayAttr(op.getType().getShape()),
                          op.getStridesAttr()});
    int64_t position =
        weights->try_emplace(item, weights->size()).first->second;
    address = b.loadSlot(weightTable, position, b.getPointerType());
  } else {
    ElementsAttr value = op.getValue();
    std::optional<ConstantData> data = ConstantData::get(value);
    if (data && op.getStrides())
      value = gatherConstant(*data, data->type.clone(op.getType().getShape()),
                             op.getStridesAttr());
    DenseElementsAttr bytes = getWeightBytes(b, value);
    address = b.addGlobal(
        "weight", LLVM::LLVMArrayType::get(b.getI8Type(), bytes.size()), bytes);
  }
  op.replaceAllUsesWith(b.buildBuffer(op.getType(), address, {}));
}

void CallLowering::lower(ArrayRef<Operation *> ops, bool isBand) {
  exit = function.addBlock();
  b.setLoc(function.getLoc());
  b.setInsertionPointToStart(&function.front());
  scratch = b.create<LLVM::AllocaOp>(b.getPointerType(), b.getI64Type(),
                                     b.getInteger(1));
  if (isBand)
    beginBand();
  else if (weights)
    beginHosted();
  else
    beginStandalone();

  // Backwards, so that splitting a block moves few ops.
  for (Operation *op : llvm::reverse(ops)) {
    b.setLoc(op->getLoc());
    b.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case<cf::AssertOp, func::ReturnOp, rt::AllocateOp, rt::ArenaOp,
              rt::CountOp, rt::DrawKeyOp, rt::InvokeOp, rt::LaunchBandsOp,
              rt::LaunchOp, rt::ResizeOp, rt::WeightOp, rt::WindowOp>(
            [&](auto concrete) { lower(concrete); });
    op->erase();
  }
  b.setInsertionPoint(scratch);
  scratch.getArraySizeMutable().set(
      b.getInteger(static_cast<int64_t>(scratchSlots)));
  if (exit->hasNoPredecessors())
    exit->erase();
}

static SmallVector<Operation *> findRuntimeOps(func::FuncOp function) {
  SmallVector<Operation *> ops;
  for (Operation &op : function.getOps())
    if (isa<cf::AssertOp, func::ReturnOp>(op) ||
        isa_and_present<rt::RtDialect>(op.getDialect()))
      ops.push_back(&op);
  return ops;
}

void pdop::lowerBandFunction(SlotBuilder &builder, func::FuncOp function) {
  CallLowering(builder, function, nullptr)
      .lower(findRuntimeOps(function), /*isBand=*/true);
}

LogicalResult pdop::lowerRuntimeCalls(SlotBuilder &builder,
                                      func::FuncOp function,
                                      WeightTable *weights) {
  SmallVector<Operation *> ops = findRuntimeOps(function);
  for (Operation *op : ops)
    if (isa<rt::WindowOp>(op))
      return op->emitOpError("must be in the function of a band");
  if (!weights && llvm::all_of(ops, llvm::IsaPred<func::ReturnOp>))
    return success();

  auto isDenseBuffer = [](Type type) {
    auto buffer = dyn_cast<MemRefType>(type);
    return buffer && buffer.getLayout().isIdentity() &&
           buffer.getElementType().isIntOrFloat();
  };
  if (weights && !(llvm::all_of(function.getArgumentTypes(), isDenseBuffer) &&
                   llvm::all_of(function.getResultTypes(), isDenseBuffer)))
    return emitError(function.getLoc(),
                     "an entry point must take and return only ranked tensors");
  CallLowering(builder, function, weights).lower(ops, /*isBand=*/false);
  return success();
}
