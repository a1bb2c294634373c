#include "plugin/render/wrapping.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"

namespace blindspot::render {

std::string wrapped(std::string start, std::string_view text) {
  constexpr std::size_t kWidth = 80;
  const std::string indent(start.size(), ' ');
  std::string lines;
  std::string line = std::move(start);
  for (const auto word : words(text)) {
    if (line.size() + 1 + word.size() > kWidth) lines += std::exchange(line, indent) + '\n';
    line.append(" ").append(word);
  }
  return lines + line + '\n';
}

}  // namespace blindspot::render
