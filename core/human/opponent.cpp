#include "core/human/opponent.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::human {
namespace {

/// The model does not know which odd move a person will play, and spreads a little on each. Drawn as they stand,
/// these would make it err more often than people do, and more absurdly.
constexpr double kLeastChanceDrawn = 0.01;

Move drawn(std::span<const HumanMove> likeliest_first, Random& random) {
  double total = 0;
  for (const HumanMove& move : likeliest_first) total += move.chance >= kLeastChanceDrawn ? move.chance : 0;
  double left = random.unit() * total;
  for (const HumanMove& move : likeliest_first) {
    left -= move.chance;
    if (left < 0) return move.move;
  }
  return likeliest_first.front().move;
}

/// A person who mates a bare king follows a method. Moves that are drawn one by one have none.
bool needs_method(const History& history) {
  constexpr int kAimlessPlies = 16;
  const Position& position = history.current();
  const int theirs = position.board().material(!position.turn());
  const bool is_won = theirs <= 3 && position.board().material(position.turn()) >= theirs + 5;
  return is_won &&
         (position.halfmove_clock() >= kAimlessPlies || history.last(position.halfmove_clock()).occurrences() > 1);
}

}  // namespace

Move draw_move(const HumanModels& models, const History& history, const Player& player, std::span<const Move> among,
               analysis::Evaluator* evaluator, Random& random) {
  constexpr int kMethodDepth = 18;
  constexpr std::uint64_t kMethodNodes = 100'000;
  if (evaluator != nullptr && needs_method(history))
    return evaluator->search({history, {kMethodDepth, 1, kMethodNodes}, {among.begin(), among.end()}})
        .deepest()
        .best()
        .move();

  const analysis::Search search =
      evaluator != nullptr ? evaluator->search(shallow_search(history, {})) : analysis::Search();
  const Forecaster forecaster(models, history, player, search.iterations, {});
  const analysis::Search tempting =
      evaluator != nullptr ? forecaster.search_tempting({}, *evaluator) : analysis::Search();
  std::vector<HumanMove> moves = forecaster.forecast(tempting.iterations, false).moves;
  if (!among.empty())
    std::erase_if(
        moves, [&](const HumanMove& move) { return std::find(among.begin(), among.end(), move.move) == among.end(); });
  return drawn(moves, random);
}

double draw_think(const HumanModels& models, const History& history, const Player& player, const ClockFace& clock,
                  analysis::Evaluator* evaluator, Random& random) {
  // The rare long think of a person would only make the user wait.
  constexpr double kMostOfTheClock = 0.2;
  const analysis::Search search =
      evaluator != nullptr ? evaluator->search(shallow_search(history, {})) : analysis::Search();
  const ThinkingInputs inputs(models.crowd, history, player, clock, search.iterations);
  return std::min(models.thinking.drawn_seconds(inputs, random), kMostOfTheClock * clock.left);
}

bool accepts_draw(const History& history, Color side, analysis::Evaluator& evaluator) {
  constexpr analysis::Score kWorse = analysis::Score::centipawns(-100);
  constexpr analysis::Score kLevel = analysis::Score::centipawns(50);
  constexpr int kFirstMoveForPeace = 20;
  const Position& position = history.current();
  const analysis::Score best = evaluator.search(shallow_search(history, {})).deepest().best().score;
  const analysis::Score score = position.turn() == side ? best : -best;
  const bool has_fought =
      position.move_number() >= kFirstMoveForPeace || tactics::phase_of(position) == tactics::Phase::Endgame;
  return score <= (has_fought ? kLevel : kWorse);
}

}  // namespace blindspot::human
