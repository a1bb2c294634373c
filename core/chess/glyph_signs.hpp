#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/chess/game.hpp"

namespace blindspot::inline chess {

/// Reads each of the usual spellings, such as "+/=", "+=" and "⩲".
std::optional<Glyph> glyph_for(std::string_view sign);
/// "??"; or "$99" for a glyph that has no sign.
std::string sign_of(Glyph glyph);

}  // namespace blindspot::inline chess
