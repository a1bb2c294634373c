#include "plugin/library/played_moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::library {
namespace {

/// A step is a bar, a position's id of nine letters, and a move of five.
constexpr std::size_t kKeyLength = 10;
constexpr std::size_t kStepLength = 15;

std::string key_in_path(const Position& position) { return '|' + position_id(position); }

}  // namespace

std::string path_of(const Game& game) {
  // Later positions hardly ever come twice.
  constexpr std::size_t kMostPlies = 50;
  std::string path;
  Position position = game.start;
  for (const GameMove& node : game.main_line.moves) {
    if (path.size() == kMostPlies * kStepLength) break;
    path += fmt::format("{}{:5}", key_in_path(position), to_uci(node.move, Variant::Chess960));
    position.play(node.move);
  }
  return path;
}

std::vector<PlayedMove> played_moves(Database& database, Id person, Color side, const Position& position) {
  const bool is_white = side == Color::White;
  const std::string key = key_in_path(position);
  std::map<std::string, PlayedMove> by_uci;
  database.run(
      "SELECT CAST(substr(steps, instr(steps, ?1) + ?2, 5) AS TEXT), id, instr(steps, ?1) / ?3,"
      " iif(?4, black_name, white_name), day, result FROM games JOIN paths ON game = id"
      " WHERE person = ?5 AND deleted = 0 AND iif(?4, white, black) AND instr(steps, ?1) ORDER BY played DESC, id",
      {Bytes{key}, kKeyLength, kStepLength, is_white, person}, [&](Row& row) {
        PlayedMove& played = by_uci[row.text()];
        played.games.push_back({row.number(), row.number<std::size_t>(), row.text(), row.text(), row.text()});
        const std::string& result = played.games.back().result;
        if (result != "*")
          ++(result == "1/2-1/2" ? played.drawn : (result == "1-0") == is_white ? played.won : played.lost);
      });
  std::vector<PlayedMove> moves;
  for (auto& [uci, played] : by_uci) {
    const auto move = parse_uci(position, trim(uci));
    if (!move) continue;
    played.move = *move;
    moves.push_back(std::move(played));
  }
  std::stable_sort(moves.begin(), moves.end(),
                   [](const PlayedMove& a, const PlayedMove& b) { return a.games.size() > b.games.size(); });
  return moves;
}

}  // namespace blindspot::library
