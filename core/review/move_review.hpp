#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/rating_scale.hpp"

namespace blindspot::review {

/// What people of the mover's rating do in the position.
struct Peers {
  human::Rating rating;
  human::PositionForecast forecast;
};

/// An only move that more than this share of peers miss is hard, and earns "!".
inline constexpr double kHardMove = 0.5;
/// At or below this, an only move does not save the game.
inline constexpr analysis::Score kLostAnyway = analysis::Score::centipawns(-200);

/// All that Blindspot has to say of one move.
struct MoveReview {
  std::size_t ply = 0;  ///< how many moves came before it
  Position position;    ///< before the move
  Variant variant = Variant::Standard;
  Move played;

  analysis::WhiteScore before;
  analysis::WhiteScore after;
  std::vector<analysis::Line> lines;    ///< the engine's, best first; at least one
  std::optional<analysis::Line> reply;  ///< the opponent's best line; absent after mate or stalemate
  int depth = 0;
  int settled_depth = 0;    ///< from which the engine has kept to its best move
  std::uint64_t nodes = 0;  ///< searched just now; nothing for cached answers
  analysis::MoveLabels labels;

  std::optional<Peers> peers;            ///< absent if the move was not judged, or no model was asked
  std::optional<human::HumanMove> trap;  ///< a losing move that many peers choose, and the mover avoided
  std::optional<Glyph> glyph;
  double weight = 0;  ///< how much it belongs among a game's key moments; 0 for not at all
  std::string reason;

  Color mover() const { return position.turn(); }
  const analysis::Line& best() const { return lines.front(); }
  bool ends_game() const { return !reply; }
  bool is_mistake() const { return labels.judgement >= analysis::Judgement::Mistake; }
  /// Whether there was something better that the mover should be shown.
  bool is_error() const { return labels.judgement || labels.missed || labels.missed_mate; }
  /// Win% points.
  double loss() const { return analysis::drop(best().score, after.seen_by(mover())); }

  /// Of not playing the engine's best move, at the mover's rating. Present at only moves and errors, given peers.
  std::optional<double> miss_chance() const;
  /// The same, but another move that gives the same mate is no miss.
  std::optional<double> real_miss_chance() const;
  /// On the mover's own scale, to the nearest 50: the rating from which most players find the best move.
  std::optional<int> found_by_most_from() const;
};

/// A move with the searches on both sides of it.
struct SearchedMove {
  History history;  ///< up to the move
  Move played;
  analysis::Iterations before;  ///< not empty
  analysis::Iterations after;   ///< empty after mate or stalemate
  analysis::Score score_after;  ///< the opponent's
  analysis::MoveLabels labels;
  std::uint64_t nodes = 0;
  std::optional<Peers> peers;
};

/// The one maker of reviews: of a game's moves, of a GUI's last move, and of a move that is tried. With an
/// `evaluator`, it may make a few shallow searches to explain an error. With null it makes none.
MoveReview review_move(SearchedMove move, analysis::Evaluator* evaluator);

}  // namespace blindspot::review
