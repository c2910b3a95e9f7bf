//===- Boundary.cpp - Entering and leaving libpdop ------------------------===//

#include "Boundary.h"

#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Execution/FatalErrors.h"
#include "PdOp/Runtime/Host.h"
#include "PdOp/Runtime/Random.h"
#include "llvm/ADT/ScopeExit.h"

#include <atomic>
#include <cassert>
#include <pthread.h>
#include <thread>

using namespace mlir;
using namespace mlir::pdop;

struct pdop_error {
  std::string text;
};

/// Reporting this one needs no memory.
static pdop_error outOfMemory{"out of memory"};

static std::atomic<bool> isClosed = false;
static std::atomic<int> threadsInside = 0;

/// Takes the place of libc's function within libpdop, so that a failed
/// assertion is recovered from like any other fatal error.
void __assert_fail(const char *assertion, const char *file, unsigned line,
                   const char * /*function*/) noexcept {
  llvm::report_fatal_error(llvm::Twine(file) + ":" + llvm::Twine(line) +
                           ": assertion failed: " + assertion);
}

static llvm::Error catchExceptions(llvm::function_ref<llvm::Error()> body) {
  try {
    return runRecoverably(body);
  } catch (const std::bad_alloc &) {
    throw;
  } catch (const std::exception &error) {
    return llvm::createStringError(error.what());
  }
}

pdop_error *capi::guard(llvm::function_ref<llvm::Error()> body) noexcept {
  // A child has only the thread that forked.
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { threadsInside = 0; });
  ++threadsInside;
  auto leave = llvm::make_scope_exit([] { --threadsInside; });
  try {
    llvm::Error error = checkIsOpen();
    if (!error)
      error = catchExceptions(body);
    if (!error)
      return nullptr;
    return new pdop_error{makeLinesPrintable(toString(std::move(error)))};
  } catch (const std::bad_alloc &) {
    return &outOfMemory;
  }
}

bool capi::isShuttingDown() { return isClosed; }

llvm::Error capi::checkIsOpen() {
  if (isShuttingDown())
    return llvm::createStringError("PdOp has been shut down");
  return llvm::Error::success();
}

llvm::Error capi::requireArgument(const void *pointer,
                                  const llvm::Twine &name) {
  if (!pointer)
    return llvm::createStringError(name + " must not be NULL");
  return llvm::Error::success();
}

const char *pdop_version() { return PDOP_VERSION; }

const char *pdop_error_text(const pdop_error *error) {
  return error ? error->text.c_str() : "";
}

void pdop_error_free(pdop_error *error) {
  if (error != &outOfMemory)
    delete error;
}

void pdop_seed(uint64_t seed) { pdrt::seedRandomKeys(seed); }

int pdop_usable_cpus() {
  int cpus = 1;
  pdop_error_free(capi::guard([&] {
    cpus = pdrt::countUsableCpus();
    return llvm::Error::success();
  }));
  return cpus;
}

/// `exit` runs the destructors of LLVM's and oneDNN's globals, which a thread
/// that is still inside would use.
void pdop_shut_down() {
  isClosed = true;
  while (threadsInside > 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}
