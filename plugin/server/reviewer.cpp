#include "plugin/server/reviewer.hpp"

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "plugin/api/batch.hpp"
#include "plugin/render/drill_json.hpp"
#include "plugin/render/game_json.hpp"
#include "plugin/render/profile_json.hpp"
#include "plugin/render/repertoire_json.hpp"

namespace blindspot::server {
namespace {

/// The openings are those of so many of a player's newest games.
constexpr std::size_t kOpeningGames = 500;

struct Reviewed {
  Id id;
  Game game;
  review::GameReview review;
};

Reviewed review_of(const StoredGame& stored, api::Analyst& analyst, const api::Job& job) {
  Game game = stored.game();
  review::GameReview review = analyst.review(game, {stored.judged}, job);
  return {stored.id, std::move(game), std::move(review)};
}

/// Several at a time. `take` is given no review if the engine failed on the game.
template <class Take>
void review_each(const std::vector<StoredGame>& games, api::Analyst& analyst, const api::Job& job, Take take) {
  struct Record {
    api::Origin origin;
    const StoredGame* game;
  };
  auto next = games.begin();
  analyst.batch(job).run(
      [&] {
        return next == games.end() ? std::nullopt : std::optional(Record{{}, &*next++});
      },
      [&](const Record& record) -> std::optional<Reviewed> {
        try {
          return review_of(*record.game, analyst, job);
        } catch (const EngineError&) {
          return std::nullopt;
        }
      },
      [&](const Record& record, const std::optional<Reviewed>& found) { take(*record.game, found); });
}

void keep(const Reviewed& found, Library& library) {
  library.put_review(found.id, render::game_row_json(found.id, found.game, found.review),
                     render::report_game_json(found.id, found.game, found.review));
}

/// A first plan comes early, and then a better one whenever the games have doubled.
bool needs_study(const Json& player) {
  const std::size_t studied = player["studied"];
  const std::size_t reviewed = player["reviewed"];
  if (player["opponent"] || reviewed == studied) return false;
  return player["waiting"] == 0 ||
         (studied < Reviewer::kStudiedGames &&
          reviewed >= std::clamp(2 * studied, study::Plan::kFewestGames, Reviewer::kStudiedGames));
}

}  // namespace

Reviewer::Reviewer(Library& library, api::Analyst& analyst)
    : library_(library), analyst_(analyst), thread_([this](const std::stop_token& stop) { work(stop); }) {}

std::string Reviewer::review(Id game) {
  if (auto known = library_.review(game)) return std::move(*known);
  keep(review_of(library_.game(game), analyst_, {}), library_);
  return library_.review(game).value();
}

api::GameInput Reviewer::games_for_openings(Id player) {
  if (player == Library::kNobody) throw UsageError("these games are not one player's");
  std::string pgn;
  for (const StoredGame& game : library_.games_of(player, kOpeningGames)) pgn += game.pgn;
  return api::GameInput::from_text("the games", std::move(pgn), {}, {.players = {library_.name_of(player)}});
}

std::string Reviewer::openings(Id player, const api::Job& job) {
  if (auto known = library_.result(player, "openings")) return std::move(*known);
  api::GameInput games = games_for_openings(player);
  const Json found = render::openings_json(analyst_.openings(games, {}, job));
  library_.put_result(player, "openings", found);
  return render::to_text(found);
}

std::string Reviewer::preparation(Id player) {
  if (auto known = library_.result(player, "preparation")) return std::move(*known);
  api::GameInput games = games_for_openings(player);
  const Json found = render::preparation_json(analyst_.prepare(games));
  library_.put_result(player, "preparation", found);
  return render::to_text(found);
}

void Reviewer::set_paused(bool paused) {
  const std::lock_guard lock(mutex_);
  library_.put_setting("paused", paused);
  if (paused) step_.request_stop();
}

std::string Reviewer::fault() {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void Reviewer::review_some(const std::vector<StoredGame>& games, const api::Job& job) {
  review_each(games, analyst_, job, [&](const StoredGame& game, const std::optional<Reviewed>& found) {
    if (found) return keep(*found, library_);
    library_.give_up_review(game.id);
  });
}

void Reviewer::study(Id player, std::size_t reviewed, const api::Job& job) {
  // The searches come from the cache, so this takes a small part of the time of the first review.
  study::PlayerRecord record;
  review_each(library_.games_of(player, kStudiedGames, true), analyst_, job,
              [&](const StoredGame& /*game*/, const std::optional<Reviewed>& found) {
                if (found) record.add(found->id, found->game, found->review);
              });
  study::PlayerProfile profile = analyst_.profile(record);
  if (player == Library::kNobody) profile.plan.items.clear();
  const Json cards = render::report_cards_json(analyst_.drill(profile, job));
  library_.transaction([&] {
    if (player != Library::kNobody) library_.put_result(player, "profile", render::profile_json(profile));
    library_.put_result(player, "cards", cards);
    library_.finish_study(player, reviewed);
  });
}

bool Reviewer::take_step(const api::Job& job) {
  constexpr std::size_t kGamesInAStep = 10;
  const Json players = library_.players();
  for (const Json& player : players) {
    if (!needs_study(player)) continue;
    study(player["id"], player["reviewed"], job);
    return true;
  }
  if (const auto games = library_.games_to_review(kGamesInAStep); !games.empty()) {
    review_some(games, job);
    return true;
  }
  for (const Json& player : players) {
    if (player["id"] == Library::kNobody || library_.result(player["id"], "openings")) continue;
    try {
      openings(player["id"], job);
    } catch (const Cancelled&) {
      throw;
    } catch (const Error&) {
      continue;  // as when no game starts as usual. Whoever asks for them is told why
    }
  }
  return false;
}

void Reviewer::work(const std::stop_token& stop) {
  const std::stop_callback pass_on(stop, [this] {
    const std::lock_guard lock(mutex_);
    step_.request_stop();
  });
  for (;;) {
    std::unique_lock lock(mutex_);
    if (stop.stop_requested()) return;
    auto seen = library_.changes().count();
    step_ = {};
    const api::Job job{step_.get_token(), pool::Priority::Background};
    lock.unlock();
    bool has_more = false;
    std::string fault;
    try {
      has_more = library_.settings()["paused"] == false && take_step(job);
    } catch (const Cancelled&) {
      has_more = true;
    } catch (const NotFound&) {
      has_more = true;  // the player was removed meanwhile
    } catch (const std::exception& error) {
      fault = error.what();
    }
    lock.lock();
    if (std::exchange(fault_, fault) != fault) {
      library_.changes().announce();
      ++seen;
    }
    lock.unlock();
    if (!has_more) library_.changes().wait(seen, stop);
  }
}

}  // namespace blindspot::server
