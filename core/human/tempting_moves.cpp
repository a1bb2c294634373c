#include "core/human/tempting_moves.hpp"

#include "core/analysis/judgement.hpp"

namespace blindspot {
namespace {

// Shares of players who choose a move.
constexpr double kWorthALook = 0.05;
constexpr double kPossibleTrap = 0.2;

}  // namespace

std::optional<SearchRequest> look_at_tempting_moves(const History& history, const Policy::View& view,
                                                    const Player& player, Trace shallow, TemptingOptions options) {
  const Score best = shallow.back().best().score;
  if (best.win_percent() < 10) return std::nullopt;  // too little is left to lose

  const MoveOdds odds = view.odds(player);
  SearchRequest request{history};
  std::vector<Move> possible_traps;
  for (const std::size_t place : odds.ranking()) {
    if (std::ssize(request.among) == options.moves || odds.played[place] < kWorthALook) break;
    if (shallow.back().line_of(view.moves()[place]) != nullptr) continue;
    request.among.push_back(view.moves()[place]);
    if (odds.played[place] >= kPossibleTrap) possible_traps.push_back(view.moves()[place]);
  }
  if (request.among.empty()) return std::nullopt;
  request.limits = {options.depth, static_cast<int>(request.among.size())};
  request.is_enough = [best, possible_traps, least_depth = options.depth - 2](Trace trace) {
    const auto seems_sound = [&](Move move) {
      const Line* line = trace.back().line_of(move);
      return line == nullptr || drop(best, line->score) < least_drop(Judgement::Inaccuracy);
    };
    return trace.back().depth >= least_depth && std::all_of(possible_traps.begin(), possible_traps.end(), seems_sound);
  };
  return request;
}

}  // namespace blindspot
