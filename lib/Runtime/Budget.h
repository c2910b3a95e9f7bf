//===- Budget.h - The limit on a session's working memory -------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_BUDGET_H
#define PDOP_LIB_RUNTIME_BUDGET_H

#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace pdrt {

struct OverBudget : std::runtime_error {
  OverBudget(uint64_t needed, int64_t limit, bool fitsAlone);

  /// Whether the request would be granted if nothing else were held.
  bool fitsAlone;
};

/// Counts the bytes that any number of threads hold.
class Budget {
public:
  explicit Budget(int64_t limit) : limit(limit) {}

  int64_t getUsed() const { return used; }
  /// Throws `OverBudget` if even the whole budget is too small.
  void checkFitsAlone(int64_t bytes) const;

  /// Holds some of a budget while it lives.
  class Charge {
  public:
    Charge() = default;
    /// Throws `OverBudget` if that much is not left.
    Charge(Budget &budget, int64_t bytes);
    Charge(Charge &&other) noexcept { *this = std::move(other); }
    Charge &operator=(Charge &&other) noexcept;
    ~Charge() { refund(); }

    int64_t getBytes() const { return bytes; }

  private:
    void refund();

    Budget *budget = nullptr;
    int64_t bytes = 0;
  };

private:
  const int64_t limit;
  std::atomic<int64_t> used = 0;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_BUDGET_H
