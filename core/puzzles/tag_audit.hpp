#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/puzzle.hpp"
#include "core/learn/dataset.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::puzzles {

/// Goren's search for wrong tags: forests learn each theme from a collection itself, and name the puzzles on which
/// nearly all their trees disagree with it.
class TagAudit {
 public:
  /// With fewer puzzles, a forest has no opinion worth hearing.
  static constexpr std::size_t kFewest = 100;

  struct Doubt {
    std::size_t puzzle;  ///< in the order added
    std::string theme;
    bool tagged;
    double votes;                 ///< the share of the trees that dispute that
    std::optional<bool> by_rule;  ///< absent for a theme that has no rule
  };

  /// The puzzle must have a solution.
  void add(const Puzzle& puzzle, tactics::Themes tags, std::uint64_t game);
  std::size_t size() const { return tags_.size(); }
  /// Each puzzle is judged by a forest that has not seen its game. In the order of the puzzles.
  /// A theme that is too rare for any forest to learn is added to `passed_over`.
  std::vector<Doubt> doubts(const tactics::Themes& themes, std::uint64_t seed, int threads,
                            tactics::Themes& passed_over);

 private:
  learn::Dataset data_;
  std::vector<tactics::Themes> tags_;
};

}  // namespace blindspot::puzzles
