//===- LinearAlgebra.cpp - Lowering inverse -------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/LinearAlgebra.h"

#include "../Loops.h"

using namespace mlir;
using namespace mlir::pdop;

/// Makes column `step` of `work` that of the identity, by operations on rows.
static void eliminateColumn(Loops &loops, const Array &work, Scalar step) {
  Scalar rows = loops.index(work.getShape()[0]);
  Scalar columns = loops.index(work.getShape()[1]);
  Scalar best = step;
  loops.forEach(rows - step, {&best}, [&](Scalar below) {
    Scalar row = step + below;
    best =
        choose(absolute(work.at({row, step})) > absolute(work.at({best, step})),
               row, best);
  });
  Scalar pivot = work.at({best, step});
  loops.check(pivot != 0, "has a matrix that is not invertible");
  loops.forEach(columns, {}, [&](Scalar column) {
    Scalar scaled = work.at({best, column}) / pivot;
    work.set({best, column}, work.at({step, column}));
    work.set({step, column}, scaled);
  });
  loops.forEach(rows, {}, [&](Scalar row) {
    Scalar factor = 0 - work.at({row, step});
    loops.when(row != step, {}, [&] {
      loops.forEach(columns, {}, [&](Scalar column) {
        work.add({row, column}, factor * work.at({step, column}));
      });
    });
  });
}

/// Gauss-Jordan elimination of each matrix, with the identity beside it.
static Value lowerInverse(InverseOp op, Lowering &lowering) {
  Loops loops(op, lowering);
  Dims shape = lowering.getShape(op.getX());
  DimExpr size = shape.back();
  shape = {product(ArrayRef(shape).drop_back(2)), size, size};
  Array matrices = loops.copy(op.getX(), shape);
  Array work = loops.allocate({size, size * 2}, lowering.getF64Type());
  Scalar half = loops.index(size);
  loops.forEach(loops.index(shape[0]), {}, [&](Scalar matrix) {
    loops.forEachIndex({size, size}, {}, [&](ArrayRef<Scalar> place) {
      work.set(place, matrices.at({matrix, place[0], place[1]}));
      work.set({place[0], place[1] + half}, place[0] == place[1]);
    });
    loops.forEach(half, {},
                  [&](Scalar step) { eliminateColumn(loops, work, step); });
    loops.forEachIndex({size, size}, {}, [&](ArrayRef<Scalar> place) {
      matrices.set({matrix, place[0], place[1]},
                   work.at({place[0], place[1] + half}));
    });
  });
  return matrices.finishAs(op.getOut());
}

void pdop::populateLinearAlgebraToLinalgPatterns(LinalgConversion &conversion,
                                                 RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<InverseOp>(lowerInverse);
}
