#pragma once

#include <string>
#include <string_view>

namespace blindspot::render {

/// `text` in lines that fit a terminal. The first begins with `start`, and the others with as many spaces.
std::string wrapped(std::string start, std::string_view text);

}  // namespace blindspot::render
