//===- KernelFunction.cpp - The function that a kernel becomes ------------===//

#include "KernelFunction.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

Type pdop::getStorageType(Type element) {
  if (!isa<IntegerType>(element))
    return element;
  return IntegerType::get(element.getContext(),
                          std::max(8U, element.getIntOrFloatBitWidth()));
}

KernelFunction::KernelFunction(const KernelModel &model)
    : ImplicitLocOpBuilder(model.getKernel().getLoc(),
                           model.getKernel().getContext()),
      function(func::FuncOp::create(
          getLoc(), "kernel",
          getFunctionType({getIndexType(), getIndexType()}, {}))),
      laneSymbol(model.getSymbols().size()),
      scope{DimEmitter(DimEmitter::Style::Arith,
                       [this](OpBuilder &, Location, unsigned symbol) {
                         return getSymbolValue(symbol);
                       }),
            {}} {
  function->setPrivate();
  setInsertionPointToStart(function->addEntryBlock());
}

std::pair<DimExpr, DimExpr> KernelFunction::getTaskRange() {
  DimExpr begin = asSymbol(function->getArgument(0));
  return {begin, asSymbol(function->getArgument(1))};
}

OwningOpRef<func::FuncOp>
KernelFunction::finish(SmallVectorImpl<Argument> &launchArguments) {
  create<func::ReturnOp>();
  function->setType(getFunctionType(function->front().getArgumentTypes(), {}));
  launchArguments = arguments;
  return std::move(function);
}

Value KernelFunction::getSymbolValue(unsigned symbol) {
  assert(symbol != laneSymbol && "lanes have no single value");
  if (symbol > laneSymbol)
    return locals[symbol - laneSymbol - 1];
  return addArgument(symbol, getIndexType());
}

DimExpr KernelFunction::asSymbol(Value index, Interval range) {
  auto [entry, isNew] = localSymbols.try_emplace(index);
  if (isNew) {
    locals.push_back(index);
    entry->second = DimExpr::symbol(laneSymbol + locals.size(), range);
  }
  return entry->second;
}

DimExpr KernelFunction::name(const DimExpr &expr) {
  if (expr.isConstant())
    return expr;
  return asSymbol(emit(expr), Interval::atLeast(0));
}

DimExpr KernelFunction::takeDigit(DimExpr &number, const DimExpr &base) {
  if (base == 1)
    return 0;
  Value dividend = emit(number);
  Value divisor = emit(base);
  number =
      asSymbol(create<arith::DivUIOp>(dividend, divisor), Interval::atLeast(0));
  return asSymbol(create<arith::RemUIOp>(dividend, divisor),
                  Interval::atLeast(0));
}

Value KernelFunction::emitCompare(arith::CmpIPredicate predicate,
                                  const DimExpr &lhs, const DimExpr &rhs) {
  Value left = emit(lhs);
  return createOrFold<arith::CmpIOp>(predicate, left, emit(rhs));
}

Value KernelFunction::addArgument(Argument outside, Type type) {
  Block &body = function->front();
  if (auto *known = llvm::find(arguments, outside); known != arguments.end())
    return body.getArguments().end()[known - arguments.end()];
  arguments.push_back(outside);
  return body.addArgument(type, getLoc());
}

Value KernelFunction::capture(Value outside) {
  TypedAttr constant;
  if (matchPattern(outside, m_Constant(&constant)))
    return memoize(constant.getAsOpaquePointer(),
                   [&] { return create<arith::ConstantOp>(constant); });
  Type type = outside.getType();
  return addArgument(outside,
                     type.isUnsignedInteger() ? getStorageType(type) : type);
}

Value KernelFunction::captureBuffer(Value outside) {
  Type storage = getStorageType(getElementTypeOrSelf(outside));
  return addArgument(outside, MemRefType::get(ShapedType::kDynamic, storage));
}

Value KernelFunction::allocateBuffer(int64_t size, Type element) {
  constexpr int64_t kAlignment = 64;
  InsertionGuard guard(*this);
  setInsertionPointToStart(&function->front());
  return create<memref::AllocaOp>(
      MemRefType::get(size, getStorageType(element)),
      getI64IntegerAttr(kAlignment));
}

Value KernelFunction::memoize(ArrayRef<const void *> key,
                              function_ref<Value()> build) {
  Value &value = scope.values[SmallVector<const void *, 4>(key)];
  if (!value)
    value = build();
  return value;
}

void KernelFunction::buildIn(Block *block, function_ref<void()> build) {
  InsertionGuard guard(*this);
  setInsertionPointToStart(block);
  Scope outer = scope;
  build();
  scope = std::move(outer);
}

SmallVector<Value> KernelFunction::emitLoop(const DimExpr &begin,
                                            const DimExpr &end,
                                            ValueRange initial, LoopBody body) {
  std::optional<int64_t> trips = (end - begin).getConstant();
  if (trips && *trips <= 0)
    return initial;
  if (trips == 1)
    return body(begin, initial);

  Value lower = emit(begin);
  Value upper = emit(end);
  auto loop =
      create<scf::ForOp>(lower, upper, emit(1), initial,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  buildIn(loop.getBody(), [&] {
    // Every loop of a kernel counts tasks, tiles or indices.
    DimExpr index = asSymbol(loop.getInductionVar(), Interval::atLeast(0));
    create<scf::YieldOp>(body(index, loop.getRegionIterArgs()));
  });
  return loop.getResults();
}

void KernelFunction::emitLoop(const DimExpr &begin, const DimExpr &end,
                              function_ref<void(const DimExpr &)> body) {
  emitLoop(begin, end, {}, [&](const DimExpr &index, ValueRange) {
    body(index);
    return SmallVector<Value>();
  });
}

void KernelFunction::emitIf(Value condition, function_ref<void()> then,
                            function_ref<void()> otherwise) {
  if (matchPattern(condition, m_One()))
    return then();
  if (matchPattern(condition, m_Zero()))
    return otherwise ? otherwise() : void();
  auto branch = create<scf::IfOp>(condition, static_cast<bool>(otherwise));
  buildIn(branch.thenBlock(), then);
  if (otherwise)
    buildIn(branch.elseBlock(), otherwise);
}
