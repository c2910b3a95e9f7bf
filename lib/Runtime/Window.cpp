//===- Window.cpp - The rows of a tensor that a thread holds --------------===//

#include "Window.h"

#include "Memory.h"

#include <algorithm>
#include <cstring>
#include <utility>

using namespace pdrt;

int64_t Window::moveTo(int64_t first, int64_t past, int64_t rowBytes,
                       Allocator &allocator) {
  int64_t bytes = multiplySizes(past - first, rowBytes);
  int64_t kept =
      begin <= first && first < end ? std::min(end, past) - first : 0;
  const std::byte *source =
      kept ? getData() + (first - begin) * rowBytes : nullptr;
  ChargedBuffer previous;
  if (!memory.buffer || bytes > memory.getBytes())
    previous = std::exchange(memory, allocator.allocate(bytes));
  if (kept && source != getData())
    std::memmove(getData(), source, kept * rowBytes);
  begin = first;
  end = past;
  return first + kept;
}
