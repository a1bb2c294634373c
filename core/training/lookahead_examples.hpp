#pragma once

#include <vector>

#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/learn/choice_network.hpp"
#include "core/training/played_games.hpp"
#include "core/training/shortlist_gradient.hpp"

namespace blindspot::training {

/// The moves of a game from ply 11 on, as they are met in use.
std::vector<ShortlistExample> validation_examples(const learn::ChoiceNetwork& glance, const PlayedGame& game);

/// Also some of the first plies, and now and then without the time control, the clock or the earlier moves.
std::vector<ShortlistExample> training_examples(const learn::ChoiceNetwork& glance, const PlayedGame& game,
                                                Random& random);

/// The first move of a puzzle.
struct RatedTactic {
  History history;
  Move key;
  int rating;
};

/// As a solver of a random strength meets it. Games hold too few tactics to show at what strength each kind is seen.
ShortlistExample solver_example(const learn::ChoiceNetwork& glance, const RatedTactic& tactic, Random& random);

}  // namespace blindspot::training
