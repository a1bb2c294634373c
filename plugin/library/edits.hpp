#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/chess/piece.hpp"
#include "plugin/library/library.hpp"

// What the user changes by hand. Each is one transaction, and throws NotFound or UsageError.
namespace blindspot::library {

/// `other` is no more, and their names, games and progress are `person`'s.
void join_people(Library& library, Id person, Id other);

/// The alias becomes a person of its own, with the games that came by it, and a copy of the progress. One that was
/// joined gets its person's earlier name, rating and games back. Returns their id.
Id part_alias(Library& library, Id alias);

/// Only one by which no game came, such as a slip of the pen.
void forget_alias(Library& library, Id alias);

/// If the person has the game already, their copy gets its notes, and this one is deleted. Returns the id that it now
/// has.
Id move_game(Library& library, Id game, Id person, ByColor<bool> judged);

struct Correction {
  std::map<std::string, std::string> tags;
  std::optional<std::string> comment;  ///< before the first move
};

/// The tags are also corrected in the copy of whoever played the other side.
void correct_game(Library& library, Id game, const Correction& correction);

}  // namespace blindspot::library
