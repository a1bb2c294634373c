#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/learn/dataset.hpp"
#include "core/learn/regressor.hpp"
#include "core/puzzles/puzzle_inputs.hpp"

namespace blindspot::puzzles {

/// A puzzle rated above this is difficult.
inline constexpr int kDifficultAbove = 1500;

struct PuzzleRating {
  /// The share of true ratings that lie between `low` and `high`.
  static constexpr double kCoverage = 0.8;

  learn::Guess guess;

  int rounded() const;
  int low() const;
  int high() const;
  double chance_of_difficult() const;
};

/// A puzzle's rating on Lichess's scale: a guess without an engine, and a correction to it from a shallow search.
class RatingModel {
 public:
  static constexpr std::string_view kKind = "rating";

  /// Which sample an example is from.
  enum class Sample : std::uint8_t {
    Natural,   ///< as the puzzles that will be rated
    Selected,  ///< chosen by theme, or otherwise biased
    HeldOut,   ///< natural, and kept for the correction and the intervals
  };

  class Examples {
   public:
    /// A held-out example needs its searches; the others are given none.
    void add(const PuzzleInputs& inputs, SolutionSearches searches, double rating, Sample sample);

   private:
    friend class RatingModel;

    learn::Dataset learnt_;
    std::vector<std::size_t> natural_rows_;
    learn::Dataset held_out_;
    std::vector<learn::Features> engine_views_;
  };

  struct Plan {
    std::uint64_t seed = 1;
    int threads = 1;
    std::function<void(double)> on_progress;
    /// Told the name of each model, its error on puzzles that it has not seen, and their number.
    std::function<void(std::string_view, double, std::size_t)> report;
  };

  /// Throws ModelError if there are too few examples.
  static RatingModel train(const Examples& examples, const Plan& plan);
  static RatingModel load(std::string_view file);
  std::string save() const;

  /// `searches` is empty without an engine.
  PuzzleRating rate(const PuzzleInputs& inputs, SolutionSearches searches) const;

 private:
  RatingModel(learn::Regressor plain, learn::Regressor correction, std::array<double, 2> widths)
      : plain_(std::move(plain)), correction_(std::move(correction)), widths_(widths) {}

  learn::Regressor plain_;
  learn::Regressor correction_;
  std::array<double, 2> widths_;  // without and with the correction: the factor that makes the deviation honest
};

}  // namespace blindspot::puzzles
