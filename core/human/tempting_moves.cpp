#include "core/human/tempting_moves.hpp"

#include "core/analysis/judgement.hpp"

namespace blindspot {

std::optional<SearchRequest> look_at_tempting_moves(const History& history, const Policy::View& view,
                                                    const Player& player, Trace shallow, TemptingOptions options) {
  // The more moves may be looked at, the less likely they need to be.
  const double least_chance = 0.15 / std::max(options.moves, 1);
  const Score best = shallow.back().best().score;
  if (best.win_percent() < 10) return std::nullopt;  // too little is left to lose

  const MoveOdds odds = view.odds(player);
  SearchRequest request{history};
  for (const std::size_t place : odds.ranking()) {
    if (std::ssize(request.among) == options.moves || odds.played[place] < least_chance) break;
    if (shallow.back().line_of(view.moves()[place]) == nullptr) request.among.push_back(view.moves()[place]);
  }
  if (request.among.empty()) return std::nullopt;
  request.limits = {options.depth, static_cast<int>(request.among.size())};
  request.is_enough = [best, least_depth = options.depth - 2](Trace trace) {
    return trace.back().depth >= least_depth &&
           drop(best, trace.back().lines.back().score) < least_drop(Judgement::Inaccuracy);
  };
  return request;
}

}  // namespace blindspot
