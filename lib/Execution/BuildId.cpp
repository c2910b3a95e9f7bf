//===- BuildId.cpp - Telling builds of the compiler apart -----------------===//
//
// The linker's hash of the binary is read from memory, since the file may have
// been upgraded under a running process.
//
//===----------------------------------------------------------------------===//

#include "BuildId.h"

#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <link.h>

using namespace mlir;

/// The linker defines this at the start of the binary that refers to it.
extern "C" const ElfW(Ehdr) elfHeader asm("__ehdr_start")
    __attribute__((visibility("hidden")));

static llvm::StringRef findLinkerHash(llvm::StringRef notes,
                                      uint64_t alignment) {
  while (notes.size() >= sizeof(ElfW(Nhdr))) {
    const auto *note = reinterpret_cast<const ElfW(Nhdr) *>(notes.data());
    uint64_t start = llvm::alignTo(sizeof(*note) + note->n_namesz, alignment);
    if (note->n_type == NT_GNU_BUILD_ID &&
        notes.substr(sizeof(*note)).starts_with(ELF_NOTE_GNU))
      return notes.substr(start, note->n_descsz);
    notes = notes.substr(llvm::alignTo(start + note->n_descsz, alignment));
  }
  return {};
}

/// See CMakeLists.txt, which has the linker write it.
static llvm::StringRef getLinkerHash() {
  const auto *base = reinterpret_cast<const char *>(&elfHeader);
  llvm::ArrayRef segments(
      reinterpret_cast<const ElfW(Phdr) *>(base + elfHeader.e_phoff),
      elfHeader.e_phnum);
  for (const ElfW(Phdr) & segment : segments) {
    if (segment.p_type != PT_NOTE)
      continue;
    llvm::StringRef hash = findLinkerHash(
        {base + segment.p_vaddr, segment.p_memsz}, segment.p_align);
    if (!hash.empty())
      return hash;
  }
  llvm::report_fatal_error("PdOp must be linked with --build-id");
}

std::string pdop::getBuildId() {
  unsigned major = 0, minor = 0, patch = 0;
  LLVMGetVersion(&major, &minor, &patch);
  return llvm::formatv("{0} on LLVM {1}.{2}.{3}", llvm::toHex(getLinkerHash()),
                       major, minor, patch);
}
