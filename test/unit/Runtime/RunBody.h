//===- RunBody.h - A lambda in place of compiled code -----------*- C++ -*-===//

#ifndef PDOP_TEST_UNIT_RUNTIME_RUNBODY_H
#define PDOP_TEST_UNIT_RUNTIME_RUNBODY_H

#include "PdOp/Runtime/Session.h"

#include <functional>

namespace pdrt::test {

using Body = std::function<void(Call *)>;

/// Runs `body` as a call. It is itself input 0, ahead of `inputs`.
inline RunResult runBody(const Session &session, const Body &body,
                         std::vector<Input> inputs = {},
                         const RunOptions &options = {/*profile=*/true}) {
  inputs.insert(inputs.begin(), Input{&body, {}});
  EntryPoint entry = [](Call *call) {
    (*reinterpret_cast<const Body *>(*pdrtInput(call, 0)))(call);
  };
  return session.run(entry, inputs, options);
}

/// Launches a kernel that calls `body` for each range of its tasks.
inline int32_t launchRanges(Call *call, int64_t tasks, int64_t work,
                            std::function<void(int64_t, int64_t)> body) {
  Kernel kernel = [](const int64_t *operands, int64_t begin, int64_t end) {
    (*reinterpret_cast<decltype(body) *>(*operands))(begin, end);
  };
  int64_t operand = reinterpret_cast<intptr_t>(&body);
  return pdrtLaunch(call, kernel, &operand, tasks, work, "relu");
}

} // namespace pdrt::test

#endif // PDOP_TEST_UNIT_RUNTIME_RUNBODY_H
