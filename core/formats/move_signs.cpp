#include "core/formats/move_signs.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/glyph_signs.hpp"

namespace blindspot::formats {
namespace {

bool is_castling_letter(char c) { return c == 'O' || c == 'o' || c == '0' || c == '-'; }

/// The bytes of the piece's letter at the start, in any alphabet or as a figurine; or 0.
std::size_t piece_length(std::string_view text) {
  if (text.empty()) return 0;
  if (is_letter(text[0])) return 1;
  if (text.starts_with("\xE2\x99")) return std::min<std::size_t>(3, text.size());
  const auto lead = static_cast<unsigned char>(text[0]);
  return lead >= 0xC4 && lead <= 0xD2 && text.size() >= 2 && !glyph_for(text.substr(0, 2)) ? 2 : 0;
}

/// The bytes of "=Q", "/Q", "(Q)" or "Q" behind a move to the first or last rank; or 0.
std::size_t promotion_length(std::string_view move, std::string_view rest) {
  if (rest.empty() || (move.back() != '1' && move.back() != '8')) return 0;
  const std::size_t sign = rest[0] == '=' || rest[0] == '/' || rest[0] == '(' ? 1 : 0;
  const std::size_t piece = piece_length(rest.substr(sign));
  if (piece == 0) return 0;
  // In "Rd8N", the N marks a novelty. Only a pawn's move begins with a small letter, or has nothing before its square.
  const bool by_pawn =
      move.size() <= 2 || move[0] == 'P' || (move[0] >= 'a' && move[0] <= 'h') || move[1] == '7' || move[1] == '2';
  if (!by_pawn && (rest.substr(sign).starts_with('N') || rest.substr(sign).starts_with("TN"))) return 0;
  return std::min(sign + piece + (rest[0] == '(' ? 1 : 0), rest.size());
}

}  // namespace

std::optional<std::vector<Glyph>> glyphs_for(std::string_view signs) {
  constexpr std::size_t kLongestRun = 100;  // each becomes a token before the reader can count them
  if (signs.size() > kLongestRun) return std::nullopt;
  std::vector<Glyph> glyphs;
  while (!signs.empty() && (glyphs.empty() || (signs != "+" && signs != "#"))) {  // a check sign may come last: "!+"
    std::size_t length = std::min(signs.size(), kLongestSign);
    while (length > 0 && !glyph_for(signs.substr(0, length))) --length;
    if (length == 0) return std::nullopt;
    glyphs.push_back(*glyph_for(signs.substr(0, length)));
    signs.remove_prefix(length);
  }
  return glyphs;
}

std::size_t leading_sign_length(std::string_view word) {
  for (const std::size_t length : {2, 3}) {
    const auto glyph = word.size() > length ? glyph_for(word.substr(0, length)) : std::nullopt;
    if (glyph >= Glyph{140} && glyph <= Glyph{143}) return length;
  }
  return 0;
}

std::size_t move_length(std::string_view word) {
  std::size_t end = word.find_last_of("123456789");
  if (end != std::string_view::npos) {
    ++end;
    end += promotion_length(word.substr(0, end), word.substr(end));
  } else if (word.starts_with("--") || word.starts_with("Z0")) {
    end = 2;
  } else {
    end = std::find_if_not(word.begin(), word.end(), is_castling_letter) - word.begin();
    while (end > 0 && word[end - 1] == '-') --end;
    if (end == 0) return word.size();
  }
  if (end == word.size()) return end;
  for (const std::string_view tail : {":", "e.p.", "ep"}) {
    if (word.substr(end).starts_with(tail)) end += tail.size();
  }
  // "Nf3+=" may be a check and "=", or "+=". The move is the same, and the longer sign is the likelier.
  while (end < word.size() && (word[end] == '+' || word[end] == '#') && !glyphs_for(word.substr(end))) ++end;
  return end < word.size() && is_letter(word[end]) && !glyphs_for(word.substr(end)) ? word.size() : end;
}

}  // namespace blindspot::formats
