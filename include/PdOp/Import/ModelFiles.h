//===- ModelFiles.h - Finding and opening a model's files -------*- C++ -*-===//

#ifndef PDOP_IMPORT_MODELFILES_H
#define PDOP_IMPORT_MODELFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>

namespace mlir::pdop {

/// Files are read at this alignment, which bytecode may need for its resources.
constexpr size_t kFileAlignment = 64;

enum class FileKind : uint8_t { Program, StoredIr, Weights };

struct ModelFiles {
  FileKind getProgramKind() const {
    return weights ? FileKind::Program : FileKind::StoredIr;
  }

  /// A Paddle program, or MLIR text or bytecode.
  std::string program;
  /// Where a Paddle program's weights are, if it has any. Unset for MLIR.
  std::optional<std::string> weights;
};

/// Works out which files a model path stands for. A folder or a file of that
/// name comes before a stem.
llvm::Expected<ModelFiles> findModelFiles(StringRef path);

/// Reads a regular file, unless it is over the limit for its kind or only
/// stands in for the real one.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readModelFile(StringRef path, FileKind kind);

/// Says what to do about a program in the protobuf format of Paddle 2.
llvm::Error makeLegacyFormatError(StringRef path);

/// Returns an error that reads "path: message".
llvm::Error makeFileError(StringRef path, const Twine &message);

} // namespace mlir::pdop

#endif // PDOP_IMPORT_MODELFILES_H
