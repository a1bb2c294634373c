#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"

namespace blindspot::inline chess {

/// A move as written, which may or may not fit a position.
struct San {
  enum class Kind : std::uint8_t { Normal, ShortCastling, LongCastling, Null };
  Kind kind = Kind::Normal;
  std::optional<Role> role;  ///< absent for pawns, and for coordinate moves such as g1f3
  std::optional<File> from_file;
  std::optional<Rank> from_rank;
  Square to;
  std::optional<Role> promotion;

  /// Also reads 0-0, e2-e4, e2e4, a8Q, a8(Q), exd6e.p., e:d5, figurines, `--` and Z0.
  static std::optional<San> parse(std::string_view text);
};

/// The one legal move that `text` names. A piece's letter may be small; "bxc4" is the pawn's move if that is legal.
Expected<Move> parse_san(const Position& position, std::string_view text);
/// A small letter is always a file. A failure quotes `as_written`, of which `text` may be a translation.
Expected<Move> parse_exact_san(const Position& position, std::string_view text, std::string_view as_written);

std::string to_san(const Position& position, Move move);

/// "6." or "6...", as it stands before the next move.
std::string move_number_text(const Position& position);

/// Moves with their numbers, as in "6... Qg6 7. Bxf5".
std::string to_numbered_san(Position position, std::span<const Move> moves);

}  // namespace blindspot::inline chess
