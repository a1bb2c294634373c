#include "core/puzzles/calculation_inputs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/features/insights.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::puzzles {
namespace {

constexpr std::array kSolverRatings{1000, 1700, 2400};
using Names = std::array<std::string_view, 3>;

struct CalculatedMove {
  std::array<double, kSolverRatings.size()> log_chances{};
  double glance_log_chance = 0;
  learn::Features features;
};

void add_depths(const human::Policy::View& view, const human::MoveOdds& odds, std::size_t chosen,
                learn::Features& features) {
  constexpr std::size_t kRivals = 3;
  constexpr Names kGains{"gain_at_0", "gain_at_1", "gain_at_2"};
  constexpr Names kLeads{"lead_at_0", "lead_at_1", "lead_at_2"};
  constexpr Names kLures{"lure_at_0", "lure_at_1", "lure_at_2"};
  const Position& position = view.context().position;
  const features::Candidate own(position, view.moves()[chosen]);
  std::vector<std::size_t> others = odds.ranking();
  std::erase(others, chosen);
  others.resize(std::min(others.size(), kRivals));
  std::vector<features::Candidate> rivals;
  rivals.reserve(others.size());
  for (const std::size_t at : others) rivals.emplace_back(position, view.moves()[at]);

  for (std::size_t depth = 0; depth < kGains.size(); ++depth) {
    const int gain = own.at_depth[depth].gain;
    int lead = 6;
    double lure = 0;  // the share of the other moves that look as good
    for (std::size_t rival = 0; rival < rivals.size(); ++rival) {
      lead = std::min(lead, gain - rivals[rival].at_depth[depth].gain);
      if (rivals[rival].at_depth[depth].gain >= gain)
        lure += odds.played[others[rival]] / (1.001 - odds.played[chosen]);
    }
    features.add(kGains[depth], std::clamp(gain, -6, 12));
    features.add(kLeads[depth], std::max(lead, -6));
    features.add(kLures[depth], lure);
  }
  features.add("mates", own.at_depth.back().mates());
  features.add("threat", std::min(own.at_depth.back().threat - own.at_depth.back().gain, 10));
  features.add("rival_gain", rivals.empty() ? 0 : std::clamp(rivals[0].at_depth.back().gain, -10, 10));
  features.add("rival_looks_bad", others.empty() ? 0 : learn::logit(odds.mistaken[others[0]]));
}

CalculatedMove calculate_move(const human::Policy& policy, const History& history, Move move) {
  constexpr Names kOdds{"at_1000", "at_1700", "at_2400"};
  const human::Policy::View view = policy.view(history);
  const std::size_t chosen = view.index_of(move);
  const auto bounded_logit = [](float chance) { return learn::logit(std::clamp(chance, 1e-4F, 1 - 1e-4F)); };
  CalculatedMove result;
  for (std::size_t level = 0; level < kSolverRatings.size(); ++level) {
    const float chance = view.odds({kSolverRatings[level]}).played[chosen];
    result.log_chances[level] = std::log(chance + 1e-4);
    result.features.add(kOdds[level], bounded_logit(chance));
  }
  const human::MoveOdds odds = view.odds({kSolverRatings[1]});
  const human::MoveOdds glance = policy.at_a_glance().view(history).odds({kSolverRatings[1]});
  result.glance_log_chance = std::log(glance.played[chosen] + 1e-4);
  result.features.add("against_glance", bounded_logit(odds.played[chosen]) - bounded_logit(glance.played[chosen]));
  result.features.add("looks_bad", learn::logit(odds.mistaken[chosen]));
  result.features.add("looks_worse", learn::logit(odds.mistaken[chosen]) - learn::logit(glance.mistaken[chosen]));
  result.features.add("mistake_chance", learn::logit(odds.mistake_chance()));
  result.features.add("entropy", odds.entropy());
  add_depths(view, odds, chosen, result.features);
  return result;
}

}  // namespace

learn::Features calculation_inputs(const human::Policy& policy, const Puzzle& puzzle) {
  std::vector<CalculatedMove> moves;
  for (std::size_t ply = 0; ply < puzzle.solution.size(); ply += 2)
    moves.push_back(calculate_move(policy, puzzle.after(ply), puzzle.solution[ply]));

  learn::Features features;
  const auto add = [&](std::string_view group, const CalculatedMove& move) {
    features.begin(group);
    for (std::size_t at = 0; at < move.features.names().size(); ++at)
      features.add(move.features.names()[at].item, move.features.values()[at]);
  };
  add("first", moves.front());
  add("hardest", *std::min_element(moves.begin(), moves.end(),
                                   [](const auto& a, const auto& b) { return a.log_chances[1] < b.log_chances[1]; }));
  add("last", moves.back());

  std::array<double, kSolverRatings.size()> surprises{0.02, 0.02, 0.02};
  double glance_surprise = 0.02;
  for (const CalculatedMove& move : moves) {
    for (std::size_t level = 0; level < surprises.size(); ++level) surprises[level] -= move.log_chances[level];
    glance_surprise -= move.glance_log_chance;
  }
  features.begin("whole");
  features.add("moves", moves.size());
  features.add("at_1000", std::log(surprises[0]));
  features.add("at_2400", std::log(surprises[2]));
  features.add("against_glance", std::log(surprises[1] / glance_surprise));
  return features;
}

}  // namespace blindspot::puzzles
