#include "core/training/thesis/example.hpp"

#include <algorithm>
#include <cstddef>

#include "core/base/random.hpp"
#include "core/learn/sampling.hpp"

namespace blindspot::training {

std::span<const std::string_view> class_names(Task task) {
  static constexpr std::array<std::string_view, 9> kNames{"White", "Black",     "draw",    "found", "missed",
                                                          "easy",  "difficult", "without", "with"};
  if (is_about_games(task)) return std::span(kNames).first(task == Task::Result ? 3 : 2);
  return std::span(kNames).subspan(task == Task::Miss ? 3 : task == Task::Difficulty ? 5 : 7, 2);
}

std::vector<std::size_t> balanced_indices(std::span<const Example> examples, Task task, std::uint64_t seed,
                                          std::size_t most) {
  std::vector<std::vector<std::size_t>> by_class(class_names(task).size());
  for (std::size_t at = 0; at < examples.size(); ++at) by_class[examples[at].label].push_back(at);
  std::size_t each = most / by_class.size();
  for (const auto& indices : by_class) each = std::min(each, indices.size());
  Random random(seed);
  std::vector<std::size_t> kept;
  for (auto& indices : by_class) {
    random.shuffle(indices);
    indices.resize(each);
    kept.insert(kept.end(), indices.begin(), indices.end());
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

std::vector<Example> balanced(const std::vector<Example>& examples, Task task, std::uint64_t seed, std::size_t most) {
  return learn::only_rows(examples, balanced_indices(examples, task, seed, most));
}

}  // namespace blindspot::training
