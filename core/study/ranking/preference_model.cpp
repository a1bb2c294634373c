#include "core/study/ranking/preference_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "core/base/error.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/standardiser.hpp"
#include "core/study/ranking/top_half.hpp"

namespace blindspot::study {
namespace {

bool mostly_solved(std::span<const Traits> collection) {
  const auto solved = static_cast<std::size_t>(
      std::count_if(collection.begin(), collection.end(), [](const Traits& t) { return t.with_solution.has_value(); }));
  return solved >= PreferenceModel::kFewest && 2 * solved > collection.size();
}

void put_in_words(const learn::Dataset& data, std::span<const double> effects, PreferenceModel::Summary& summary) {
  constexpr std::size_t kMostNamed = 4;
  const learn::ColumnMoments liked(data, 1);
  const learn::ColumnMoments disliked(data, 0);
  std::vector<std::size_t> order(effects.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return std::abs(effects[a]) > std::abs(effects[b]); });
  for (const std::size_t column : order) {
    if (std::abs(effects[column]) < std::max(0.1, std::abs(effects[order[0]]) / 4)) break;
    // A weight that only corrects another says nothing of the person.
    if ((liked.means[column] - disliked.means[column]) * effects[column] <= 0) continue;
    const std::string& name = data.columns()[column];
    const std::string phrase = name.substr(name.find('.') + 1);
    auto& list = effects[column] > 0 ? summary.likes : summary.dislikes;
    if (list.size() < kMostNamed && std::find(list.begin(), list.end(), phrase) == list.end()) list.push_back(phrase);
  }
}

}  // namespace

PreferenceModel::PreferenceModel(std::span<const Traits> liked, std::span<const Traits> disliked, std::uint64_t seed)
    : bare_(learn(liked, disliked, false, seed)) {
  if (mostly_solved(liked) && mostly_solved(disliked)) solved_ = learn(liked, disliked, true, seed);
}

PreferenceModel::Learnt PreferenceModel::learn(std::span<const Traits> liked, std::span<const Traits> disliked,
                                               bool with_solution, std::uint64_t seed) {
  if (std::min(liked.size(), disliked.size()) < kFewest) {
    throw ModelError(
        fmt::format("the ranker needs at least {} liked and {} disliked positions, and has {} and {}; a few dozen of "
                    "each work well",
                    kFewest, kFewest, liked.size(), disliked.size()));
  }
  learn::Dataset data;
  for (const bool is_liked : {true, false}) {
    for (const Traits& traits : is_liked ? liked : disliked) {
      if (!with_solution || traits.with_solution)
        data.add(with_solution ? *traits.with_solution : traits.of_position, is_liked, 0);
    }
  }
  std::vector<double> unseen;
  Learnt learnt{learn::SparseLogistic(data, seed, unseen), {}};
  learnt.summary.top_half_share =
      top_half_share(std::span(unseen).first(data.count(1)), std::span(unseen).subspan(data.count(1)));
  put_in_words(data, learnt.model.effects(), learnt.summary);
  return learnt;
}

double PreferenceModel::score(const Traits& traits) const {
  const bool with_solution = solved_ && traits.with_solution;
  return 100 * learn::sigmoid(with_solution ? solved_->model.log_odds(traits.with_solution->values())
                                            : bare_.model.log_odds(traits.of_position.values()));
}

}  // namespace blindspot::study
