#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::review {

/// A stretch of a game in which one side stood better.
struct Spell {
  Color side;
  bool is_winning;    ///< for some moves at least
  std::size_t first;  ///< the ply after which it began, or after which it was won
  /// The ply by which the side lost most of its lead; absent if the lead lasted to the end.
  std::optional<std::size_t> lost_by;
};

/// How a game went, by its scores alone. An error that the next move gives back is a gift that went unpunished, and is
/// no part of the course.
class Course {
 public:
  explicit Course(std::span<const MoveReview> moves);

  /// The side's Win% after so many plies.
  double chances(Color side, std::size_t plies) const;
  /// The Win% points that a move lost for good.
  double loss(std::size_t ply) const;
  /// The plies of the blunders that were not punished, the greatest first.
  const std::vector<std::size_t>& gifts() const { return gifts_; }
  std::vector<Spell> spells() const;
  /// The side that stands clearly better at the end.
  std::optional<Color> leader() const;

  /// The plies after which the game was last open, before `winner` got the lead that it kept.
  std::size_t last_open(Color winner) const;
  /// In a drawn game, the move by which the last side to be winning let the win go.
  std::optional<std::size_t> last_win_spoilt() const;
  /// Those that lasted only one move count too.
  int changes_of_lead() const;

 private:
  std::optional<std::size_t> greatest_loss(Color side, std::size_t first, std::size_t end) const;

  std::vector<Color> movers_;
  std::vector<double> white_;  // White's Win% in each position
  std::vector<double> raw_;    // the same with the gifts
  std::vector<std::size_t> gifts_;
};

}  // namespace blindspot::review
