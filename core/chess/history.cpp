#include "core/chess/history.hpp"

#include <cstddef>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::inline chess {

Expected<History> History::parse(std::string_view fen, std::string_view uci_moves, Variant declared) {
  const auto start = trim(fen).empty() ? Expected<Position>(Position()) : parse_fen(fen, declared);
  if (!start) return start.failure();
  History history(*start, declared);
  for (const auto word : words(uci_moves)) {
    const bool passes = word == "0000" && !history.current().in_check();
    const auto move = passes ? Expected<Move>(Move()) : parse_uci(history.current(), word);
    if (!move) return move.failure();
    history.play(*move);
  }
  return history;
}

bool History::starts_as_usual() const {
  return start_.repeats(Position()) && start_.halfmove_clock() == 0 && start_.move_number() == 1;
}

History History::first(std::size_t plies) const {
  History shorter(start_, variant_);
  for (const Move move : moves().first(plies)) shorter.play(move);
  return shorter;
}

History History::last(std::size_t plies) const {
  const auto dropped = moves_.size() - std::min(plies, moves_.size());
  History rest = *this;
  for (const Move move : moves().first(dropped)) rest.start_.play(move);
  rest.moves_.erase(rest.moves_.begin(), rest.moves_.begin() + static_cast<std::ptrdiff_t>(dropped));
  return rest;
}

History History::since_null_move() const {
  return last(std::find(moves_.rbegin(), moves_.rend(), Move()) - moves_.rbegin());
}

std::vector<Position> History::positions() const {
  std::vector<Position> all{start_};
  all.reserve(moves_.size() + 1);
  for (const Move move : moves_) all.push_back(all.back().after(move));
  return all;
}

int History::occurrences() const {
  const auto all = positions();
  return static_cast<int>(std::count_if(all.begin(), all.end(), [&](const auto& p) { return p.repeats(current_); }));
}

bool History::can_claim_draw() const {
  return (current_.halfmove_clock() >= 100 && !is_checkmate(current_)) || occurrences() >= 3;
}

}  // namespace blindspot::inline chess
