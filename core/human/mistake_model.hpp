#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/policy.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/predictor.hpp"

namespace blindspot::human {

/// A position's policy view and the engine's evidence, which stays valid while this is used.
struct Evidence {
  const Policy::View& view;
  analysis::Iterations shallow;   ///< empty without an engine
  analysis::Iterations tempting;  ///< the search of tempting moves; empty if there was none
};

/// For any position: which move a person plays, and whether it is a mistake. It corrects the policy, which sees only
/// material and mate, by what a shallow search finds at each depth.
class MistakeModel {
 public:
  static constexpr std::string_view kKind = "mistakes";

  /// Gathers examples from played moves.
  struct Examples {
    /// `mistake` is absent where the game's own evaluations do not tell.
    void add(const Evidence& evidence, const Player& player, Move played, std::optional<bool> mistake,
             std::uint64_t game);

    learn::Dataset choices;
    learn::Dataset mistakes;
    learn::Dataset mistakes_without_engine;
    std::size_t added = 0;
  };

  MistakeModel(learn::Predictor choice, learn::Predictor mistake, learn::Predictor mistake_without_engine)
      : choice_(std::move(choice)),
        mistake_(std::move(mistake)),
        mistake_without_engine_(std::move(mistake_without_engine)) {}
  static MistakeModel load(std::string_view file);
  std::string save() const;

  /// The probability of each of the view's moves.
  std::vector<float> move_chances(const Evidence& evidence, const Player& player) const;
  /// That the move played loses 10 Win% points or more.
  double mistake_chance(const Evidence& evidence, const Player& player) const;

 private:
  learn::Predictor choice_;
  learn::Predictor mistake_;
  learn::Predictor mistake_without_engine_;
};

}  // namespace blindspot::human
