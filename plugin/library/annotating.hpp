#pragma once

#include <string>

#include "core/chess/game.hpp"
#include "plugin/library/library.hpp"

// The user's variations, comments, glyphs and drawings, in a game or in an analysis. Each call is one transaction, and
// throws NotFound or UsageError.
namespace blindspot::library {

/// A checksum of the moves and the notes, which an edit names as what it started from.
std::string basis_of_notes(const Game& game);

struct SavedNotes {
  Game game;
  /// The notes had changed meanwhile, as in another tab, so both are kept.
  bool is_merged = false;
};

/// The game's own moves cannot be changed, so its review stays.
SavedNotes put_game_notes(Library& library, Id game, Variation edited, const std::string& basis);
SavedNotes put_analysis_notes(Library& library, Id analysis, Variation edited, const std::string& basis);

void rename_analysis(Library& library, Id analysis, const std::string& title);
/// The one that it was given, or else its players or its opening.
std::string title_of(const Game& analysis);

}  // namespace blindspot::library
