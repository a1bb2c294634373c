#include "plugin/lab/recipe_flags.hpp"

#include "core/base/error.hpp"
#include "core/features/raw_moves.hpp"
#include "core/learn/classifier.hpp"

namespace blindspot::lab {

std::vector<cli::Flag> RecipeFlags::flags(training::Task task) {
  std::vector<cli::Flag> all{
      cli::choice_flag("--classifier", learn::kClassifierNames,
                       "The thesis's network, boosted trees (the default), or its other three", classifier),
      cli::choice_flag("--features", features::kFeatureSetNames,
                       "What the classifier sees; see docs/research/training.md", features),
      cli::number_flag("--before", "Moves seen before the position", 0, features::MoveWindow::kMostBefore, before),
      cli::choice_flag("--rates", {"natural", "balanced"},
                       "The classes as they come (the default), or equally many of each", rates),
      cli::number_flag("--trees", "Trees in a forest (10)", 1, 10'000, trees)};
  all.push_back(training::is_about_games(task)
                    ? cli::switch_flag("--per-length",
                                       "A classifier for each number of plies, which sees all the moves", per_length)
                    : cli::number_flag("--after", "Moves seen of the engine's line or the solution", 0,
                                       features::MoveWindow::kMostAfter, after));
  for (cli::Flag& flag : all) flag.group = "Classifier";
  return all;
}

training::Recipe RecipeFlags::recipe(training::Task task, std::uint64_t seed, int threads, bool raw_only) const {
  training::Recipe recipe{{.seed = seed, .balanced = balanced(), .threads = threads}, {}, per_length};
  if (!classifier.empty())
    recipe.classifier.kind =
        static_cast<learn::ClassifierKind>(cli::index_among(learn::kClassifierNames, classifier) + 1);
  if (trees && recipe.classifier.kind != learn::ClassifierKind::Forest)
    throw UsageError("--trees goes with --classifier forest");
  recipe.classifier.forest_size = trees.value_or(recipe.classifier.forest_size);
  recipe.classifier.tree_rate = 0.1;

  const features::FeatureSet usual = raw_only ? features::FeatureSet::San
                                     : recipe.classifier.kind == learn::ClassifierKind::Trees
                                         ? features::FeatureSet::Full
                                     : task == training::Task::Miss ? features::FeatureSet::AllPlus
                                                                    : features::FeatureSet::All;
  const features::FeatureSet set =
      features.empty() ? usual
                       : static_cast<features::FeatureSet>(cli::index_among(features::kFeatureSetNames, features) + 1);
  const int usual_before = !training::is_about_games(task) ? 1 : per_length ? features::MoveWindow::kMostBefore : 8;
  const int usual_after = training::is_about_games(task) ? 0 : task == training::Task::Miss ? 3 : 5;
  recipe.features = {set,
                     {static_cast<std::uint8_t>(before.value_or(usual_before)),
                      static_cast<std::uint8_t>(after.value_or(usual_after))}};
  if (!recipe.features.is_raw() &&
      (raw_only || (set == features::FeatureSet::AllPlus && task != training::Task::Miss))) {
    throw UsageError("--features " + features +
                     (set == features::FeatureSet::AllPlus
                          ? " is for `train miss`"
                          : " is for `train miss`, `train difficulty` and `train themes`"));
  }
  if (set == features::FeatureSet::Full && task != training::Task::Miss && (before || after))
    throw UsageError("--before and --after go with the thesis's features, such as --features all");
  if (recipe.features.is_raw() && set != features::FeatureSet::Board &&
      recipe.features.window.before + recipe.features.window.after == 0)
    throw UsageError("with no move before and none after, there is nothing to learn from");
  return recipe;
}

}  // namespace blindspot::lab
