#include "core/chess/puzzle.hpp"

#include "core/chess/fen.hpp"
#include "core/text.hpp"

namespace blindspot {

History Puzzle::after(std::size_t plies) const {
  History game = setting;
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

}  // namespace blindspot
