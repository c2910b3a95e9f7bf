//===- ArenaTest.cpp - Placing buffers ------------------------------------===//

#include "RunBody.h"

#include "llvm/Support/Compiler.h"

#include <cstring>
#include <gtest/gtest.h>
#include <random>
#include <sys/resource.h>

using namespace pdrt;
using namespace pdrt::test;

using Numbers = std::vector<int64_t>;

/// Returns the buffers' addresses, or none on failure.
static Numbers place(Call *call, const Numbers &lifetimes,
                     const Numbers &bytes) {
  std::vector<void *> addresses(bytes.size());
  if (pdrtPlanArena(call, static_cast<int64_t>(bytes.size()), lifetimes.data(),
                    bytes.data(), addresses.data()) != 0)
    return {};
  Numbers result;
  for (size_t buffer = 0; buffer < bytes.size(); ++buffer) {
    std::memset(addresses[buffer], 1, bytes[buffer]);
    result.push_back(reinterpret_cast<intptr_t>(addresses[buffer]));
  }
  return result;
}

TEST(Arena, PlacesLargestFirstAtTheLowestFreeOffset) {
  runBody(Session({}, 1), [](Call *call) {
    Numbers at = place(call, {0, 1, 1, 2, 2, 3, 3, 4}, {100, 1000, 10, 500});
    int64_t base = at.at(1);
    EXPECT_EQ(at, (Numbers{base + 1024, base, base + 1024, base}));
  });
}

TEST(Arena, NeverOverlapsLiveBuffers) {
  constexpr int64_t count = 40;
  std::mt19937 random(0);
  Numbers lifetimes;
  for (int64_t buffer = 0; buffer < count; ++buffer) {
    std::uniform_int_distribution<int64_t> step(buffer / 2, buffer / 2 + 8);
    lifetimes.insert(lifetimes.end(), {buffer / 2, step(random)});
  }

  // More sizes than the cache holds, twice over.
  Session session({}, 1);
  for (int round = 0; round < 200; ++round) {
    random.seed(round % 100);
    Numbers bytes(count);
    for (int64_t &size : bytes)
      size = std::uniform_int_distribution<int64_t>(0, 30)(random) * 24;
    runBody(session, [&](Call *call) {
      Numbers at = place(call, lifetimes, bytes);
      for (int64_t a = 0; a < count; ++a) {
        ASSERT_EQ(at.at(a) % 64, 0);
        for (int64_t b = a + 1; b < count; ++b)
          ASSERT_TRUE(lifetimes[2 * a + 1] < lifetimes[2 * b] ||
                      std::max(at[a], at[b]) >=
                          std::min(at[a] + bytes[a], at[b] + bytes[b]));
      }
    });
  }
}

TEST(Arena, GivesEmptyBuffersAReadableAddress) {
  runBody(Session({}, 1), [](Call *call) {
    const auto *data = reinterpret_cast<char *>(place(call, {0, 0}, {0}).at(0));
    EXPECT_EQ(std::string(data, 64), std::string(64, '\0'));
  });
}

TEST(Arena, IsNotSharedByCallsOrPlansInProgress) {
  Session session({}, 1);
  Numbers lifetimes{0, 0};
  runBody(session, [&](Call *outer) {
    Numbers first = place(outer, lifetimes, {64});
    EXPECT_NE(place(outer, lifetimes, {64}), first);
    runBody(session, [&](Call *inner) {
      EXPECT_NE(place(inner, lifetimes, {64}), first);
    });
  });
}

TEST(Arena, StaysMappedBetweenCalls) {
  if (LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD)
    GTEST_SKIP() << "the sanitizer's allocator takes page faults of its own";
  Session session({}, 1);
  Numbers lifetimes{0, 0};
  auto countFaults = [&](int64_t bytes) {
    rusage before{}, after{};
    getrusage(RUSAGE_THREAD, &before);
    runBody(session, [&](Call *call) { place(call, lifetimes, {bytes}); });
    getrusage(RUSAGE_THREAD, &after);
    return after.ru_minflt - before.ru_minflt;
  };
  EXPECT_GE(countFaults(32 << 20), 16);
  EXPECT_LT(countFaults(30 << 20), 8);
}

TEST(Arena, ReportsImpossibleSizesAndRecovers) {
  Session session({}, 1);
  Numbers lifetimes{0, 0, 0, 0};
  auto getError = [&](const Numbers &bytes) {
    return runBody(session, [&](Call *call) { place(call, lifetimes, bytes); })
        .error;
  };
  std::string overflow = "a tensor is too large: its size overflows";
  EXPECT_EQ(getError({8, -1}), overflow);
  EXPECT_EQ(getError({INT64_MAX, 8}), overflow);
  EXPECT_EQ(getError({int64_t{1} << 62, int64_t{1} << 62}), overflow);
  EXPECT_EQ(getError({8, 8}), std::nullopt);
  EXPECT_EQ(getError({int64_t{1} << 60, 0}),
            "out of memory: cannot allocate 1152921504606846976 bytes");
  EXPECT_EQ(getError({8, 8}), std::nullopt);
}
