//===- Bands.cpp - Running a group of kernels band by band ----------------===//
//
// Each thread works down its share of the rows, a band at a time, so that what
// one kernel writes is still in the cache when the next reads it. An element is
// the same in whichever band it is computed.
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Launch.h"

#include <algorithm>
#include <mutex>

using namespace pdrt;

/// Threads that share a band meet after each kernel, so each takes more rows
/// than it would alone. Whole tensors would be no faster, and would let a
/// smaller input need more memory than a larger one.
static constexpr int64_t kSharedBandScale = 2;

namespace {

/// See `pdrtLaunchBands`.
struct BandShape {
  int64_t images;
  int64_t rows;
  int64_t rowsPerBand;
  int64_t rowsToStart;
};

struct BandPlace {
  int64_t firstImage;
  int64_t images;
  int64_t firstRow;
  int64_t pastRow;
};

} // namespace

class alignas(kAlignment) pdrt::Band {
public:
  struct KernelTime {
    const char *label;
    double seconds;
  };

  Band(Call &call, std::deque<Window> &windows)
      : call(call), windows(windows) {}

  void run(BandFunction function, const int64_t *operands,
           const BandPlace &place) {
    if (place.firstImage != last.firstImage || place.firstRow != last.pastRow ||
        place.firstRow == 0)
      for (Window &window : windows)
        window.clear();
    last = place;
    nextWindow = nextKernel = 0;
    function(this, operands, place.firstImage, place.images, place.firstRow,
             place.pastRow);
  }

  Call &call;
  std::deque<Window> &windows;
  /// More than one if the threads share each kernel, and not the rows.
  int threads = 1;
  BandPlace last = {};
  size_t nextWindow = 0;
  size_t nextKernel = 0;
  std::vector<KernelTime> times;
  std::exception_ptr failure;
};

namespace {

/// Shares out the rows of all images, numbered through.
class BandQueue {
public:
  BandQueue(const BandShape &shape, int64_t workers) : shape(shape) {
    int64_t total = shape.images * shape.rows;
    for (int64_t worker = 0; worker < workers; ++worker)
      shares.push_back(
          {total * worker / workers, total * (worker + 1) / workers});
  }

  /// A band is some rows of one image, or some whole images.
  std::optional<BandPlace> take(int64_t worker) {
    std::lock_guard lock(mutex);
    Share &own = shares[worker];
    if (own.size() == 0 && !steal(own))
      return std::nullopt;
    BandPlace place{own.next / shape.rows, 1, own.next % shape.rows,
                    shape.rows};
    int64_t fit = std::min(own.size(), shape.rowsPerBand) / shape.rows;
    if (place.firstRow == 0 && fit > 0) {
      place.images = fit;
    } else {
      int64_t left = std::min(own.size(), shape.rows - place.firstRow);
      int64_t bands = (left + shape.rowsPerBand - 1) / shape.rowsPerBand;
      place.pastRow = place.firstRow + (left + bands - 1) / bands;
    }
    own.next += place.images * (place.pastRow - place.firstRow);
    return place;
  }

private:
  struct Share {
    int64_t size() const { return past - next; }

    int64_t next;
    int64_t past;
  };

  /// Cores differ in speed. Takes half of the largest share, unless starting in
  /// a new place would cost as much as that saves.
  bool steal(Share &own) {
    Share &largest = *std::max_element(
        shares.begin(), shares.end(),
        [](const Share &a, const Share &b) { return a.size() < b.size(); });
    int64_t half = largest.size() / 2;
    if (half <= shape.rowsToStart)
      return false;
    own = {largest.past - half, largest.past};
    largest.past -= half;
    return true;
  }

  const BandShape shape;
  std::mutex mutex;
  std::vector<Share> shares;
};

} // namespace

/// Bands waste time where threads get unequal shares or repeat rows. They may
/// waste more, the further a whole tensor would overflow the cache.
static bool doBandsPay(const BandShape &shape, int64_t workers) {
  constexpr double kWastePerBand = 0.02;
  constexpr double kMostWaste = 0.2;
  int64_t total = multiplySizes(shape.images, shape.rows);
  if (total <= shape.rowsPerBand)
    return false;
  int64_t longest = (total + workers - 1) / workers +
                    (shape.images % workers ? shape.rowsToStart : 0);
  double waste =
      static_cast<double>(longest * workers) / static_cast<double>(total) - 1;
  double bands = static_cast<double>(total) /
                 static_cast<double>(shape.rowsPerBand * workers);
  return waste <= std::min(kWastePerBand * bands, kMostWaste);
}

