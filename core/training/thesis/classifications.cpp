#include "core/training/thesis/classifications.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/position.hpp"

namespace blindspot::training {

Classifications by_model(const RawModel& model, std::span<const Example> examples, int threads) {
  Classifications classifications(examples.size());
  in_parallel(examples.size(), threads, [&](std::size_t at) {
    const auto chances = model.chances(examples[at]);
    classifications[at] = {examples[at].label,
                           static_cast<int>(std::max_element(chances.begin(), chances.end()) - chances.begin()),
                           examples[at].game};
  });
  return classifications;
}

Classifications by_majority(Classifications others) {
  std::array<std::size_t, 3> counts{};
  for (const Classification& classification : others) ++counts[classification.truth];
  for (Classification& classification : others)
    classification.predicted = static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
  return others;
}

Classifications by_last_mover(std::span<const Example> examples) {
  Classifications classifications;
  for (const Example& example : examples)
    classifications.push_back({example.label, index(!example.history.current().turn()), example.game});
  return classifications;
}

std::optional<analysis::SearchRequest> baseline_search(const Example& example, int depth) {
  if (!has_legal_move(example.history.current())) return std::nullopt;
  return analysis::SearchRequest{example.history, {depth, 1}};
}

Classification by_engine(Task task, const Example& example, analysis::Iterations iterations) {
  if (!is_about_games(task))
    return {example.label, iterations.back().best().move() == example.line[0] ? 0 : 1, example.game};
  const Position& position = example.history.current();
  const int score = !iterations.empty() ? iterations.back().best().score.clamped() : position.in_check() ? -1000 : 0;
  const bool drawn = task == Task::Result && std::abs(score) <= 50;
  return {example.label, drawn ? kDraw : index(score > 0 ? position.turn() : !position.turn()), example.game};
}

Estimate accuracy_of(const Classifications& classifications) {
  std::vector<Observation> hits;
  for (const Classification& classification : classifications)
    hits.push_back({1, classification.predicted == classification.truth, classification.game});
  return bootstrap(hits, base_rate);
}

double mean_recall(const Classifications& classifications) {
  std::map<int, std::pair<double, double>> hits_and_cases;
  for (const Classification& classification : classifications) {
    hits_and_cases[classification.truth].first += classification.predicted == classification.truth ? 1 : 0;
    hits_and_cases[classification.truth].second += 1;
  }
  double sum = 0;
  for (const auto& [label, counts] : hits_and_cases) sum += counts.first / counts.second;
  return sum / static_cast<double>(hits_and_cases.size());
}

}  // namespace blindspot::training
