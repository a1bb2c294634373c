#pragma once

#include <cstdint>
#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/explain/concession.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/tactic.hpp"

namespace blindspot::explain {

/// What a line does for the side that starts it.
struct Idea {
  enum class Aim : std::uint8_t {
    None,
    Mate,
    Draw,       ///< the line's ending says how
    Material,   ///< since `counted_from`
    TakesBack,  ///< `man`, which has just captured
    StopsMate,
    Rescue,         ///< of `man`
    TakesAttacker,  ///< `man`
    Blocks,         ///< the attack on `man`
    Guards,         ///< the square of `man`, which may be empty
    Concession,     ///< by the opponent
    ThreatensMate,
    Captures,  ///< `man`, whatever comes of it later
    Attacks,   ///< `man`, with something lesser
    Castles,
    Develops,
  };

  PlayedLine line;
  Aim aim = Aim::None;
  Tactic tactic;               ///< of a mate or a gain
  std::optional<int> mate_in;  ///< moves, by the engine
  Position counted_from;       ///< material is won since this position, which may be the one before the line's start
  std::size_t collected = 0;   ///< the plies until a gain is there, with the recaptures that go with it
  std::optional<Man> man;
  std::optional<explain::Concession> concession;

  bool wins() const { return aim == Aim::Mate || aim == Aim::Material || aim == Aim::TakesBack; }
};

/// A mate, a draw or a gain since `counted_from`, which sets the goal's even lead; otherwise it has no aim.
Idea forcing_idea(const History& history, const analysis::Line& line, const Position& counted_from, LineGoal goal,
                  const Searcher& searcher);

/// Gives an idea without an aim the way in which its first move meets `danger`, a move of the opponent's, if it does.
/// `at_stake` is the man that would be lost.
void add_defence(Idea& idea, Move danger, std::optional<Man> at_stake);

/// Gives an idea without an aim what its first move plainly does, if anything.
void add_plain_aim(Idea& idea);

/// The idea of a position's best line, taken by itself.
Idea idea_of(const History& history, const analysis::Line& best, const Searcher& searcher);

}  // namespace blindspot::explain
