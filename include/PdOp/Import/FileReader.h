//===- FileReader.h - Reading one of a model's files ------------*- C++ -*-===//

#ifndef PDOP_IMPORT_FILEREADER_H
#define PDOP_IMPORT_FILEREADER_H

#include "PdOp/Import/ModelFiles.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::pdop {

/// Files are read at this alignment, which bytecode may need for its resources.
constexpr size_t kFileAlignment = 64;

/// Copies parts of a file. Deployers overwrite models in place, and a mapping
/// would then end the process with SIGBUS.
class FileReader {
public:
  /// Refuses a file that is not a regular one, is empty, is over the limit for
  /// its kind, or only stands in for the real one.
  static llvm::Expected<std::unique_ptr<FileReader>> open(const ModelFile &file,
                                                          FileKind kind);
  FileReader(const FileReader &) = delete;
  FileReader &operator=(const FileReader &) = delete;
  ~FileReader();

  /// As it was when the file was opened.
  uint64_t getSize() const;

  /// Fills `bytes`, which must end within `getSize()`. Fails if the file has
  /// changed since it was opened.
  llvm::Error read(uint64_t offset, MutableArrayRef<char> bytes) const;
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readAll() const;

private:
  explicit FileReader(ModelFile file) : file(std::move(file)) {}

  llvm::Error openDescriptor();
  llvm::Error checkContents(FileKind kind) const;

  const ModelFile file;
  int descriptor = -1;
  llvm::sys::fs::file_status opened;
};

} // namespace mlir::pdop

#endif // PDOP_IMPORT_FILEREADER_H
