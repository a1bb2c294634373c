#include "core/analysis/judgement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::analysis {
namespace {

/// For a mate that was lost or allowed. `lead` is the winner's score on the side of the move that has no mate.
std::optional<Judgement> judge_mate(int mate_moves, int lead, int depth, MateLimits limits) {
  if (2 * std::abs(mate_moves) > depth && lead >= kDecisiveLead) return std::nullopt;
  return lead <= limits.blunder   ? Judgement::Blunder
         : lead <= limits.mistake ? Judgement::Mistake
                                  : Judgement::Inaccuracy;
}

double standard_deviation(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / count);
}

}  // namespace

std::string_view name(Judgement judgement) {
  constexpr std::array<std::string_view, 3> kNames{"inaccuracy", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(judgement)];
}

double drop(Score before, Score after) {
  constexpr int kUnclamped = 10'000;
  return before.win_percent(kUnclamped) - after.win_percent(kUnclamped);
}

bool does_as_well(Score queen, Score lesser) {
  constexpr double kNoise = 2;  // Win% points
  if (lesser >= Score::mate_in(3)) return queen >= lesser;
  return queen.is_sure_win() || (!lesser.is_sure_win() && drop(lesser, queen) < kNoise);
}

std::optional<Judgement> judge(Score before, Score after, int depth, MateLimits limits) {
  if ((-before).is_sure_win() || after.is_sure_win()) return std::nullopt;
  if (before.mates()) return judge_mate(*before.mate(), after.clamped(), depth, limits);
  if (after.is_mated()) return judge_mate(*after.mate(), -before.clamped(), depth, limits);
  if ((before.is_tablebase() || after.is_tablebase()) && stays_decided(before, after)) return std::nullopt;
  for (const Judgement judgement : {Judgement::Blunder, Judgement::Mistake, Judgement::Inaccuracy}) {
    if (drop(before, after) >= least_drop(judgement)) return judgement;
  }
  return std::nullopt;
}

std::optional<double> accuracy(std::span<const WhiteScore> scores, const History& game, Color side) {
  constexpr int kFirstScore = 15;
  const Color first_mover = game.start().turn();
  // A side's only move is kept, so that it has an accuracy.
  const bool is_only_move = game.plies() <= 2 && side != game.current().turn();
  if (game.plies() > 0 && is_checkmate(game.current()) && !is_only_move) scores = scores.first(scores.size() - 1);
  std::vector<double> percents;
  for (const WhiteScore score : scores) percents.push_back(score.seen_by(side).win_percent());
  if (game.starts_as_usual())
    percents[0] = WhiteScore(Score::centipawns(kFirstScore), Color::White).seen_by(side).win_percent();
  const std::size_t plies = percents.size() - 1;
  const std::size_t window = std::clamp<std::size_t>(plies / 10, 2, 8);
  double weighted = 0;
  double weights = 0;
  double reciprocals = 0;
  int moves = 0;
  for (std::size_t ply = side == first_mover ? 0 : 1; ply < plies; ply += 2) {
    const double lost = percents[ply] - percents[ply + 1];
    const double move_accuracy = std::clamp(103.1668 * std::exp(-0.043544 * lost) - 2.1669, 0.0, 100.0);
    const std::size_t first = std::max(ply + 2, window) - window;  // the window ends just after the move
    const double weight = std::clamp(standard_deviation(std::span(percents).subspan(first, window)), 0.5, 12.0);
    weighted += weight * move_accuracy;
    weights += weight;
    reciprocals += 1 / std::max(move_accuracy, 1.0);  // or one move at 0 would make the harmonic mean 0
    ++moves;
  }
  if (moves == 0) return std::nullopt;
  return (weighted / weights + moves / reciprocals) / 2;
}

}  // namespace blindspot::analysis
