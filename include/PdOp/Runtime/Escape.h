//===- Escape.h - Others' text in the runtime's messages --------*- C++ -*-===//

#ifndef PDOP_RUNTIME_ESCAPE_H
#define PDOP_RUNTIME_ESCAPE_H

#include <string>
#include <string_view>

namespace pdrt {

/// Spells each byte that is not printable ASCII as in `\x1b`. The runtime has
/// no tables of Unicode, so the compiler prepares the texts that users often
/// see.
std::string escape(std::string_view text);

} // namespace pdrt

#endif // PDOP_RUNTIME_ESCAPE_H
