#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/chess/game.hpp"

namespace blindspot::formats {

/// No sign has more bytes.
inline constexpr std::size_t kLongestSign = 6;

/// The glyphs of signs that are written together, as in "!N±". Absent if any is unknown.
std::optional<std::vector<Glyph>> glyphs_for(std::string_view signs);

/// The bytes at the start of a word that are a sign such as "better is", which stands ahead of its move; or 0.
std::size_t leading_sign_length(std::string_view word);

/// The bytes at the start of a word that are a move with its check sign; the rest are signs that judge it. All of the
/// word if it has no such shape.
std::size_t move_length(std::string_view word);

}  // namespace blindspot::formats
