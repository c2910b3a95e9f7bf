//===- Open.cpp - Opening the model of a library --------------------------===//
//
// This file is part of each model's library, and not of libpdop.
//
//===----------------------------------------------------------------------===//

#include "Running/Boundary.h"
#include "Running/Handle.h"

#include "PdOp/Runtime/Manifest.h"

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

using namespace pdrt;
using namespace pdrt::capi;

// The linker defines these; see lib/Linking.
extern "C" {
void pdrtModel(Call *call);
// NOLINTBEGIN(readability-identifier-naming)
extern std::byte __start_pdop_weights[], __stop_pdop_weights[];
extern const char __start_pdop_manifest[], __stop_pdop_manifest[];
// NOLINTEND(readability-identifier-naming)
} // extern "C"

static bool lacksFeature(std::string_view feature) {
#ifdef __aarch64__
  return feature == "dotprod" && !(getauxval(AT_HWCAP) & HWCAP_ASIMDDP);
#else
#define X86_FEATURE_COMPAT(ENUM, NAME, PRIORITY)                               \
  if (feature == NAME)                                                         \
    return !__builtin_cpu_supports(NAME);
#include "llvm/TargetParser/X86TargetParser.def"
  return false;
#endif
}

/// The runtime itself is built for any CPU, so this can run anywhere.
static void checkCpu(const Manifest &manifest) {
  std::string missing;
  for (const std::string &feature : manifest.features)
    if (lacksFeature(feature))
      missing += (missing.empty() ? "" : ", ") + feature;
  if (!missing.empty())
    throw std::runtime_error("code for CPU '" + manifest.cpu +
                             "' cannot run on this machine, which lacks " +
                             missing);
}

pdop_error *pdop_open(const pdop_limits *limits, pdop_model **model) {
  return guard([&] {
    requireArgument(model, "model");
    Manifest manifest = Manifest::read(
        {__start_pdop_manifest,
         static_cast<size_t>(__stop_pdop_manifest - __start_pdop_manifest)});
    checkCpu(manifest);
    // The library is never unloaded, so nothing owns its pages.
    Weights weights{Pages(Pages(), __start_pdop_weights),
                    __stop_pdop_weights - __start_pdop_weights,
                    std::move(manifest.weightOffsets)};
    *model = new pdop_model(
        std::move(manifest.signature), std::make_shared<EntryPoint>(pdrtModel),
        std::move(weights), resolveLimits(orDefaults(limits)));
  });
}
