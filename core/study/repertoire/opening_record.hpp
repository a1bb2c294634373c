#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::study {

/// The score that two ratings predict for the first; a half if one is missing.
double expected_score(std::optional<int> own, std::optional<int> other);

/// How some games went for one player.
struct Results {
  std::size_t games = 0;
  std::size_t finished = 0;
  double points = 0;
  double expected = 0;  ///< by the ratings, in the finished games; a half where a rating is missing

  /// `scored` is absent for an unfinished game.
  void add(std::optional<double> scored, double expectation);
  std::optional<double> score() const { return share(points); }
  std::optional<double> expected_score() const { return share(expected); }

 private:
  std::optional<double> share(double amount) const {
    return finished > 0 ? std::optional(amount / static_cast<double>(finished)) : std::nullopt;
  }
};

/// The openings of one player's games with one colour. It is kept by position, so transpositions meet.
class OpeningRecord {
 public:
  struct Choice {
    Move move;
    Results results;
    double weight = 0;  ///< its games, of which older ones count less
  };

  struct Node {
    History history;  ///< a way to get here
    Results results;
    std::vector<Choice> choices;  ///< the commonest first
  };

  /// The start of a game, which begins from the usual position.
  struct Played {
    History opening;
    std::string date;
    std::optional<double> points;
    double expected;
  };

  /// Absent unless the game starts as usual.
  static std::optional<Played> opening_of(const Game& game, Color side);

  OpeningRecord() = default;
  explicit OpeningRecord(std::vector<Played> games);

  /// Null if no game got there.
  const Node* find(const Position& position) const;
  std::size_t games_at(const Position& position) const;
  /// By the id of the position.
  const std::map<std::string, Node>& nodes() const { return nodes_; }

 private:
  std::map<std::string, Node> nodes_;
};

}  // namespace blindspot::study
