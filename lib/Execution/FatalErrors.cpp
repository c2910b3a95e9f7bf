//===- FatalErrors.cpp - Surviving LLVM's fatal errors --------------------===//
//
// LLVM's `CrashRecoveryContext` would take over the host's signal handlers.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Execution/FatalErrors.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/SaveAndRestore.h"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <mutex>

using namespace mlir;

static thread_local std::jmp_buf *recoveryPoint = nullptr;
/// There may be no memory left to allocate.
static thread_local std::array<char, 512> fatalReason;

static void recover(void * /*data*/, const char *reason, bool /*isCrash*/) {
  if (!recoveryPoint) {
    std::fprintf(stderr, "PdOp: %s\n", reason);
    std::abort();
  }
  std::snprintf(fatalReason.data(), fatalReason.size(), "%s", reason);
  std::longjmp(*recoveryPoint, 1);
}

llvm::Error pdop::runRecoverably(llvm::function_ref<llvm::Error()> action) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    llvm::install_fatal_error_handler(recover);
    llvm::install_bad_alloc_error_handler(
        [](void *data, const char *, bool isCrash) {
          recover(data, "out of memory", isCrash);
        });
  });
  std::jmp_buf here;
  llvm::SaveAndRestore<std::jmp_buf *> scope(recoveryPoint, &here);
  if (setjmp(here) == 0)
    return action();
  return llvm::createStringError("the compiler failed: " +
                                 llvm::Twine(fatalReason.data()));
}
