#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/move_query.hpp"
#include "core/analysis/only_move.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/human/miss_curve.hpp"
#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/plain_model.hpp"
#include "core/human/policy.hpp"
#include "core/human/strength_model.hpp"
#include "core/human/tempting_moves.hpp"
#include "core/human/thinking_model.hpp"

namespace blindspot::human {

struct HumanModels {
  Policy policy;  ///< one person's, or else the crowd's
  Policy crowd;
  MissModel miss;
  MistakeModel mistakes;
  StrengthModel strength;
  PlainModel plain;
  ThinkingModel thinking;
};

struct HumanMove {
  Move move;
  double chance = 0;
  std::optional<analysis::Line> line;  ///< where a search has covered the move
  std::optional<bool> loses;           ///< 10 Win% points or more; absent where no search tells
};

/// What people do in one position.
struct PositionForecast {
  std::vector<HumanMove> moves;  ///< every legal move, likeliest first
  double mistake_chance = 0;
  std::optional<MissCurve> miss;  ///< of the engine's best move

  /// The share who play another move that gives the same mate. They do not play the best move, but miss nothing.
  double equal_mates = 0;
  bool has_plain_tactic = false;
};

/// One position, one player, and what has been searched. Whoever asks, GUI or batch, gets its answers from here.
/// The arguments must outlive it.
class Forecaster {
 public:
  /// `iterations` may be empty, for no engine.
  Forecaster(const HumanModels& models, const History& history, const Player& player, analysis::Iterations iterations,
             analysis::OnlyMoveRule rule);

  /// The search that `forecast` would like to be given, if any.
  std::optional<analysis::SearchRequest> tempting_request(TemptingOptions options) const;

  /// Runs that search. It has no iterations if none is wanted.
  analysis::Search search_tempting(TemptingOptions options, analysis::Evaluator& evaluator) const;

  /// The chance of not playing `move`, which is any legal move. Without an engine, it is taken to be an only move.
  MissCurve miss_curve(Move move) const;
  Move likeliest_move(analysis::Iterations tempting = {}) const;

  /// Has a miss curve for an only move and, with `always_miss`, for any best move.
  PositionForecast forecast(analysis::Iterations tempting, bool always_miss) const;

 private:
  Evidence evidence(analysis::Iterations tempting = {}) const;
  /// Of each legal move.
  std::vector<float> move_chances(analysis::Iterations tempting, int rating) const;
  bool is_sound(const PlainTactic& tactic) const;
  void add_search_results(HumanMove& human, analysis::Iterations tempting) const;

  const HumanModels& models_;
  const History& history_;
  Player player_;
  analysis::Iterations iterations_;
  bool only_move_;
  Policy::View view_;
  std::optional<PlainTactic> plain_;
  std::optional<MissCurve> plain_miss_;
};

/// A forecast for each judged move of an analysed game. `players` has the mover of each ply. The nodes of the looks
/// at tempting moves are added to the analysis.
std::vector<std::optional<PositionForecast>> forecast_game(const HumanModels& models, analysis::GameAnalysis& analysis,
                                                           ByColor<bool> judged, std::span<const Player> players,
                                                           analysis::OnlyMoveRule rule, TemptingOptions tempting,
                                                           analysis::Evaluator& evaluator);

struct Prediction {
  double miss_chance = 0;
  std::optional<Move> likeliest;  ///< absent from a miss model with no policy
};

/// Searches shallowly, and deeper only while the question's move may or may not be an only move.
/// `evaluator` may be null.
Prediction predict(const analysis::MoveQuery& query, const HumanModels& models,
                   const analysis::AnalysisOptions& options, TemptingOptions tempting, analysis::Evaluator* evaluator);

/// A search for the human models' evidence alone.
analysis::SearchRequest shallow_search(const History& history, analysis::SearchLimits limits);

}  // namespace blindspot::human
