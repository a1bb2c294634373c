#pragma once

#include <string>

#include "core/chess/piece.hpp"
#include "core/study/repertoire/repertoire.hpp"
#include "plugin/api/results.hpp"

namespace blindspot::render {

/// A player's own openings, addressed to them.
std::string openings_text(const ByColor<study::Repertoire>& repertoires);

/// In the third person.
std::string preparation_text(const api::Preparation& preparation, const std::string& opponent);

// The sentences that the text and the PGN share.

/// "13 games, scoring 23% where the ratings expect 50%"
std::string results_in_words(const study::Results& results);
std::string error_in_words(const study::RepeatedError& error);
/// How likely the opponent is to get there, and to go wrong.
std::string chances_in_words(const study::PreparedLine& trap, const std::string& opponent);
/// "Nxe4 allows Qa4+, which..."
std::string fault_in_words(const explain::Explanation& why);

}  // namespace blindspot::render
