#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

struct Tag {
  std::string name;
  std::string value;
  friend bool operator==(const Tag&, const Tag&) = default;
};

/// A numeric annotation glyph: `$4` is `??`.
enum class Glyph : std::uint8_t { Good = 1, Mistake, Brilliant, Blunder, Interesting, Dubious };

/// Whether the glyph is one of the six that judge a move.
constexpr bool judges_move(Glyph glyph) { return glyph >= Glyph::Good && glyph <= Glyph::Dubious; }

struct GameMove;

/// The main line of a game, or one of its variations.
struct Variation {
  std::vector<std::string> comments_before;  ///< ahead of the first move
  std::vector<GameMove> moves;
  std::vector<std::string> comments_after;  ///< behind the closing bracket
};

struct GameMove {
  Move move;
  std::vector<Glyph> glyphs;
  std::vector<std::string> comments;
  std::vector<Variation> alternatives;  ///< played instead of this move
};

Variation variation_of(std::span<const Move> moves);

/// Something in a game's text that could be read, but may be a slip of whoever typed it.
struct Doubt {
  std::size_t line;
  std::string text;
};

/// A game with all that its PGN held. Every move in it is legal.
struct Game {
  std::vector<Tag> tags;
  Position start;
  Variant variant = Variant::Standard;
  Variation main_line;
  std::string result = "*";  ///< 1-0, 0-1, 1/2-1/2 or *
  std::vector<Doubt> doubts;

  /// Names are compared in any letter case. Empty if the tag is absent.
  std::string_view tag(std::string_view name) const;
  void set_tag(std::string_view name, std::string value);
  History history() const;
  /// Absent for a draw and for an unfinished game.
  std::optional<Color> winner() const;
  bool is_finished() const { return result != "*"; }
};

/// The result that mate or stalemate makes; absent if there is a legal move.
std::optional<std::string> result_on_board(const Position& position);

}  // namespace blindspot::inline chess
