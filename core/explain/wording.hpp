#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/analysis/score.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/explanation.hpp"
#include "core/explain/idea.hpp"

// All the wording of explanations. It decides nothing about chess.

namespace blindspot::explain {

/// What the move does wrong, to follow its name: "allows Ne4+, which forks the king and the rook on d2".
std::string reason_in_words(const Explanation& why);

/// The same in short, without the player's fault and the better move: "loses a knight to Ne4+".
std::string verdict_in_words(const Explanation& why);

/// What a line's first move does, to follow its name or "which": "guards c7". Empty if it has no aim.
std::string aim_in_words(const Idea& idea);

/// "Best was Kd8, which guards c7." A gain that takes more than `most_plies` is left out.
std::string move_with_aim(std::string_view lead_in, const Idea& idea, std::size_t most_plies = 7);

/// Whether `reason_in_words` names the better move.
bool names_better_move(const Explanation& why);

/// Both scores are the mover's: "A winning position becomes a level one."
std::string cost_in_words(Color mover, analysis::Score before, analysis::Score after);

/// The reason, the better move and the cost, in sentences. `lead_in` stands before the better move.
std::string in_words(const Explanation& why, std::string_view lead_in = "Best was");

/// A habit that would have prevented the error, as the end of a sentence.
std::string_view advice_for(const Explanation& why);

}  // namespace blindspot::explain
