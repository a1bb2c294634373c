#include "core/study/clustering/game_space.hpp"

#include <cmath>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/square.hpp"
#include "core/study/clustering/k_means.hpp"

namespace blindspot::study {
namespace {

constexpr std::uint32_t kEmpty = 12;

std::uint32_t axis_of(const Board& board, Square square) {
  const auto piece = board.at(square);
  return 13 * square.number() + (piece ? 6 * index(piece->color) + index(piece->role) : kEmpty);
}

/// The pieces that have left their squares, and those that have come.
void add_changes(const Board& before, const Board& after, float weight, Point& point) {
  for (const Square square : before.occupied() | after.occupied()) {
    if (before.at(square) == after.at(square)) continue;
    if (before.at(square)) point.push_back({axis_of(before, square), -weight});
    if (after.at(square)) point.push_back({axis_of(after, square), weight});
  }
}

Point opening_point(const OpeningTree& tree, std::size_t game) {
  // A move's weight follows the number of games that share it: what few share is noise, however early it comes.

  constexpr double kFading = 0.97;   // for each ply
  constexpr double kOwnShare = 0.7;  // of a game, which does not count towards its own crowd
  const auto positions = tree.route(game).positions();
  const auto traffic = tree.traffic(game);
  Point point;
  add_changes(Position().board(), positions[0].board(), 1, point);
  for (std::size_t ply = 0; ply < traffic.size(); ++ply) {
    const double weight = std::sqrt(traffic[ply] - kOwnShare) * std::pow(kFading, ply);
    add_changes(positions[ply].board(), positions[ply + 1].board(), static_cast<float>(weight), point);
  }
  return tidied(std::move(point));
}

/// The all-pairs Hamming distance of two games is 64 less the dot product of these.
Point square_shares(const History& game) {
  const auto positions = game.positions();
  const auto boards = std::span(positions).subspan(positions.size() > 1 ? 1 : 0);
  std::array<int, 13 * 64> counts{};
  for (const Position& position : boards) {
    for (const Square square : ~Bitboard()) ++counts[axis_of(position.board(), square)];
  }
  Point point;
  for (std::uint32_t axis = 0; axis < counts.size(); ++axis) {
    if (counts[axis] > 0) point.push_back({axis, static_cast<float>(counts[axis]) / static_cast<float>(boards.size())});
  }
  return point;
}

Point move_counts(const History& game, std::unordered_map<std::string, std::uint32_t>& axes) {
  const auto positions = game.positions();
  Point point;
  for (std::size_t ply = 0; ply < game.plies(); ++ply)
    point.push_back({axes.try_emplace(to_san(positions[ply], game.moves()[ply]), axes.size()).first->second, 1});
  return tidied(std::move(point));
}

}  // namespace

GameSpace::GameSpace(std::span<const History> games, const OpeningTree& tree, GameDistance kind, std::uint64_t seed)
    : kind_(kind) {
  std::unordered_map<std::string, std::uint32_t> axes;
  for (std::size_t game = 0; game < games.size(); ++game) {
    points_.push_back(kind == GameDistance::Opening ? opening_point(tree, game)
                      : kind == GameDistance::Moves ? move_counts(games[game], axes)
                                                    : square_shares(games[game]));
  }
  if (kind != GameDistance::Hamming) return;
  const auto landmarks = sample_of(points_, 200, seed);
  for (const Point& point : points_) {
    Point& row = rows_.emplace_back(landmarks.size());
    for (std::uint32_t axis = 0; axis < row.size(); ++axis)
      row[axis] = {axis, static_cast<float>(64 - dot(point, landmarks[axis]))};
  }
}

double GameSpace::distance(std::size_t a, std::size_t b) const {
  return kind_ == GameDistance::Hamming ? 64 - dot(points_[a], points_[b])
                                        : std::sqrt(squared_distance(points_[a], points_[b]));
}

}  // namespace blindspot::study
