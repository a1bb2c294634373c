#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/puzzle.hpp"
#include "core/formats/game_identity.hpp"
#include "core/human/rating_scale.hpp"
#include "core/review/review.hpp"
#include "core/study/plan/kept_plan.hpp"
#include "core/study/plan/ledger.hpp"
#include "core/study/plan/peer_costs.hpp"
#include "core/study/plan/plan.hpp"
#include "core/study/plan/player_error.hpp"
#include "core/study/profile/blind_spot_list.hpp"
#include "core/study/profile/blind_spots.hpp"

namespace blindspot::study {

/// An only move in its game.
struct OnlyMovePosition {
  std::size_t game;  ///< as numbered by whoever added it
  std::size_t ply;
  Puzzle puzzle;  ///< with the forcing part of the engine's line
  double cost;    ///< Win% points lost by the move played
};

struct Period {
  std::string first_date;  ///< empty if the games have no dates
  std::string last_date;
  std::size_t games;
  double accuracy;
  MissTally tally;  ///< against peers of the rating held then
};

/// All that is said of one player's games together.
struct PlayerProfile {
  std::size_t games = 0;
  std::size_t duplicates = 0;
  double points = 0;
  std::size_t finished = 0;
  double accuracy = 0;
  /// The mean over the only moves, on the player's own scale.
  human::Rating rating;
  std::vector<OnlyMovePosition> positions;
  std::vector<OnlyMoveAttempt> attempts;  ///< one for each moment
  BlindSpots spots;
  MissTally overall;  ///< against peers of the player's rating
  std::vector<Period> trend;
  Plan plan;
  std::vector<BlindSpot> blind_spots;
  std::vector<PlayerError> errors;
  std::vector<SoundMove> sound_moves;
  /// The rating that their moves suggest, on their own scale and to the nearest 50. Absent without a move.
  std::optional<int> plays_like;

  bool has_enough() const { return attempts.size() >= BlindSpots::kEnough; }
};

/// Gathers the judged sides of reviewed games. A game that comes twice counts once.
class PlayerRecord {
 public:
  /// With a `baseline`, a sortable day, the profile is of the games before it. The others show how its plan has done.
  explicit PlayerRecord(std::string baseline = {}) : baseline_(std::move(baseline)) {}

  void add(std::size_t number, const Game& game, const review::GameReview& review);
  /// A plan that is `kept` is followed, and brought up to date.
  PlayerProfile profile(const Yardstick& yardstick, const human::StrengthModel& strength,
                        const PlanKeeping& keeping = {}) const;
  const std::vector<OnlyMovePosition>& only_moves() const { return positions_; }
  std::vector<PlayerError> errors() const { return ledger_.accounts().errors; }

 private:
  struct Appearance {
    std::string date;
    Color side;
    History opening;
    std::optional<double> points;
    double accuracy;
    std::vector<std::size_t> positions;
  };

  void add_side(std::size_t number, const Game& game, const review::GameReview& review, Color side);
  void add_openings(std::vector<OnlyMoveAttempt>& attempts) const;
  std::vector<Period> trend(std::span<const OnlyMoveAttempt> attempts, std::span<const double> chances) const;

  bool is_early(const std::string& date) const { return baseline_.empty() || date < baseline_; }

  std::string baseline_;
  formats::GameIndex seen_;
  std::size_t later_games_ = 0;
  std::size_t duplicates_ = 0;
  std::vector<Appearance> appearances_;
  std::vector<OnlyMovePosition> positions_;
  std::vector<OnlyMoveAttempt> attempts_;
  std::vector<human::Performance> performances_;
  Ledger ledger_;
  human::Rating scale_;
};

}  // namespace blindspot::study
