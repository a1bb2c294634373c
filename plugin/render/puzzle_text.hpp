#pragma once

#include <string>

#include "core/puzzles/mining.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/game_input.hpp"

namespace blindspot::render {

// Mined and audited puzzles as text.

/// Lichess's columns.
std::string puzzle_csv_header(bool explained);
std::string puzzle_csv(const api::InputGame& record, const puzzles::GamePuzzle& found, bool explained);
/// A PGN game that starts at the puzzle, for a study.
std::string puzzle_chapter(const api::InputGame& record, const puzzles::GamePuzzle& found);

std::string audit_header();
std::string audit_line(const api::DoubtedTag& doubted);

}  // namespace blindspot::render
