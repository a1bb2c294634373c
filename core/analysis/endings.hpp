#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

// The endings whose result is in every book, and which an engine without tablebases misjudges. They take no account of
// the fifty-move rule, nor of a mate that a careless defender has already walked into.
namespace blindspot::analysis {

bool is_book_win(const Position& position, Color side);

/// Whether the side has a queen, a rook, two bishops of unlike colour or a bishop and a knight, against a bare king. It
/// may yet lose one of them.
bool can_mate_bare_king(const Position& position, Color side);

/// Whether the best that the side can get is a draw.
bool cannot_win(const Position& position, Color side);

enum class BookDraw : std::uint8_t { Plain, RookPawn, WrongBishop, TwoKnights };

/// Absent unless neither side can win.
std::optional<BookDraw> book_draw(const Position& position);

/// How the side to move gets, in at most three moves and whatever the replies, to where its opponent cannot win. The
/// line is empty if it is there already.
std::optional<std::vector<Move>> way_to_safety(const Position& position);

}  // namespace blindspot::analysis
