#include "core/puzzles/tag_audit.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/features/raw_moves.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/sampling.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::puzzles {

void TagAudit::add(const Puzzle& puzzle, tactics::Themes tags, std::uint64_t game) {
  learn::Features features;
  features::add_raw_features(puzzle.history, puzzle.solution, {features::FeatureSet::San, {1, 5}}, features);
  const tactics::Themes ruled = tactics::themes_by_rule(tactics::Playout(puzzle));
  features.begin("rule");
  for (const std::string_view theme : tactics::ruled_themes()) features.add(theme, ruled.contains(theme));
  data_.add(features, 0, game);
  tags_.push_back(std::move(tags));
}

std::vector<TagAudit::Doubt> TagAudit::doubts(const tactics::Themes& themes, std::uint64_t seed, int threads,
                                              tactics::Themes& passed_over) {
  constexpr std::size_t kFolds = 3;
  constexpr double kLeastVotes = 0.9 - 1e-9;
  const auto folds = learn::folds_by_cluster(data_.clusters(), kFolds, seed);
  const auto& columns = data_.columns();
  std::vector<Doubt> found;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const learn::Split split = learn::hold_out(folds, fold);
    learn::Dataset seen = data_.only_rows(split.seen);
    for (const std::string& theme : themes) {
      for (std::size_t at = 0; at < seen.size(); ++at)
        seen.set_label(at, tags_[split.seen[at]].contains(theme) ? 1 : 0);
      // A forest that has hardly met the theme would dispute every puzzle that has it.
      if (std::min(seen.count(0), seen.count(1)) < 10) {
        passed_over.insert(theme);
        continue;
      }
      const learn::RandomForest forest(seen, {.seed = seed, .forest_size = 100, .threads = threads});
      const std::size_t rule = std::find(columns.begin(), columns.end(), "rule." + theme) - columns.begin();
      for (const std::size_t at : split.unseen) {
        const bool tagged = tags_[at].contains(theme);
        const double share = forest.vote_share(data_.row(at));
        const double against = tagged ? 1 - share : share;
        if (against >= kLeastVotes)
          found.push_back({at, theme, tagged, against,
                           rule < columns.size() ? std::optional(data_.row(at)[rule] == 1) : std::nullopt});
      }
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Doubt& a, const Doubt& b) { return a.puzzle < b.puzzle; });
  return found;
}

}  // namespace blindspot::puzzles
