#include "core/features/raw_moves.hpp"

namespace blindspot {
namespace {

using Names = std::array<std::string_view, MoveWindow::kWidest>;
constexpr Names kBefore{"before1", "before2", "before3", "before4", "before5", "before6", "before7", "before8"};
constexpr Names kAfter{"after1", "after2", "after3", "after4", "after5", "after6", "after7", "after8"};
constexpr std::array<std::string_view, 6> kPiece{"pawn", "knight", "bishop", "rook", "queen", "king"};
constexpr std::array<std::string_view, 5> kVictim{"takes_pawn", "takes_knight", "takes_bishop", "takes_rook",
                                                  "takes_queen"};

/// A null move stands for one that is not known: no flags, and missing squares.
void add_move(const Position& position, Move move, Color view, Features& features) {
  const bool known = !move.is_null();
  const auto victim = position.victim(move);
  for (const Role role : kRoles)
    features.add(kPiece[index(role)], known && position.board().role_on(move.from()) == role);
  const auto coordinate = [&](auto line) { return known ? std::optional(index(line)) : std::nullopt; };
  features.add("to_file", coordinate(move.destination().file()));
  features.add("to_rank", coordinate(move.destination().seen_by(view).rank()));
  features.add("from_file", coordinate(move.from().file()));
  features.add("from_rank", coordinate(move.from().seen_by(view).rank()));
  features.add("capture", victim.has_value());
  for (std::size_t role = 0; role < kVictim.size(); ++role) features.add(kVictim[role], victim == kRoles[role]);
  features.add("check", known && position.after(move).in_check());
}

}  // namespace

void add_raw_moves(const History& history, std::span<const Move> line, MoveWindow window, Features& features) {
  const Color view = history.current().turn();
  const History recent = history.last(window.before);
  const auto positions = recent.positions();
  for (std::size_t age = 0; age < window.before; ++age) {
    features.begin(kBefore[age]);
    const bool known = age < recent.plies();
    const std::size_t ply = known ? recent.plies() - 1 - age : 0;
    add_move(positions[ply], known ? recent.moves()[ply] : Move(), view, features);
  }
  Position position = history.current();
  for (std::size_t ply = 0; ply < window.after; ++ply) {
    features.begin(kAfter[ply]);
    const Move move = ply < line.size() ? line[ply] : Move();
    add_move(position, move, view, features);
    position.play(move);
  }
}

}  // namespace blindspot
