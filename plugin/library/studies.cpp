#include "plugin/library/studies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/human/habits.hpp"
#include "plugin/library/packing.hpp"

namespace blindspot::library {
namespace {

constexpr std::string_view kBeforeEngine = "; ";

std::string checksum_of(const std::string& text) { return fmt::format("{:016x}", stable_hash(text)); }

std::string settings_stamp_of(const CurrentAnalyst::Stamped& current) {
  return fmt::format("format {}, {}{}", packing_format(), current.settings_stamp, kBeforeEngine);
}

std::string stamp_of(const CurrentAnalyst::Stamped& current) {
  return settings_stamp_of(current) + current.analyst->engine_stamp();
}

}  // namespace

Studies::Studies(Library& library, CurrentAnalyst& analyst, Forms forms)
    : library_(library), analyst_(analyst), forms_(forms) {
  // Until the engine has started, it is taken to be the same as last time.
  const std::string last = library.reviews.stamp();
  const std::size_t engine = last.find(kBeforeEngine);
  library.reviews.set_stamp(settings_stamp_of(analyst.stamped()) +
                            (engine == std::string::npos ? "" : last.substr(engine + kBeforeEngine.size())));
}

void Studies::check_stamp() { library_.reviews.set_stamp(stamp_of(analyst_.stamped())); }

Game Studies::rated_game(const StoredGame& stored) {
  Game game = stored.game();
  const auto rating = library_.people.get(stored.place.person).rating;
  for (const Color side : kColors) {
    if (rating && stored.place.judged[side] && !tagged_rating(game, side))
      game.set_tag(std::string(name(side)) + "Elo", fmt::format("{} ({})", rating->value, name(rating->scale)));
  }
  return game;
}

ReviewedGame Studies::review_anew(const StoredGame& stored, const api::Job& job) {
  check_stamp();
  const auto current = analyst_.stamped();
  const api::GameOptions options{.judged = stored.place.judged, .sides = api::Sides::Both};
  ReviewedGame reviewed{stored.game(), current.analyst->review(rated_game(stored), options, job)};
  library_.reviews.put(stored, stamp_of(current), reviewed.review);
  return reviewed;
}

ReviewedGame Studies::review(Id game, const api::Job& job) {
  // Both at once, since a review of another revision may have other moves.
  auto lock = library_.database.hold();
  const StoredGame stored = library_.games.get_live(game);
  auto known = library_.reviews.get(game, false);
  lock.unlock();
  try {
    check_stamp();
    if (known && library_.reviews.is_current(stored)) return {stored.game(), std::move(*known)};
    return review_anew(stored, job);
  } catch (const EngineError&) {
    if (!known) throw;
    return {stored.game(), std::move(*known)};
  }
}

void Studies::work_on(Id game, bool for_plan, const api::Job& job) {
  auto lock = library_.database.hold();
  const StoredGame stored = library_.games.get_live(game);
  auto known = library_.reviews.get(game, true);
  lock.unlock();
  const ReviewedGame reviewed = known ? ReviewedGame{stored.game(), std::move(*known)} : review_anew(stored, job);
  if (for_plan) library_.reviews.put_groundwork(stored, analyst_->groundwork(reviewed.game, reviewed.review, job));
}

std::string Studies::basis_of(std::span<const QueuedGame> games) {
  std::string text = library_.reviews.stamp();
  for (const QueuedGame& game : games) text += game.is_ready() ? fmt::format(" {}.{}", game.id, game.revision) : "";
  return checksum_of(text);
}

void Studies::make_plan(Id person, std::span<const QueuedGame> games, const api::Job& job) {
  const std::lock_guard one_at_a_time(planning_);
  const std::string basis = basis_of(games);
  study::PlayerRecord record;
  study::Groundwork of_games;
  for (const QueuedGame& game : games) {
    job.throw_if_stopped();
    if (!game.is_ready()) continue;
    auto lock = library_.database.hold();
    const StoredGame stored = library_.games.get(game.id);
    const auto review = library_.reviews.get(game.id, true);
    auto groundwork = library_.reviews.groundwork(game.id);
    lock.unlock();
    if (!review || !groundwork) return;  // it has changed meanwhile, and will be worked on again
    record.add(game.id, stored.game(), *review);
    of_games.add(std::move(*groundwork));
  }
  // Only a plan of all the games is kept, and only such a one may change what is kept.
  const bool is_final = std::all_of(games.begin(), games.end(), [](const QueuedGame& game) {
    return game.is_ready() || game.state == ReviewState::Failed;
  });
  study::KeptPlan kept = library_.plans.of(person);
  study::PlayerProfile profile = analyst_->profile(record, {&kept, is_final && games.size() < kPlannedGames, is_final});
  if (person == kNobody) profile.plan.items.clear();
  study::Groundwork known = of_games;
  known.add(spare_);
  const Document cards{basis, forms_.cards(analyst_->drill(profile, known, job))};
  std::erase_if(known.alternatives, [&](const auto& entry) { return of_games.alternatives.contains(entry.first); });
  std::erase_if(known.traits, [&](const auto& entry) { return of_games.traits.contains(entry.first); });
  spare_ = std::move(known);
  const Document plan{basis, person == kNobody || profile.games == 0 ? "null" : forms_.profile(profile)};
  const Document exercises{basis, forms_.exercises(profile)};
  library_.database.transaction([&] {
    library_.reviews.put_document(person, "profile", plan);
    library_.reviews.put_document(person, "exercises", exercises);
    if (is_final && person != kNobody) library_.plans.put(person, kept);
    library_.reviews.put_document(person, "cards", cards);
    library_.reviews.set_studied(person, library_.reviews.counts(person).reviewed);
  });
}

Studies::OwnGames Studies::own_games(Id person, std::size_t most) {
  if (library_.people.get(person).id == kNobody) throw UsageError("these games are not one player's");
  OwnGames own{library_.games.of(person, most)};
  std::erase_if(own.stored, [](const StoredGame& game) { return game.counted == false; });
  std::string text = analyst_.stamped().settings_stamp;
  for (const StoredGame& game : own.stored) text += fmt::format(" {}.{}", game.id, game.revision);
  own.basis = checksum_of(text);
  return own;
}

std::vector<human::OwnGame> Studies::parsed(const OwnGames& own) {
  std::vector<human::OwnGame> games;
  for (auto stored = own.stored.rbegin(); stored != own.stored.rend(); ++stored) {
    const Game game = rated_game(*stored);
    for (const Color side : kColors) {
      if (stored->place.judged[side])
        games.push_back({game, side, analyst_->config().rating.rating_of(game, side).on_lichess()});
    }
  }
  return games;
}

std::string Studies::kept(Id person, const std::string& kind, const std::string& inputs,
                          const std::function<std::string()>& make) {
  auto known = library_.reviews.document(person, kind);
  try {
    check_stamp();
  } catch (const EngineError&) {
    if (!known) throw;
    return std::move(known->text);
  }
  const std::string basis = checksum_of(library_.reviews.stamp() + inputs);
  if (known && known->basis == basis) return std::move(known->text);
  Document made{basis, make()};
  library_.reviews.put_document(person, kind, made);
  return std::move(made.text);
}

Studies::OwnGames Studies::opening_games(Id person) {
  OwnGames own = own_games(person, study::Repertoire::kGamesLookedAt);
  if (own.stored.empty()) throw UsageError("there are no games of theirs to look at");
  return own;
}

std::string Studies::openings(Id person, const api::Job& job) {
  const OwnGames own = opening_games(person);
  return kept(person, "openings", own.basis, [&] { return forms_.openings(analyst_->openings(parsed(own), {}, job)); });
}

api::Preparation Studies::preparation(Id person, const api::PreparationWish& wish, const api::Job& job) {
  return analyst_->prepare(parsed(opening_games(person)), wish, job);
}

std::string Studies::preparation_text(Id person, const api::PreparationWish& wish, const api::Job& job) {
  std::string kind = "preparation";
  std::string inputs = opening_games(person).basis;
  for (const Color side : kColors) {
    if (wish.searched[side]) kind += fmt::format(" {}", name(side));
    const study::Repertoire own = wish.repertoires[side].value_or(study::Repertoire());
    for (const auto& [position, entry] : own.entries())
      inputs += fmt::format("{}{}{}", name(side), position, join(entry.moves, ""));
  }
  return kept(person, kind, inputs, [&] { return forms_.preparation(preparation(person, wish, job)); });
}

std::optional<human::Person> Studies::model_of(Id person, const api::Job& job) {
  const OwnGames own = own_games(person, human::Habits::kMostGames);
  if (own.stored.empty()) return std::nullopt;
  const std::lock_guard lock(learning_);
  if (own.basis != model_basis_) model_ = analyst_->person(parsed(own), job);
  model_basis_ = own.basis;
  return model_;
}

human::Rating Studies::rating_of(const Person& person) {
  human::RatingSettings settings = analyst_->config().rating;
  if (person.rating) {
    settings.given = person.rating->value;
    settings.scale = person.rating->scale;
    return settings.rating_of(Game(), Color::White);
  }
  const auto lock = library_.database.hold();
  const auto newest = library_.games.newest_rated(person.id);
  if (newest)
    return settings.rating_of(newest->game(), newest->place.judged[Color::White] ? Color::White : Color::Black);
  return settings.rating_of(Game(), Color::White);
}

}  // namespace blindspot::library
