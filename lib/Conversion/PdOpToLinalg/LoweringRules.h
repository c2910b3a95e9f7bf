//===- LoweringRules.h - Lowerings as conversion patterns -------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERINGRULES_H
#define PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERINGRULES_H

#include "PdOp/Conversion/PdOpToLinalg/PdOpToLinalg.h"

namespace mlir::pdop {

class Lowering;

/// Makes a pattern of each of a family's rules. A rule reads its op's original
/// operands, since the symbolic shapes are theirs. The conversion replaces
/// those at its end.
class LoweringRules {
public:
  using Rule = std::function<SmallVector<Value>(Operation *, Lowering &)>;

  LoweringRules(LinalgConversion &conversion, RewritePatternSet &patterns)
      : conversion(conversion), patterns(patterns) {}

  /// `rule` takes an `Op` and a `Lowering &`. It returns the op's results, or
  /// null after reporting an error.
  template <typename Op, typename Function>
  void add(Function rule) {
    addPattern(Op::getOperationName(),
               [rule](Operation *op, Lowering &lowering) {
                 return SmallVector<Value>{rule(cast<Op>(op), lowering)};
               });
  }

private:
  void addPattern(StringRef opName, Rule rule);

  LinalgConversion &conversion;
  RewritePatternSet &patterns;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_PDOPTOLINALG_LOWERINGRULES_H
