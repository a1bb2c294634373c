// Fits the defaults of StoppingRule: searches some games in full, then replays those iterations under many rules.
//
//     blindspot-fit-stopping GAMES.pgn COUNT [ROUNDS]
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
#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"

namespace blindspot {
namespace {

/// The share of the exact search's nodes that the rule may use. The searches of tempting moves come on top.
constexpr double kNodeBudget = 1 / 6.3;

class Replay : public analysis::Evaluator {
 public:
  explicit Replay(const analysis::GameAnalysis& exact) : exact_(exact) {}

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    std::vector<analysis::Search> answers;
    for (const analysis::SearchRequest& request : requests) {
      analysis::Search& answer = answers.emplace_back(
          analysis::answer_from(exact_.searches[request.history.plies()].iterations, request).value());
      answer.nodes_spent = answer.deepest().nodes;
    }
    return answers;
  }

 private:
  const analysis::GameAnalysis& exact_;
};

struct Agreement {
  double both = 0;
  double either_side = 0;
  void add(bool ours, bool exact) {
    both += ours && exact ? 1 : 0;
    either_side += (ours ? 1 : 0) + (exact ? 1 : 0);
  }
  double f1() const { return 2 * both / either_side; }
};

struct Trial {
  Agreement only_moves;
  Agreement mistakes;
  double nodes = 0;
  double exact_nodes = 0;

  double merit() const {
    const double weaker = std::min(only_moves.f1(), mistakes.f1());
    return 0.2 * (only_moves.f1() + mistakes.f1()) + weaker - 3 * std::max(0.0, nodes / exact_nodes - kNodeBudget);
  }
  std::string text() const {
    return fmt::format("nodes 1/{:.2f}, F1 {:.3f} for only moves, {:.3f} for mistakes", exact_nodes / nodes,
                       only_moves.f1(), mistakes.f1());
  }
};

Trial try_rule(const analysis::StoppingRule& rule, std::span<const analysis::GameAnalysis> games) {
  Trial trial;
  for (const analysis::GameAnalysis& exact : games) {
    Replay replay(exact);
    const analysis::GameAnalysis ours = analysis::analyse_game({exact.history}, {.stopping = rule}, replay);
    for (std::size_t ply = 0; ply < exact.plies(); ++ply) {
      trial.only_moves.add(ours.labels[ply].only_move, exact.labels[ply].only_move);
      trial.mistakes.add(ours.labels[ply].judgement >= analysis::Judgement::Mistake,
                         exact.labels[ply].judgement >= analysis::Judgement::Mistake);
      trial.nodes += static_cast<double>(ours.searches[ply].nodes_spent);
      trial.exact_nodes += static_cast<double>(exact.searches[ply].deepest().nodes);
    }
  }
  return trial;
}

analysis::StoppingRule nudged(analysis::StoppingRule rule, Random& random) {
  for (analysis::Uncertainty* uncertainty : {&rule.gap, &rule.drop}) {
    const double unit = uncertainty == &rule.gap ? 20 : 1;
    for (const auto& [number, step] : {std::pair{&uncertainty->base, 0.5 * unit},
                                       {&uncertainty->swing, 0.1},
                                       {&uncertainty->decided, 0.5 * unit},
                                       {&uncertainty->depth_exponent, 0.15},
                                       {&uncertainty->cost_exponent, 0.1},
                                       {&uncertainty->labelled, 0.15}}) {
      if (random.chance(0.25)) *number += random.spread(step);
    }
  }
  return rule;
}

void fit(const std::string& file, int count, int rounds) {
  api::GameInput input({file}, {}, {.first = count});
  api::Analyst analyst(api::load_config({}));
  api::Batch batch = analyst.batch({});
  std::array<std::vector<analysis::GameAnalysis>, 2> parts;
  batch.run([&] { return input.next(); },
            [&](const api::InputGame& record) {
              return analysis::analyse_game({record.game.history()}, {.exact = true}, *batch.evaluator());
            },
            [&](const api::InputGame& record, analysis::GameAnalysis& exact) {
              for (analysis::Search& search : exact.searches) {
                // The rule does not read the first iterations, and copying them would take most of the time.
                std::erase_if(search.iterations, [](const analysis::Iteration& iteration) {
                  return iteration.depth < analysis::StoppingRule::kLeastDepth - 2;
                });
              }
              parts[record.origin.index % 3 == 0 ? 1 : 0].push_back(std::move(exact));
            });

  Random random(1);
  analysis::StoppingRule best;
  Trial best_trial = try_rule(best, parts[0]);
  for (int round = 0; round < rounds; ++round) {
    const analysis::StoppingRule rule = nudged(best, random);
    if (const Trial trial = try_rule(rule, parts[0]); trial.merit() > best_trial.merit()) {
      best = rule;
      best_trial = trial;
    }
  }
  for (const analysis::Uncertainty& r : {best.gap, best.drop}) {
    fmt::print("{{{:.3g}, {:.2f}, {:.3g}, {:.2f}, {:.2f}, {:.2f}}}\n", r.base, r.swing, r.decided, r.depth_exponent,
               r.cost_exponent, r.labelled);
  }
  fmt::print("fitted games:   {}\nheld-out games: {}\n", best_trial.text(), try_rule(best, parts[1]).text());
}

}  // namespace
}  // namespace blindspot

int main(int argc, char** argv) {
  using blindspot::api::number_within;
  try {
    if (argc < 3) throw blindspot::UsageError("usage: blindspot-fit-stopping GAMES.pgn COUNT [ROUNDS]");
    blindspot::fit(argv[1], number_within(argv[2], 3, 100'000),
                   argc > 3 ? number_within(argv[3], 0, 100'000) : 1000);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
