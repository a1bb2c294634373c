#include "core/human/tempting_moves.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/move.hpp"
#include "core/human/move_policy.hpp"

namespace blindspot::human {
namespace {

// Shares of players who choose a move.
constexpr double kWorthALook = 0.05;
constexpr double kPossibleTrap = 0.2;

}  // namespace

std::optional<analysis::SearchRequest> tempting_moves_request(const History& history, const Policy::View& view,
                                                              const Player& player, analysis::Iterations shallow,
                                                              TemptingOptions options) {
  const analysis::Score best = shallow.back().best().score;
  if (best.win_percent() < 10) return std::nullopt;  // too little is left to lose

  const MoveOdds odds = view.odds(player);
  analysis::SearchRequest request{history};
  std::vector<Move> possible_traps;
  for (const std::size_t at : odds.ranking()) {
    if (std::ssize(request.among) == options.moves || odds.played[at] < kWorthALook) break;
    if (shallow.back().line_of(view.moves()[at]) != nullptr) continue;
    request.among.push_back(view.moves()[at]);
    if (odds.played[at] >= kPossibleTrap) possible_traps.push_back(view.moves()[at]);
  }
  if (request.among.empty()) return std::nullopt;
  request.limits = {options.depth, static_cast<int>(request.among.size()), options.nodes};
  request.is_enough = [best, possible_traps, least_depth = options.depth - 2](analysis::Iterations iterations) {
    const auto seems_sound = [&](Move move) {
      const analysis::Line* line = iterations.back().line_of(move);
      return line == nullptr ||
             analysis::drop(best, line->score) < analysis::least_drop(analysis::Judgement::Inaccuracy);
    };
    return iterations.back().depth >= least_depth &&
           std::all_of(possible_traps.begin(), possible_traps.end(), seems_sound);
  };
  return request;
}

}  // namespace blindspot::human