/// Each kernel gets the part of the elapsed time that it took on the threads.
static void addProfileEvents(Call &call, const std::vector<Band> &bands,
                             double start, const char *implementation) {
  double elapsed = call.getSeconds() - start;
  std::vector<Band::KernelTime> times;
  double sum = 0;
  for (const Band &band : bands) {
    for (size_t i = 0; i < band.times.size(); ++i) {
      if (i == times.size())
        times.push_back({band.times[i].label, 0});
      times[i].seconds += band.times[i].seconds;
      sum += band.times[i].seconds;
    }
  }
  for (const auto &[label, seconds] : times) {
    double share = sum > 0 ? elapsed * seconds / sum : 0;
    call.addEvent(label, implementation, start, share);
    start += share;
  }
}

static void drainQueue(BandQueue &queue, int worker, Band &band,
                       BandFunction function, const int64_t *operands) {
  while (std::optional<BandPlace> place =
             band.failure || band.call.getWatch().isOver() ? std::nullopt
                                                           : queue.take(worker))
    band.run(function, operands, *place);
}

static void runBands(Call &call, BandFunction function, const int64_t *operands,
                     BandShape shape) {
  int threads = call.getSession().team.getThreads();
  int workers = doBandsPay(shape, threads) ? threads : 1;
  std::deque<std::deque<Window>> &windows = call.getWorkspace().windows;
  windows.resize(threads);
  std::vector<Band> bands;
  bands.reserve(workers);
  for (int worker = 0; worker < workers; ++worker)
    bands.emplace_back(call, windows[worker]);
  if (workers < threads) {
    bands.front().threads = threads;
    shape.rowsPerBand *= kSharedBandScale * threads;
  }

  double start = call.isProfiling() ? call.getSeconds() : 0;
  bool isWhole = workers == 1 && shape.images * shape.rows <= shape.rowsPerBand;
  if (isWhole) {
    bands.front().run(function, operands, {0, shape.images, 0, shape.rows});
  } else if (BandQueue queue(shape, workers); workers == 1) {
    drainQueue(queue, 0, bands.front(), function, operands);
  } else {
    call.getSession().team.runShares(workers, [&](int worker) {
      drainQueue(queue, worker, bands[worker], function, operands);
    });
  }
  if (call.isProfiling())
    addProfileEvents(call, bands, start,
                     isWhole ? "generated" : "generated, in bands");
  for (const Band &band : bands)
    if (band.failure)
      std::rethrow_exception(band.failure);
}

int32_t pdrtLaunchBands(Call *call, BandFunction function,
                        const int64_t *operands, int64_t images, int64_t rows,
                        int64_t rowsPerBand, int64_t rowsToStart) {
  return call->guard("", [&] {
    runBands(*call, function, operands,
             {images, rows, std::max<int64_t>(rowsPerBand, 1), rowsToStart});
  });
}

int32_t pdrtMoveWindow(Band *band, int64_t first, int64_t past,
                       int64_t rowBytes, int64_t *results) {
  try {
    if (band->nextWindow == band->windows.size())
      band->windows.emplace_back();
    Window &window = band->windows[band->nextWindow++];
    results[1] = window.moveTo(first, past, rowBytes,
                               band->call.getSession().getBudget());
    results[0] = reinterpret_cast<intptr_t>(window.getData());
    return 0;
  } catch (...) {
    band->failure = std::current_exception();
    return 1;
  }
}

void pdrtLaunchInBand(Band *band, Kernel kernel, const int64_t *operands,
                      int64_t tasks, int64_t work, const char *label) {
  try {
    if (!band->call.isProfiling())
      return runTasks(band->call, kernel, operands, tasks, work, band->threads);
    double start = band->call.getSeconds();
    runTasks(band->call, kernel, operands, tasks, work, band->threads);
    if (band->nextKernel == band->times.size())
      band->times.push_back({label, 0});
    band->times[band->nextKernel++].seconds += band->call.getSeconds() - start;
  } catch (...) {
    band->failure = std::current_exception();
  }
}
