#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"
#include "core/explain/man.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/spoils.hpp"
#include "core/explain/tactic.hpp"

namespace blindspot::explain {

/// What a line comes to for the side that starts it. Playing the line through shows it.
struct Outcome {
  enum class Kind : std::uint8_t {
    None,
    Mate,
    Draw,  ///< the line's ending says how
    Material,
    TakesBack,  ///< the man that has just captured
  };

  PlayedLine line;
  Kind kind = Kind::None;
  Tactic tactic;               ///< of a mate or a gain
  std::optional<int> mate_in;  ///< moves, by the engine
  std::optional<Man> victim;   ///< the chief one of a mate or a gain, where it stands at the start
  int gain = 0;                ///< pawns, at the end of the line
  std::size_t collected = 0;   ///< the plies until a gain is there, with the recaptures that go with it
  Spoils spoils;               ///< by then

  bool wins() const { return kind == Kind::Mate || kind == Kind::Material || kind == Kind::TakesBack; }
};

/// Material is won since `counted_from`, which may be the position before the line's start. It sets the goal's even
/// lead.
Outcome outcome_of(const History& history, const analysis::Line& line, const Position& counted_from, LineGoal goal,
                   const Searcher& searcher);

}  // namespace blindspot::explain
