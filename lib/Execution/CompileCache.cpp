//===- CompileCache.cpp - Compiled models on disk -------------------------===//
//
// LLVM has helpers for this, but `pruneCache` ends the process if the folder
// vanishes, and `writeToOutput` takes over the host's signal handlers.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Execution/CompileCache.h"

#include "PdOp/Execution/ModelImage.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::pdop;
namespace fs = llvm::sys::fs;

/// The folder may hold other files, so only these are ever removed.
static constexpr llvm::StringLiteral kEntrySuffix = ".pdop-cache";
static constexpr llvm::StringLiteral kDraftSuffix = ".pdop-draft";

/// A draft of this age was left by a process that died.
static constexpr std::chrono::minutes kLongestWrite(10);

std::string CompileCache::getEntryPath(StringRef key) const {
  return (folder + "/" + key + kEntrySuffix).str();
}

/// An entry is machine code that this process will run.
static bool isTrusted(const fs::file_status &status) {
  return status.getUser() == geteuid() || status.getUser() == 0;
}

static bool readExactly(int file, MutableArrayRef<char> bytes) {
  while (!bytes.empty()) {
    std::optional<size_t> count =
        llvm::expectedToOptional(fs::readNativeFile(file, bytes));
    if (!count || *count == 0)
      return false;
    bytes = bytes.drop_front(*count);
  }
  return true;
}

std::optional<CompiledModel> CompileCache::find(StringRef key) const {
  // Opening a pipe would otherwise wait for a writer.
  int file = open(getEntryPath(key).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return std::nullopt;
  auto closeFile = llvm::make_scope_exit([&] { close(file); });
  fs::file_status status;
  if (fs::status(file, status) || !fs::is_regular_file(status) ||
      !isTrusted(status) || !canHold(status.getSize()))
    return std::nullopt;

  // A mapping would let a later change to the file reach a running model.
  std::optional<CompiledModel> model = llvm::expectedToOptional(
      readModelImage(status.getSize(), [&](MutableArrayRef<char> image) {
        return readExactly(file, image);
      }));
  if (!model || model->key != key)
    return std::nullopt;
  futimens(file, /*times=*/nullptr);
  model->isFromCache = true;
  return model;
}

void CompileCache::shrinkTo(uint64_t bytes) const {
  struct Entry {
    llvm::sys::TimePoint<> lastUse;
    uint64_t bytes;
    std::string path;
  };
  std::vector<Entry> entries;
  auto now = std::chrono::system_clock::now();
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end && !error;
       file.increment(error)) {
    StringRef path = file->path();
    llvm::ErrorOr<fs::basic_file_status> status = file->status();
    if (!status)
      continue;
    llvm::sys::TimePoint<> time = status->getLastModificationTime();
    if (path.ends_with(kEntrySuffix))
      entries.push_back({time, status->getSize(), path.str()});
    else if (path.ends_with(kDraftSuffix) && now - time > kLongestWrite)
      unlink(file->path().c_str());
  }

  llvm::sort(entries, [](const Entry &a, const Entry &b) {
    return a.lastUse > b.lastUse;
  });
  uint64_t total = 0;
  for (const Entry &entry : entries) {
    total += entry.bytes;
    if (total > bytes)
      unlink(entry.path.c_str());
  }
}

static bool writeAndClose(int file, const ModelImage &image) {
  llvm::raw_fd_ostream stream(file, /*shouldClose=*/true);
  stream << image.weights << image.trailer;
  stream.close();
  bool isWritten = !stream.has_error();
  stream.clear_error();
  return isWritten;
}

void CompileCache::store(const CompiledModel &model) const {
  ModelImage image = makeModelImage(model);
  if (!canHold(image.size()) ||
      fs::create_directories(folder, /*IgnoreExisting=*/true, fs::owner_all))
    return;

  // There is no `fsync`: the checksums expose what a power cut leaves.
  std::string path = getEntryPath(model.key);
  std::string draft = (path + ".XXXXXX" + kDraftSuffix).str();
  int file = mkostemps(draft.data(), kDraftSuffix.size(), O_CLOEXEC);
  if (file < 0)
    return;
  // The folder decides who may read, so that root can prepare it for others.
  fchmod(file, fs::all_read | fs::owner_write);
  unlink(path.c_str());
  shrinkTo(byteLimit - image.size());
  if (!writeAndClose(file, image) || fs::rename(draft, path))
    unlink(draft.c_str());
  // Another process may have stored an entry meanwhile.
  shrinkTo(byteLimit);
}
