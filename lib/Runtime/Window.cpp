//===- Window.cpp - The rows of a tensor that a thread holds --------------===//

#include "Window.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace pdrt;

int64_t Window::moveTo(int64_t first, int64_t past, int64_t rowBytes,
                       Budget &budget) {
  int64_t bytes = multiplySizes(past - first, rowBytes);
  int64_t kept =
      begin <= first && first < end ? std::min(end, past) - first : 0;
  const std::byte *source =
      kept ? getData() + (first - begin) * rowBytes : nullptr;
  ReusableBlock previous;
  if (!memory.hasRoomFor(bytes) && kept)
    std::swap(previous, memory);
  memory.reserve(bytes, budget);
  if (kept && source != getData())
    std::memmove(getData(), source, kept * rowBytes);
  begin = first;
  end = past;
  return first + kept;
}
