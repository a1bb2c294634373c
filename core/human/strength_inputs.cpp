#include "core/human/strength_inputs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>

#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/player.hpp"

namespace blindspot::human {
namespace {

/// Sums over one side's moves that were not forced.
struct Tally {
  /// The log-likelihood at a low, a middling and a high rating.
  static constexpr std::array kRatings{1100, 1600, 2100};
  static constexpr std::array<std::string_view, 3> kPhases{"opening", "middlegame", "ending"};

  void add(const Policy::View& view, const Player& player, Move move, std::size_t ply) {
    const std::size_t at = view.index_of(move);
    const auto likelihood = [&](int rating) { return std::log(view.odds(player.rated(rating)).played[at] + 2e-3); };
    const double middling = likelihood(kRatings[1]);
    const double slope = likelihood(kRatings[2]) - likelihood(kRatings[0]);
    const MoveOdds odds = view.odds(player.rated(kRatings[1]));
    ++moves;
    by_phase[ply < 16 ? 0 : ply < 60 ? 1 : 2] += slope;
    below += middling - likelihood(kRatings[0]);
    bounded_slope += std::tanh(slope);
    surprise += -middling - odds.entropy();
    oddities += odds.played[at] < 0.01 ? 1 : 0;
    risk += odds.mistaken[at];
    excess_risk += odds.mistaken[at] - odds.mistake_chance();
  }

  void describe(std::string_view group, learn::Features& features) const {
    // Errors of one game are alike, so a long game does not say so much more than a short one.
    const double damping = 30 / (moves + 30.0);
    features.begin(group);
    for (std::size_t phase = 0; phase < kPhases.size(); ++phase)
      features.add(kPhases[phase], by_phase[phase] * (phase == 0 ? 1 : damping));
    features.add("below", below * damping);
    features.add("bounded_slope", bounded_slope * damping);
    features.add("surprise", surprise * damping);
    features.add("oddities", oddities * damping);
    features.add("risk", risk * damping);
    features.add("excess_risk", excess_risk * damping);
  }

  int moves = 0;
  std::array<double, kPhases.size()> by_phase{};
  double below = 0;
  double bounded_slope = 0;
  double surprise = 0;
  double oddities = 0;
  double risk = 0;
  double excess_risk = 0;
};

learn::Features setting_of(const Player& player) {
  learn::Features features;
  features.begin("setting");
  // An unknown time control is taken as the commonest. In the training games its absence gives the rating away.
  const int duration = player.time_control ? player.time_control->expected_duration() : 600;
  features.add("duration", std::log(std::clamp(duration, 60, 1800)));
  features.add("early_pool", player.early_pool);
  return features;
}

}  // namespace

ByColor<StrengthInputs> strength_inputs(const Policy& policy, const Game& game) {
  constexpr std::size_t kMostPlies = 200;
  const History whole = game.history();
  ByColor<Tally> tallies;
  History history = whole.first(0);
  for (const Move move : whole.moves().first(std::min(whole.plies(), kMostPlies))) {
    const Policy::View view = policy.view(history);
    if (!move.is_null() && view.moves().size() > 1)
      tallies[history.current().turn()].add(view, player_at(game, history.plies(), 0), move, history.plies());
    history.play(move);
  }
  ByColor<StrengthInputs> inputs;
  const learn::Features setting = setting_of(player_at(game, 0, 0));
  const Board& board = history.current().board();
  for (const Color side : kColors) {
    learn::Features play = setting;
    tallies[side].describe("own", play);
    tallies[!side].describe("other", play);
    const int lead = std::clamp(board.material(side) - board.material(!side), -20, 20);
    play.begin("game");
    play.add("length", std::log(10 + history.plies()));
    play.add("points", points_of(game, side).value_or(0.5));
    play.add("mate", is_checkmate(history.current()));
    play.add("lead", lead);
    play.add("imbalance", std::abs(lead));
    inputs[side] = {setting, std::move(play), tallies[side].moves};
  }
  return inputs;
}

}  // namespace blindspot::human
