//===- Watch.cpp - Ending a call early ------------------------------------===//

#include "Watch.h"

#include <sstream>
#include <stdexcept>

using namespace pdrt;

bool Watch::isOver() noexcept {
  if (verdict != Verdict::GoOn)
    return true;
  Clock::time_point now = Clock::now();
  if (now - began > std::chrono::duration<double>(options.timeLimit)) {
    verdict = Verdict::OutOfTime;
  } else if (options.shouldStop && std::this_thread::get_id() == caller &&
             now - lastPoll >= kPollInterval) {
    FloatMode mode(callerFloatMode);
    if (options.shouldStop())
      verdict = Verdict::Stopped;
    lastPoll = Clock::now();
  }
  return verdict != Verdict::GoOn;
}

void Watch::check() {
  if (!isOver())
    return;
  if (verdict == Verdict::Stopped)
    throw std::runtime_error("the call was stopped");
  std::ostringstream message;
  message << "the call exceeded its time limit of " << options.timeLimit
          << " s";
  throw std::runtime_error(message.str());
}
