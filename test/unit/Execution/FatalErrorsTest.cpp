//===- FatalErrorsTest.cpp - Surviving LLVM's fatal errors ----------------===//

#include "PdOp/Execution/FatalErrors.h"

#include <gtest/gtest.h>

using namespace mlir::pdop;

TEST(FatalErrors, BecomeErrorsOfTheInnermostAction) {
  llvm::Error outer = runRecoverably([]() -> llvm::Error {
    llvm::Error inner = runRecoverably(
        []() -> llvm::Error { llvm::report_fatal_error("cannot select"); });
    EXPECT_EQ(toString(std::move(inner)), "the compiler failed: cannot select");
    llvm::report_bad_alloc_error("no room");
  });
  EXPECT_EQ(toString(std::move(outer)), "the compiler failed: out of memory");
  EXPECT_FALSE(runRecoverably([] { return llvm::Error::success(); }));
}
