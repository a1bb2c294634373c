#pragma once

#include <cstdint>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"

// Puts our notes into a game so that they can be taken out again exactly, leaving the user's.
//
// Each of our comments with words ends in a receipt such as `[%bs e3f9 d71c0 w1c9e04 $4 v77b012]`. It lists what we
// added: checksums of the evaluation, the drawings, the words and each variation, and the glyph. What the user has
// since changed no longer matches, and stays. A later version may add other kinds of entry; these keep their meaning.
namespace blindspot::review {

/// Whether the user's notes in a game are all in the file that it was read from.
enum class UsersNotes : std::uint8_t { InSource, OnlyHere };

/// The game must hold none of our notes.
void add_notes(Game& game, const GameReview& review, UsersNotes users = UsersNotes::InSource);
void strip_notes(Game& game);

bool has_receipt(std::string_view comment);
/// Whether an annotated game has notes of the user's that its source may lack. The first comment's receipt has the
/// checksum of those that the source had.
bool has_later_notes(Game game);

}  // namespace blindspot::review
