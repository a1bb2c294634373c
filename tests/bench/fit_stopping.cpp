// Fits how long the sweep stays with a possible only move: searches some games in full to depth 16, then replays those
// iterations under many rules, and compares each rule's only moves with those of the full depth.
//
//     blindspot-fit-stopping GAMES.pgn COUNT [ROUNDS [PRICE]]
//
// Every third game is kept out of the fit and reported apart.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/analysis/only_move.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/analysis/sweep.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"

namespace blindspot {
namespace {

constexpr int kTrueDepth = 16;
// Milliseconds, for Stockfish 17 with AVX2.
constexpr double kPerSearch = 2.4;
constexpr double kPerNode = 0.0018;

struct Trial {
  double agreed = 0;
  double claimed = 0;
  double real = 0;
  double refuted = 0;  ///< claims with a rival within 50 centipawns
  double milliseconds = 0;
  double positions = 0;

  double f1() const { return 2 * agreed / (claimed + real); }
  /// `price` is what one more millisecond for each position must gain.
  double merit(double price) const { return f1() - refuted / claimed - price * milliseconds / positions; }

  std::string text() const {
    return fmt::format("{:.1f} ms a position, F1 {:.3f}, {} of {} only moves refuted", milliseconds / positions, f1(),
                       refuted, claimed);
  }
};

Trial try_rule(const analysis::StoppingRule& rule, std::span<const analysis::Search> full_searches) {
  const analysis::SearchRequest request = analysis::sweep_request({}, {.stopping = rule});
  Trial trial;
  for (const analysis::Search& full : full_searches) {
    const analysis::Iteration swept = analysis::answer_from(full.iterations, request).value().deepest();
    const bool is_claimed = analysis::OnlyMoveRule().holds(swept);
    const bool is_real = analysis::OnlyMoveRule().holds(full.deepest());
    trial.agreed += is_claimed && is_real ? 1 : 0;
    trial.claimed += is_claimed ? 1 : 0;
    trial.real += is_real ? 1 : 0;
    trial.refuted += is_claimed && !analysis::OnlyMoveRule{50}.holds(full.deepest()) ? 1 : 0;
    trial.milliseconds += kPerSearch + kPerNode * static_cast<double>(swept.nodes);
    ++trial.positions;
  }
  return trial;
}

analysis::StoppingRule nudged(analysis::StoppingRule rule, Random& random) {
  analysis::Uncertainty& gap = rule.gap;
  for (const auto& [number, step] : {std::pair{&gap.base, 10.0},
                                     {&gap.swing, 0.1},
                                     {&gap.decided, 10.0},
                                     {&gap.depth_exponent, 0.15},
                                     {&gap.cost_exponent, 0.1},
                                     {&gap.labelled, 0.15}}) {
    if (random.chance(0.25)) *number += random.spread(step);
  }
  return rule;
}

void fit(const std::string& file, int count, int rounds, double price) {
  api::GameInput input({file}, {}, {.first = count});
  api::Analyst analyst(api::load_config({}));
  api::Batch batch = analyst.batch({});
  analysis::Evaluator& engine = *batch.evaluator();
  std::array<std::vector<analysis::Search>, 2> parts;
  batch.run([&] { return input.next(); },
            [&](const api::InputGame& record) {
              return analysis::analyse_game({record.game.history()}, {.limits = {kTrueDepth}, .exact = true}, engine);
            },
            [&](const api::InputGame& record, analysis::GameAnalysis& exact) {
              for (analysis::Search& search : exact.searches) {
                // The rule does not read the first iterations, and copying them would take most of the time.
                std::erase_if(search.iterations, [](const analysis::Iteration& iteration) {
                  return iteration.depth < analysis::StoppingRule::kLeastDepth - 2;
                });
                if (!search.iterations.empty())
                  parts[record.origin.index % 3 == 0 ? 1 : 0].push_back(std::move(search));
              }
            });

  const auto report = [&](const analysis::StoppingRule& rule) {
    fmt::print("fitted games:   {}\nheld-out games: {}\n", try_rule(rule, parts[0]).text(),
               try_rule(rule, parts[1]).text());
  };
  Random random(1);
  analysis::StoppingRule best;
  report(best);
  double best_merit = try_rule(best, parts[0]).merit(price);
  for (int round = 0; round < rounds; ++round) {
    const analysis::StoppingRule rule = nudged(best, random);
    if (const double merit = try_rule(rule, parts[0]).merit(price); merit > best_merit) {
      best = rule;
      best_merit = merit;
    }
  }
  const auto& [base, swing, decided, depth_exponent, cost_exponent, labelled] = best.gap;
  fmt::print("{{{:.3g}, {:.2f}, {:.3g}, {:.2f}, {:.2f}, {:.2f}}}\n", base, swing, decided, depth_exponent,
             cost_exponent, labelled);
  report(best);
}

}  // namespace
}  // namespace blindspot

int main(int argc, char** argv) {
  using blindspot::api::number_within;
  try {
    if (argc < 3) throw blindspot::UsageError("usage: blindspot-fit-stopping GAMES.pgn COUNT [ROUNDS [PRICE]]");
    blindspot::fit(argv[1], number_within(argv[2], 3, 100'000), argc > 3 ? number_within(argv[3], 0, 100'000) : 1000,
                   argc > 4 ? number_within(argv[4], 0.0, 1.0) : 0.005);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
