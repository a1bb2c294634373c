#include "plugin/server/library_json.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/remarks.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::server {
namespace {

using render::Json;
using render::or_null;
using render::to_text;

Json account_json(App& app, const library::Alias& alias, std::size_t games) {
  const library::Account& account = alias.account.value();
  return {{"source", alias.source()},         {"games", games},
          {"asked", account.is_asked},        {"status", account.is_asked ? app.fetcher.status(alias.id) : ""},
          {"fetched_at", account.fetched_at}, {"added", account.added},
          {"failed", account.has_failed},     {"message", account.message}};
}

Json player_json(App& app, const library::Person& person) {
  library::Library& library = app.library;
  const library::GameCounts counts = library.reviews.counts(person.id);
  const bool is_opponent = person.standing == library::Standing::Opponent;
  const human::Rating rating = app.studies.rating_of(person);
  Json json{{"id", person.id},
            {"name", person.name},
            {"key", library::Handle{"", person.name}.key()},
            {"standing", name(person.standing)},
            {"opponent", is_opponent},
            {"rating", {{"value", rating.own}, {"scale", name(rating.scale)}, {"assumed", rating.assumed}}},
            {"rating_on_lichess", rating.on_lichess()},
            {"stated_rating", nullptr},
            {"counts_casual", person.counts_casual},
            {"games", counts.games},
            {"reviewed", counts.reviewed},
            {"waiting", is_opponent ? 0 : counts.waiting},
            {"outdated", is_opponent ? 0 : counts.outdated},
            {"failed", counts.failed},
            {"uncounted", counts.uncounted},
            {"deleted", counts.deleted},
            {"studied", library.reviews.studied(person.id)},
            {"plan_basis", library.reviews.basis(person.id, "cards")},
            {"aliases", Json::array()},
            {"accounts", Json::array()}};
  if (person.rating) json["stated_rating"] = {{"value", person.rating->value}, {"scale", name(person.rating->scale)}};
  for (const library::Alias& alias : library.people.aliases_of(person.id)) {
    const std::size_t games = library.games.count_by(alias.id);
    json["aliases"].push_back({{"id", alias.id},
                               {"site", alias.handle.site},
                               {"name", alias.handle.name},
                               {"key", alias.handle.key()},
                               {"games", games}});
    if (alias.account) json["accounts"].push_back(account_json(app, alias, games));
  }
  return json;
}

Json preferences_json(const library::Settings& settings, const api::Config& config) {
  return {{"looks", Json(settings.looks.json())},
          {"preset", settings.engine.preset},
          {"depth", config.analysis.limits.depth},
          {"cores", config.pool.jobs},
          {"most_cores", api::Config().pool.jobs},
          {"contact", settings.sites.contact},
          {"has_lichess_token", !settings.sites.lichess_token.empty()},
          {"has_proxy", !settings.sites.proxy.empty()}};
}

std::string summary_of(const library::Import& import) {
  const std::size_t left_out = import.left_out();
  std::vector<std::string> reasons;
  const auto add = [&](std::size_t games, const char* of_one, const char* of_more) {
    if (games == 0) return;
    const std::string subject = games < left_out ? std::to_string(games) : games == 1 ? "it" : "they";
    reasons.push_back(subject + ' ' + (games == 1 ? of_one : of_more));
  };
  add(import.known, "was here already", "were here already");
  add(import.deleted, "was deleted here", "were deleted here");
  add(import.of_strangers, "is between other players", "are between other players");
  add(import.unreadable, "could not be read", "could not be read");
  return fmt::format("Added {} of {}, updated {}, left out {}{}{}.", import.added,
                     import.added + import.updated + left_out, import.updated, left_out,
                     left_out > 0 ? ", because " : "", join(reasons, ", and "));
}

}  // namespace

std::string state_text(App& app) {
  const std::string fault = app.reviewer.fault();
  Json backups{{"days", app.backups.days()}, {"copies", Json::array()}, {"fault", app.backups.fault()}};
  for (const auto& [name, person] : app.backups.copies())
    backups["copies"].push_back({{"name", name}, {"person", person}});
  const auto lock = app.library.database.hold();
  Json players;
  for (const library::Person& person : app.library.people.all()) players.push_back(player_json(app, person));
  const library::Settings settings = app.library.settings();
  const std::string loss = app.library.loss();
  const std::string offer = backups["days"].empty()
                                ? "; there is no backup"
                                : "; the backup of " + backups["days"][0].get<std::string>() + " can be restored";
  return to_text(
      {{"players", std::move(players)},
       {"settings", {{"paused", settings.is_paused}, {"theme", settings.theme}, {"player", or_null(settings.person)}}},
       {"fault", fault.empty() && !loss.empty() ? loss + offer : fault},
       {"loss", loss},
       {"preferences", preferences_json(settings, app.analyst->config())},
       {"backups", std::move(backups)}});
}

std::string player_text(App& app, library::Id person) {
  return to_text(player_json(app, app.library.people.get(person)));
}

std::string rows_text(std::span<const library::ListedGame> games) {
  Json rows = Json::array();
  for (const library::ListedGame& game : games)
    rows.emplace_back(render::row_json(game.id, game.row))
        .update({{"casual", game.is_casual}, {"counted", game.is_counted}, {"fault", game.fault}});
  return to_text(rows);
}

std::string record_text(App& app, library::Id game) {
  const library::StoredGame stored = app.library.games.get(game);
  const Game parsed = stored.game();
  const auto& [white, black] = stored.place.judged.values;
  const bool counts_by_itself = !is_casual(parsed) || app.library.people.get(stored.place.person).counts_casual;
  return to_text({{"index", stored.id},
                  {"player", stored.place.person},
                  {"side", white && black ? "both"
                           : white        ? "white"
                                          : "black"},
                  {"casual", is_casual(parsed)},
                  {"counted", stored.counted.value_or(counts_by_itself)},
                  {"deleted", stored.is_deleted},
                  {"tags", render::tags_json(parsed)},
                  {"comment", remarks_in(parsed.main_line.comments_before).prose}});
}

std::string import_text(const library::Import& import) {
  return to_text({{"player", import.person},
                  {"first_game", import.first_game},
                  {"newest", {{"player", import.newest.person}, {"game", import.newest.game}}},
                  {"games", import.added + import.updated + import.known},
                  {"added", import.added},
                  {"updated", import.updated},
                  {"left_out", import.left_out()},
                  {"summary", summary_of(import)},
                  {"messages", import.messages.all()}});
}

std::string survey_text(const library::Survey& survey) {
  Json all = Json::array();
  for (const auto& [handle, games, person] : survey.names)
    all.push_back({{"site", handle.site},
                   {"name", handle.name},
                   {"key", handle.key()},
                   {"games", games},
                   {"player", or_null(person)}});
  return to_text({{"games", survey.games}, {"of_strangers", survey.of_strangers}, {"names", std::move(all)}});
}

}  // namespace blindspot::server
