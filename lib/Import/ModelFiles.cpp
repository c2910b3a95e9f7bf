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

llvm::Error pdop::makeLegacyFormatError(StringRef path) {
  return makeFileError(path, "this is the legacy .pdmodel format of Paddle 2; "
                             "export the model again with Paddle 3, which "
                             "writes a .json program");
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

static ModelFiles getFilesOfStem(StringRef stem) {
  return {{(stem + ".json").str()}, ModelFile{(stem + ".pdiparams").str()}};
}

/// Published folders hold other JSON files beside the program, such as
/// `config.json`, so the usual stems come first, then those that have weights.
static llvm::Expected<ModelFiles> findInFolder(StringRef folder) {
  SmallVector<std::string> stems;
  std::string legacyProgram;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    StringRef path = entry->path();
    // Archives from macOS hold such a file of metadata beside each real one.
    if (llvm::sys::path::filename(path).starts_with("._"))
      continue;
    if (path.consume_back(".json"))
      stems.push_back(path.str());
    else if (path.ends_with(".pdmodel"))
      legacyProgram = path;
  }
  if (error)
    return makeFileError(folder, error.message());
  llvm::sort(stems);

  for (StringRef usual : {"inference", "model"})
    for (StringRef stem : stems)
      if (llvm::sys::path::filename(stem) == usual)
        return getFilesOfStem(stem);

  auto lacksWeights = [](StringRef stem) {
    return !fs::exists(stem + ".pdiparams");
  };
  if (!llvm::all_of(stems, lacksWeights))
    llvm::erase_if(stems, lacksWeights);
  else if (!legacyProgram.empty())
    return makeLegacyFormatError(legacyProgram);

  // A stem may share its name with a folder of something else.
  if (stems.empty() && fs::is_regular_file(folder + ".json"))
    return getFilesOfStem(folder);
  if (stems.empty())
    return makeFileError(folder, "the folder holds no .json program");
  if (stems.size() == 1)
    return getFilesOfStem(stems.front());
  for (std::string &stem : stems)
    stem = llvm::sys::path::filename(stem + ".json");
  return makeFileError(folder, "the folder holds several programs; name one "
                               "of them: " +
                                   llvm::join(stems, ", "));
}

llvm::Expected<ModelFiles> pdop::findModelFiles(StringRef path) {
  if (path.empty())
    return llvm::createStringError("the model's path is empty");
  if (path.contains('\0'))
    return makeFileError(path, "a path cannot hold a null character");
  if (fs::is_directory(path))
    return findInFolder(path);
  if (!fs::exists(path)) {
    if (fs::is_regular_file(path + ".json"))
      return getFilesOfStem(path);
    if (fs::exists(path + ".pdmodel"))
      return makeLegacyFormatError((path + ".pdmodel").str());
    return makeFileError(path, "no such file, folder or model stem");
  }

  if (isStoredIr(path))
    return ModelFiles{{path.str()}, std::nullopt};
  if (path.ends_with_insensitive(".pdmodel"))
    return makeLegacyFormatError(path);
  if (StringRef stem = path; stem.consume_back_insensitive(".json"))
    return ModelFiles{{path.str()}, getFilesOfStem(stem).weights};
  if (isArchive(path))
    return makeFileError(path, "this is an archive; unpack it, and give the "
                               "folder that holds the model");
  // A model hub's cache names files after their contents, with no suffix.
  if (!llvm::sys::path::has_extension(path))
    return ModelFiles{{path.str()}, getFilesOfStem(path).weights};
  if (fs::is_regular_file(path + ".json"))
    return getFilesOfStem(path);
  return makeFileError(path, "not a model; expected a folder that Paddle "
                             "exported, its .json file, the stem of its files, "
                             "or a .mlir or .mlirbc file");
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
