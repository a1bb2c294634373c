#include "core/features/raw_moves.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"

namespace blindspot::features {
namespace {

constexpr std::array<std::string_view, 5> kVictim{"takes_pawn", "takes_knight", "takes_bishop", "takes_rook",
                                                  "takes_queen"};

std::vector<std::string> numbered(const std::string& stem, int count) {
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) names.push_back(stem + std::to_string(number));
  return names;
}

/// A null move stands for one that is not known: no flags, and missing squares.
void add_move(const Position& position, Move move, Color view, FeatureSet set, learn::Features& features) {
  const bool known = !move.is_null();
  const auto victim = position.victim(move);
  const bool all = set <= FeatureSet::Full || set == FeatureSet::All;
  const auto shows = [&](FeatureSet unless) { return set != unless && set != FeatureSet::Uci; };
  const auto coordinate = [&](auto line) { return known ? std::optional(index(line)) : std::nullopt; };
  if (shows(FeatureSet::SanWithoutPiece)) {
    for (const Role role : kRoles) features.add(name(role), known && position.board().role_on(move.from()) == role);
  }
  if (set != FeatureSet::SanWithoutSquare) {
    features.add("to_file", coordinate(move.destination().file()));
    features.add("to_rank", coordinate(move.destination().seen_by(view).rank()));
  }
  if (all || set == FeatureSet::Uci) {
    features.add("from_file", coordinate(move.from().file()));
    features.add("from_rank", coordinate(move.from().seen_by(view).rank()));
  }
  if (shows(FeatureSet::SanWithoutCapture)) features.add("capture", victim.has_value());
  for (std::size_t role = 0; all && role < kVictim.size(); ++role) features.add(kVictim[role], victim == kRoles[role]);
  if (shows(FeatureSet::SanWithoutCheck)) features.add("check", known && position.after(move).in_check());
}

void add_board(const Position& position, learn::Features& features) {
  static const auto names = numbered("flag", 64 * 13);
  features.begin("board");
  for (int number = 0; number < 64; ++number) {
    const auto piece = position.board().at(Square(number).seen_by(position.turn()));
    const int state = !piece ? 12 : index(piece->role) + (piece->color == position.turn() ? 0 : 6);
    for (int flag = 0; flag < 13; ++flag) features.add(names[number * 13 + flag], flag == state);
  }
}

}  // namespace

FeatureChoice FeatureChoice::load(learn::ModelReader& reader) {
  const auto choice = reader.get<FeatureChoice>();
  if (choice.set < FeatureSet::AllPlus || choice.set > FeatureSet::Board)
    throw ModelError("its inputs need a newer Blindspot");
  learn::ModelReader::require(choice.window.before <= MoveWindow::kMostBefore &&
                              choice.window.after <= MoveWindow::kMostAfter);
  return choice;
}

void add_raw_features(const History& history, std::span<const Move> line, FeatureChoice choice,
                      learn::Features& features) {
  if (choice.set == FeatureSet::Board) return add_board(history.current(), features);
  static const auto before = numbered("before", MoveWindow::kMostBefore);
  static const auto after = numbered("after", MoveWindow::kMostAfter);
  const Color view = history.current().turn();
  const History recent = history.last(choice.window.before);
  const auto positions = recent.positions();
  for (std::size_t age = 0; age < choice.window.before; ++age) {
    features.begin(before[age]);
    const bool known = age < recent.plies();
    const std::size_t ply = known ? recent.plies() - 1 - age : 0;
    add_move(positions[ply], known ? recent.moves()[ply] : Move(), view, choice.set, features);
  }
  Position position = history.current();
  for (std::size_t ply = 0; ply < choice.window.after; ++ply) {
    features.begin(after[ply]);
    const Move move = ply < line.size() ? line[ply] : Move();
    add_move(position, move, view, choice.set, features);
    position.play(move);
  }
}

}  // namespace blindspot::features
