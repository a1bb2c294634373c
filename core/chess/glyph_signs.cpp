#include "core/chess/glyph_signs.hpp"

#include <array>
#include <utility>

#include "core/chess/game.hpp"

namespace blindspot::inline chess {
namespace {

/// The numbers up to 139 are the PGN standard's; those above are ChessBase's and ChessPad's. A glyph's first
/// sign is the one that is written.
// clang-format off
constexpr auto kSigns = std::to_array<std::pair<std::string_view, int>>({
    {"!", 1}, {"?", 2}, {"!!", 3}, {"‼", 3}, {"??", 4}, {"⁇", 4}, {"!?", 5}, {"⁉", 5}, {"?!", 6}, {"⁈", 6},
    {"□", 7}, {"=", 10}, {"∞", 13}, {"~", 13}, {"+/=", 14}, {"+=", 14}, {"⩲", 14}, {"=/+", 15}, {"=+", 15}, {"⩱", 15},
    {"+/-", 16}, {"±", 16}, {"-/+", 17}, {"∓", 17}, {"+-", 18}, {"-+", 19}, {"+--", 20}, {"--+", 21},
    {"⨀", 22}, {"⊙", 22}, {"ʘ", 22}, {"○", 26}, {"⟳", 32}, {"↻", 32}, {"↑↑", 32}, {"↑", 36}, {"→", 40},
    {"=/∞", 44}, {"=∞", 44}, {"∞=", 44}, {"=/~", 44}, {"~/=", 44}, {"⯹", 44}, {"©", 44},
    {"⇆", 132}, {"⇄", 132}, {"⨁", 138}, {"⊕", 138}, {"∆", 140}, {"Δ", 140}, {"△", 140}, {"∇", 141}, {"▽", 141},
    {"⌓", 142}, {"≥", 142}, {">=", 142}, {"≤", 143}, {"<=", 143}, {"RR", 145}, {"N", 146}, {"TN", 146},
    {"⇔", 239}, {"⟺", 239}, {"⇗", 240}, {"↗", 240}, {"⊞", 241}, {"⟫", 242}, {"≫", 242}, {"⟪", 243}, {"≪", 243},
    {"✕", 244}, {"⊥", 245},
});
// clang-format on

}  // namespace

std::optional<Glyph> glyph_for(std::string_view sign) {
  // Every move is asked about, and no sign has a digit or a small letter.
  if (sign.find_first_of("12345678abcdefghx") != std::string_view::npos) return std::nullopt;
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
