//===- DimEmitter.cpp - Dimensions as index arithmetic --------------------===//

#include "PdOp/Dims/DimEmitter.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

AffineExpr pdop::toAffineExpr(const DimExpr &expr, Dims &symbols,
                              MLIRContext *context, bool semiAffine) {
  auto asSymbol = [&](const DimExpr &part) {
    size_t position = llvm::find(symbols, part) - symbols.begin();
    if (position == symbols.size())
      symbols.push_back(part);
    return getAffineSymbolExpr(position, context);
  };
  auto convertAtom = [&](const Atom &atom) {
    if (atom->kind != AtomNode::Kind::FloorDiv ||
        !(semiAffine || atom->getConstantDivisor()))
      return asSymbol(DimExpr(atom));
    AffineExpr dividend =
        toAffineExpr(atom->operands[0], symbols, context, semiAffine);
    return dividend.floorDiv(
        toAffineExpr(atom->operands[1], symbols, context, semiAffine));
  };

  AffineExpr sum = getAffineConstantExpr(0, context);
  for (const DimExpr::Term &term : expr.getTerms()) {
    AffineExpr factors = getAffineConstantExpr(1, context);
    if (semiAffine || term.factors.size() == 1)
      for (const Atom &atom : term.factors)
        factors = factors * convertAtom(atom);
    else
      factors = asSymbol(DimExpr(DimExpr::Term{1, term.factors}));
    sum = sum + factors * term.coefficient;
  }
  return sum + expr.getOffset();
}

Value DimEmitter::emit(OpBuilder &builder, Location loc, const DimExpr &expr) {
  if (Value known = emitted.lookup(expr))
    return known;
  Value value;
  if (expr.isConstant())
    value = builder.create<arith::ConstantIndexOp>(loc, expr.getOffset());
  else if (style == Style::Affine)
    value = emitAffine(builder, loc, expr);
  else
    value = emitArith(builder, loc, expr);
  emitted[expr] = value;
  return value;
}

Value DimEmitter::emitAffine(OpBuilder &builder, Location loc,
                             const DimExpr &expr) {
  Dims symbols;
  AffineExpr linear = toAffineExpr(expr, symbols, builder.getContext());
  if (symbols.front() == expr)
    return emitArith(builder, loc, expr);
  SmallVector<Value> operands;
  for (const DimExpr &symbol : symbols)
    operands.push_back(emit(builder, loc, symbol));
  return builder.create<affine::AffineApplyOp>(
      loc, AffineMap::get(0, symbols.size(), linear), operands);
}

/// Peels off the last part, so that expressions which start alike share ops and
/// the parts that depend on early symbols can leave loops.
Value DimEmitter::emitArith(OpBuilder &builder, Location loc,
                            const DimExpr &expr) {
  if (Atom atom = expr.getAtom())
    return emitAtom(builder, loc, *atom);

  const DimExpr::Term &term = *llvm::max_element(
      expr.getTerms(), [](const DimExpr::Term &a, const DimExpr::Term &b) {
        return a.factors.back()->symbol < b.factors.back()->symbol;
      });
  if (expr.getOffset() != 0 || expr.getTerms().size() > 1) {
    DimExpr last = expr.getOffset() != 0 ? expr.getOffset() : DimExpr(term);
    Value lhs = emit(builder, loc, expr - last);
    return builder.create<arith::AddIOp>(loc, lhs, emit(builder, loc, last));
  }
  DimExpr::Term rest = term;
  DimExpr last = term.coefficient;
  if (term.coefficient != 1)
    rest.coefficient = 1;
  else
    last = DimExpr(rest.factors.pop_back_val());
  Value lhs = emit(builder, loc, DimExpr(rest));
  return builder.create<arith::MulIOp>(loc, lhs, emit(builder, loc, last));
}

Value DimEmitter::emitAtom(OpBuilder &builder, Location loc,
                           const AtomNode &atom) {
  using Kind = AtomNode::Kind;
  if (atom.isSymbol())
    return emitSymbol(builder, loc, atom.symbol);

  Value result = emit(builder, loc, atom.operands[0]);
  if (atom.kind == Kind::Scaled) {
    Type i64 = builder.getI64Type();
    result = builder.create<arith::IndexCastOp>(loc, i64, result);
    result = builder.create<arith::SIToFPOp>(loc, builder.getF64Type(), result);
    result = builder.create<arith::MulFOp>(
        loc, result,
        builder.create<arith::ConstantOp>(
            loc, builder.getF64FloatAttr(atom.factor)));
    result = builder.create<arith::FPToSIOp>(loc, i64, result);
    return builder.create<arith::IndexCastOp>(loc, builder.getIndexType(),
                                              result);
  }

  for (const DimExpr &operand : llvm::drop_begin(atom.operands)) {
    Value next = emit(builder, loc, operand);
    if (atom.kind == Kind::Min) {
      result = builder.create<arith::MinSIOp>(loc, result, next);
    } else if (atom.kind == Kind::Max) {
      result = builder.create<arith::MaxSIOp>(loc, result, next);
    } else if (atom.kind == Kind::Broadcast) {
      Value isOne = builder.create<arith::CmpIOp>(
          loc, arith::CmpIPredicate::eq, result, emit(builder, loc, 1));
      result = builder.create<arith::SelectOp>(loc, isOne, next, result);
    } else {
      // The division may run before the check that its divisor is positive.
      if (!operand.isConstant())
        next = builder.create<arith::MaxSIOp>(loc, next, emit(builder, loc, 1));
      if (style == Style::Arith && atom.operands[0].getRange().min >= 0)
        return builder.create<arith::DivUIOp>(loc, result, next);
      return builder.create<arith::FloorDivSIOp>(loc, result, next);
    }
  }
  return result;
}

Value DimEmitter::emit(OpBuilder &builder, Location loc,
                       const Constraint &constraint) {
  auto compareDims = [&](arith::CmpIPredicate predicate, const DimExpr &a,
                         const DimExpr &b) -> Value {
    Value left = emit(builder, loc, a);
    return builder.create<arith::CmpIOp>(loc, predicate, left,
                                         emit(builder, loc, b));
  };
  auto equal = [&](const DimExpr &a, const DimExpr &b) {
    return compareDims(arith::CmpIPredicate::eq, a, b);
  };

  const auto &[kind, lhs, rhs] = constraint;
  if (kind == Constraint::Kind::AtLeast)
    return compareDims(arith::CmpIPredicate::sge, lhs, rhs);
  if (kind == Constraint::Kind::Divisible)
    return equal(mod(lhs, rhs), 0);
  Value holds = equal(lhs, rhs);
  if (kind != Constraint::Kind::Equal)
    holds = builder.create<arith::OrIOp>(loc, holds, equal(lhs, 1));
  if (kind == Constraint::Kind::Broadcastable)
    holds = builder.create<arith::OrIOp>(loc, holds, equal(rhs, 1));
  return holds;
}
