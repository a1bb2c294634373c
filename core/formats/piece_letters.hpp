#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace blindspot::formats {

/// How a language writes moves.
struct PieceLetters {
  /// A game is read in the first group that fits it. A rarer language must not make a common one's games ambiguous.
  enum class Group : std::uint8_t { English, Common, Rarer };

  std::string_view language;
  Group group;
  /// For knight, bishop, rook, queen and king: the capitals that stand for it, separated by spaces.
  std::array<std::string_view, 5> capitals;

  /// The move in English SAN. Absent if it holds a piece's letter that is not this language's.
  std::optional<std::string> in_english(std::string_view move) const;
  /// What the move may mean if its letter case says nothing, in English SAN: a pawn's move, and then a piece's.
  std::vector<std::string> in_english_ignoring_case(std::string_view move) const;
};

/// English first.
std::span<const PieceLetters> all_piece_letters();

/// Whether the word has the shape of a move in any language and letter case.
bool looks_like_move(std::string_view word);

}  // namespace blindspot::formats
