#include "core/study/drill/exercise.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <set>

#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

constexpr int kWon = 300;  // centipawns

constexpr std::array kUnsafeCauses{Cause::HangingPieces, Cause::LoosePawns,    Cause::IgnoringThreats, Cause::Exchanges,
                                   Cause::AllowingMates, Cause::AllowingForks, Cause::AllowingPins};
constexpr std::array kClockCauses{Cause::Haste, Cause::TimeTrouble, Cause::LosingOnTime, Cause::BurningTime};

bool is_plainly_unsafe(const PlayerError& error) {
  constexpr std::size_t kMostPlies = 3;
  return !error.refutation.empty() && error.refutation.size() <= kMostPlies && !error.why->position().in_check() &&
         std::find(kUnsafeCauses.begin(), kUnsafeCauses.end(), error.causes[0]) != kUnsafeCauses.end();
}

bool was_rushed(const PlayerError& error) {
  constexpr double kCritical = 0.3;
  return error.mistake_chance >= kCritical && error.time.spent && error.time.spent < error.time.usual;
}

bool is_worth_playing_out(const PlayerError& error) {
  constexpr int kLevel = 100;
  const int before = error.why->before.clamped();
  const int after = error.why->after.clamped();
  if (error.why->before.mates()) return false;
  const bool is_ending = error.causes[0] >= Cause::PawnEndings && error.causes[0] <= Cause::OtherEndings;
  if (before >= kWon) return (is_ending && after < kLevel) || error.has_cause(Cause::Converting);
  return is_ending && std::abs(before) <= kLevel && after <= -kWon;
}

}  // namespace

std::string Exercise::id() const { return position_id(history.current()) + '-' + std::string(name(kind)); }

bool Exercise::must_be_won() const { return why->before.clamped() >= kWon; }

std::string_view name(Exercise::Kind kind) {
  constexpr std::array<std::string_view, 3> kNames{"safety", "pause", "play-out"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<Exercise> exercises_for(std::span<const PlayerError> errors, std::span<const SoundMove> sound) {
  constexpr std::size_t kMostErrors = 40;
  std::vector<const PlayerError*> costliest;
  for (const PlayerError& error : errors) {
    if (error.is_serious && !error.was_lost) costliest.push_back(&error);
  }
  std::stable_sort(costliest.begin(), costliest.end(),
                   [](const PlayerError* a, const PlayerError* b) { return a->loss > b->loss; });

  std::vector<Exercise> exercises;
  std::set<std::string> ids;
  const auto add = [&](const Exercise& exercise) {
    if (ids.insert(exercise.id()).second) exercises.push_back(exercise);
  };
  const auto add_kind = [&](Exercise::Kind kind, bool (*fits)(const PlayerError&),
                            std::optional<SoundMove::Kind> mixed_with, std::span<const Cause> causes) {
    const std::size_t first = exercises.size();
    const std::vector<Cause> shared(causes.begin(), causes.end());
    for (const PlayerError* error : costliest) {
      if (exercises.size() - first == kMostErrors || !fits(*error)) continue;
      add({kind, error->better.history, error->played, error->game, error->ply,
           kind == Exercise::Kind::Pause ? shared : error->causes, error->why, error->time, error->mistake_chance});
    }
    const std::size_t most = 2 * (exercises.size() - first);
    for (const SoundMove& move : sound) {
      if (move.kind == mixed_with && exercises.size() - first < most)
        add({kind, move.history, move.played, move.game, move.ply, shared, nullptr, move.time, move.mistake_chance});
    }
  };
  add_kind(Exercise::Kind::Safety, is_plainly_unsafe, SoundMove::Kind::Safe, kUnsafeCauses);
  add_kind(Exercise::Kind::Pause, was_rushed, SoundMove::Kind::Easy, kClockCauses);
  add_kind(Exercise::Kind::PlayOut, is_worth_playing_out, std::nullopt, {});
  return exercises;
}

}  // namespace blindspot::study
