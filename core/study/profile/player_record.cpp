#include "core/study/profile/player_record.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/player.hpp"
#include "core/explain/forcing_part.hpp"
#include "core/review/move_review.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/profile/categories.hpp"

namespace blindspot::study {

void PlayerRecord::add(std::size_t number, const Game& game, const review::GameReview& review) {
  if (!seen_.add_if_new(game)) {
    ++duplicates_;
    return;
  }
  const bool is_later = !is_early(date_of(game).value_or(""));
  later_games_ += is_later ? 1 : 0;
  for (const Color side : kColors) {
    if (!review.sides[side].is_own || !review.sides[side].is_reviewed()) continue;
    ledger_.add(number, game, review, side);
    if (!is_later) add_side(number, game, review, side);
  }
}

void PlayerRecord::add_side(std::size_t number, const Game& game, const review::GameReview& review, Color side) {
  const review::SideReview& own = review.sides[side];
  Appearance appearance{date_of(game).value_or(""), side,
                        review.history.first(std::min(review.history.plies(), ClusteringOptions::kUsualPlies)),
                        points_of(game, side), own.accuracy.value_or(0)};
  if (appearances_.empty()) scale_ = own.rating;
  for (const review::MoveReview& move : review.moves) {
    if (move.mover() != side || !move.labels.only_move) continue;
    const History history = review.history.first(move.ply);
    const Player player = player_at(game, move.ply, own.rating.on_lichess());
    appearance.positions.push_back(positions_.size());
    positions_.push_back(
        {number, move.ply, explain::forcing_part(history.last(1), move.best().pv), std::max(0.0, move.loss())});
    attempts_.push_back({move.peers.value().forecast.miss.value(), player.rating, move.labels.missed,
                         kinds_of(history, move.best(), player)});
  }
  appearances_.push_back(std::move(appearance));
  performances_.push_back(own.performance);
}

void PlayerRecord::add_openings(std::vector<OnlyMoveAttempt>& attempts) const {
  constexpr std::size_t kFewestGames = 10;
  for (const Color side : kColors) {
    std::vector<const Appearance*> played;
    std::vector<History> openings;
    for (const Appearance& appearance : appearances_) {
      if (appearance.side != side) continue;
      played.push_back(&appearance);
      openings.push_back(appearance.opening);
    }
    if (played.size() < kFewestGames) continue;
    for (const OpeningCluster& cluster : OpeningClusters(openings, {.most_if_chosen = 4}).list) {
      const PositionKind kind{"opening", "moves as " + std::string(name(side)) + " in games like " + cluster.name};
      for (const std::size_t game : cluster.games) {
        for (const std::size_t position : played[game]->positions) attempts[position].kinds.push_back(kind);
      }
    }
  }
}

std::vector<Period> PlayerRecord::trend(std::span<const OnlyMoveAttempt> attempts,
                                        std::span<const double> chances) const {
  constexpr std::size_t kMostPeriods = 8;
  constexpr std::size_t kFewestPositions = 60;
  std::vector<const Appearance*> dated;
  for (const Appearance& appearance : appearances_) {
    if (!appearance.date.empty()) dated.push_back(&appearance);
  }
  if (!dated.empty() && dated.front()->date > dated.back()->date) std::reverse(dated.begin(), dated.end());
  std::stable_sort(dated.begin(), dated.end(),
                   [](const Appearance* a, const Appearance* b) { return a->date < b->date; });
  std::size_t positions = 0;
  for (const Appearance* appearance : dated) positions += appearance->positions.size();
  const std::size_t count = std::min({kMostPeriods, positions / kFewestPositions, dated.size()});
  std::vector<Period> periods;
  for (std::size_t period = 0; count > 1 && period < count; ++period) {
    const std::size_t first = period * dated.size() / count;
    const auto games = std::span(dated).subspan(first, (period + 1) * dated.size() / count - first);
    std::vector<std::size_t> members;
    double accuracy = 0;
    for (const Appearance* game : games) {
      members.insert(members.end(), game->positions.begin(), game->positions.end());
      accuracy += game->accuracy / static_cast<double>(games.size());
    }
    periods.push_back(
        {games.front()->date, games.back()->date, games.size(), accuracy, {attempts, chances, std::move(members)}});
  }
  return periods;
}

PlayerProfile PlayerRecord::profile(const Yardstick& yardstick, const human::StrengthModel& strength,
                                    const PlanKeeping& keeping) const {
  std::vector<OnlyMoveAttempt> attempts = attempts_;
  add_openings(attempts);
  BlindSpots spots(attempts);
  std::vector<std::size_t> all;
  double ratings = 0;
  for (const OnlyMoveAttempt& attempt : attempts) {
    all.push_back(all.size());
    ratings += attempt.rating;
  }
  PlayerProfile profile{.games = seen_.size() - later_games_,
                        .duplicates = duplicates_,
                        .rating = scale_,
                        .positions = positions_,
                        .attempts = attempts,
                        .spots = spots,
                        .overall = {attempts, spots.at_rating, all},
                        .trend = trend(attempts, spots.at_rating)};
  if (!all.empty())
    profile.rating.own = scale_.from_lichess(static_cast<int>(std::lround(ratings / static_cast<double>(all.size()))));
  for (const Appearance& appearance : appearances_) {
    profile.points += appearance.points.value_or(0);
    profile.finished += appearance.points ? 1 : 0;
    profile.accuracy += appearance.accuracy / static_cast<double>(appearances_.size());
  }
  if (!performances_.empty()) profile.plays_like = scale_.roughly_from_lichess(strength.estimate(performances_).rating);
  auto [accounts, later] = ledger_.accounts().split([&](const Ledger::Entry& entry) { return is_early(entry.date); });
  profile.plan = make_plan(accounts, yardstick, shown_in_only_moves(profile.spots.findings));
  follow_kept_plan(profile.plan, accounts, yardstick, keeping);
  for (PlanItem& item : profile.plan.items) {
    if (baseline_.empty()) continue;
    item.start = baseline_;
    item.since.emplace(item.total, item.target, later.entries, yardstick);
  }
  profile.blind_spots = list_blind_spots(profile.plan, profile.spots.findings);
  profile.sound_moves = std::move(accounts.sound);
  profile.plan.duplicates = duplicates_;
  profile.errors = std::move(accounts.errors);
  return profile;
}

}  // namespace blindspot::study
