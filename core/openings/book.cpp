#include "core/openings/book.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/openings/rows.hpp"

namespace blindspot::openings {
namespace {

/// The book's longest line has 36.
constexpr std::size_t kMostPlies = 60;

struct HashOfPosition {
  std::size_t operator()(const Position& position) const {
    constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    return position.board().occupied().bits() * kOddMultiplier + position.board().pieces(Role::Pawn).bits();
  }
};

struct SamePosition {
  bool operator()(const Position& a, const Position& b) const { return a.repeats(b); }
};

struct Book {
  Book() {
    for (const std::string_view row : book_rows()) {
      const auto cells = split(row, '\t');
      Position position;
      for (const std::string_view word : words(cells[2])) {
        if (word.ends_with('.')) continue;
        position.play(*parse_san(position, word));
        positions.try_emplace(position);
      }
      positions[position] = names.size();
      names.push_back({cells[0], cells[1]});
    }
  }

  std::vector<OpeningName> names;
  /// Every position of every line, with the index of its name if a line ends there.
  std::unordered_map<Position, std::optional<std::size_t>, HashOfPosition, SamePosition> positions;
};

const Book& book() {
  static const Book built;
  return built;
}

/// The positions of a game that could be in the book, from its first on.
std::vector<Position> early_positions(const History& game) {
  if (game.variant() == Variant::Chess960) return {};
  return game.first(std::min(game.plies(), kMostPlies)).positions();
}

}  // namespace

std::span<const OpeningName> all_names() { return book().names; }

bool is_in_book(const Position& position) { return book().positions.contains(position); }

std::optional<Opening> opening_of(const History& game) {
  const std::vector<Position> positions = early_positions(game);
  for (std::size_t ply = positions.size(); ply-- > 0;) {
    const auto found = book().positions.find(positions[ply]);
    if (found == book().positions.end() || !found->second) continue;
    const OpeningName& named = book().names[*found->second];
    return Opening{named.eco, named.name, ply};
  }
  return std::nullopt;
}

std::size_t plies_in_book(const History& game) {
  const std::vector<Position> positions = early_positions(game);
  for (std::size_t ply = positions.size(); ply-- > 0;) {
    if (is_in_book(positions[ply])) return ply;
  }
  return 0;
}

}  // namespace blindspot::openings
