//===- ModelFiles.cpp - Finding a model's files ---------------------------===//

#include "PdOp/Import/ModelFiles.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::pdop;
namespace fs = llvm::sys::fs;

llvm::Error pdop::makeFileError(StringRef path, const Twine &message) {
  return llvm::createStringError(path + ": " + message);
}

bool pdop::hasLegacyName(StringRef path) {
  return path.ends_with_insensitive(".pdmodel") ||
         llvm::sys::path::filename(path) == "__model__";
}

static bool isStoredIr(StringRef path) {
  return path.ends_with_insensitive(".mlir") ||
         path.ends_with_insensitive(".mlirbc");
}

static bool isArchive(StringRef path) {
  std::string suffix = llvm::sys::path::extension(path).lower();
  return llvm::is_contained({".tar", ".tgz", ".gz", ".bz2", ".xz", ".zip"},
                            StringRef(suffix));
}

/// Finds the weights that belong to a program.
static ModelFiles getFilesOfProgram(StringRef program) {
  auto withWeights = [&](const Twine &weights) {
    return ModelFiles{{program.str()}, ModelFile{weights.str()}};
  };
  if (llvm::sys::path::filename(program) != "__model__") {
    StringRef suffix = llvm::sys::path::extension(program);
    return withWeights(program.drop_back(suffix.size()) + ".pdiparams");
  }
  StringRef folder = program.drop_back(StringRef("__model__").size());
  for (StringRef combined : {"__params__", "params"})
    if (fs::exists(folder + combined))
      return withWeights(folder + combined);
  return withWeights(folder + ".");
}

/// Paddle 3 can write both formats under one stem, and prefers its own.
static std::optional<ModelFiles> findByStem(StringRef stem) {
  for (StringRef suffix : {".json", ".pdmodel"})
    if (fs::is_regular_file(stem + suffix))
      return getFilesOfProgram((stem + suffix).str());
  return std::nullopt;
}

static llvm::Expected<SmallVector<std::string>> listPrograms(StringRef folder) {
  SmallVector<std::string> programs;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    StringRef path = entry->path();
    // Archives from macOS hold such a file of metadata beside each real one.
    if (llvm::sys::path::filename(path).starts_with("._"))
      continue;
    StringRef stem = path;
    bool hasNewerTwin =
        stem.consume_back(".pdmodel") && fs::exists(stem + ".json");
    if (path.ends_with(".json") || (hasLegacyName(path) && !hasNewerTwin))
      programs.push_back(path.str());
  }
  if (error)
    return makeFileError(folder, error.message());
  llvm::sort(programs);
  return programs;
}

/// Published folders hold other JSON files beside the program, such as
/// `config.json`, so the usual stems come first, then those that have weights.
static llvm::Expected<ModelFiles> findInFolder(StringRef folder) {
  SmallVector<std::string> programs;
  if (llvm::Error error = listPrograms(folder).moveInto(programs))
    return error;
  for (StringRef usual : {"inference", "model"})
    for (StringRef program : programs)
      if (llvm::sys::path::stem(program) == usual)
        return getFilesOfProgram(program);

  auto mayBeNoProgram = [](StringRef program) {
    return !hasLegacyName(program) &&
           !fs::exists(getFilesOfProgram(program).weights->path);
  };
  if (!llvm::all_of(programs, mayBeNoProgram))
    llvm::erase_if(programs, mayBeNoProgram);

  // A stem may share its name with a folder of something else.
  if (programs.empty()) {
    if (std::optional<ModelFiles> files = findByStem(folder))
      return *files;
    return makeFileError(folder,
                         "the folder holds no .json or .pdmodel program");
  }
  if (programs.size() == 1)
    return getFilesOfProgram(programs.front());
  for (std::string &program : programs)
    program = llvm::sys::path::filename(program).str();
  return makeFileError(folder, "the folder holds several programs; name one "
                               "of them: " +
                                   llvm::join(programs, ", "));
}

llvm::Expected<ModelFiles> pdop::findModelFiles(StringRef path) {
  if (path.empty())
    return llvm::createStringError("the model's path is empty");
  if (path.contains('\0'))
    return makeFileError(path, "a path cannot hold a null character");
  if (fs::is_directory(path))
    return findInFolder(path);
  if (!fs::exists(path)) {
    if (std::optional<ModelFiles> files = findByStem(path))
      return *files;
    return makeFileError(path, "no such file, folder or model stem");
  }

  if (isStoredIr(path))
    return ModelFiles{{path.str()}, std::nullopt};
  if (isArchive(path))
    return makeFileError(path, "this is an archive; unpack it, and give the "
                               "folder that holds the model");
  // A model hub's cache names files after their contents, with no suffix.
  if (path.ends_with_insensitive(".json") || hasLegacyName(path) ||
      !llvm::sys::path::has_extension(path))
    return getFilesOfProgram(path);
  if (std::optional<ModelFiles> files = findByStem(path))
    return *files;
  return makeFileError(path,
                       "not a model; expected a folder that Paddle "
                       "exported, its .json or .pdmodel file, the stem of "
                       "its files, or a .mlir or .mlirbc file");
}

llvm::Expected<ModelFiles>
pdop::findModelFiles(StringRef path, std::optional<StringRef> weights) {
  llvm::Expected<ModelFiles> files = findModelFiles(path);
  if (!files || !weights)
    return files;
  if (!files->weights)
    return makeFileError(files->program.path,
                         "MLIR holds its own weights, and takes no others");
  files->weights->path = *weights;
  return files;
}

bool ModelFile::isFolder() const {
  return !contents && llvm::sys::fs::is_directory(path);
}
