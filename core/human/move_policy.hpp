#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::human {

/// How a person would choose among the legal moves of one position.
struct MoveOdds {
  std::vector<float> played;    ///< the probability of each move
  std::vector<float> mistaken;  ///< the probability that it loses 10 Win% points, given that it is played

  /// The indices of the moves, likeliest first.
  std::vector<std::size_t> ranking() const;
  /// In nats: high where people are spread over many moves.
  double entropy() const;
  /// The chance that the move played is a mistake.
  double mistake_chance() const;
};

/// One position, worked out as far as it is the same for every player. Safe on any thread.
class PolicyAnswer {
 public:
  virtual ~PolicyAnswer() = default;
  /// In the order of the query's moves.
  virtual MoveOdds odds(const Player& player) const = 0;
};

struct PolicyQuery {
  const History& history;
  const tactics::PositionContext& context;
  std::span<const Move> moves;  ///< the legal ones
};

/// A model of how people choose their moves. It needs no engine.
class MovePolicy {
 public:
  virtual ~MovePolicy() = default;
  /// One answer for each query, in order, valid while this lives. May be called from several threads.
  virtual std::vector<std::unique_ptr<const PolicyAnswer>> evaluate(std::span<const PolicyQuery> queries) const = 0;
};

}  // namespace blindspot::human
