#include "core/thesis/verdicts.hpp"

#include <algorithm>

#include "core/chess/legal_moves.hpp"
#include "core/parallel.hpp"

namespace blindspot {

Verdicts by_model(const RawModel& model, std::span<const Example> examples, int threads) {
  Verdicts verdicts(examples.size());
  in_parallel(examples.size(), threads, [&](std::size_t at) {
    const auto chances = model.chances(examples[at]);
    verdicts[at] = {examples[at].label,
                    static_cast<int>(std::max_element(chances.begin(), chances.end()) - chances.begin()),
                    examples[at].game};
  });
  return verdicts;
}

Verdicts by_majority(Verdicts others) {
  std::array<std::size_t, 3> counts{};
  for (const Verdict& verdict : others) ++counts[verdict.truth];
  for (Verdict& verdict : others)
    verdict.named = static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
  return others;
}

Verdicts by_last_mover(std::span<const Example> examples) {
  Verdicts verdicts;
  for (const Example& example : examples)
    verdicts.push_back({example.label, index(!example.history.current().turn()), example.game});
  return verdicts;
}

std::optional<SearchRequest> baseline_search(const Example& example, int depth) {
  if (!has_legal_move(example.history.current())) return std::nullopt;
  return SearchRequest{example.history, {depth, 1}};
}

Verdict by_engine(Task task, const Example& example, Trace trace) {
  if (!is_about_games(task))
    return {example.label, trace.back().best().move() == example.line[0] ? 0 : 1, example.game};
  const Position& position = example.history.current();
  const int score = !trace.empty() ? trace.back().best().score.clamped() : position.in_check() ? -1000 : 0;
  const bool drawn = task == Task::Result && std::abs(score) <= 50;
  return {example.label, drawn ? kDraw : index(score > 0 ? position.turn() : !position.turn()), example.game};
}

Estimate accuracy_of(const Verdicts& verdicts) {
  std::vector<Forecast> hits;
  for (const Verdict& verdict : verdicts) hits.push_back({1, verdict.named == verdict.truth, verdict.game});
  return bootstrap(hits, base_rate);
}

double mean_recall(const Verdicts& verdicts) {
  std::map<int, std::pair<double, double>> hits_and_cases;
  for (const Verdict& verdict : verdicts) {
    hits_and_cases[verdict.truth].first += verdict.named == verdict.truth ? 1 : 0;
    hits_and_cases[verdict.truth].second += 1;
  }
  double sum = 0;
  for (const auto& [label, counts] : hits_and_cases) sum += counts.first / counts.second;
  return sum / static_cast<double>(hits_and_cases.size());
}

}  // namespace blindspot
