#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/searcher.hpp"

namespace blindspot::explain {

/// An engine's line, which can be made longer and put right. Its first move stays.
class GrowingLine {
 public:
  static constexpr int kShortSearch = 8;

  GrowingLine(const History& history, std::span<const Move> moves, const Searcher& searcher);

  std::size_t size() const { return positions_.size() - 1; }
  const Position& after(std::size_t plies) const { return positions_[plies]; }
  const Position& end() const { return positions_.back(); }
  Move move(std::size_t ply) const { return game_.moves()[game_.plies() - size() + ply]; }
  History game_after(std::size_t plies) const { return game_.first(game_.plies() - size() + plies); }
  PlayedLine first(std::size_t plies, Ending ending) const;

  /// No check, nothing to take back, and nothing else that hangs. If not `strictly`, the first two suffice.
  bool is_quiet(std::size_t plies, bool strictly) const;
  /// Whether the engine's tablebases call the position a draw.
  bool is_tablebase_draw(std::size_t plies) const;

  /// False if the game is over.
  bool grow(int depth = kShortSearch);

  /// The late moves of a line are hardly searched, and may simply give something away. This searches each move of
  /// `loser` among the first plies, and goes on with the engine's line at the first that has a better one. A needless
  /// underpromotion is replaced too. False if nothing has changed.
  bool correct(std::size_t plies, std::optional<Color> loser);

 private:
  void append(std::span<const Move> moves);
  void replace_from(std::size_t ply, std::span<const Move> moves);
  bool correct_defence(std::size_t ply);
  bool correct_promotion(std::size_t ply);
  Move greediest_move() const;

  History game_;
  std::vector<Position> positions_;
  std::vector<bool> is_confirmed_;  // for each move
  Searcher searcher_;
};

}  // namespace blindspot::explain
