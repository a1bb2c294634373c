#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "core/chess/position.hpp"
#include "core/tactics/playout.hpp"

namespace blindspot::tactics {

/// In Lichess's names.
using Themes = std::set<std::string, std::less<>>;

/// The tactical themes of Goren's Table 6.6.
inline constexpr std::array<std::string_view, 13> kTacticalThemes{
    "backRankMate",  "hangingPiece",     "quietMove", "advancedPawn", "kingsideAttack", "attraction", "skewer",
    "defensiveMove", "discoveredAttack", "fork",      "sacrifice",    "deflection",     "pin"};
/// How large a gain is. A puzzle that does not mate has exactly one of them.
inline constexpr std::array<std::string_view, 3> kGainThemes{"crushing", "advantage", "equality"};

enum class Phase : std::uint8_t { Opening, Middlegame, Endgame };
std::string_view name(Phase phase);
Phase phase_of(const Position& position);

/// Every theme that has a rule, always in the same order.
std::span<const std::string_view> ruled_themes();
Themes themes_by_rule(const Playout& play);

/// Names separated by spaces or commas. Those that Blindspot knows are read in any letter case.
Themes parse_themes(std::string_view text);
/// Every theme that the rules or the built-in model can give.
const Themes& known_themes();

/// A theme for a sentence: "backRankMate" is "back rank mate".
std::string theme_in_words(std::string_view theme);

}  // namespace blindspot::tactics
