//===- Library.cpp - A session's use of oneDNN ----------------------------===//

#include "OneDNN/Library.h"

#include "Call.h"
#include "OneDNN/PlanBuilder.h"

#include <dnnl_debug.h>

using namespace pdrt;
using namespace pdrt::onednn;

void Library::forgetPlans() {
  plans.clear();
  // oneDNN's own cache would keep the primitives alive.
  if (int capacity = dnnl::get_primitive_cache_capacity()) {
    dnnl::set_primitive_cache_capacity(0);
    dnnl::set_primitive_cache_capacity(capacity);
  }
}

/// The key is the site, and every operand slot that is not an address.
static void fillKey(PlanKey &key, const int64_t *constants,
                    const int64_t *operands) {
  key.assign({reinterpret_cast<intptr_t>(constants), 0});
  auto signature = decode<Signature>(constants);
  const int64_t *buffer = operands + signature.indexCount;
  key.insert(key.end(), operands, buffer);
  for (int64_t index = 0; index < signature.bufferCount; ++index) {
    if (index == kWeightsBuffer && signature.constantWeights)
      key[1] = buffer[0];
    const int64_t *next = buffer + 2 + buffer[1];
    key.insert(key.end(), buffer + 1, next);
    buffer = next;
  }
}

static Library &getLibrary(Session::State &session) {
  std::lock_guard lock(session.libraryLock);
  if (!session.library)
    session.library = std::make_unique<Library>(session.team);
  return static_cast<Library &>(*session.library);
}

static std::shared_ptr<const Plan> runPlan(Call &call, const int64_t *constants,
                                           const int64_t *operands,
                                           void (*build)(PlanBuilder &)) {
  Library &library = getLibrary(call.getSession());
  Workspace &workspace = call.getWorkspace();
  dnnl::stream stream = library.threads.makeStream(library.engine);
  fillKey(workspace.key, constants, operands);
  std::shared_ptr<const Plan> plan = library.plans.get(workspace.key, [&] {
    PlanBuilder builder(library, constants, operands);
    if (!builder.getDestination().isEmpty())
      build(builder);
    return builder.takePlan();
  });
  plan->run(stream, operands,
            workspace.scratch.reserve(plan->scratchBytes,
                                      call.getSession().getBudget()));
  return plan;
}

int32_t onednn::invoke(Call &call, const int64_t *constants,
                       const int64_t *operands, const char *label,
                       void (*build)(PlanBuilder &)) {
  return call.guard(label, [&] {
    try {
      std::shared_ptr<const Plan> plan;
      call.profile(label, [&] {
        plan = runPlan(call, constants, operands, build);
        call.count(plan->cost);
        return plan->implementation.c_str();
      });
    } catch (const dnnl::error &error) {
      throw std::runtime_error(std::string("oneDNN failed with ") +
                               dnnl_status2str(error.status) + ": " +
                               error.what());
    }
  });
}
