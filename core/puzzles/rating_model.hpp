#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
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

/// A puzzle's rating on Lichess's scale: a guess from how it looks at a glance, a correction for what calculating
/// shows, and another from a shallow search.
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
    /// A held-out example needs its searches and its calculation. The others are given no searches, and some of them
    /// are enough with a calculation.
    void add(const PuzzleInputs& inputs, const std::optional<learn::Features>& calculation, SolutionSearches searches,
             double rating, Sample sample);

   private:
    friend class RatingModel;

    learn::Dataset learnt_;
    std::vector<std::size_t> natural_rows_;
    learn::Dataset calculations_;
    std::vector<std::size_t> calculated_rows_;  // of `learnt_`, one for each of those
    learn::Dataset held_out_;
    std::vector<learn::Features> held_out_calculations_;
    std::vector<learn::Features> engine_views_;
  };

  struct Plan {
    std::uint64_t seed = 1;
    int threads = 1;
    std::function<void(double)> on_progress;
    /// Told the name of each model, its error on puzzles that it has not seen, and their number.
    std::function<void(std::string_view, double, std::size_t)> report;
    /// Its first guess is kept, and only the corrections are learnt. May be null.
    const RatingModel* start = nullptr;
  };

  /// Throws ModelError if there are too few examples.
  static RatingModel train(const Examples& examples, const Plan& plan);
  static RatingModel load(std::string_view file);
  /// `policy` is the one that it was fitted on.
  std::string save(learn::Fingerprint policy) const;

  /// `searches` is empty without an engine.
  PuzzleRating rate(const PuzzleInputs& inputs, SolutionSearches searches) const;

 private:
  RatingModel(learn::Regressor plain, std::optional<learn::Regressor> calculation, learn::Regressor correction,
              std::array<double, 2> widths)
      : plain_(std::move(plain)),
        calculation_(std::move(calculation)),
        correction_(std::move(correction)),
        widths_(widths) {}

  static learn::Regressor fit_first_guess(const Examples& examples, const Plan& plan);

  learn::Regressor plain_;
  std::optional<learn::Regressor> calculation_;  // files of version 1 have none
  learn::Regressor correction_;
  std::array<double, 2> widths_;  // without and with the correction: the factor that makes the deviation honest
};

}  // namespace blindspot::puzzles
