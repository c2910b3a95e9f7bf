//===- Json.h - JSON whose faults have a path -------------------*- C++ -*-===//
//
// Reading never fails on the spot. The document keeps its first fault, a faulty
// value reads as zero or empty, and the reader checks before it acts.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_JSON_H
#define PDOP_LIB_IMPORT_JSON_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <simdjson.h>

#include <optional>
#include <string>
#include <vector>

namespace mlir::pdop {

class JsonDocument;

class JsonValue {
public:
  JsonValue operator[](StringRef key) const;
  JsonValue operator[](size_t index) const;
  std::optional<JsonValue> find(StringRef key) const;

  std::vector<JsonValue> getItems() const;
  StringRef getString() const;
  int64_t getInteger() const;
  double getNumber() const;
  bool getBool() const;

  /// Records what is wrong with this value.
  void reject(const Twine &reason) const;

  /// Whether anything in the whole document has been rejected.
  bool hasFault() const;

private:
  friend class JsonDocument;

  JsonValue(JsonDocument &document,
            std::optional<simdjson::dom::element> element)
      : document(&document), element(element) {}

  template <typename T>
  std::optional<T> getAs(StringRef description) const;

  JsonDocument *document;
  /// Unset for a value that was asked for and is not there.
  std::optional<simdjson::dom::element> element;
};

class JsonDocument {
public:
  /// An error gives the place of the damage.
  llvm::Error parse(StringRef text);

  JsonValue getRoot() { return {*this, root}; }

  /// The first rejection, with the path of its value.
  const std::optional<std::string> &getFault() const { return fault; }

private:
  friend class JsonValue;

  simdjson::dom::parser parser;
  simdjson::dom::element root;
  std::optional<std::string> fault;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_JSON_H
