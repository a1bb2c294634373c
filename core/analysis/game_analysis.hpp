#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/analysis_options.hpp"
#include "core/analysis/judgement.hpp"
#include "core/analysis/move_labels.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::analysis {

/// What a game is searched for. Each is faster than the one before.
enum class Wanted : std::uint8_t {
  AllLabels,
  /// No effort is spent on judging moves other than those played where there was an only move.
  OnlyMoves,
  /// No move is judged, and a position is dropped early if it shows no gap. A few hard only moves are lost.
  MostOnlyMoves,
};

/// A game, and what is wanted of it.
struct AnalysisTask {
  History history;
  ByColor<bool> judged{{true, true}};
  Wanted wanted = Wanted::AllLabels;
  /// For each position, a score from elsewhere that is trusted to say where the mistakes are. May be empty.
  std::vector<std::optional<WhiteScore>> hints;
  /// Told of work done, on any thread, in amounts that add up to the number of positions. May be empty.
  std::function<void(double)> on_progress;
};

/// The searches of a game's positions and the labels of its moves. Move i is played in position i.
struct GameAnalysis {
  History history;
  std::vector<Position> positions;
  std::vector<Search> searches;            ///< without iterations for a last position that has no move
  std::vector<WhiteScore> scores;          ///< of each position
  std::vector<std::vector<Line>> replies;  ///< the opponent's best lines after each move; none after mate or stalemate
  std::vector<MoveLabels> labels;

  std::size_t plies() const { return labels.size(); }
  Move played(std::size_t ply) const { return history.moves()[ply]; }
  Color mover(std::size_t ply) const { return positions[ply].turn(); }
  /// Mate or stalemate.
  bool is_over(std::size_t position) const { return searches[position].iterations.empty(); }
  std::optional<double> accuracy(Color side) const { return analysis::accuracy(scores, history, side); }
};

/// Sweeps the positions, and gets a verdict on each move that may be an error. The result depends on the task and the
/// options alone.
GameAnalysis analyse_game(const AnalysisTask& task, const AnalysisOptions& options, Evaluator& evaluator);

}  // namespace blindspot::analysis
