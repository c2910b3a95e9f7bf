//===- RunBody.h - A lambda in place of compiled code -----------*- C++ -*-===//

#ifndef PDOP_TEST_UNIT_RUNTIME_RUNBODY_H
#define PDOP_TEST_UNIT_RUNTIME_RUNBODY_H

#include "PdOp/Runtime/Session.h"

#include <functional>

namespace pdrt::test {

using Body = std::function<void(Call *)>;

/// Runs `body` as a profiled call. It is itself input 0, ahead of `inputs`.
inline RunResult runBody(const Session &session, const Body &body,
                         std::vector<Input> inputs = {}) {
  inputs.insert(inputs.begin(), Input{&body, {}});
  EntryPoint entry = [](Call *call) {
    (*reinterpret_cast<const Body *>(*pdrtInput(call, 0)))(call);
  };
  return session.run(entry, inputs, /*profile=*/true);
}

} // namespace pdrt::test

#endif // PDOP_TEST_UNIT_RUNTIME_RUNBODY_H
