#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/personal_policy.hpp"
#include "core/human/rating_scale.hpp"

namespace blindspot::review {

struct Choice {
  Move move;
  double chance;                  ///< for the mover
  std::vector<double> by_rating;  ///< in the crowd, at each of `Choices::ratings`
};

/// What people would play in a position, without a search.
struct Choices {
  History history;
  std::optional<std::string> result;  ///< if the game is over, or a draw can be claimed
  std::vector<int> ratings;           ///< on the scale that was asked for, to the nearest 50
  std::vector<Choice> moves;          ///< every legal move, the mover's likeliest first
};

Choices choices_in(const History& history, human::HumanModels models, const human::Person& mover,
                   const human::Rating& scale);

}  // namespace blindspot::review
