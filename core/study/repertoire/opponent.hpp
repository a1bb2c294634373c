#pragma once

#include <cstddef>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/human/personal_policy.hpp"
#include "core/human/policy.hpp"
#include "core/study/repertoire/likely_moves.hpp"
#include "core/study/repertoire/opening_record.hpp"

namespace blindspot::study {

/// Somebody to prepare for: their games with one colour, and the model of them.
struct Opponent {
  /// With fewer games of a colour, no chance is stated.
  static constexpr std::size_t kFewestGames = 10;

  Color side;
  const OpeningRecord& record;
  const human::Policy& crowd;
  const human::Person& person;

  /// What they will play in games to come. Every legal move, likeliest first.
  std::vector<LikelyMove> moves(const History& history) const;
  /// Gives those of their `moves` that are mistakes the chances that they come in a game to come, and puts the
  /// likeliest first.
  void weigh_mistakes(const History& history, std::vector<LikelyMove>& mistakes) const;
  /// On our turn: what they have faced most, and then what people play.
  std::vector<LikelyMove> faced(const History& history) const;
  bool has_enough_games() const { return record.games_at(Position()) >= kFewestGames; }
};

}  // namespace blindspot::study
