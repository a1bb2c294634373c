#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/learn/sparse_logistic.hpp"
#include "core/study/ranking/traits.hpp"

namespace blindspot::study {

/// The learned ranker: what tells one person's liked positions from their disliked ones.
class PreferenceModel {
 public:
  static constexpr std::size_t kFewest = 5;

  /// Throws ModelError if there are too few of either kind.
  PreferenceModel(std::span<const Traits> liked, std::span<const Traits> disliked, std::uint64_t seed);

  /// From 0 to 100: the chance of being liked, if half of all positions are.
  double score(const Traits& traits) const;

  /// What was learnt from the traits that a position with or without a solution has.
  struct Summary {
    std::vector<std::string> likes;  ///< strongest first
    std::vector<std::string> dislikes;
    double top_half_share = 0;  ///< cross-validated
  };
  const Summary& summary(bool with_solution) const { return (with_solution && solved_ ? *solved_ : bare_).summary; }

 private:
  struct Learnt {
    learn::SparseLogistic model;
    Summary summary;
  };
  static Learnt learn(std::span<const Traits> liked, std::span<const Traits> disliked, bool with_solution,
                      std::uint64_t seed);

  Learnt bare_;
  std::optional<Learnt> solved_;  // if most of both collections have solutions
};

}  // namespace blindspot::study
