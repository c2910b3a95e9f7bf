//===- Window.h - The rows of a tensor that a thread holds ------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_WINDOW_H
#define PDOP_LIB_RUNTIME_WINDOW_H

#include "Memory.h"

namespace pdrt {

/// A range of a tensor's rows, which moves down as bands are computed.
class Window {
public:
  /// Forgets the rows, and keeps the memory.
  void clear() { begin = end = 0; }

  /// Makes room for rows `first` up to `past`, and keeps those that it holds
  /// already. Returns the first that it lacks, which the caller must fill in.
  int64_t moveTo(int64_t first, int64_t past, int64_t rowBytes, Budget &budget);

  /// The address of the first row.
  std::byte *getData() const { return memory.getData(); }

private:
  ReusableBlock memory;
  int64_t begin = 0;
  int64_t end = 0;
};

} // namespace pdrt

#endif // PDOP_LIB_RUNTIME_WINDOW_H
