#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

namespace blindspot::study {

/// The starts of some games as one tree. Games that reach the same position at the same ply are taken to have come the
/// same way, the commonest, so that transpositions fall together.
class OpeningTree {
 public:
  explicit OpeningTree(std::span<const History> games);

  /// The game with its moves in the common order.
  History route(std::size_t game) const;
  /// For each move of that route, the number of games that take it.
  std::vector<std::uint32_t> traffic(std::size_t game) const;

 private:
  struct Node {
    std::uint32_t parent;  // for a first position: a game that starts there
    std::uint32_t games;
    Move move;
  };

  std::vector<const Node*> path(std::size_t game) const;

  std::span<const History> games_;
  std::vector<std::vector<Node>> levels_;  // by ply
  std::vector<std::uint32_t> ends_;        // each game's last node
};

}  // namespace blindspot::study
