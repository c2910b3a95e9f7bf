//===- PlanCache.h - A bounded cache of what shapes decide ------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_PLANCACHE_H
#define PDOP_LIB_RUNTIME_PLANCACHE_H

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace pdrt {

/// The static addresses that identify a call site, then the sizes it was given.
using PlanKey = std::vector<int64_t>;

/// Keeps the most recently used plans, for any number of threads. Its capacity
/// is in proportion to the call sites it has seen, so a large model does not
/// evict its own plans and a small one does not hoard them. An evicted plan
/// lives until its last user is done.
template <typename Plan>
class PlanCache {
public:
  /// The first `siteWords` words of a key identify its call site.
  PlanCache(size_t siteWords, size_t plansPerSite)
      : siteWords(siteWords), plansPerSite(plansPerSite) {}

  /// Returns the plan for `key`, which `make()` supplies if it is missing.
  template <typename Make>
  std::shared_ptr<const Plan> get(const PlanKey &key, Make make) {
    if (std::shared_ptr<const Plan> plan = find(key))
      return plan;
    // Making a plan is slow, so other threads are not held up. Two may make the
    // same one, and the first to finish is kept.
    std::list<Entry> made;
    made.push_back({key, std::make_shared<const Plan>(make())});
    return insert(std::move(made));
  }

  void clear() {
    std::lock_guard lock(mutex);
    index.clear();
    entries.clear();
  }

private:
  struct Entry {
    PlanKey key;
    std::shared_ptr<const Plan> plan;
  };

  static std::string_view getBytes(const PlanKey &key) {
    return {reinterpret_cast<const char *>(key.data()),
            key.size() * sizeof(int64_t)};
  }

  std::shared_ptr<const Plan> find(const PlanKey &key) {
    std::lock_guard lock(mutex);
    auto found = index.find(getBytes(key));
    if (found == index.end())
      return nullptr;
    entries.splice(entries.begin(), entries, found->second);
    return found->second->plan;
  }

  /// Takes a list of one, whose node moves in without anything left to throw.
  std::shared_ptr<const Plan> insert(std::list<Entry> made) {
    std::lock_guard lock(mutex);
    std::string_view bytes = getBytes(made.front().key);
    sites.emplace(bytes.substr(0, siteWords * sizeof(int64_t)));
    auto [position, isNew] = index.emplace(bytes, made.begin());
    if (!isNew)
      return position->second->plan;
    entries.splice(entries.begin(), made);
    if (entries.size() > sites.size() * plansPerSite) {
      index.erase(getBytes(entries.back().key));
      entries.pop_back();
    }
    return entries.front().plan;
  }

  const size_t siteWords;
  const size_t plansPerSite;
  std::mutex mutex;
  std::unordered_set<std::string> sites;
  /// Most recently used first.
  std::list<Entry> entries;
  std::unordered_map<std::string_view, typename std::list<Entry>::iterator>
      index;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_PLANCACHE_H
