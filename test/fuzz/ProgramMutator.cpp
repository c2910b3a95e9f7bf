//===- ProgramMutator.cpp - Changing a program's JSON ---------------------===//
//
// Most changes keep the kind of a value, so that the program gets past the
// reader and reaches the verifiers and shape rules.
//
//===----------------------------------------------------------------------===//

#include "ProgramMutator.h"

#include "mlir/IR/OperationSupport.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>
#include <random>

using namespace mlir;
namespace json = llvm::json;

namespace {

/// A value, and the key of the nearest member that holds it.
struct JsonPlace {
  json::Value *value;
  StringRef key;
};

class JsonMutator {
public:
  JsonMutator(MLIRContext &context, unsigned seed)
      : context(context), random(seed) {}

  void mutate(json::Value &root, json::Value &donor);

private:
  size_t below(size_t bound) { return random() % bound; }
  bool oneIn(size_t count) { return below(count) == 0; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  JsonPlace pickPlace(json::Value &root);
  /// Copies a value of `donor` that has the same key and kind as `place`.
  json::Value borrowLike(JsonPlace place, json::Value &donor);
  int64_t mutateInteger(int64_t old);
  json::Value mutateNumber(double old);
  std::string mutateString(StringRef old);
  void mutateArray(json::Array &items, StringRef key, json::Value &donor);

  MLIRContext &context;
  std::mt19937_64 random;
};

} // namespace

static void listPlaces(JsonPlace place, std::vector<JsonPlace> &places) {
  places.push_back(place);
  if (json::Object *object = place.value->getAsObject())
    for (auto &[key, member] : *object)
      listPlaces({&member, key}, places);
  else if (json::Array *items = place.value->getAsArray())
    for (json::Value &item : *items)
      listPlaces({&item, place.key}, places);
}

/// Prefers payloads and operands to the tags and objects around them.
JsonPlace JsonMutator::pickPlace(json::Value &root) {
  std::vector<JsonPlace> places;
  listPlaces({&root, ""}, places);
  while (true) {
    JsonPlace place = places[below(places.size())];
    bool isPayload = place.key == "D" && !place.value->getAsString();
    if (oneIn(isPayload && !place.value->getAsObject() ? 1
              : place.key == "%" || place.key == "ops" ? 3
                                                       : 10))
      return place;
  }
}

json::Value JsonMutator::borrowLike(JsonPlace place, json::Value &donor) {
  std::vector<JsonPlace> places;
  listPlaces({&donor, ""}, places);
  if (!oneIn(16))
    llvm::erase_if(places, [&](JsonPlace other) {
      return other.key != place.key ||
             other.value->kind() != place.value->kind();
    });
  return places.empty() ? nullptr : *places[below(places.size())].value;
}

int64_t JsonMutator::mutateInteger(int64_t old) {
  if (oneIn(2))
    return static_cast<int64_t>(below(9)) - 3;
  uint64_t base = oneIn(3)
                      ? old
                      : uint64_t{1}
                            << pick({4, 6, 16, 20, 28, 31, 32, 55, 62, 63, 63});
  base += pick({-1, 0, 1});
  return static_cast<int64_t>(oneIn(4) ? -base : base);
}

json::Value JsonMutator::mutateNumber(double old) {
  if (old == std::trunc(old) && std::abs(old) < 0x1p63 && !oneIn(16))
    return mutateInteger(static_cast<int64_t>(old));
  return pick({0.0, 0.5, 1.1, 3.0, old * 2, old / 3, 1e-300, 1e6, 0x1p31,
               0x1p63, 1e300}) *
         pick({1, 1, -1});
}

std::string JsonMutator::mutateString(StringRef old) {
  std::string element = pick({"bool", "i8", "ui8", "i16", "i32", "i64", "f16",
                              "bf16", "f32", "f64", "vec", "dtensor"});
  if (old.starts_with("0.t_"))
    return "0.t_" + element;
  if (old.starts_with("1.") && !old.starts_with("1.a_")) {
    auto ops = llvm::to_vector(llvm::make_filter_range(
        context.getRegisteredOperations(), [](RegisteredOperationName name) {
          return name.getDialectNamespace() == "pd_op";
        }));
    return ("1." + ops[below(ops.size())].stripDialect() +
            (oneIn(8) ? "_" : ""))
        .str();
  }
  return pick({"",
               "bool",
               "uint8",
               "int32",
               "int64",
               "float16",
               "float32",
               "float64",
               "NULL",
               "NHWC",
               "NCHW",
               "NDHWC",
               "SAME",
               "VALID",
               "max",
               "reflect",
               "ij,jk->ik",
               "...i,...i",
               "ii->",
               "0.combine",
               "0.split",
               "0.slice",
               "2.yield",
               "1.t_dense_tensor_array",
               "\"\\\n\x1b[2J\xc2\x9b/../%s"});
}

void JsonMutator::mutateArray(json::Array &items, StringRef key,
                              json::Value &donor) {
  if (items.empty())
    return items.push_back(oneIn(2) ? json::Value(mutateInteger(1))
                                    : json::Object{{"#", "0.a_i32"}, {"D", 1}});
  size_t index = below(items.size());
  switch (below(6)) {
  case 0:
    return items.clear();
  case 1:
    std::rotate(items.begin() + index, items.begin() + index + 1, items.end());
    return items.pop_back();
  case 2:
    return std::swap(items[index], items[below(items.size())]);
  case 3:
    items.insert(items.begin() + index,
                 borrowLike({&items[index], key}, donor));
    return;
  default:
    for (size_t copies = oneIn(8) ? below(20) : 1; copies > 0; --copies)
      items.push_back(json::Value(items[index]));
  }
}

void JsonMutator::mutate(json::Value &root, json::Value &donor) {
  do {
    JsonPlace place = pickPlace(root);
    json::Value &value = *place.value;
    if (value.getAsObject() || oneIn(6))
      value = borrowLike(place, donor);
    else if (json::Array *items = value.getAsArray())
      mutateArray(*items, place.key, donor);
    else if (std::optional<bool> flag = value.getAsBoolean())
      value = !*flag;
    else if (std::optional<StringRef> text = value.getAsString())
      value = mutateString(*text);
    else if (place.key == "%")
      value = below(12);
    else
      value = mutateNumber(value.getAsNumber().value_or(1));
  } while (oneIn(3));
}

std::optional<std::string> pdop::mutateProgram(StringRef program,
                                               StringRef donor,
                                               MLIRContext &context,
                                               unsigned seed) {
  // LLVM's parser recurses, and changed bytes may have nested the text deeply.
  auto parse = [](StringRef text) -> std::optional<json::Value> {
    constexpr size_t kMaxBrackets = 8192;
    if (text.count('[') + text.count('{') > kMaxBrackets)
      return std::nullopt;
    return llvm::expectedToOptional(json::parse(text));
  };
  std::optional<json::Value> root = parse(program);
  std::optional<json::Value> parts = donor == program ? root : parse(donor);
  if (!root || !parts)
    return std::nullopt;
  JsonMutator(context, seed).mutate(*root, *parts);
  return llvm::formatv("{0}", *root).str();
}
