#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/puzzle.hpp"
#include "core/puzzles/engine_check.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

enum class PuzzleKind : std::uint8_t {
  Chance,      ///< the opponent's move handed the player a win
  Defence,     ///< the player missed the one move that holds
  Punishment,  ///< the player's move handed the opponent a win; the solver takes the opponent's side
};

inline constexpr std::array<std::string_view, 3> kPuzzleKindNames{"chance", "defence", "punishment"};

struct PuzzleCandidate {
  std::size_t ply;  ///< the solver's first move, from 0
  PuzzleKind kind;
};

/// Where an analysed game may hold a puzzle for a judged player. If both are judged, a punishment is the other's
/// chance.
std::vector<PuzzleCandidate> puzzle_candidates(const analysis::GameAnalysis& analysis, ByColor<bool> judged);

/// A few points more than a puzzle needs, so that it stays unique when someone searches deeper.
inline constexpr double kSafeLead = kUniqueLead + 4;

struct MinedPuzzle {
  Puzzle puzzle;
  std::vector<analysis::Search> searches;  ///< at least one for each of the solver's moves
};

/// Searches a candidate anew, as a solver would meet it: without the game before the opponent's move. A failure's cause
/// is one of a few fixed phrases, so that they can be counted.
Expected<MinedPuzzle> verify_candidate(const analysis::GameAnalysis& analysis, PuzzleCandidate candidate,
                                       double least_lead, const analysis::AnalysisOptions& options,
                                       analysis::Evaluator& evaluator);

struct MiningOptions {
  int verify_depth = 18;
  double least_lead = kSafeLead;  ///< Win% points
  std::set<PuzzleKind> kinds;     ///< empty for all
  bool missed_only = false;
  int lowest_rating = 0;
  int highest_rating = 4000;
  tactics::Themes themes;          ///< a puzzle must have one of them; empty for any
  std::set<std::string> excluded;  ///< by `position_id`
};

struct GamePuzzle {
  std::size_t ply;
  Puzzle puzzle;
  PuzzleRating rating;
  tactics::Themes themes;
  PuzzleKind kind;
  std::string explanation;  ///< of the solution, in a sentence or two
};

/// Each candidate of a game, verified, rated and tagged, or the fixed phrase for why it was dropped.
std::vector<Expected<GamePuzzle>> mine_game(const analysis::GameAnalysis& analysis, ByColor<bool> judged,
                                            const MiningOptions& options, analysis::AnalysisOptions searches,
                                            const PuzzleModels& models, analysis::Evaluator& evaluator);

}  // namespace blindspot::puzzles
