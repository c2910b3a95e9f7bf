//===- CacheKey.cpp - What a compiled model depends on --------------------===//

#include "CacheKey.h"

#include "BuildId.h"

#include "PdOp/Import/FileReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/HashBuilder.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::pdop;

using KeyBuilder = llvm::HashBuilder<llvm::BLAKE3, llvm::endianness::little>;

static llvm::Error addContents(KeyBuilder &key, const FileReader &reader) {
  constexpr uint64_t kChunkBytes = 256 << 10;
  key.add(reader.getSize());
  SmallVector<char> chunk;
  for (uint64_t done = 0; done < reader.getSize(); done += chunk.size()) {
    chunk.resize_for_overwrite(std::min(reader.getSize() - done, kChunkBytes));
    if (llvm::Error error = reader.read(done, chunk))
      return error;
    key.update(StringRef(chunk.data(), chunk.size()));
  }
  return llvm::Error::success();
}

/// A program without parameters needs no weights. If it does need a file that
/// cannot be opened, importing it will say so.
static llvm::Error addFile(KeyBuilder &key, const ModelFile &file,
                           FileKind kind) {
  auto reader = llvm::expectedToOptional(FileReader::open(file, kind));
  key.add(kind, reader.has_value());
  return reader ? addContents(key, **reader) : llvm::Error::success();
}

/// A legacy program may have a folder, with a file for each parameter.
static llvm::Error addWeights(KeyBuilder &key, const ModelFile &weights) {
  namespace fs = llvm::sys::fs;
  if (!weights.isFolder())
    return addFile(key, weights, FileKind::Weights);
  SmallVector<std::string> paths;
  std::error_code code;
  for (fs::directory_iterator entry(weights.path, code), end;
       entry != end && !code; entry.increment(code))
    paths.push_back(entry->path());
  if (code)
    return makeFileError(weights.path, code.message());
  llvm::sort(paths);
  for (const std::string &path : paths) {
    key.add(llvm::sys::path::filename(path));
    if (llvm::Error error = addFile(key, {path}, FileKind::Weights))
      return error;
  }
  return llvm::Error::success();
}

llvm::Expected<std::string> pdop::computeCacheKey(const ModelFiles &files,
                                                  const CompileOptions &options,
                                                  const TargetCpu &cpu) {
  KeyBuilder key;
  if (llvm::Error error = addFile(key, files.program, files.getProgramKind()))
    return error;
  if (files.weights)
    if (llvm::Error error = addWeights(key, *files.weights))
      return error;
  // These name every field, so that a new one cannot be left out.
  const auto &[backend, cpuOption, dims, precision] = options;
  const auto &[architecture, cpuName, features, vectorBytes, registers,
               cacheBytes, pairBytes, hasDotProducts, pairSpeed] = cpu;
  key.add(getBuildId(), files.opensInputs, backend, cpuOption, precision,
          architecture, cpuName, features, vectorBytes, registers, cacheBytes,
          pairBytes, hasDotProducts, llvm::bit_cast<uint64_t>(pairSpeed));
  for (const auto &[input, specs] : dims) {
    key.add(input, specs.size());
    for (const auto &[name, min, max, multipleOf] : specs)
      key.add(name, min.value_or(-1), max.value_or(-1),
              multipleOf.value_or(-1));
  }
  return llvm::toHex(key.final(), /*LowerCase=*/true);
}
