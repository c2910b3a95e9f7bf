//===- Budget.cpp - The limit on a session's working memory ---------------===//

#include "Budget.h"

#include <string>

using namespace pdrt;

OverBudget::OverBudget(uint64_t needed, int64_t limit, bool fitsAlone)
    : std::runtime_error(
          "out of memory: the call needs at least " + std::to_string(needed) +
          " bytes, and the memory limit is " + std::to_string(limit)),
      fitsAlone(fitsAlone) {}

void Budget::checkFitsAlone(int64_t bytes) const {
  if (bytes > limit)
    throw OverBudget(bytes, limit, /*fitsAlone=*/false);
}

Budget::Charge::Charge(Budget &budget, int64_t bytes)
    : budget(&budget), bytes(bytes) {
  budget.checkFitsAlone(bytes);
  int64_t used = budget.used;
  do {
    if (bytes > budget.limit - used)
      throw OverBudget(static_cast<uint64_t>(used) + bytes, budget.limit,
                       /*fitsAlone=*/true);
  } while (!budget.used.compare_exchange_weak(used, used + bytes));
}

Budget::Charge &Budget::Charge::operator=(Charge &&other) noexcept {
  refund();
  budget = other.budget;
  bytes = std::exchange(other.bytes, 0);
  return *this;
}

void Budget::Charge::refund() {
  if (bytes != 0)
    budget->used -= std::exchange(bytes, 0);
}
