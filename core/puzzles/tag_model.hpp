#pragma once

#include <map>

#include "core/features/raw_moves.hpp"
#include "core/learn/predictor.hpp"
#include "core/puzzles/puzzle_inputs.hpp"

namespace blindspot {

/// A classifier for each of some yes-or-no tags of a puzzle.
class TagClassifiers {
 public:
  class Examples {
   public:
    explicit Examples(FeatureChoice choice) : choice_(choice) {}
    void add(const PuzzleInputs& inputs, Themes tags, std::uint64_t game);

   private:
    friend class TagClassifiers;

    FeatureChoice choice_;
    Dataset data_;
    std::vector<Themes> tags_;
  };

  /// Leaves out a tag with too few examples, and tells `skipped` why. Throws ModelError if that leaves none.
  TagClassifiers(Examples examples, const Themes& tags, TrainingOptions options, const TrainingReport& report,
                 const std::function<void(const std::string&)>& skipped);
  explicit TagClassifiers(ModelReader& reader);
  void save(ModelWriter& writer) const;

  struct Opinion {
    double chance;
    double cut;  ///< the chance above which giving the tag had the best F1 on unseen puzzles
  };
  std::map<std::string, Opinion, std::less<>> opinions(const PuzzleInputs& inputs) const;

 private:
  struct Learnt {
    std::string tag;
    double cut;
    Predictor predictor;
  };

  FeatureChoice choice_;
  std::vector<Learnt> learnt_;
};

/// A puzzle's themes: learnt where there is a classifier, and by rule elsewhere.
struct ThemeModel {
  static constexpr std::string_view kKind = "themes";
  /// The themes that are a judgement, or that players' votes and Lichess's usage have moved from any plain rule.
  static Themes judgements();

  static ThemeModel load(std::string_view file);
  std::string save() const;
  Themes themes(const PuzzleInputs& inputs) const;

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

}  // namespace blindspot
