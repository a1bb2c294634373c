#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/chess/square.hpp"
#include "core/explain/man.hpp"
#include "core/explain/spoils.hpp"

namespace blindspot::explain {

/// The values are in idea_id.hpp, which few files need.
enum class IdeaId : std::uint8_t;

/// What an idea is about.
enum class Topic : std::uint8_t {
  Mate,
  Draw,
  Capture,
  Tactic,
  Threat,
  Oversight,  ///< the way in which a move lets a tactic work
  King,
  PassedPawn,
  Pawns,
  Trade,
  Pieces,
  Development,
  Ending,
  Defence,
};

/// A point that a coach would make about a move. Each id says in idea_id.hpp what its men and squares are.
struct Idea {
  IdeaId id;
  std::vector<Man> men;
  std::vector<Square> squares;
  std::size_t ply = 0;            ///< of the line's move that carries it out; most begin with the first
  std::optional<Spoils> gain;     ///< what it wins
  std::optional<Spoils> net;      ///< of its trades, whatever comes of it later
  bool is_gain_open = false;      ///< the other side has a choice of what to lose
  std::optional<Man> takes;       ///< what the move captures besides, where the line does not keep it
  std::optional<IdeaId> backing;  ///< the tactic that makes it work
  std::optional<int> mate_in;     ///< moves
};

/// As in JSON: "open-file".
std::string_view name(IdeaId id);
Topic topic_of(IdeaId id);
/// Whether anyone can see on the board that a move does this, so that it may be said without a trial.
bool is_evident(IdeaId id);
/// Whether the idea ends the game, wins something, or threatens to at once.
bool is_concrete(const Idea& idea);
/// Whether it is something that any sound move may do.
bool is_modest(const Idea& idea);
std::vector<IdeaId> all_ideas();

}  // namespace blindspot::explain
