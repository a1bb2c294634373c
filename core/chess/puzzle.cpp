#include "core/chess/puzzle.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"

namespace blindspot::inline chess {

History Puzzle::after(std::size_t plies) const {
  History game = history;
  for (const Move move : std::span(solution).first(plies)) game.play(move);
  return game;
}

std::string position_id(const Position& position) {
  const std::string fen = to_fen(position);
  const auto fields = words(fen);
  std::uint64_t hash = stable_hash(join(std::span(fields).first(4), " "));
  constexpr std::string_view kDigits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  std::string id;
  while (id.size() < 9) {
    const std::uint64_t base = id.size() < 2 ? 52 : kDigits.size();
    id += kDigits[hash % base];
    hash /= base;
  }
  return id;
}

}  // namespace blindspot::inline chess
