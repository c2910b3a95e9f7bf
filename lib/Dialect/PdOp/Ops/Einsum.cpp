//===- Einsum.cpp - Einstein's notation as one matrix product -------------===//

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Grid.h"
#include "PdOp/Dialect/PdOp/Ops/Matmul.h"
#include "llvm/ADT/StringExtras.h"

#include <string>

using namespace mlir;
using namespace mlir::pdop;

namespace {
/// The letters of each operand's axes, and of the result's.
struct Equation {
  SmallVector<StringRef, 2> terms;
  StringRef result;
};

/// A tensor with a letter for each axis.
struct Term {
  Tensor tensor;
  std::string letters;

  bool has(char letter) const { return StringRef(letters).contains(letter); }
  int64_t axisOf(char letter) const {
    return static_cast<int64_t>(letters.find(letter));
  }
  SmallVector<int64_t> axesOf(StringRef some) const {
    return llvm::map_to_vector(some, [&](char c) { return axisOf(c); });
  }
  bool isUnit(char letter) const {
    return tensor.getType().getDimSize(axisOf(letter)) == 1;
  }
  void sumOver(int64_t axis) {
    tensor = reduceSum(tensor, axis, /*keepdim=*/false);
    letters.erase(axis, 1);
  }
  Tensor arrangedAs(StringRef order) const {
    return order == letters ? tensor : transpose(tensor, axesOf(order));
  }
};
} // namespace

static std::optional<Equation> parseEquation(StringRef text) {
  if (!text.contains("->"))
    return std::nullopt;
  auto [operands, result] = text.split("->");
  Equation equation{{}, result};
  operands.split(equation.terms, ',');
  auto isLetters = [](StringRef term) {
    return llvm::all_of(term, llvm::isAlpha);
  };
  if (!llvm::all_of(equation.terms, isLetters) || !isLetters(result))
    return std::nullopt;
  return equation;
}

LogicalResult EinsumOp::inferShapes(Adaptor op, ShapeContext &context) {
  ValueRange operands = op.getX();
  if (operands.empty() || operands.size() > 2)
    return context.reject("needs one or two tensors");
  FailureOr<Type> type = context.getElementType(operands);
  if (failed(type))
    return failure();
  std::optional<Equation> equation = parseEquation(op.getEquation());
  if (!equation)
    return context.reject("needs an equation such as 'ij,jk->ik', not '" +
                          op.getEquation() + "'");
  if (equation->terms.size() != operands.size())
    return context.reject("needs a term of the equation for each tensor");

  llvm::SmallDenseMap<char, DimExpr> extents;
  for (auto [index, term] : llvm::enumerate(equation->terms)) {
    Dims shape = context.getShape(operands[index]);
    if (shape.size() != term.size())
      return context.reject("needs a letter for each dimension of tensor " +
                            Twine(index));
    for (auto [letter, extent] : llvm::zip_equal(term, shape)) {
      std::string problem =
          ("has different extents for '" + Twine(letter) + "'").str();
      context.requireEqual(shape[term.find(letter)], extent, problem);
      DimExpr &common = extents.try_emplace(letter, extent).first->second;
      if (common == 1)
        common = extent;
      else if (extent != 1)
        context.requireEqual(common, extent, problem);
    }
  }

  Dims shape;
  for (char letter : equation->result) {
    if (!extents.contains(letter))
      return context.reject("has '" + Twine(letter) + "' only in the result");
    if (equation->result.count(letter) > 1)
      return context.reject("has '" + Twine(letter) + "' twice in the result");
    shape.push_back(extents.at(letter));
  }

  (void)context.addResult(*type, shape);
  for (Value operand : operands)
    (void)context.addResult(Float32Type::get(operand.getContext()), {});
  for (Value operand : operands)
    (void)context.addResultLike(operand);
  return failure(context.hasFailed());
}

