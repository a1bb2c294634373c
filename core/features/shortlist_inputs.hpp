#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/features/recollection.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/shortlist_network.hpp"
#include "core/learn/sparse_rows.hpp"
#include "core/tactics/position_context.hpp"

// The look-ahead's view of chess. A change here, or in what this calls, needs a newly trained look-ahead.
namespace blindspot::features {

/// The shortlist and the recollection are made for this player, and serve for all.
inline constexpr Player kShortlistPlayer{1700};

/// The first network's work on a position.
struct Glance {
  /// There must be a move.
  Glance(const learn::ChoiceNetwork& network, const tactics::PositionContext& context, std::span<const Move> moves);

  learn::ChoiceInputs inputs;
  learn::ChoiceNetwork::Activations activations;
  learn::ChoiceNetwork::Scores scores;  ///< for kShortlistPlayer
};

/// The moves worth a second thought: those that come to mind, and any that calculation finds better than those.
struct MoveShortlist {
  MoveShortlist(const Glance& glance, const tactics::PositionContext& context, std::span<const Move> moves,
                const Recollection& past);

  /// For each legal move. Entry 0 stands for all that are not on the list.
  std::vector<std::size_t> entry_of;
  learn::Shortlist list;
};

/// The glance's logits for each entry.
std::vector<learn::Logits> prior_logits(const learn::ChoiceNetwork::Scores& scores,
                                        std::span<const std::size_t> entry_of);

/// A solver, who is met only in training, knows that there is something to find.
learn::Conditioning shortlist_conditioning(const Player& player, bool is_solver = false);

learn::ShortlistShape shortlist_shape();

}  // namespace blindspot::features
