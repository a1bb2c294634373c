#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/practice_stock.hpp"
#include "plugin/render/drill_json.hpp"
#include "plugin/render/report.hpp"
#include "plugin/render/review_json.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

/// Throws NotFound.
library::Person trainee_in(App& app, const Request& request) { return app.library.people.get(request.id); }

std::string list_of(App& app, const Request& request, const std::string& kind) {
  return app.library.reviews.document(trainee_in(app, request).id, kind).value_or(library::Document{"", "[]"}).text;
}

std::string get_cards(App& app, const Request& request) { return list_of(app, request, "cards"); }

std::string get_exercises(App& app, const Request& request) { return list_of(app, request, "exercises"); }

std::string get_practice(App& app, const Request& request) {
  const auto& stock = api::practice_stock();
  const library::Person person = trainee_in(app, request);
  study::PracticeWish wish{.count = static_cast<std::size_t>(request.number("count", 1, 100).value_or(1))};
  wish.rating = request.number("rating", 0, 4000).value_or(app.studies.rating_of(person).on_lichess());
  // Those from long ago may come again, so that there are always some at every level.
  wish.seen = app.library.progress.latest_cards(person.id, stock.size() / 4);
  const std::string themes = request.text("themes");
  for (const std::string_view theme : words(themes)) wish.themes.emplace_back(theme);
  return render::to_text(render::cards_json(study::practice_for(wish, stock)));
}

std::string get_good_moves(App& app, const Request& request) {
  const History line = question_of(request).history;
  Json steps = Json::array();
  for (const auto& moves :
       app.analyst->good_moves({line.first(0), {line.moves().begin(), line.moves().end()}}, request.job))
    steps.push_back(render::moves_json(moves, line.variant()));
  return render::to_text(steps);
}

std::string get_schedule(App& /*app*/, const Request& /*request*/) { return render::to_text(render::schedule_json()); }

std::string get_progress(App& app, const Request& request) {
  library::ProgressFile file = app.library.progress.of(request.id);
  file.player = library::Handle{"", trainee_in(app, request).name}.key();
  return file.json().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string put_progress(App& app, const Request& request) {
  const std::string key = library::Handle{"", trainee_in(app, request).name}.key();
  const auto file = library::ProgressFile::from(request.json());
  bool is_theirs = file.player.empty() || key.empty() || file.player == key;
  for (const library::Alias& alias : app.library.people.aliases_of(request.id))
    is_theirs = is_theirs || alias.handle.key() == file.player;
  if (!is_theirs) throw UsageError("it is the progress of " + file.player);
  app.library.progress.merge(request.id, file);
  return "{}";
}

Json assignment_json(const library::Assignment& assignment) {
  Json json{{"id", assignment.id}, {"player", assignment.person}};
  json.update(Json::parse(assignment.json));
  return json;
}

std::string get_homework(App& app, const Request& /*request*/) {
  Json all = Json::array();
  for (const library::Assignment& assignment : app.library.homework.all()) all.push_back(assignment_json(assignment));
  return render::to_text(all);
}

std::string post_homework(App& app, const Request& request) {
  const Id id = app.library.homework.add(library::Assignment::from(trainee_in(app, request).id, request.json()));
  return render::to_text(assignment_json(app.library.homework.get(id)));
}

std::string delete_homework(App& app, const Request& request) {
  app.library.homework.remove(request.id);
  return "{}";
}

std::string get_homework_page(App& app, const Request& request) {
  const library::Assignment assignment = app.library.homework.get(request.id);
  return render::homework_html(app.library.people.get(assignment.person).name, Json::parse(assignment.json));
}

}  // namespace

std::vector<Route> training_routes() {
  return {
      {"GET", "/api/players/{id}/cards", "As `drill`, with each step's legal moves", {}, get_cards, "Cards"},
      {"GET", "/api/players/{id}/exercises", "As `exercises` in `drill`", {}, get_exercises, "Exercises"},
      {"GET",
       "/api/players/{id}/practice",
       "Puzzles that the player has not answered lately",
       {{"rating", "integer", "Of the puzzles; by default the player's"},
        {"themes", "string", "Lichess's, separated by spaces; any of them will do"},
        {"count", "integer", "Up to 100; by default 1"}},
       get_practice,
       "Cards"},
      {"GET",
       "/api/good-moves",
       "For each of the solver's moves in a solution, the others that a card would accept",
       {kFen, {"moves", "string", "The solution, in SAN or UCI"}},
       get_good_moves,
       "GoodMoves"},
      {"GET",
       "/api/schedule",
       "The days until a card comes again, by its fails and then its streak",
       {},
       get_schedule,
       "Schedule"},
      {"GET", "/api/players/{id}/progress", "A file of drill progress", {}, get_progress, "ProgressFile"},
      {"PUT",
       "/api/players/{id}/progress",
       "Merge a file of drill progress into it",
       {},
       put_progress,
       "Nothing",
       "ProgressFile"},
      {"GET", "/api/homework", "All that was set, the newest first", {}, get_homework, "Assignments"},
      {"POST", "/api/players/{id}/homework", "Set the player homework", {}, post_homework, "Assignment", "Homework"},
      {"DELETE",
       "/api/homework/{id}",
       "Remove it; its answers stay in the player's progress",
       {},
       delete_homework,
       "Nothing"},
      {"GET",
       "/api/homework/{id}/page",
       "One file in which the student solves it offline",
       {},
       get_homework_page,
       "text/html"}};
}

}  // namespace blindspot::server
