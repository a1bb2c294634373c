#include "core/study/plan/sound_move.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/chess/legal_moves.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::study {
namespace {

/// The pieces that the opponent could take after the move; none if any capture wins something.
int pieces_in_contact(const review::MoveReview& move) {
  const Position after = move.position.after(move.played);
  int pieces = 0;
  for (const Move reply : legal_moves(after)) {
    const auto victim = after.board().at(reply.to());
    if (!victim || victim->color == after.turn()) continue;
    if (tactics::exchange_value(after, reply) > 0) return 0;
    pieces += victim->role == Role::Pawn ? 0 : 1;
  }
  return pieces;
}

}  // namespace

std::vector<SoundMove> sound_moves_in(std::size_t game, const review::GameReview& review, Color side) {
  constexpr std::size_t kOpeningPlies = 14;
  constexpr int kDecided = 400;
  constexpr double kSlightLoss = 2;  // Win% points
  constexpr double kEasy = 0.05;
  std::vector<double> usual_times;
  for (const review::MoveReview& move : review.moves) {
    if (move.mover() == side && move.time.usual) usual_times.push_back(*move.time.usual);
  }
  std::sort(usual_times.begin(), usual_times.end());
  const review::MoveReview* safe = nullptr;
  const review::MoveReview* easy = nullptr;
  int most_contact = 0;
  for (const review::MoveReview& move : review.moves) {
    if (move.mover() != side || !move.peers || move.ply < kOpeningPlies || move.position.in_check()) continue;
    if (move.is_error() || move.loss() > kSlightLoss || std::abs(move.best().score.clamped()) > kDecided) continue;
    if (const int contact = pieces_in_contact(move); contact > most_contact) {
      most_contact = contact;
      safe = &move;
    }
    // The one that took the longest teaches most.
    const bool is_easy = move.peers->forecast.mistake_chance < kEasy && move.time.spent && move.time.usual &&
                         *move.time.usual <= usual_times[usual_times.size() / 2];
    if (is_easy && (easy == nullptr || move.time.spent > easy->time.spent)) easy = &move;
  }
  std::vector<SoundMove> found;
  const auto add = [&](SoundMove::Kind kind, const review::MoveReview& move) {
    found.push_back({kind, game, move.ply, review.history.first(move.ply).last(1), move.played, move.time,
                     move.peers->forecast.mistake_chance});
  };
  if (safe != nullptr) add(SoundMove::Kind::Safe, *safe);
  if (easy != nullptr && easy != safe) add(SoundMove::Kind::Easy, *easy);
  return found;
}

}  // namespace blindspot::study
