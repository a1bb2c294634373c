#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/game.hpp"

// What people write into a game: comments, glyphs, drawings and variations.
namespace blindspot::inline chess {

/// The words, without commands such as [%clk], and with one space between them.
std::string prose_of(std::span<const std::string> comments);

/// Each whole, as "[%clk 0:05:00]".
std::vector<std::string> commands_in(std::span<const std::string> comments);
bool is_drawing(std::string_view command);

/// All the notes as one text, which is the same however a program has laid them out. Empty if there are none.
std::string notes_in(const Variation& line);

/// Adds what `from` has and `into` lacks, clocks included. Both start from the same position. Where their moves part,
/// the rest of `from` becomes a variation if it has notes. Returns whether anything was added.
bool merge_notes(Variation& into, const Variation& from);
/// The same, but the rest of `from` always becomes a variation.
bool merge_lines(Variation& into, const Variation& from);

}  // namespace blindspot::inline chess
