//===- ReplayMain.cpp - The fuzz target without libFuzzer -----------------===//
//
// Runs each file that is named, and a few mutants of it.
//
//===----------------------------------------------------------------------===//

#include "LibFuzzer.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

size_t LLVMFuzzerMutate(uint8_t *, size_t size, size_t) { return size / 2; }

int main(int argc, char **argv) {
  constexpr unsigned kMutants = 100;
  llvm::InitLLVM init(argc, argv);
  for (const char *path : llvm::ArrayRef(argv, argc).drop_front()) {
    auto file = llvm::ExitOnError(std::string(path) + ": ")(
        llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    llvm::StringRef input = file->getBuffer();
    LLVMFuzzerTestOneInput(input.bytes_begin(), input.size());
    for (unsigned seed = 0; seed < kMutants; ++seed) {
      std::vector<uint8_t> mutant(input.bytes_begin(), input.bytes_end());
      mutant.resize(2 * input.size());
      LLVMFuzzerTestOneInput(
          mutant.data(), LLVMFuzzerCustomMutator(mutant.data(), input.size(),
                                                 mutant.size(), seed));
    }
    llvm::errs() << "Executed " << path << '\n';
  }
}
