#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/study/repertoire/deviation.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "core/study/repertoire/outlook.hpp"
#include "core/study/repertoire/preparation.hpp"

// The sentences on openings that the text, the JSON and the PGN share.
namespace blindspot::render {

/// "23%", or a dash for none.
std::string percent(std::optional<double> share);
std::string games_in_words(std::size_t games);
/// Numbered, from the start.
std::string moves_of(const History& history);

/// "13 games, scoring 23% where the ratings expect 50%"
std::string results_in_words(const study::Results& results);
std::string error_in_words(const study::RepeatedError& error);
/// "Nxe4 allows Qa4+, which..."
std::string fault_in_words(const explain::Explanation& why);
std::string deviation_in_words(const study::Deviation& deviation);

/// How likely it is, and where their games and our lines part.
std::string outlook_in_words(const study::LikelyLine& line);
/// The games behind it, how likely the opponent is to get there and to go wrong, and where it leaves the repertoire.
std::string chances_in_words(const study::PreparedLine& trap);
std::string if_right_in_words(const study::PreparedLine& trap);

}  // namespace blindspot::render
