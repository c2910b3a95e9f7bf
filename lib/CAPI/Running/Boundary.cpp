//===- Boundary.cpp - Entering and leaving the C API ----------------------===//

#include "Boundary.h"

#include "PdOp/Runtime/Host.h"
#include "PdOp/Runtime/Random.h"

#include <atomic>
#include <pthread.h>
#include <thread>

using namespace pdrt;

struct pdop_error {
  std::string text;
};

/// Reporting this one needs no memory.
static pdop_error outOfMemory{"out of memory"};

static std::atomic<bool> isClosed = false;
static std::atomic<int> threadsInside = 0;

capi::Visit::Visit() {
  // A child has only the thread that forked.
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { threadsInside = 0; });
  ++threadsInside;
}

capi::Visit::~Visit() { --threadsInside; }

pdop_error *capi::makeError(const std::exception &cause) noexcept {
  if (dynamic_cast<const std::bad_alloc *>(&cause))
    return &outOfMemory;
  try {
    return new pdop_error{cause.what()};
  } catch (const std::bad_alloc &) {
    return &outOfMemory;
  }
}

bool capi::isShuttingDown() { return isClosed; }

void capi::checkIsOpen() {
  if (isShuttingDown())
    throw std::runtime_error("PdOp has been shut down");
}

void capi::requireArgument(const void *pointer, const std::string &name) {
  if (!pointer)
    throw std::runtime_error(name + " must not be NULL");
}

const char *pdop_version() { return PDOP_VERSION; }

const char *pdop_error_text(const pdop_error *error) {
  return error ? error->text.c_str() : "";
}

void pdop_error_free(pdop_error *error) {
  if (error != &outOfMemory)
    delete error;
}

void pdop_seed(uint64_t seed) { seedRandomKeys(seed); }

int pdop_usable_cpus() {
  int cpus = 1;
  pdop_error_free(capi::guard([&] { cpus = countUsableCpus(); }));
  return cpus;
}

/// `exit` runs the destructors of LLVM's and oneDNN's globals, which a thread
/// that is still inside would use.
void pdop_shut_down() {
  isClosed = true;
  while (threadsInside > 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}
