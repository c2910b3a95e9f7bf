//===- DimPrinter.cpp - Dimensions as text --------------------------------===//

#include "PdOp/Dims/DimExpr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Prints in the notation of affine maps.
struct DimPrinter {
  /// Atoms share operands, so the full text can be exponentially long.
  static constexpr size_t kLongestText = 400;

  void print(const DimExpr &expr) {
    if (os.tell() > kLongestText) {
      os << "...";
      return;
    }
    bool first = true;
    auto printSign = [&](int64_t coefficient) {
      if (coefficient < 0)
        os << (first ? "-" : " - ");
      else if (!first)
        os << " + ";
      first = false;
      auto bits = static_cast<uint64_t>(coefficient);
      return coefficient < 0 ? -bits : bits;
    };
    for (const DimExpr::Term &term : expr.getTerms()) {
      uint64_t magnitude = printSign(term.coefficient);
      bool alone = term.coefficient == 1 && term.factors.size() == 1;
      llvm::interleave(
          term.factors, os, [&](const Atom &atom) { print(*atom, alone); },
          " * ");
      if (magnitude != 1)
        os << " * " << magnitude;
    }
    if (expr.getOffset() != 0 || first) {
      uint64_t magnitude = printSign(expr.getOffset());
      os << magnitude;
    }
  }

  void printOperand(const DimExpr &expr) {
    Atom atom = expr.getAtom();
    bool bare =
        expr.isConstant() || (atom && atom->kind != AtomNode::Kind::FloorDiv);
    os << (bare ? "" : "(");
    print(expr);
    os << (bare ? "" : ")");
  }

  void printCall(StringRef name, const AtomNode &atom) {
    os << name << '(';
    llvm::interleaveComma(atom.operands, os,
                          [&](const DimExpr &operand) { print(operand); });
    os << ')';
  }

  void print(const AtomNode &atom, bool alone) {
    switch (atom.kind) {
    case AtomNode::Kind::Symbol:
      os << (namer ? namer(atom.symbol) : "s" + std::to_string(atom.symbol));
      return;
    case AtomNode::Kind::FloorDiv:
      os << (alone ? "" : "(");
      printOperand(atom.operands[0]);
      os << " floordiv ";
      printOperand(atom.operands[1]);
      os << (alone ? "" : ")");
      return;
    case AtomNode::Kind::Min:
      return printCall("min", atom);
    case AtomNode::Kind::Max:
      return printCall("max", atom);
    case AtomNode::Kind::Broadcast:
      return printCall("broadcast", atom);
    case AtomNode::Kind::Scaled:
      os << "floor(";
      printOperand(atom.operands[0]);
      os << " * " << llvm::format("%.17g", atom.factor) << ')';
      return;
    }
  }

  raw_ostream &os;
  DimExpr::SymbolNamer namer;
};

} // namespace

std::string DimExpr::str(SymbolNamer namer) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  DimPrinter{os, namer}.print(*this);
  return text;
}
