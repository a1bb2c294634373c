#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/base/random.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/human/miss_curve.hpp"
#include "core/learn/probability.hpp"
#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/categories.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

/// 300 games' worth of only moves, with chances spread as real ones are: most are easy, and the mean is about 0.2.
/// Each falls into some of 45 overlapping categories; "planted" holds a tenth, which are missed `factor` times as
/// often.
std::vector<study::OnlyMoveAttempt> simulated_player(std::uint64_t seed, int true_rating, double factor) {
  Random random(seed);
  std::vector<study::OnlyMoveAttempt> attempts;
  std::vector<double> chances;
  for (int at = 0; at < 800; ++at) {
    const double log_odds = -2 + random.spread(1.4) + random.spread(1.1);
    const double steepness = 0.0005 + 0.002 * random.unit();
    study::OnlyMoveAttempt& added = attempts.emplace_back(study::OnlyMoveAttempt{
        human::MissCurve([&](int rating) { return learn::sigmoid(log_odds - steepness * (rating - 1500)); }), 1500,
        false});
    chances.push_back(added.curve.at(true_rating));
    if (at % 10 == 0) added.kinds.push_back({"test", "planted"});
    for (int kind = 0; kind < 44; ++kind) {
      // Real categories differ in how hard they are, and in how much the rating helps.
      const double leaning = kind % 4 == 0 ? 2 * chances.back() : kind % 4 == 1 ? steepness / 0.0015 : 1;
      if (random.chance(leaning * (0.015 + 0.008 * kind))) added.kinds.push_back({"test", std::to_string(kind)});
    }
  }
  const auto planted_misses = [&](double shift) {
    double sum = 0;
    for (std::size_t at = 0; at < chances.size(); at += 10) sum += learn::sigmoid(learn::logit(chances[at]) + shift);
    return sum;
  };
  double shift = 0;
  while (planted_misses(shift) < factor * planted_misses(0)) shift += 0.02;
  for (std::size_t at = 0; at < chances.size(); ++at)
    attempts[at].missed = random.chance(learn::sigmoid(learn::logit(chances[at]) + (at % 10 == 0 ? shift : 0)));
  return attempts;
}

int players_with_a_blind_spot(int players, int true_rating, double factor) {
  int count = 0;
  for (int player = 0; player < players; ++player) {
    const auto findings = study::BlindSpots(simulated_player(player + true_rating, true_rating, factor)).findings;
    count += std::any_of(findings.begin(), findings.end(),
                         [&](const study::Finding& finding) {
                           return finding.status == study::Finding::Status::BlindSpot &&
                                  (factor == 1 || finding.kind.name == "planted");
                         })
                 ? 1
                 : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("of players who miss as predicted, at most one in ten gets a blind spot, even with a wrong rating") {
  const int flagged = players_with_a_blind_spot(100, GENERATE(1500, 1100), 1);
  WARN("flagged: " << flagged << " of 100");
  CHECK(flagged <= 10);
}

TEST_CASE("a planted blind spot is found in 8 of 10 players") {
  const int found = players_with_a_blind_spot(100, 1500, 2);
  WARN("found: " << found << " of 100");
  CHECK(found >= 80);
}

TEST_CASE("a player's level is fitted, and the intervals cover the truth") {
  const study::BlindSpots spots(simulated_player(1, 1100, 1));
  CHECK(spots.level_shift == Approx(-400).margin(150));
  const auto covering = std::count_if(spots.findings.begin(), spots.findings.end(),
                                      [](const study::Finding& f) { return f.tally.low <= 1 && 1 <= f.tally.high; });
  CHECK(covering >= 40);
  for (const study::Finding& finding : spots.findings)
    CHECK((finding.tally.low <= finding.tally.ratio() + 1e-3 && finding.tally.ratio() <= finding.tally.high + 1e-3));
}

TEST_CASE("an only move is filed by its motif, piece, kind, phase and clock") {
  const History game = game_of("4k3/8/8/4n3/8/8/1Q6/4K3 b - -");
  const History line = game_of("4k3/8/8/4n3/8/8/1Q6/4K3 b - -", "e5d3 e1d2 d3b2");
  std::string names;
  for (const study::PositionKind& kind : study::kinds_of(
           game, {analysis::Score(), {line.moves().begin(), line.moves().end()}}, {1500, TimeControl{300, 0}, 20}))
    names += kind.name + "; ";
  CHECK(names ==
        "forks; escapes of an attacked piece; knight moves; checks; moves in the endgame; moves in time trouble; ");
}

}  // namespace blindspot
