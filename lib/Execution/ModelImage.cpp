//===- ModelImage.cpp - A compiled model as bytes -------------------------===//

#include "PdOp/Execution/ModelImage.h"

#include "BuildId.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::pdop;
namespace json = llvm::json;

namespace {
struct Footer {
  uint64_t weightBytes;
  uint64_t objectBytes;
  uint64_t weightChecksum;
  /// Of the rest of the trailer, these fields included.
  uint64_t trailerChecksum;
};
} // namespace

namespace pdrt {
static json::Value toJSON(const TensorSpec &spec) {
  return json::Object{{"name", spec.name},
                      {"printableName", spec.printableName},
                      {"shape", spec.shape},
                      {"dtype", spec.dtype},
                      {"elementBytes", spec.elementBytes}};
}

static bool fromJSON(const json::Value &value, TensorSpec &spec,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", spec.name) &&
         fields.map("printableName", spec.printableName) &&
         fields.map("shape", spec.shape) && fields.map("dtype", spec.dtype) &&
         fields.map("elementBytes", spec.elementBytes);
}
} // namespace pdrt

static uint64_t computeTrailerChecksum(StringRef trailer) {
  return llvm::xxh3_64bits(trailer.drop_back(sizeof(Footer::trailerChecksum)));
}

ModelImage pdop::makeModelImage(const CompiledModel &model) {
  StringRef weights = model.getWeightBytes();
  std::string trailer;
  std::vector<int64_t> objectSizes;
  for (const std::unique_ptr<llvm::MemoryBuffer> &object : model.objects) {
    trailer += object->getBuffer();
    objectSizes.push_back(static_cast<int64_t>(object->getBufferSize()));
  }
  Footer footer{weights.size(), trailer.size(), llvm::xxh3_64bits(weights), 0};

  json::Value description = json::Object{
      {"build", getBuildId()},
      {"key", model.key},
      {"inputs", model.signature.inputs},
      {"outputs", model.signature.outputs},
      {"architecture", llvm::Triple::getArchTypeName(model.cpu.architecture)},
      {"cpu", model.cpu.name},
      {"features", model.cpu.features},
      {"entry", model.entrySymbol},
      {"objectSizes", objectSizes},
      {"weightOffsets", model.weights.offsets}};
  llvm::raw_string_ostream(trailer) << description;
  trailer.append(reinterpret_cast<const char *>(&footer), sizeof(footer));
  footer.trailerChecksum = computeTrailerChecksum(trailer);
  std::memcpy(&trailer[trailer.size() - sizeof(footer)], &footer,
              sizeof(footer));
  return {weights, std::move(trailer)};
}

static llvm::Error makeDamageError() {
  return llvm::createStringError("the compiled model is damaged");
}

/// Returns the footer of an image whose checksums are right.
static std::optional<Footer> readFooter(StringRef image) {
  Footer footer{};
  if (image.size() < sizeof(footer))
    return std::nullopt;
  std::memcpy(&footer, image.take_back(sizeof(footer)).data(), sizeof(footer));
  if (footer.weightBytes > image.size() - sizeof(footer) ||
      computeTrailerChecksum(image.drop_front(footer.weightBytes)) !=
          footer.trailerChecksum ||
      llvm::xxh3_64bits(image.take_front(footer.weightBytes)) !=
          footer.weightChecksum)
    return std::nullopt;
  return footer;
}

static llvm::Error readDescription(StringRef text, StringRef objects,
                                   CompiledModel &model) {
  llvm::Expected<json::Value> description = json::parse(text);
  if (!description)
    return description.takeError();
  json::Path::Root root;
  json::ObjectMapper fields(*description, root);
  std::string build;
  if (!fields || !fields.map("build", build) || build != getBuildId())
    return llvm::createStringError(
        "the model was compiled by another build of PdOp; compile it again");

  std::string architecture;
  std::vector<int64_t> objectSizes;
  if (!fields.map("key", model.key) ||
      !fields.map("inputs", model.signature.inputs) ||
      !fields.map("outputs", model.signature.outputs) ||
      !fields.map("architecture", architecture) ||
      !fields.map("cpu", model.cpu.name) ||
      !fields.map("features", model.cpu.features) ||
      !fields.map("entry", model.entrySymbol) ||
      !fields.map("objectSizes", objectSizes) ||
      !fields.map("weightOffsets", model.weights.offsets))
    return makeDamageError();
  model.cpu.architecture = llvm::Triple(architecture).getArch();
  for (int64_t size : objectSizes) {
    model.objects.push_back(
        llvm::MemoryBuffer::getMemBufferCopy(objects.take_front(size)));
    objects = objects.substr(size);
  }
  return llvm::Error::success();
}

llvm::Expected<CompiledModel>
pdop::readModelImage(uint64_t size,
                     function_ref<bool(MutableArrayRef<char>)> fill) {
  CompiledModel model;
  model.weights.pages = pdrt::allocatePages(static_cast<int64_t>(size));
  auto *data = reinterpret_cast<char *>(model.weights.pages.get());
  if (!data)
    return llvm::createStringError("not enough memory for the compiled model");
  if (!fill({data, size}))
    return makeDamageError();
  StringRef image(data, size);
  std::optional<Footer> footer = readFooter(image);
  if (!footer)
    return makeDamageError();

  model.weights.bytes = static_cast<int64_t>(footer->weightBytes);
  StringRef rest = image.slice(footer->weightBytes, size - sizeof(Footer));
  if (llvm::Error error =
          readDescription(rest.substr(footer->objectBytes),
                          rest.take_front(footer->objectBytes), model))
    return error;
  return model;
}
