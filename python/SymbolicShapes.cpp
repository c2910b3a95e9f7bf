//===- SymbolicShapes.cpp - The shape analysis, for Python ----------------===//

#include "Scripting.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dims/ArgumentName.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <functional>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

namespace {

/// Computes expressions from the values of their symbols. One has no value if
/// it has a symbol without one, or a divisor that is not positive.
class ExtentEvaluator {
public:
  void bind(unsigned symbol, int64_t value) { symbols[symbol] = value; }

  std::optional<int64_t> evaluate(const DimExpr &expr) {
    int64_t sum = expr.getOffset();
    for (const DimExpr::Term &term : expr.getTerms()) {
      int64_t product = term.coefficient;
      for (const Atom &factor : term.factors) {
        std::optional<int64_t> value = evaluate(factor);
        if (!value)
          return std::nullopt;
        product = inRange(llvm::checkedMul(product, *value));
      }
      sum = inRange(llvm::checkedAdd(sum, product));
    }
    return sum;
  }

  bool isBroken(const Constraint &constraint) {
    std::optional<int64_t> lhs = evaluate(constraint.lhs);
    std::optional<int64_t> rhs = evaluate(constraint.rhs);
    if (!lhs || !rhs)
      return false;
    switch (constraint.kind) {
    case Constraint::Kind::Equal:
      return *lhs != *rhs;
    case Constraint::Kind::Broadcastable:
      return *lhs != *rhs && *lhs != 1 && *rhs != 1;
    case Constraint::Kind::Expandable:
      return *lhs != *rhs && *lhs != 1;
    case Constraint::Kind::AtLeast:
      return *lhs < *rhs;
    case Constraint::Kind::Divisible:
      return *rhs <= 0 || *lhs % *rhs != 0;
    }
    llvm_unreachable("unknown kind of constraint");
  }

private:
  static int64_t inRange(std::optional<int64_t> value) {
    if (!value)
      throw ModelError(llvm::createStringError("a size overflows 64 bits"));
    return *value;
  }

  /// Atoms share operands, so each is computed once.
  std::optional<int64_t> evaluate(const Atom &atom) {
    if (auto found = atoms.find(DimExpr(atom)); found != atoms.end())
      return found->second;
    std::optional<int64_t> value = compute(*atom);
    atoms[DimExpr(atom)] = value;
    return value;
  }

  std::optional<int64_t> compute(const AtomNode &atom) {
    if (atom.isSymbol()) {
      auto found = symbols.find(atom.symbol);
      return found == symbols.end() ? std::nullopt
                                    : std::optional(found->second);
    }
    Dims operands;
    for (const DimExpr &operand : atom.operands) {
      std::optional<int64_t> value = evaluate(operand);
      if (!value)
        return std::nullopt;
      operands.push_back(*value);
    }
    if (atom.kind == AtomNode::Kind::FloorDiv && operands[1].getOffset() <= 0)
      return std::nullopt;
    return atom.rebuild(operands).getConstant();
  }

  DenseMap<unsigned, int64_t> symbols;
  DenseMap<DimExpr, std::optional<int64_t>> atoms;
};

/// What the analysis found in one function. It reads no IR once it is made, so
/// it may outlive the function.
class FunctionShapes {
public:
  explicit FunctionShapes(nb::handle pyFunction) {
    auto function = cast<FunctionOpInterface>(toOp(pyFunction));
    runOrThrow(function.getContext(), [&]() -> LogicalResult {
      if (failed(verifyScripted(function)))
        return failure();
      FailureOr<ShapeTable> found = analyzeShapes(function);
      if (succeeded(found))
        table = std::move(*found);
      return found;
    });
    for (BlockArgument argument : function.getArguments())
      if (isa<RankedTensorType>(argument.getType()))
        inputs.push_back({toValidUtf8(getArgumentName(argument)),
                          toPython(argument), findSymbols(argument)});
    function->walk([&](Block *block) {
      table.focusOn(block);
      record(block->getArguments());
      for (Operation &op : *block)
        record(op.getResults());
    });
    table.focusOn(nullptr);
  }

  nb::list getInputs() const {
    nb::list list;
    for (const Input &input : inputs)
      list.append(nb::make_tuple(input.name, input.value));
    return list;
  }
  nb::dict getShapes() const { return shapes; }

