#pragma once

#include <optional>
#include <string>

#include "core/chess/piece.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/man.hpp"
#include "core/explain/spoils.hpp"

// Fills the catalogue's entries for one idea. It decides nothing about chess.
namespace blindspot::explain {

/// "the knight on c4", "the queen"
std::string in_words(Man man);
/// "the queen for a rook". Empty if nothing but a promotion is won.
std::string in_words(const Spoils& spoils);

/// What the idea wins; empty if nothing.
std::string gain_in_words(const Idea& idea);

/// What the move played does, to follow its name. It may itself be the draw that the idea names.
std::string flaw_in_words(const Idea& idea, Color side);
/// "mate in 2". Empty unless the idea is an end of the game that has a name.
std::string result_in_words(const Idea& idea);

/// The line's first move, in SAN.
std::string first_move_of(const ExplainedLine& line);
/// The move that carries its idea out, which may be a later one.
std::string key_move_of(const ExplainedLine& line);
/// What the first move does, to follow its name: "guards the pawn on c7". Empty if the line has no idea.
/// `known` is a man that has just been named, and is now "it".
std::string aim_in_words(const ExplainedLine& line, std::optional<Man> known = {});
/// "Kd8, which guards the pawn on c7"; "f5 and then f4, which traps the bishop on g3"
std::string move_in_words(const ExplainedLine& line, std::optional<Man> known = {});
/// The same, but an end of the game comes first, to follow "allows" or "misses": "mate in 2, starting with Qa7+".
std::string chance_in_words(const ExplainedLine& line);

}  // namespace blindspot::explain