/// Leaves one axis for each letter.
static void takeDiagonals(Term &term) {
  for (int64_t axis = term.tensor.getRank() - 1; axis > 0; --axis) {
    int64_t first = term.axisOf(term.letters[axis]);
    if (first == axis)
      continue;
    int64_t rank = term.tensor.getRank();
    Tensor indices = arange(term.tensor.extent(axis));
    Tensor onDiagonal =
        equal(alongAxis(indices, first, rank), alongAxis(indices, axis, rank));
    term.tensor = where(onDiagonal, term.tensor, 0);
    term.sumOver(axis);
  }
}

static void sumLettersIf(Term &term, function_ref<bool(char)> isSummed) {
  for (int64_t axis = term.tensor.getRank() - 1; axis >= 0; --axis)
    if (isSummed(term.letters[axis]))
      term.sumOver(axis);
}

/// An axis for each letter of `batch`, then one for all of `rows` and one for
/// all of `columns`.
static Tensor toMatrices(const Term &term, StringRef batch, StringRef rows,
                         StringRef columns) {
  Tensor arranged = term.arrangedAs((batch + rows + columns).str());
  if (rows.size() == 1 && columns.size() == 1)
    return arranged;
  SmallVector<Tensor> extents;
  for (int64_t axis : term.axesOf(batch))
    extents.push_back(term.tensor.extent(axis));
  for (StringRef merged : {rows, columns})
    extents.push_back(term.tensor.extent(term.axesOf(merged)));
  return reshape(arranged, extents);
}

/// Each letter must occur in at least two of `x`, `y` and `result`.
static Term contractTerms(const Term &x, const Term &y, StringRef result) {
  std::string batch, rows, inner, columns;
  for (char letter : x.letters) {
    if (!y.has(letter))
      rows += letter;
    else
      (result.contains(letter) ? batch : inner) += letter;
  }
  llvm::copy_if(y.letters, std::back_inserter(columns),
                [&](char letter) { return !x.has(letter); });

  // Where it can, each operand keeps its innermost axis.
  bool transposeX = !rows.empty() && x.letters.back() == rows.back();
  bool transposeY = columns.empty() || y.letters.back() != columns.back();
  Tensor left = transposeX ? toMatrices(x, batch, inner, rows)
                           : toMatrices(x, batch, rows, inner);
  Tensor right = transposeY ? toMatrices(y, batch, columns, inner)
                            : toMatrices(y, batch, inner, columns);
  Term product{
      left.getFormula().create<MatmulOp>(left, right, transposeX, transposeY),
      batch + rows + columns};
  if (rows.size() == 1 && columns.size() == 1)
    return product;

  SmallVector<Tensor> extents;
  for (char letter : product.letters) {
    const Term &source = x.has(letter) ? x : y;
    extents.push_back(source.tensor.extent(source.axisOf(letter)));
  }
  product.tensor = reshape(product.tensor, extents);
  return product;
}

SmallVector<Value> EinsumOp::decompose(Formula &formula) {
  Equation equation = *parseEquation(getEquation());
  SmallVector<Term, 2> terms;
  for (auto [operand, letters] : llvm::zip_equal(getX(), equation.terms))
    takeDiagonals(terms.emplace_back(Term{formula(operand), letters.str()}));

  auto countTermsWith = [&](char letter) {
    return llvm::count_if(terms,
                          [&](const Term &term) { return term.has(letter); });
  };
  // An axis that broadcasts is left to the other operand.
  for (Term &term : terms)
    sumLettersIf(term, [&](char letter) {
      return term.isUnit(letter) && countTermsWith(letter) == 2;
    });
  for (Term &term : terms)
    sumLettersIf(term, [&](char letter) {
      return !equation.result.contains(letter) && countTermsWith(letter) == 1;
    });

  Term sum = terms.size() == 1
                 ? terms[0]
                 : contractTerms(terms[0], terms[1], equation.result);
  SmallVector<Value> results(getNumResults());
  results.front() = sum.arrangedAs(equation.result);
  return results;
}
