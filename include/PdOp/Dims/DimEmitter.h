//===- DimEmitter.h - Dimensions as index arithmetic ------------*- C++ -*-===//

#ifndef PDOP_DIMS_DIMEMITTER_H
#define PDOP_DIMS_DIMEMITTER_H

#include "PdOp/Dims/DimFacts.h"

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Builders.h"

#include <functional>

namespace mlir::pdop {

/// Writes `expr` as an affine expression in which `symbols[i]` is symbol i,
/// appending to them as needed. What is not linear becomes one symbol, except
/// that products and quotients are spelled out if `semiAffine`. Upstream must
/// never be left to simplify those.
AffineExpr toAffineExpr(const DimExpr &expr, Dims &symbols,
                        MLIRContext *context, bool semiAffine = false);

/// Emits each distinct expression once, so a later insertion point must be
/// dominated by the earlier ones. Copy the emitter to enter a region.
class DimEmitter {
public:
  /// What computes the linear parts; `arith` does the rest.
  enum class Style : uint8_t { Affine, Arith };
  using SymbolEmitter = std::function<Value(OpBuilder &, Location, unsigned)>;

  DimEmitter(Style style, SymbolEmitter emitSymbol)
      : style(style), emitSymbol(std::move(emitSymbol)) {}

  /// Returns an `index`.
  Value emit(OpBuilder &builder, Location loc, const DimExpr &expr);
  /// Returns an `i1`.
  Value emit(OpBuilder &builder, Location loc, const Constraint &constraint);

private:
  Value emitAffine(OpBuilder &builder, Location loc, const DimExpr &expr);
  Value emitArith(OpBuilder &builder, Location loc, const DimExpr &expr);
  Value emitAtom(OpBuilder &builder, Location loc, const AtomNode &atom);

  Style style;
  SymbolEmitter emitSymbol;
  DenseMap<DimExpr, Value> emitted;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_DIMEMITTER_H
