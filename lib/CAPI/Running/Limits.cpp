//===- Limits.cpp - Limits, the environment and defaults ------------------===//

#include "Limits.h"

#include "PdOp/Runtime/Escape.h"
#include "PdOp/Runtime/Host.h"

#include <cmath>
#include <optional>
#include <sstream>
#include <stdexcept>

using namespace pdrt;
using namespace pdrt::capi;

/// Takes a unit in small letters, such as "", "b", "k", "mb" or "gib".
static std::optional<double> parseUnit(std::string_view unit) {
  constexpr std::string_view kPrefixes = "kmgt";
  if (!unit.empty() && unit.back() == 'b')
    unit.remove_suffix(1);
  if (unit.empty())
    return 1;
  size_t prefix = kPrefixes.find(unit.front());
  if (prefix == kPrefixes.npos || (unit.size() > 1 && unit.substr(1) != "i"))
    return std::nullopt;
  return std::pow(1024, prefix + 1);
}

static int64_t parseSize(const std::string &text, const std::string &what) {
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  double number = -1;
  bool isNumber = static_cast<bool>(words >> number);
  std::string unit, rest;
  words >> unit >> rest;
  for (char &letter : unit)
    letter = std::tolower(letter, std::locale::classic());
  std::optional<double> factor = parseUnit(unit);
  if (!isNumber || number < 0 || !factor || !rest.empty())
    throw std::runtime_error(
        what + " must be a number of bytes or a size such as '2G', not '" +
        escape(text) + "'");
  number *= *factor;
  return number < 0x1p63 ? static_cast<int64_t>(number) : INT64_MAX;
}

int64_t capi::readSizeVariable(const char *name, int64_t ifUnset) {
  const char *text = std::getenv(name);
  return text && *text ? parseSize(text, name) : ifUnset;
}

Limits capi::resolveLimits(const pdop_limits &limits) {
  if (limits.threads < 0 || limits.threads > kMaxThreads)
    throw std::runtime_error("threads must be an integer from 1 to " +
                             std::to_string(kMaxThreads) + ", not " +
                             std::to_string(limits.threads));
  if (!(limits.time_limit >= 0)) {
    std::ostringstream message;
    message << "time_limit must be a positive number of seconds, not "
            << limits.time_limit;
    throw std::runtime_error(message.str());
  }
  // The last quarter is for weights, inputs and the host program.
  int64_t memory =
      limits.memory_limit
          ? parseSize(limits.memory_limit, "memory_limit")
          : readSizeVariable("PDOP_MEMORY_LIMIT", findTotalMemory() / 4 * 3);
  return {limits.threads, memory,
          limits.time_limit > 0 ? limits.time_limit : HUGE_VAL};
}
