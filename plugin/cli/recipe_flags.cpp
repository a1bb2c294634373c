#include "plugin/cli/recipe_flags.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace blindspot {

std::vector<Flag> RecipeFlags::flags(Task task) {
  std::vector<Flag> all{
      choice_flag("--classifier", kClassifierNames,
                  "The thesis's network, boosted trees (the default), or its other three", classifier),
      choice_flag("--features", kFeatureSetNames, "What the classifier sees; see docs/training.md", features),
      number_flag("--before", "Moves seen before the position", 0, MoveWindow::kMostBefore, before),
      choice_flag("--rates", {"natural", "balanced"}, "The classes as they come (the default), or equally many of each",
                  rates),
      number_flag("--trees", "Trees in a forest (10)", 1, 10'000, trees)};
  all.push_back(
      is_about_games(task)
          ? switch_flag("--per-length", "A classifier for each number of plies, which sees all the moves", per_length)
          : number_flag("--after", "Moves seen of the engine's line or the solution", 0, MoveWindow::kMostAfter,
                        after));
  for (Flag& flag : all) flag.group = "Classifier";
  return all;
}

Recipe RecipeFlags::recipe(Task task, std::uint64_t seed, int threads, bool raw_only) const {
  Recipe recipe{{.seed = seed, .balanced = balanced(), .threads = threads}, {}, per_length};
  if (!classifier.empty())
    recipe.classifier.kind = static_cast<ClassifierKind>(place_among(kClassifierNames, classifier) + 1);
  if (trees && recipe.classifier.kind != ClassifierKind::Forest)
    throw UsageError("--trees goes with --classifier forest");
  recipe.classifier.forest_size = trees.value_or(recipe.classifier.forest_size);
  recipe.classifier.tree_rate = 0.1;

  const FeatureSet usual = raw_only                                          ? FeatureSet::San
                           : recipe.classifier.kind == ClassifierKind::Trees ? FeatureSet::Full
                           : task == Task::Miss                              ? FeatureSet::AllPlus
                                                                             : FeatureSet::All;
  const FeatureSet set =
      features.empty() ? usual : static_cast<FeatureSet>(place_among(kFeatureSetNames, features) + 1);
  const int usual_before = !is_about_games(task) ? 1 : per_length ? MoveWindow::kMostBefore : 8;
  const int usual_after = is_about_games(task) ? 0 : task == Task::Miss ? 3 : 5;
  recipe.features = {set,
                     {static_cast<std::uint8_t>(before.value_or(usual_before)),
                      static_cast<std::uint8_t>(after.value_or(usual_after))}};
  if (!recipe.features.is_raw() && (raw_only || (set == FeatureSet::AllPlus && task != Task::Miss))) {
    throw UsageError("--features " + features +
                     (set == FeatureSet::AllPlus ? " is for `train miss`"
                                                 : " is for `train miss`, `train difficulty` and `train themes`"));
  }
  if (set == FeatureSet::Full && task != Task::Miss && (before || after))
    throw UsageError("--before and --after go with the thesis's features, such as --features all");
  if (recipe.features.is_raw() && set != FeatureSet::Board &&
      recipe.features.window.before + recipe.features.window.after == 0)
    throw UsageError("with no move before and none after, there is nothing to learn from");
  return recipe;
}

Flag themes_flag(std::string help, Themes& target) {
  return {"--themes", Flag::Takes::OneEachTime, "THEME,...", std::move(help),
          [&target](const std::string& text) { target.merge(parse_themes(text)); }};
}

void check_themes_are_known(const Themes& themes) {
  for (const std::string& theme : themes) {
    if (!known_themes().contains(theme))
      throw UsageError("--themes: " + in_quotes(theme) + " is not one of " + join(known_themes(), ", "));
  }
}

}  // namespace blindspot
