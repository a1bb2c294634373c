#include "core/study/plan/examples.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace blindspot::study {
namespace {

bool shows(Cause cause, const PlayerError& error) {
  constexpr std::size_t kOpeningPlies = 24;
  constexpr int kClearlyAhead = 200;
  const explain::Idea* idea = error.why->reason();
  if (cause == Cause::RepeatedOpeningErrors) return true;
  if (idea == nullptr || error.was_lost) return false;
  if (cause == Cause::Converting) return error.why->before.clamped() >= kClearlyAhead;
  if (cause != Cause::Opening) return true;
  return error.ply < kOpeningPlies && !idea->gain && topic_of(idea->id) != explain::Topic::Capture;
}

}  // namespace

std::vector<PlanExample> examples_of(Cause cause, const Ledger::Accounts& accounts) {
  constexpr std::size_t kMost = 5;
  std::map<std::pair<std::size_t, std::size_t>, const PlayerError*> errors;
  for (const PlayerError& error : accounts.errors) errors[{error.game, error.ply}] = &error;

  std::vector<std::pair<double, PlanExample>> found;
  for (const Ledger::Entry& entry : accounts.entries) {
    for (const Loss& loss : entry.costs.losses) {
      if (loss.cause != cause) continue;
      PlanExample example{entry.game, loss.ply, entry.opponent, nullptr, {}, loss.points, loss.time, entry.costs.clock};
      const auto known = errors.find({entry.game, loss.ply});
      if (cause == Cause::LosingOnTime || cause == Cause::BurningTime) {
        found.emplace_back(loss.points, example);
      } else if (known != errors.end() && shows(cause, *known->second)) {
        const PlayerError& error = *known->second;
        example.why = error.why;
        example.glyph = error.glyph;
        for (auto before = std::make_reverse_iterator(known);
             cause == Cause::Collapsing && !example.earlier && before != errors.rend(); ++before) {
          if (before->second->glyph == Glyph::Mistake || before->second->glyph == Glyph::Blunder)
            example.earlier = before->second->why;
        }
        found.emplace_back(error.loss * (1.5 - error.miss_chance) * (error.refutation.empty() ? 0.5 : 1), example);
      }
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<PlanExample> examples;
  for (const auto& candidate : found) {
    const PlanExample& example = candidate.second;
    const auto is_like = [&](const PlanExample& other) {
      return other.game == example.game ||
             (cause == Cause::RepeatedOpeningErrors && other.why->position().repeats(example.why->position()));
    };
    if (examples.size() < kMost && std::none_of(examples.begin(), examples.end(), is_like)) examples.push_back(example);
  }
  return examples;
}

}  // namespace blindspot::study
