#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "engine_bridge/os/descriptor.hpp"

namespace blindspot::os {

/// Reads a pipe to its end, and gives its last line, fit to be shown.
inline std::string last_line_of(int descriptor) {
  constexpr std::size_t kKeptBytes = 400;
  std::string tail;
  std::array<char, 4096> chunk;
  while (const std::size_t count = read_some(descriptor, chunk)) {
    tail.append(chunk.data(), count);
    tail.erase(0, tail.size() - std::min(tail.size(), kKeptBytes));
  }
  const std::string_view text = trim(tail);
  return printable(text.substr(text.rfind('\n') + 1));
}

}  // namespace blindspot::os
