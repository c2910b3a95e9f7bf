//===- KernelFunction.h - The function that a kernel becomes ----*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_EMIT_KERNELFUNCTION_H
#define PDOP_LIB_CODEGEN_EMIT_KERNELFUNCTION_H

#include "../Support/KernelModel.h"
#include "PdOp/Dims/DimEmitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

#include <map>
#include <variant>

namespace mlir::pdop {

/// Builds a function that runs a range of a kernel's tasks. Whatever it needs
/// from outside becomes an argument on first use. Indices are expressions until
/// they are needed as values, and no value is computed twice.
class KernelFunction : public ImplicitLocOpBuilder {
public:
  using LoopBody =
      function_ref<SmallVector<Value>(const DimExpr &, ValueRange)>;

  /// An invariant symbol of the kernel, or a value from outside it.
  using Argument = std::variant<unsigned, Value>;

  explicit KernelFunction(const KernelModel &model);

  /// The first task, and the one past the last.
  std::pair<DimExpr, DimExpr> getTaskRange();
  /// Completes the function, and gives what its launch must pass.
  OwningOpRef<func::FuncOp> finish(SmallVectorImpl<Argument> &launchArguments);

  /// A symbol for an `index` of this function.
  DimExpr asSymbol(Value index, Interval range = {});
  /// Makes what is not negative a symbol, which is quicker to calculate with.
  DimExpr name(const DimExpr &expr);
  /// Returns the last digit of `number`, and leaves the others.
  DimExpr takeDigit(DimExpr &number, const DimExpr &base);
  /// A symbol for the lanes of a vector. It has no value.
  DimExpr getLane(int64_t width) const {
    return DimExpr::symbol(laneSymbol, {0, width - 1});
  }
  Value emit(const DimExpr &expr) {
    return scope.indices.emit(*this, getLoc(), expr);
  }
  Value emitCompare(arith::CmpIPredicate predicate, const DimExpr &lhs,
                    const DimExpr &rhs);

  /// A scalar that is defined outside the kernel.
  Value capture(Value outside);
  /// A dense buffer from outside, as a flat list of storage elements.
  Value captureBuffer(Value outside);

  /// Uninitialised memory on the stack, for all tasks.
  Value allocateBuffer(int64_t size, Type element);

  /// Returns what `build` gave for `key` before, if that is in scope.
  Value memoize(ArrayRef<const void *> key, function_ref<Value()> build);

  SmallVector<Value> emitLoop(const DimExpr &begin, const DimExpr &end,
                              ValueRange initial, LoopBody body);
  void emitLoop(const DimExpr &begin, const DimExpr &end,
                function_ref<void(const DimExpr &)> body);
  void emitIf(Value condition, function_ref<void()> then,
              function_ref<void()> otherwise = nullptr);

private:
  /// What is available at the insertion point.
  struct Scope {
    DimEmitter indices;
    std::map<SmallVector<const void *, 4>, Value> values;
  };

  Value addArgument(Argument outside, Type type);
  Value getSymbolValue(unsigned symbol);
  void buildIn(Block *block, function_ref<void()> build);

  OwningOpRef<func::FuncOp> function;
  const unsigned laneSymbol;
  /// The values of the symbols after `laneSymbol`.
  SmallVector<Value> locals;
  DenseMap<Value, DimExpr> localSymbols;
  /// Those after the range of tasks.
  SmallVector<Argument> arguments;
  Scope scope;
};

/// Integers are signless, and a boolean takes a byte.
Type getStorageType(Type element);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_KERNELFUNCTION_H
