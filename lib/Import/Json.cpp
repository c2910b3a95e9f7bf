//===- Json.cpp - JSON whose faults have a path ---------------------------===//

#include "Json.h"

#include "Limits.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::pdop;
namespace dom = simdjson::dom;

/// simdjson says that a text is damaged but not where, so LLVM's parser reads
/// it again. That one recurses, hence the scan for depth first.
static llvm::Error explainSyntaxError(StringRef text,
                                      simdjson::error_code code) {
  size_t depth = 0;
  bool inString = false;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    char c = text[offset];
    if (c == '"')
      inString = !inString;
    else if (inString)
      offset += c == '\\' ? 1 : 0;
    else if (c == '{' || c == '[')
      ++depth;
    else if ((c == '}' || c == ']') && depth > 0)
      --depth;
    if (depth >= kNestingLimit)
      return llvm::createStringError("JSON nests " + Twine(kNestingLimit) +
                                     " levels deep at byte " + Twine(offset) +
                                     ", which is over the limit");
  }

  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  std::string reason =
      value ? simdjson::error_message(code) : toString(value.takeError());
  if (depth > 0 &&
      StringRef(reason).contains(("byte=" + Twine(text.size()) + "]").str()))
    return llvm::createStringError("the file is truncated: its JSON breaks "
                                   "off at byte " +
                                   Twine(text.size()));
  return llvm::createStringError("invalid JSON: " + reason);
}

llvm::Error JsonDocument::parse(StringRef text) {
  simdjson::padded_string padded(text.data(), text.size());
  simdjson::error_code code = padded.data()
                                  ? parser.allocate(text.size(), kNestingLimit)
                                  : simdjson::MEMALLOC;
  if (code)
    return llvm::createStringError(simdjson::error_message(code));

  code = parser.parse(padded).get(root);
  if (code)
    return explainSyntaxError({padded.data(), padded.size()}, code);
  return llvm::Error::success();
}

/// Searching once, on a fault, spares every value from carrying its path.
static std::optional<std::string> findJsonPath(dom::element from,
                                               dom::element to) {
  if (from == to)
    return "";
  if (dom::object object; !from.get(object)) {
    for (auto [key, child] : object)
      if (std::optional<std::string> rest = findJsonPath(child, to))
        return "." + std::string(key) + *rest;
  } else if (dom::array array; !from.get(array)) {
    size_t index = 0;
    for (dom::element child : array) {
      if (std::optional<std::string> rest = findJsonPath(child, to))
        return "[" + std::to_string(index) + "]" + *rest;
      ++index;
    }
  }
  return std::nullopt;
}

void JsonValue::reject(const Twine &reason) const {
  if (hasFault() || !element)
    return;
  std::string path = findJsonPath(document->root, *element).value_or("");
  document->fault = (reason + " (at $" + path + ")").str();
}

bool JsonValue::hasFault() const { return document->fault.has_value(); }

template <typename T>
std::optional<T> JsonValue::getAs(StringRef description) const {
  if (T value{}; element && !element->get(value))
    return value;
  reject("expected " + description);
  return std::nullopt;
}

std::optional<JsonValue> JsonValue::find(StringRef key) const {
  std::optional<dom::object> object = getAs<dom::object>("an object");
  if (dom::element child; object && !object->at_key(key).get(child))
    return JsonValue(*document, child);
  return std::nullopt;
}

JsonValue JsonValue::operator[](StringRef key) const {
  if (std::optional<JsonValue> child = find(key))
    return *child;
  reject("the key '" + key + "' is missing");
  return {*document, std::nullopt};
}

JsonValue JsonValue::operator[](size_t index) const {
  std::optional<dom::array> array = getAs<dom::array>("an array");
  if (dom::element child; array && !array->at(index).get(child))
    return {*document, child};
  reject("item " + Twine(index) + " is missing");
  return {*document, std::nullopt};
}

std::vector<JsonValue> JsonValue::getItems() const {
  std::vector<JsonValue> items;
  if (std::optional<dom::array> array = getAs<dom::array>("an array"))
    for (dom::element child : *array)
      items.push_back({*document, child});
  return items;
}

StringRef JsonValue::getString() const {
  return getAs<std::string_view>("a string").value_or("");
}

int64_t JsonValue::getInteger() const {
  return getAs<int64_t>("a 64-bit integer").value_or(0);
}

double JsonValue::getNumber() const {
  return getAs<double>("a number").value_or(0.0);
}

bool JsonValue::getBool() const {
  return getAs<bool>("true or false").value_or(false);
}
