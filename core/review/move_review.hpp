#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/move_labels.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/chess/position.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/searcher.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/policy.hpp"
#include "core/human/rating_scale.hpp"
#include "core/review/trap.hpp"

namespace blindspot::review {

/// What people of the mover's rating do in the position.
struct Peers {
  human::Rating rating;
  human::PositionForecast forecast;

  /// Of not playing the engine's best move. Absent if the forecast has no miss curve.
  std::optional<double> miss_chance() const;
  /// The same, but another move that gives the same mate is no miss.
  std::optional<double> real_miss_chance() const;
  /// Of a mistake, once it is known that `mistake` is one. The forecast itself never sees the move played.
  double mistake_chance_with(Move mistake) const;
  /// On their own scale, to the nearest 50: the rating from which most players find the best move.
  std::optional<int> found_by_most_from() const;
};

/// An only move that more than this share of peers miss is hard, and earns "!".
inline constexpr double kHardMove = 0.5;
/// In seconds, as far as the game tells.
struct MoveTime {
  std::optional<double> left;   ///< when it became the mover's turn
  std::optional<double> clock;  ///< after the move
  std::optional<double> spent;
  std::optional<double> usual;  ///< what the mover's peers typically spend

  /// In half the usual time or less, where peers do stop to think.
  bool is_hasty() const;
  /// The time beyond twice the usual.
  double overtime() const;
};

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
  std::uint64_t nodes = 0;  ///< searched just now, explanations apart; nothing for cached answers
  analysis::MoveLabels labels;

  std::optional<Peers> peers;  ///< absent if the move was not judged, or no model was asked
  std::optional<Trap> trap;    ///< one that the mover avoided
  std::optional<Glyph> glyph;
  double weight = 0;  ///< how much it belongs among a game's key moments; 0 for not at all
  bool book = false;  ///< it leads to a position on one of the named opening lines
  MoveTime time;
  std::optional<explain::Explanation> why;  ///< of an error
  /// A good sacrifice, or an only move that was found, unless nearly everyone finds it.
  std::optional<explain::ExplainedLine> found;
  bool is_sacrifice = false;
  std::optional<explain::Explanation> rival;  ///< why the second line fails, where the move found has no concrete idea

  Color mover() const { return position.turn(); }
  const analysis::Line& best() const { return lines.front(); }
  bool ends_game() const { return !reply; }
  bool is_mistake() const { return labels.judgement >= analysis::Judgement::Mistake; }
  /// Whether there was something better that the mover should be shown.
  bool is_error() const { return labels.is_error(); }
  /// Win% points.
  double loss() const { return analysis::drop(best().score, after.seen_by(mover())); }

  // Present at only moves and errors, given peers.
  std::optional<double> miss_chance() const { return peers ? peers->miss_chance() : std::nullopt; }
  std::optional<double> real_miss_chance() const { return peers ? peers->real_miss_chance() : std::nullopt; }
  std::optional<int> found_by_most_from() const { return peers ? peers->found_by_most_from() : std::nullopt; }
};

/// A move with the searches on both sides of it.
struct SearchedMove {
  History history;  ///< up to the move
  Move played;
  analysis::Iterations before;          ///< not empty
  std::vector<analysis::Line> replies;  ///< the opponent's, best first; none after mate or stalemate
  analysis::Score score_after;          ///< the opponent's
  analysis::MoveLabels labels;
  std::uint64_t nodes = 0;
  std::optional<Peers> peers;
  std::optional<Trap> trap;
  std::optional<Move> expected_reply;  ///< by people of the mover's rating
};

Glyph glyph_of(analysis::Judgement judgement);

/// The reply to a move that most players like its maker would look for; absent if they are divided.
std::optional<Move> expected_reply(const History& history, Move move, const Player& mover, const human::Policy& people);

/// The one maker of reviews: of a game's moves, of a GUI's last move, and of a move that is tried. It may make a few
/// short searches, to explain an error.
MoveReview review_move(SearchedMove move, const explain::Searcher& searcher);

}  // namespace blindspot::review
