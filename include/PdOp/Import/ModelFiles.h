//===- ModelFiles.h - Finding a model's files -------------------*- C++ -*-===//

#ifndef PDOP_IMPORT_MODELFILES_H
#define PDOP_IMPORT_MODELFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace mlir::pdop {

struct ModelFile {
  bool isFolder() const;

  std::string path;
  /// If set, these bytes stand in for the file, and `path` only names them.
  std::optional<StringRef> contents = std::nullopt;
};

enum class FileKind : uint8_t { Program, StoredIr, Weights };

struct ModelFiles {
  FileKind getProgramKind() const {
    return weights ? FileKind::Program : FileKind::StoredIr;
  }

  /// A Paddle program, or MLIR text or bytecode.
  ModelFile program;
  /// Where a Paddle program's weights are, if it has any. Unset for MLIR.
  /// For a legacy program, this may be a folder with a file for each.
  std::optional<ModelFile> weights;
  /// Whether to disregard the extents that a Paddle program's inputs declare.
  bool opensInputs = false;
};

/// Works out which files a model path stands for. A folder or a file of that
/// name comes before a stem.
llvm::Expected<ModelFiles> findModelFiles(StringRef path);

/// Likewise, but any `weights` take the place of the file beside the program.
llvm::Expected<ModelFiles> findModelFiles(StringRef path,
                                          std::optional<StringRef> weights);

/// Whether a program is named as Paddle 2 and Paddle 1 name theirs.
bool hasLegacyName(StringRef path);

/// Returns an error that reads "path: message".
llvm::Error makeFileError(StringRef path, const Twine &message);

} // namespace mlir::pdop

#endif // PDOP_IMPORT_MODELFILES_H
