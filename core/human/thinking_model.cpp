#include "core/human/thinking_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/base/error.hpp"
#include "core/features/situation.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"
#include "core/openings/book.hpp"

namespace blindspot::human {
namespace {

/// Seconds that are added before a log is taken, since many moves take none.
constexpr double kInstant = 0.4;

/// The training games are hardly ever longer than 15+10. A longer game is taken as one of those in slow motion.
double slow_motion_of(TimeControl control) {
  constexpr double kLongest = 1300;  // seconds
  return std::max(control.expected_duration() / kLongest, 1.0);
}

void add_clock_face(const ClockFace& clock, learn::Features& features) {
  const double slow_motion = slow_motion_of(clock.control);
  const auto log_of = [&](double seconds) { return std::log(seconds / slow_motion + kInstant); };
  const double duration = std::max(clock.control.expected_duration(), 1);
  const double left = std::min(clock.left, duration);
  features.begin("clock");
  features.add("duration", log_of(duration));
  features.add("increment", log_of(clock.control.increment));
  features.add("left", log_of(left));
  features.add("share_left", 4 * left / duration);
  features.add("used", log_of(std::max(clock.control.base - left, 0.0)));
  features.add("lead", clock.their_left ? std::optional(std::clamp(log_of(left) - log_of(*clock.their_left), -3.0, 3.0))
                                        : std::nullopt);
  features.add("their_think",
               clock.their_think ? std::optional(log_of(std::min(*clock.their_think, duration))) : std::nullopt);
}

void add_stage(const History& history, learn::Features& features) {
  const int number = history.current().move_number();
  features.begin("stage");
  features.add("first_move", number == 1 ? 3 : 0);
  features.add("log_number", std::log(std::min(number, 100)));
  features.add("in_book", history.plies() > 0 && openings::plies_in_book(history) == history.plies());
}

/// How obvious the choice is to people, and whether they expected the last move.
void add_obviousness(const Policy& policy, const History& history, const Player& player, analysis::Iterations shallow,
                     learn::Features& features) {
  const Policy::View view = policy.view(history);
  const MoveOdds odds = view.odds(player);
  const std::vector<std::size_t> ranking = odds.ranking();
  const auto bounded = [](double chance) { return std::clamp(learn::logit(chance), -7.0, 7.0); };
  features.begin("policy");
  features.add("favourite", bounded(odds.played[ranking[0]]));
  features.add("second", ranking.size() > 1 ? bounded(odds.played[ranking[1]]) : -7);
  features.add("entropy", odds.entropy());
  features.add("moves", std::log(ranking.size()));
  features.add("mistake", bounded(odds.mistake_chance()));
  features.add("favourite_looks_bad", bounded(odds.mistaken[ranking[0]]));
  features.add("best", shallow.empty()
                           ? std::nullopt
                           : std::optional(bounded(odds.played[view.index_of(shallow.back().best().move())])));
  const Move favourite = view.moves()[ranking[0]];
  const Position& position = history.current();
  features.add("favourite_takes", position.victim(favourite).has_value());
  features.add("favourite_checks", position.after(favourite).in_check());
  features.add("favourite_is_pawn", position.board().role_on(favourite.from()) == Role::Pawn);
  features::add_move_character(view.context(), favourite, features);
  features::add_position(view.context(), features);

  features.begin("last");
  const bool is_known = history.plies() > 0 && !history.moves().back().is_null();
  const auto before = is_known ? std::optional(policy.view(history.first(history.plies() - 1))) : std::nullopt;
  const MoveOdds theirs = before ? before->odds({player.rating, player.time_control}) : MoveOdds();
  const std::size_t played = before ? before->index_of(history.moves().back()) : 0;
  features.add("chance", before ? std::optional(bounded(theirs.played[played])) : std::nullopt);
  features.add("risk", before ? std::optional(bounded(theirs.mistaken[played])) : std::nullopt);
  features.add("entropy", before ? std::optional(theirs.entropy()) : std::nullopt);
  features.add("took", view.context().recent[0].victim.has_value());
  features.add("we_took", view.context().recent[1].victim.has_value());
}

}  // namespace

std::optional<ClockFace> ClockFace::at(const GameClocks& clocks, std::size_t ply, Color mover) {
  const auto& control = clocks.controls[mover];
  if (!control || !clocks.moves[ply].before || control->speed() == Speed::Correspondence) return std::nullopt;
  const MoveClock theirs = ply > 0 ? clocks.moves[ply - 1] : MoveClock();
  return ClockFace{*control, *clocks.moves[ply].before, theirs.after, theirs.spent};
}

ThinkingInputs::ThinkingInputs(const Policy& policy, const History& history, const Player& player,
                               const ClockFace& clock, analysis::Iterations iterations)
    : even_share(clock.left / 40 + clock.control.increment / 2.0) {
  const analysis::Iterations shallow = features::shallow_part(iterations);
  add_clock_face(clock, features);
  add_stage(history, features);
  features.begin("player");
  features.add("rating", std::clamp(player.rating, 600, 2800));
  add_obviousness(policy, history, player, shallow, features);
  features::add_search(shallow, features);
}

double ThinkingInputs::label_of(double seconds) const {
  return std::log((seconds + kInstant) / (even_share + kInstant));
}

double ThinkingInputs::seconds_of(double label) const {
  return std::max(std::exp(std::clamp(label, -8.0, 2.0)) * (even_share + kInstant) - kInstant, 0.0);
}

ThinkingModel ThinkingModel::train(const learn::Dataset& examples, std::uint64_t seed, int threads) {
  constexpr std::size_t kFewest = 200;
  if (examples.size() < kFewest)
    throw ModelError(
        fmt::format("too little to learn from: {} moves with a time; it takes {}", examples.size(), kFewest));
  std::vector<std::size_t> all(examples.size());
  std::iota(all.begin(), all.end(), 0);
  return ThinkingModel({examples, {{64, 64}, {{std::move(all), 25, 0.004F}}, 0.3F, 2, seed, threads}});
}

ThinkingModel ThinkingModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  return ThinkingModel(learn::Regressor(reader));
}

std::string ThinkingModel::save() const {
  learn::ModelWriter writer(kKind);
  regressor_.save(writer);
  return writer.finish();
}

}  // namespace blindspot::human
