//===- SizeEmitter.h - Computing shapes at run time -------------*- C++ -*-===//

#ifndef PDOP_DIMS_SIZEEMITTER_H
#define PDOP_DIMS_SIZEEMITTER_H

#include "PdOp/Dims/DimEmitter.h"
#include "PdOp/Dims/ShapeTable.h"

namespace mlir::pdop {

/// An emitter that reads the symbols of `table` where they originate.
DimEmitter makeSymbolReader(const ShapeTable &table);

/// Emits a function's size arithmetic, each expression once and as early as its
/// symbols allow. What follows from the inputs' shapes thus comes first in the
/// function, before anything is allocated. Checks never leave their scope.
class SizeEmitter {
public:
  SizeEmitter(const ShapeTable &table, Block &entry);

  Value getValue(Location loc, const DimExpr &expr);
  /// Gives an attribute for a constant.
  OpFoldResult getSize(Location loc, const DimExpr &expr);
  SmallVector<OpFoldResult> getSizes(Location loc, ArrayRef<DimExpr> exprs);

  /// Has `check` turn the condition of each open requirement into an op.
  void emitRequirements(
      function_ref<void(OpBuilder &, const Requirement &, Value holds)> check);

private:
  /// The arithmetic that follows one definition of symbols.
  struct Site {
    DimEmitter emitter;
    Operation *last;
  };

  /// A block, and the op in it that a site follows: null for its start.
  using Place = std::pair<Block *, Operation *>;

  /// The earliest place inside `scope` where all of `exprs` are available.
  Place findPlace(ArrayRef<DimExpr> exprs, Block *scope = nullptr) const;
  /// Runs `build` at the end of a site.
  void buildAtSite(Place where,
                   function_ref<void(OpBuilder &, DimEmitter &)> build);

  const ShapeTable &table;
  Block &entry;
  DenseMap<Place, Site> sites;
};

} // namespace mlir::pdop

#endif // PDOP_DIMS_SIZEEMITTER_H
