#include "plugin/server/route.hpp"

#include <limits>
#include <utility>

#include "core/base/text.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/api/settings.hpp"

namespace blindspot::server {
namespace {

bool is_schema(Content content) { return content.find('/') == Content::npos; }

Json content_json(Content content) {
  const Json schema =
      is_schema(content) ? Json{{"$ref", "#/components/schemas/" + std::string(content)}} : Json{{"type", "string"}};
  return {{media_type_of(content), {{"schema", schema}}}};
}

Json operation_json(const Route& route) {
  Json operation{{"summary", route.summary}, {"parameters", Json::array()}};
  if (route.path.find("{id}") != std::string_view::npos)
    operation["parameters"].push_back(
        {{"name", "id"}, {"in", "path"}, {"required", true}, {"schema", {{"type", "integer"}}}});
  for (const auto& [name, type, help] : route.query)
    operation["parameters"].push_back(
        {{"name", name}, {"in", "query"}, {"description", help}, {"schema", {{"type", type}}}});
  operation["parameters"].push_back({{"$ref", "#/components/parameters/errand"}});
  if (!route.takes.empty()) operation["requestBody"] = {{"required", true}, {"content", content_json(route.takes)}};
  operation["responses"] = {
      {"200", {{"description", "The answer"}, {"content", content_json(route.gives)}}},
      {"default", {{"description", "An object whose `error` gives the cause"}, {"content", content_json("Failure")}}}};
  return operation;
}

}  // namespace

std::string_view media_type_of(Content content) { return is_schema(content) ? "application/json" : content; }

std::optional<Id> Request::id_in(const std::string& name) const {
  return number(name, 0, std::numeric_limits<int>::max());
}

std::optional<int> Request::number(const std::string& name, int low, int high) const {
  if (text(name).empty()) return std::nullopt;
  try {
    return api::number_within(text(name), low, high);
  } catch (const UsageError& error) {
    throw UsageError(name + ": " + error.what());
  }
}

Json Request::json(int deepest) const {
  // Copying and writing JSON recurse, so its depth must be bounded.
  const auto is_shallow = [deepest](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest) throw UsageError("the JSON is nested too deeply");
    return true;
  };
  Json parsed = Json::parse(body, is_shallow, false);
  if (!parsed.is_object()) throw UsageError("it is not a JSON object");
  return parsed;
}

api::PositionQuestion question_of(const Request& request) {
  const std::string fen = request.text("fen");
  auto question =
      api::PositionQuestion::parse(fen.empty() ? "startpos" : fen, request.text("moves"), request.text("try"));
  if (!question) throw UsageError(question.cause());
  question->rating = {request.number("rating", 100, 4000), human::parse_rating_scale(request.text("scale"))};
  if (!question->rating.scale && !request.text("scale").empty())
    throw UsageError("scale: it is not lichess, chess.com or fide");
  question->most_depth = request.number("depth", 1, 200);
  return std::move(*question);
}

std::vector<Route> all_routes() {
  std::vector<Route> all;
  for (const auto& some : {app_routes(), people_routes(), game_routes(), board_routes(), note_routes(), play_routes(),
                           training_routes(), opening_routes()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

Json description_of(const std::vector<Route>& routes) {
  Json description = Json::parse(api::resource("schemas.json").value());
  for (const char* scheme : {"header", "query"}) description["security"].push_back({{scheme, Json::array()}});
  for (const Route& route : routes) description["paths"][route.path][to_lower(route.method)] = operation_json(route);
  return description;
}

}  // namespace blindspot::server
