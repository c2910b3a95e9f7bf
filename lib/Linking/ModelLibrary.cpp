//===- ModelLibrary.cpp - A compiled model as a shared library ------------===//

#include "PdOp/Linking/ModelLibrary.h"

#include "DataObject.h"

#include "PdOp/Import/FileReader.h"
#include "PdOp/Runtime/Manifest.h"
#include "lld/Common/Driver.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

using namespace mlir;
using namespace mlir::pdop;
namespace fs = llvm::sys::fs;

namespace {

/// Files beside the library, which are removed even if a signal ends the
/// process. A folder for temporary files may be too small for the weights.
class Drafts {
public:
  explicit Drafts(StringRef library) : library(library) {}
  ~Drafts() {
    for (fs::TempFile &file : files)
      llvm::consumeError(file.discard());
    if (folder >= 0)
      close(folder);
  }

  llvm::Error add(function_ref<void(raw_ostream &)> write);
  SmallVector<std::string> getPaths() const {
    return llvm::map_to_vector(
        files, [](const fs::TempFile &file) { return file.TmpName; });
  }
  llvm::Error publishLast() { return files.pop_back_val().keep(library); }

private:
  StringRef library;
  int folder = -1;
  SmallVector<fs::TempFile> files;
};

} // namespace

llvm::Error Drafts::add(function_ref<void(raw_ostream &)> write) {
  // The folder is named by a descriptor, because LLD reads a leading `-` or `@`
  // as an option, and like `TempFile` replaces each `%` of a path.
  if (folder < 0) {
    StringRef parent = llvm::sys::path::parent_path(library);
    folder = open(parent.empty() ? "." : parent.str().c_str(),
                  O_PATH | O_DIRECTORY | O_CLOEXEC);
  }
  if (folder < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  llvm::Expected<fs::TempFile> file = fs::TempFile::create(
      "/proc/self/fd/" + Twine(folder) + "/.pd-compile-%%%%%%%%", fs::all_all);
  if (!file)
    return file.takeError();
  llvm::raw_fd_ostream stream(files.emplace_back(std::move(*file)).FD,
                              /*shouldClose=*/false);
  write(stream);
  stream.flush();
  std::error_code code = stream.error();
  stream.clear_error();
  return llvm::errorCodeToError(code);
}

static llvm::Error addObjects(const CompiledModel &model, Drafts &drafts) {
  llvm::Expected<std::vector<std::string>> features =
      model.cpu.getNeededFeatures();
  if (!features)
    return features.takeError();
  std::string manifest = pdrt::Manifest{model.signature, model.weights.offsets,
                                        model.cpu.name, std::move(*features)}
                             .write();
  // The weights go first, so that they never lie between code and its data.
  const std::pair<StringRef, StringRef> sections[] = {
      {"pdop_weights", model.getWeightBytes()}, {"pdop_manifest", manifest}};
  for (const auto &section : sections)
    if (llvm::Error error = drafts.add([&](raw_ostream &stream) {
          writeDataObject(stream, model.cpu.architecture, section.first,
                          section.second);
        }))
      return error;
  for (const std::unique_ptr<llvm::MemoryBuffer> &object : model.objects)
    if (llvm::Error error = drafts.add(
            [&](raw_ostream &stream) { stream << object->getBuffer(); }))
      return error;
  return llvm::Error::success();
}

static llvm::Error runLinker(ArrayRef<std::string> arguments) {
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  lld::Result result = lld::lldMain(
      llvm::map_to_vector(arguments, std::mem_fn(&std::string::c_str)), stream,
      stream, {{lld::Gnu, lld::elf::link}});
  if (result.retCode != 0)
    return llvm::createStringError(StringRef(messages).trim());
  return llvm::Error::success();
}

static llvm::Error linkLibrary(const CompiledModel &model, StringRef runtimes,
                               StringRef path) {
  Drafts drafts(path);
  if (llvm::Error error = addObjects(model, drafts))
    return error;
  if (llvm::Error error = drafts.add([](raw_ostream &) {}))
    return error;
  SmallVector<std::string> paths = drafts.getPaths();
  std::string folder =
      (runtimes + "/" + llvm::Triple::getArchTypeName(model.cpu.architecture))
          .str();

  // Each library keeps to its own copy of the runtime. It is never unloaded,
  // since the threads of its pool run until the process ends. A mapped output
  // would crash the linker if the disk filled up.
  SmallVector<std::string> arguments{"ld.lld",
                                     "-shared",
                                     "-Bsymbolic",
                                     "-znodelete",
                                     "-zdefs",
                                     "-znow",
                                     "-zstart-stop-visibility=hidden",
                                     "--eh-frame-hdr",
                                     "--gc-sections",

                                     "--threads=1",
                                     "--no-mmap-output-file",
                                     "--as-needed"};
  arguments.append({"-o", paths.pop_back_val(),
                    "--soname=" + llvm::sys::path::filename(path).str(),
                    "--defsym=pdrtModel=" + model.entrySymbol,
                    "--version-script=" + folder + "/exports.map"});
  arguments.append(paths);
  for (StringRef file : {"runtime.o", "libm.stub", "libpthread.stub",
                         "libc.stub", "loader.stub"})
    arguments.push_back(folder + "/" + file.str());
  if (llvm::Error error = runLinker(arguments))
    return error;
  return drafts.publishLast();
}

llvm::Error pdop::checkLibraryPath(StringRef path) {
  if (path.empty())
    return llvm::createStringError("the output needs a name");
  if (fs::exists(path) && !fs::is_regular_file(path))
    return makeFileError(path, "the output must be a regular file");
  if (llvm::Error error = Drafts(path).add([](raw_ostream &) {}))
    return makeFileError(path, toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error pdop::writeLibrary(const CompiledModel &model, StringRef runtimes,
                               StringRef path) {
  if (llvm::Error error = linkLibrary(model, runtimes, path))
    return makeFileError(path, toString(std::move(error)));
  return llvm::Error::success();
}
