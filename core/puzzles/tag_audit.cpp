#include "core/puzzles/tag_audit.hpp"

#include <algorithm>

#include "core/features/raw_moves.hpp"
#include "core/learn/random_forest.hpp"
#include "core/learn/sampling.hpp"

namespace blindspot {

void TagAudit::add(const Puzzle& puzzle, Themes tags, std::uint64_t game) {
  Features features;
  add_raw_features(puzzle.setting, puzzle.solution, {FeatureSet::San, {1, 5}}, features);
  const Themes ruled = themes_by_rule(Playout(puzzle));
  features.begin("rule");
  for (const std::string_view theme : ruled_themes()) features.add(theme, ruled.contains(theme));
  data_.add(features, 0, game);
  tags_.push_back(std::move(tags));
}

std::vector<TagAudit::Doubt> TagAudit::doubts(const Themes& themes, std::uint64_t seed, int threads,
                                              Themes& passed_over) {
  constexpr std::size_t kFolds = 3;
  constexpr double kLeastVotes = 0.9 - 1e-9;
  const auto folds = folds_by_cluster(data_.clusters(), kFolds, seed);
  const auto& columns = data_.columns();
  std::vector<Doubt> found;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const Split split = hold_out(folds, fold);
    Dataset seen = data_.only_rows(split.seen);
    for (const std::string& theme : themes) {
      for (std::size_t at = 0; at < seen.size(); ++at)
        seen.set_label(at, tags_[split.seen[at]].contains(theme) ? 1 : 0);
      // A forest that has hardly met the theme would dispute every puzzle that has it.
      if (std::min(seen.count(0), seen.count(1)) < 10) {
        passed_over.insert(theme);
        continue;
      }
      const RandomForest forest(seen, {.seed = seed, .forest_size = 100, .threads = threads});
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

}  // namespace blindspot
