#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <string>

#include "core/chess/piece.hpp"

namespace blindspot::analysis {

/// An evaluation from one side's view: in a search, that of the side to move. Better scores compare greater.
class Score {
 public:
  constexpr Score() = default;
  static constexpr Score centipawns(int amount) { return Score(std::clamp(amount, -kLargest, kLargest)); }
  /// Positive: gives mate in so many moves. Negative: is mated in so many. 0: stands mated.
  static constexpr Score mate_in(int moves) {
    moves = std::clamp(moves, -kLongestMate, kLongestMate);
    return Score(moves > 0 ? kMate - moves : -kMate - moves);
  }

  /// A result that tablebases or the theory of endings give for certain: by the sign, a win, a draw or a loss. The size
  /// is in centipawns, so that the ways to a win keep their order.
  static constexpr Score tablebase(int amount) { return Score(centipawns(amount).rank_, true); }

  constexpr bool is_tablebase() const { return is_tablebase_; }
  constexpr bool is_tablebase_draw() const { return is_tablebase_ && rank_ == 0; }
  /// A mate, or a win that only needs to be played out.
  constexpr bool is_sure_win() const { return mates() || (is_tablebase_ && rank_ > 0); }
  constexpr bool mates() const { return rank_ > kLargest; }
  constexpr bool is_mated() const { return rank_ < -kLargest; }
  /// Signed as for `mate_in`.
  constexpr std::optional<int> mate() const {
    if (mates()) return kMate - rank_;
    if (is_mated()) return -kMate - rank_;
    return std::nullopt;
  }
  /// Centipawns within ±limit; a mate counts as the limit.
  constexpr int clamped(int limit = kLargest) const { return std::clamp(rank_, -limit, limit); }
  /// Lichess's winning chance, from 0 to 100, of the score clamped to `limit` centipawns.
  double win_percent(int limit = 1000) const;

  /// The other side's view of the same position.
  constexpr Score operator-() const { return Score(-rank_, is_tablebase_); }
  /// The score of the move that led here, for the side that played it.
  constexpr Score one_move_earlier() const { return is_mated() ? Score(-rank_ - 1) : -*this; }
  /// The reverse: from the score of a move, that of the position after it for the opponent.
  constexpr Score one_move_later() const { return mates() ? Score(-rank_ - 1) : -*this; }

  friend constexpr auto operator<=>(Score a, Score b) { return a.rank_ <=> b.rank_; }
  friend constexpr bool operator==(Score a, Score b) { return a.rank_ == b.rank_; }

 private:
  static constexpr int kLargest = 100'000;
  static constexpr int kLongestMate = 10'000;
  static constexpr int kMate = 200'000;
  constexpr explicit Score(int rank, bool is_tablebase = false) : rank_(rank), is_tablebase_(is_tablebase) {}

  int rank_ = 0;
  bool is_tablebase_ = false;
};

/// A score from White's view, as people and PGN show it.
class WhiteScore {
 public:
  constexpr WhiteScore() = default;
  constexpr WhiteScore(Score score, Color view) : white_(view == Color::White ? score : -score) {}
  constexpr Score seen_by(Color side) const { return side == Color::White ? white_ : -white_; }
  /// "0.31", "-2.66" or "#-1", as in `[%eval]`.
  std::string text() const;

 private:
  Score white_;
};

}  // namespace blindspot::analysis
