//===- FileReader.cpp - Reading one of a model's files --------------------===//

#include "PdOp/Import/FileReader.h"

#include "Limits.h"

#include "llvm/ADT/STLExtras.h"

#include <fcntl.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::pdop;
namespace fs = llvm::sys::fs;

llvm::Error FileReader::openDescriptor() {
  // Opening a pipe would otherwise wait for a writer.
  descriptor = ::open(file.path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (std::error_code error = descriptor < 0 ? llvm::errnoAsErrorCode()
                                             : fs::status(descriptor, opened))
    return makeFileError(file.path, error.message());
  // A pipe or a device may never end.
  if (!fs::is_regular_file(opened))
    return makeFileError(file.path, "not a regular file");
  return llvm::Error::success();
}

llvm::Error FileReader::checkContents(FileKind kind) const {
  uint64_t maxGibibytes = kind == FileKind::Program    ? kMaxProgramGibibytes
                          : kind == FileKind::StoredIr ? kMaxStoredIrGibibytes
                                                       : kMaxWeightsGibibytes;
  if (getSize() > maxGibibytes << 30)
    return makeFileError(file.path, "the file is over the limit of " +
                                        Twine(maxGibibytes) + " GiB");
  if (getSize() == 0)
    return makeFileError(file.path, "the file is empty");

  constexpr llvm::StringLiteral kLfsPointer = "version https://git-lfs.";
  std::string start(std::min<uint64_t>(getSize(), kLfsPointer.size()), '\0');
  if (llvm::Error error = read(0, {start.data(), start.size()}))
    return error;
  if (start == kLfsPointer)
    return makeFileError(file.path, "this is a Git LFS pointer, not the file "
                                    "itself; fetch it with 'git lfs pull'");
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<FileReader>>
FileReader::open(const ModelFile &file, FileKind kind) {
  std::unique_ptr<FileReader> reader(new FileReader(file));
  if (!file.contents)
    if (llvm::Error error = reader->openDescriptor())
      return error;
  if (llvm::Error error = reader->checkContents(kind))
    return error;
  return reader;
}

FileReader::~FileReader() {
  if (descriptor >= 0)
    close(descriptor);
}

uint64_t FileReader::getSize() const {
  return file.contents ? file.contents->size() : opened.getSize();
}

llvm::Error FileReader::read(uint64_t offset,
                             MutableArrayRef<char> bytes) const {
  if (file.contents) {
    llvm::copy(file.contents->substr(offset, bytes.size()), bytes.begin());
    return llvm::Error::success();
  }
  while (!bytes.empty()) {
    llvm::Expected<size_t> count =
        fs::readNativeFileSlice(descriptor, bytes, offset);
    if (!count)
      return makeFileError(file.path, toString(count.takeError()));
    if (*count == 0)
      break;
    offset += *count;
    bytes = bytes.drop_front(*count);
  }
  // What was read could be part of the old contents and part of the new.
  fs::file_status now;
  if (!bytes.empty() || fs::status(descriptor, now) ||
      now.getSize() != opened.getSize() ||
      now.getLastModificationTime() != opened.getLastModificationTime())
    return makeFileError(file.path, "the file changed while it was being read");
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
FileReader::readAll() const {
  std::unique_ptr<llvm::WritableMemoryBuffer> buffer =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
          getSize(), file.path, llvm::Align(kFileAlignment));
  if (!buffer)
    return makeFileError(file.path, "not enough memory to read the file");
  if (llvm::Error error = read(0, buffer->getBuffer()))
    return error;
  return std::move(buffer);
}
