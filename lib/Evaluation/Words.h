//===- Words.h - Scalars and tensors in the interpreter ---------*- C++ -*-===//

#ifndef PDOP_LIB_EVALUATION_WORDS_H
#define PDOP_LIB_EVALUATION_WORDS_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::pdop {

/// Any scalar. A float is held as a `double`, and an integer is extended by its
/// top bit, whatever its signedness.
union Word {
  int64_t integer;
  double real;
};

/// Rounds or wraps a word into the range of `type`.
Word narrowWord(Word word, Type type);
Word toWord(Attribute scalar);
TypedAttr toAttribute(Word word, Type type);

/// Returns false for a resource that has been elided.
bool readWords(ElementsAttr constant, MutableArrayRef<Word> words);
ElementsAttr writeWords(ArrayRef<Word> words, ShapedType type);

} // namespace mlir::pdop

#endif // PDOP_LIB_EVALUATION_WORDS_H