  std::vector<std::string> getConstraints() const {
    std::vector<std::string> messages;
    for (const Requirement &requirement : table.getRequirements())
      if (!requirement.scope)
        messages.push_back(toValidUtf8(requirement.message));
    return messages;
  }

  std::string str(const DimExpr &expr) { return toValidUtf8(table.str(expr)); }

  /// `inputShapes` must agree with the types of `getInputs`.
  std::vector<std::optional<int64_t>>
  evaluate(const std::vector<DimExpr> &exprs,
           const std::vector<std::vector<int64_t>> &inputShapes) const {
    ExtentEvaluator evaluator;
    for (auto [input, shape] : llvm::zip(inputs, inputShapes))
      for (auto [symbol, extent] : llvm::zip(input.symbols, shape))
        if (symbol)
          evaluator.bind(*symbol, extent);
    for (const Requirement &requirement : table.getRequirements())
      if (!requirement.scope && evaluator.isBroken(requirement.constraint))
        throw ModelError(llvm::createStringError(requirement.message));
    std::vector<std::optional<int64_t>> values;
    values.reserve(exprs.size());
    for (const DimExpr &expr : exprs)
      values.push_back(evaluator.evaluate(expr));
    return values;
  }

private:
  using Symbols = SmallVector<std::optional<unsigned>>;
  struct Input {
    std::string name;
    nb::object value;
    /// The symbol of each dynamic extent.
    Symbols symbols;
  };

  /// The analysis numbers the arguments' dynamic extents first, and in order.
  Symbols findSymbols(BlockArgument argument) {
    Symbols symbols;
    for (int64_t extent : cast<ShapedType>(argument.getType()).getShape()) {
      symbols.emplace_back();
      if (!ShapedType::isDynamic(extent))
        continue;
      assert(table.getOrigin(numInputSymbols).value == argument);
      symbols.back() = numInputSymbols++;
    }
    return symbols;
  }

  void record(ValueRange values) {
    for (Value value : values) {
      if (!isa<RankedTensorType>(value.getType()))
        continue;
      Dims shape = table.getShape(value);
      shapes[toPython(value)] = std::vector(shape.begin(), shape.end());
    }
  }

  ShapeTable table;
  std::vector<Input> inputs;
  unsigned numInputSymbols = 0;
  nb::dict shapes;
};

} // namespace

/// No coefficient of a sum or a product exceeds that of its operands' bounds.
static double boundCoefficients(const DimExpr &expr) {
  double sum = std::abs(static_cast<double>(expr.getOffset()));
  for (const DimExpr::Term &term : expr.getTerms())
    sum += std::abs(static_cast<double>(term.coefficient));
  return sum;
}

/// Applies `Arithmetic`, in which coefficients would wrap around.
template <typename Arithmetic>
static DimExpr combineChecked(const DimExpr &lhs, const DimExpr &rhs) {
  if (Arithmetic()(boundCoefficients(lhs), boundCoefficients(rhs)) >= 0x1p63)
    throw ModelError(llvm::createStringError("a size overflows 64 bits"));
  return Arithmetic()(lhs, rhs);
}

void python::defineShapes(nb::module_ &m) {
  using Expr = const DimExpr &;
  nb::class_<DimExpr>(m, "DimExpr")
      .def(nb::init<int64_t>())
      .def_prop_ro("constant", &DimExpr::getConstant)
      .def_prop_ro("hash", &DimExpr::getHash)
      .def("equals", [](Expr lhs, Expr rhs) { return lhs == rhs; })
      .def("add", combineChecked<std::plus<>>)
      .def("multiply", combineChecked<std::multiplies<>>)
      .def("floor_divide",
           [](Expr lhs, int64_t positive) { return floorDiv(lhs, positive); });

  nb::class_<FunctionShapes>(m, "FunctionShapes")
      .def(nb::init<nb::handle>())
      .def_prop_ro("inputs", &FunctionShapes::getInputs)
      .def_prop_ro("shapes", &FunctionShapes::getShapes)
      .def_prop_ro("constraints", &FunctionShapes::getConstraints)
      .def("format", &FunctionShapes::str)
      .def("evaluate", &FunctionShapes::evaluate);
}
