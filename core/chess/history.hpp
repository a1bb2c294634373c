#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

/// A first position and the moves played from it. Repetition depends on this, so engines are given the moves too.
class History {
 public:
  History() = default;
  explicit History(const Position& start, Variant declared = Variant::Standard) : start_(start), current_(start) {
    declare(declared);
  }

  /// An empty `fen` is the usual first position. `uci_moves` are separated by white space; 0000 passes.
  static Expected<History> parse(std::string_view fen, std::string_view uci_moves,
                                 Variant declared = Variant::Standard);

  const Position& start() const { return start_; }
  const Position& current() const { return current_; }
  Variant variant() const { return variant_; }
  std::span<const Move> moves() const { return moves_; }
  std::size_t plies() const { return moves_.size(); }
  bool starts_as_usual() const;

  /// A start that only Chess960 can have stays Chess960.
  void declare(Variant variant) { variant_ = std::max(variant, start_.implied_variant()); }

  void play(Move move) {
    current_.play(move);
    moves_.push_back(move);
  }

  History after(Move move) const {
    History next = *this;
    next.play(move);
    return next;
  }

  /// The game as it stood after `plies` moves.
  History first(std::size_t plies) const;
  /// The same game, begun at most `plies` moves ago.
  History last(std::size_t plies) const;
  /// The same game, begun after its last null move.
  History since_null_move() const;
  /// The same game, begun with its last capture or pawn move. Nothing before that can repeat.
  History recent() const { return since_null_move().last(current_.halfmove_clock() + 1); }
  /// Every position, from the first to the current one.
  std::vector<Position> positions() const;

  /// How often the current position has stood on the board, this time included.
  int occurrences() const;
  /// Threefold repetition or the fifty-move rule.
  bool can_claim_draw() const;

 private:
  Position start_;
  Position current_;
  Variant variant_ = Variant::Standard;
  std::vector<Move> moves_;
};

}  // namespace blindspot::inline chess
