#include "core/chess/glyph_signs.hpp"

#include <array>
#include <utility>

#include "core/chess/game.hpp"

namespace blindspot::inline chess {
namespace {

/// A glyph's first sign is the one that is written.
constexpr std::array<std::pair<std::string_view, int>, 38> kSigns{{
    {"!", 1},    {"?", 2},    {"!!", 3},   {"??", 4},   {"!?", 5},   {"?!", 6},   {"‼", 3},    {"⁇", 4},
    {"⁉", 5},    {"⁈", 6},    {"□", 7},    {"=", 10},   {"∞", 13},   {"~", 13},   {"+/=", 14}, {"+=", 14},
    {"⩲", 14},   {"=/+", 15}, {"=+", 15},  {"⩱", 15},   {"+/-", 16}, {"±", 16},   {"-/+", 17}, {"∓", 17},
    {"+-", 18},  {"-+", 19},  {"+--", 20}, {"--+", 21}, {"⨀", 22},   {"⟳", 32},   {"↑", 36},   {"→", 40},
    {"=/∞", 44}, {"⇆", 132},  {"∆", 140},  {"RR", 145}, {"N", 146},  {"TN", 146},
}};

}  // namespace

std::optional<Glyph> glyph_for(std::string_view sign) {
  for (const auto& [text, number] : kSigns) {
    if (text == sign) return static_cast<Glyph>(number);
  }
  return std::nullopt;
}

std::string sign_of(Glyph glyph) {
  for (const auto& [text, number] : kSigns) {
    if (number == static_cast<int>(glyph)) return std::string(text);
  }
  return '$' + std::to_string(static_cast<int>(glyph));
}

}  // namespace blindspot::inline chess
