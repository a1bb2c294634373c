#pragma once

#include "core/annotation/note.hpp"

// Puts our notes into a game so that they can be taken out again exactly, leaving the user's.
//
// Each note ends in a receipt, `[%blindspot 1c9e04 $4 v77b012]`: a checksum of its words, the glyph that we added, and
// a checksum of each variation that we added. Words or a variation that the user has since changed no longer match,
// and stay. The moves whose `[%eval]` is ours are listed once, in a `Blindspot` tag, to keep the movetext readable.
namespace blindspot {

/// The game must hold none of our notes.
void add_notes(Game& game, const Review& review);
void strip_notes(Game& game);

}  // namespace blindspot
