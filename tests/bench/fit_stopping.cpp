// Fits the defaults of StoppingRule: searches some games in full to depth 16, then replays those iterations under many
// rules, and compares each rule's labels and advice with those of the full depth.
//
//     blindspot-fit-stopping GAMES.pgn COUNT [ROUNDS [PRICE]]
//
// Every third game is kept out of the fit and reported apart.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <map>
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
#include "core/chess/uci_move.hpp"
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

class Replay : public analysis::Evaluator {
 public:
  explicit Replay(const analysis::GameAnalysis& exact) : exact_(exact) {}

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    std::vector<analysis::Search> answers;
    for (const analysis::SearchRequest& request : requests) {
      analysis::Search& answer = answers.emplace_back(
          analysis::answer_from(exact_.searches[request.history.plies()].iterations, request).value());
      milliseconds += kPerSearch + kPerNode * static_cast<double>(answer.deepest().nodes);
    }
    return answers;
  }

  double milliseconds = 0;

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
  double claims = 0;
  double refuted = 0;
  double milliseconds = 0;
  double positions = 0;

  void add_claim(bool is_refuted) {
    ++claims;
    refuted += is_refuted ? 1 : 0;
  }

  /// `price` is what one more millisecond for each position must gain.
  double merit(double price) const {
    return only_moves.f1() + mistakes.f1() - 3 * refuted / claims - price * milliseconds / positions;
  }

  std::string text() const {
    return fmt::format(
        "{:.1f} ms a position, F1 {:.3f} for only moves and {:.3f} for mistakes, {} of {} claims refuted",
        milliseconds / positions, only_moves.f1(), mistakes.f1(), refuted, claims);
  }
};

/// A game searched in full. A recommended move that has no line there is searched when it first comes up.
struct Truth {
  analysis::GameAnalysis game;
  std::map<std::pair<std::size_t, std::string>, analysis::Score> other_moves;

  double loss_of(std::size_t ply, Move move, analysis::Evaluator& engine) {
    const analysis::Iteration& deepest = game.searches[ply].deepest();
    if (const analysis::Line* line = deepest.line_of(move)) return analysis::drop(deepest.best().score, line->score);
    if (move == game.played(ply))
      return analysis::drop(deepest.best().score, game.scores[ply + 1].seen_by(game.mover(ply)));
    const auto [known, is_new] = other_moves.try_emplace({ply, to_uci(move, Variant::Chess960)});
    if (is_new)
      known->second = engine.search({game.history.first(ply), {kTrueDepth, 1}, {move}}).deepest().best().score;
    return analysis::drop(deepest.best().score, known->second);
  }
};

/// By the definitions of tests/bench/analysis.py.
void check_claims(const analysis::GameAnalysis& ours, std::size_t ply, Truth& truth, analysis::Evaluator& engine,
                  Trial& trial) {
  const analysis::MoveLabels& labels = ours.labels[ply];
  const Move best = ours.searches[ply].deepest().best().move();
  if (labels.judgement || labels.only_move) trial.add_claim(truth.loss_of(ply, best, engine) >= analysis::kMistakeDrop);
  if (labels.judgement >= analysis::Judgement::Mistake)
    trial.add_claim(!truth.game.labels[ply].judgement && truth.loss_of(ply, ours.played(ply), engine) < 5);
  if (labels.only_move) trial.add_claim(analysis::OnlyMoveRule{50}.margin(truth.game.searches[ply].deepest()) <= 0);
}

Trial try_rule(const analysis::StoppingRule& rule, std::span<Truth> games, analysis::Evaluator& engine) {
  Trial trial;
  for (Truth& truth : games) {
    Replay replay(truth.game);
    const analysis::GameAnalysis ours = analysis::analyse_game({truth.game.history}, {.stopping = rule}, replay);
    for (std::size_t ply = 0; ply < ours.plies(); ++ply) {
      trial.only_moves.add(ours.labels[ply].only_move, truth.game.labels[ply].only_move);
      trial.mistakes.add(ours.labels[ply].judgement >= analysis::Judgement::Mistake,
                         truth.game.labels[ply].judgement >= analysis::Judgement::Mistake);
      check_claims(ours, ply, truth, engine, trial);
    }
    trial.milliseconds += replay.milliseconds;
    trial.positions += static_cast<double>(ours.plies());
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
  if (random.chance(0.25)) rule.advice_swing *= 1 + random.spread(0.3);
  if (random.chance(0.25)) rule.advice_growth *= 1 + random.spread(0.1);
  return rule;
}

void fit(const std::string& file, int count, int rounds, double price) {
  api::GameInput input({file}, {}, {.first = count});
  api::Analyst analyst(api::load_config({}));
  api::Batch batch = analyst.batch({});
  analysis::Evaluator& engine = *batch.evaluator();
  std::array<std::vector<Truth>, 2> parts;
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
              }
              parts[record.origin.index % 3 == 0 ? 1 : 0].push_back({std::move(exact)});
            });

  const auto report = [&](const analysis::StoppingRule& rule) {
    fmt::print("fitted games:   {}\nheld-out games: {}\n", try_rule(rule, parts[0], engine).text(),
               try_rule(rule, parts[1], engine).text());
  };
  Random random(1);
  analysis::StoppingRule best;
  report(best);
  double best_merit = try_rule(best, parts[0], engine).merit(price);
  for (int round = 0; round < rounds; ++round) {
    const analysis::StoppingRule rule = nudged(best, random);
    if (const double merit = try_rule(rule, parts[0], engine).merit(price); merit > best_merit) {
      best = rule;
      best_merit = merit;
    }
  }
  for (const analysis::Uncertainty& r : {best.gap, best.drop}) {
    fmt::print("{{{:.3g}, {:.2f}, {:.3g}, {:.2f}, {:.2f}, {:.2f}}}\n", r.base, r.swing, r.decided, r.depth_exponent,
               r.cost_exponent, r.labelled);
  }
  fmt::print("advice: {:.2f}, {:.2f}\n", best.advice_swing, best.advice_growth);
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
