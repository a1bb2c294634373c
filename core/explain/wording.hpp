#pragma once

#include <cstdint>
#include <string>

#include "core/explain/explained_line.hpp"
#include "core/explain/explanation.hpp"

// The third step: chooses the catalogue's sentences for an explanation. It decides nothing about chess.
namespace blindspot::explain {

/// The sentence in which a good move is given.
enum class Advice : std::uint8_t {
  BestWas,
  BestIs,
  BetterIs,
  Best,
  OnlyMove,
  BestDefence,
  Strongest,  ///< an only move by the gap, though others win too
  OneLegalMove,
  GoodSacrifice,
  Solution,
  OnlyDefence,
};

/// "Best was Kd8, which guards the pawn on c7."
std::string advice_in_words(Advice advice, const ExplainedLine& line);

/// What the move does wrong, to follow its name: "allows Ne4+, which forks the king and the rook on d2".
std::string reason_in_words(const Explanation& why);

/// The same as a sentence, in which the move is called `played`.
std::string reason_sentence(const std::string& played, const Explanation& why);

/// The same in short, without the player's oversight and the better move: "loses a knight to Ne4+".
std::string verdict_in_words(const Explanation& why);

/// "The next best, Kf5, loses a pawn to Re7."
std::string rival_in_words(const Explanation& why);

/// The reason, the better move and the cost, in sentences.
/// `aside` is something more about the better move, and follows the sentence that names it.
std::string in_words(const Explanation& why, Advice advice = Advice::BestWas, const std::string& aside = "");

}  // namespace blindspot::explain
