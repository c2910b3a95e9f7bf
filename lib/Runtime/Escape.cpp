//===- Escape.cpp - Others' text in the runtime's messages ----------------===//

#include "PdOp/Runtime/Escape.h"

std::string pdrt::escape(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string escaped;
  for (unsigned char byte : text) {
    if (byte >= ' ' && byte <= '~')
      escaped += static_cast<char>(byte);
    else
      escaped += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
  }
  return escaped;
}
