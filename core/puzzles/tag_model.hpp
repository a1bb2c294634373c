#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/features/raw_moves.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/predictor.hpp"
#include "core/puzzles/puzzle_inputs.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

/// A classifier for each of some yes-or-no tags of a puzzle.
class TagClassifiers {
 public:
  struct Examples {
    void add(const PuzzleInputs& inputs, tactics::Themes own_tags, std::uint64_t game);

    features::FeatureChoice choice;
    learn::Dataset data;
    std::vector<tactics::Themes> tags;
  };

  struct Learnt {
    std::string tag;
    double cut;
    learn::Predictor predictor;
  };

  TagClassifiers(features::FeatureChoice choice, std::vector<Learnt> learnt)
      : choice_(choice), learnt_(std::move(learnt)) {}
  explicit TagClassifiers(learn::ModelReader& reader);
  void save(learn::ModelWriter& writer) const;

  struct Opinion {
    double chance;
    double cut;  ///< the chance above which giving the tag had the best F1 on unseen puzzles
  };
  std::map<std::string, Opinion, std::less<>> opinions(const PuzzleInputs& inputs) const;

 private:
  features::FeatureChoice choice_;
  std::vector<Learnt> learnt_;
};

/// A puzzle's themes: learnt where there is a classifier, and by rule elsewhere.
struct ThemeModel {
  static constexpr std::string_view kKind = "themes";
  /// The themes that are a judgement, or that players' votes and Lichess's usage have moved from any plain rule.
  static tactics::Themes judgements();

  static ThemeModel load(std::string_view file);
  std::string save() const;
  tactics::Themes themes(const PuzzleInputs& inputs) const;

  TagClassifiers classifiers;
  /// Answers for the themes that those have not learnt. It is not saved.
  std::optional<TagClassifiers> fallback;
};

/// The thesis's classifier of easy and difficult puzzles, in place of the one that follows from the rating.
struct DifficultyModel {
  static constexpr std::string_view kKind = "difficulty";
  static constexpr std::string_view kTag = "difficult";

  static DifficultyModel load(std::string_view file);
  std::string save() const;
  double chance_of_difficult(const PuzzleInputs& inputs) const;

  TagClassifiers classifiers;
};

}  // namespace blindspot::puzzles
