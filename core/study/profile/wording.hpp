#pragma once

#include <string>
#include <vector>

#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/player_record.hpp"

// The sentences of a profile, the same on the terminal and in the report.

namespace blindspot::study {

/// How the player does overall, and whether there are games enough to say more.
std::vector<std::string> overall_sentences(const PlayerProfile& profile);
/// What shows it: its cause's cost, and the only moves.
std::string in_words(const BlindSpot& spot, const PlayerProfile& profile);
std::string name_of(const BlindSpot& spot, const PlayerProfile& profile);
/// "You miss backward knight moves twice as often as players of your level: 14 of 31, against 7.1 expected."
std::string finding_sentence(const Finding& finding);

}  // namespace blindspot::study
