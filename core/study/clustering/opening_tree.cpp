#include "core/study/clustering/opening_tree.hpp"

#include <cstddef>
#include <unordered_map>

#include "core/chess/bitboard.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"

namespace blindspot::study {
namespace {

std::uint64_t key_of(const Position& position) {
  std::uint64_t key = position.castling_rooks().bits() + index(position.turn());
  const auto mix = [&](Bitboard squares) {
    key = (key ^ (key >> 31)) * 0x9E3779B97F4A7C15 + squares.bits();
    key = (key ^ (key >> 29)) * 0xBF58476D1CE4E5B9;
  };
  mix(position.board().pieces(Color::White));
  for (const Role role : kRoles) mix(position.board().pieces(role));
  return key;
}

}  // namespace

OpeningTree::OpeningTree(std::span<const History> games) : games_(games), ends_(games.size()) {
  std::vector<Position> positions;
  for (const History& game : games) positions.push_back(game.start());
  for (std::size_t ply = 0; levels_.empty() || !levels_.back().empty(); ++ply) {
    auto& level = levels_.emplace_back();
    std::unordered_map<std::uint64_t, std::uint32_t> node_of_position;
    std::unordered_map<std::uint64_t, std::uint32_t> games_by_step;
    std::vector<std::uint32_t> busiest_step;
    for (std::uint32_t game = 0; game < games.size(); ++game) {
      if (games[game].plies() < ply) continue;
      const Move move = ply == 0 ? Move() : games[game].moves()[ply - 1];
      if (ply > 0) positions[game].play(move);
      const std::uint32_t parent = ply == 0 ? game : ends_[game];
      const std::uint32_t node = ends_[game] =
          node_of_position.try_emplace(key_of(positions[game]), level.size()).first->second;
      level.resize(node_of_position.size());
      busiest_step.resize(level.size());
      const std::uint32_t taken = ++games_by_step[std::uint64_t{parent} << 32 | node];
      if (taken <= busiest_step[node]) continue;
      busiest_step[node] = taken;
      level[node] = {parent, 0, move};
    }
  }
  for (std::size_t game = 0; game < games.size(); ++game) ++levels_[games[game].plies()][ends_[game]].games;
  for (std::size_t ply = levels_.size() - 1; ply > 0; --ply) {
    for (const Node& node : levels_[ply]) levels_[ply - 1][node.parent].games += node.games;
  }
}

std::vector<const OpeningTree::Node*> OpeningTree::path(std::size_t game) const {
  std::vector<const Node*> nodes(games_[game].plies() + 1);
  std::uint32_t node = ends_[game];
  for (std::size_t ply = nodes.size(); ply-- > 0; node = nodes[ply]->parent) nodes[ply] = &levels_[ply][node];
  return nodes;
}

History OpeningTree::route(std::size_t game) const {
  const auto nodes = path(game);
  History history = games_[nodes[0]->parent].first(0);
  for (const Node* node : std::span(nodes).subspan(1)) history.play(node->move);
  return history;
}

std::vector<std::uint32_t> OpeningTree::traffic(std::size_t game) const {
  const auto nodes = path(game);
  std::vector<std::uint32_t> counts;
  for (const Node* node : std::span(nodes).subspan(1)) counts.push_back(node->games);
  return counts;
}

}  // namespace blindspot::study
