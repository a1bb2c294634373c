#include "plugin/library/played_moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::library {
namespace {

/// A step is a bar, a position's id of nine letters, and a move of five.
constexpr std::size_t kKeyLength = 10;
constexpr std::size_t kStepLength = 15;

std::string key_in_path(const Position& position) { return '|' + position_id(position); }

struct Outcome {
  std::optional<double> points;
  double expected = 0;
};

/// From the next three columns: the result, and White's and Black's ratings.
Outcome read_outcome(Row& row, Color side) {
  const std::string result = row.text();
  const ByColor<std::optional<int>> ratings{{row.optional<int>(), row.optional<int>()}};
  return {points_of(Game{.result = result}, side), study::expected_score(ratings[side], ratings[!side])};
}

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
      " iif(?4, black_name, white_name), day, result, result, white_rating, black_rating FROM games JOIN paths ON game "
      "= id"
      " WHERE person = ?5 AND deleted = 0 AND iif(?4, white, black) AND instr(steps, ?1) ORDER BY played DESC, id",
      {Bytes{key}, kKeyLength, kStepLength, is_white, person}, [&](Row& row) {
        PlayedMove& played = by_uci[row.text()];
        played.games.push_back({row.number(), row.number<std::size_t>(), row.text(), row.text(), row.text()});
        const auto [points, expected] = read_outcome(row, side);
        played.results.add(points, expected);
        if (points) ++(*points == 1 ? played.won : *points == 0 ? played.lost : played.drawn);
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

study::Results results_with(Database& database, Id person, Color side) {
  study::Results results;
  database.run(
      "SELECT result, white_rating, black_rating FROM games WHERE person = ? AND deleted = 0 AND iif(?, white, black)",
      {person, side == Color::White}, [&](Row& row) {
        const auto [points, expected] = read_outcome(row, side);
        results.add(points, expected);
      });
  return results;
}

study::OpeningRecord opening_record(Database& database, Id person, Color side, std::size_t most_games,
                                    std::size_t plies) {
  const std::string start = key_in_path(Position());
  return study::OpeningRecord(database.rows(
      "SELECT substr(steps, 1, ?), day, result, white_rating, black_rating FROM games JOIN paths ON game = id"
      " WHERE person = ? AND deleted = 0 AND iif(?, white, black) AND instr(steps, ?) = 1"
      " ORDER BY played DESC, id LIMIT ?",
      {plies * kStepLength, person, side == Color::White, Bytes{start}, most_games}, [&](Row& row) {
        const std::string path = row.text();
        study::OpeningRecord::Played played{.date = row.text()};
        for (std::size_t at = kKeyLength; at < path.size(); at += kStepLength) {
          const auto move =
              parse_uci(played.opening.current(), trim(std::string_view(path).substr(at, kStepLength - kKeyLength)));
          if (!move || move->is_null()) break;
          played.opening.play(*move);
        }
        const Outcome outcome = read_outcome(row, side);
        played.points = outcome.points;
        played.expected = outcome.expected;
        return played;
      }));
}

}  // namespace blindspot::library
