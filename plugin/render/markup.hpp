#pragma once

#include <string>
#include <string_view>

#include "core/base/text.hpp"

namespace blindspot::render {

/// Text that stays text in HTML or SVG, between tags or in an attribute.
inline std::string escaped_markup(std::string_view text) {
  std::string escaped = printable(text);
  replace_all(escaped, "&", "&amp;");
  replace_all(escaped, "<", "&lt;");
  replace_all(escaped, ">", "&gt;");
  replace_all(escaped, "\"", "&quot;");
  return escaped;
}

}  // namespace blindspot::render
