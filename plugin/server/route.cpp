#include "plugin/server/route.hpp"

#include "core/base/text.hpp"
#include "plugin/api/settings.hpp"

namespace blindspot::server {
namespace {

Json content_json(std::string_view type) { return {{type, Json::object()}}; }

Json operation_json(const Route& route) {
  Json operation{{"summary", route.summary}, {"parameters", Json::array()}};
  if (route.path.find("{id}") != std::string_view::npos)
    operation["parameters"].push_back(
        {{"name", "id"}, {"in", "path"}, {"required", true}, {"schema", {{"type", "integer"}}}});
  for (const auto& [name, type, help] : route.query)
    operation["parameters"].push_back(
        {{"name", name}, {"in", "query"}, {"description", help}, {"schema", {{"type", type}}}});
  if (!route.takes.empty()) operation["requestBody"] = {{"required", true}, {"content", content_json(route.takes)}};
  operation["responses"] = {
      {"200", {{"description", "The answer"}, {"content", content_json(route.gives)}}},
      {"default",
       {{"description", "An object whose `error` gives the cause"}, {"content", content_json("application/json")}}}};
  return operation;
}

}  // namespace

std::optional<int> Request::number(const std::string& name, int low, int high) const {
  if (text(name).empty()) return std::nullopt;
  try {
    return api::number_within(text(name), low, high);
  } catch (const UsageError& error) {
    throw UsageError(name + ": " + error.what());
  }
}

Json Request::json() const {
  // Copying and writing JSON recurse, so its depth must be bounded.
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 8) throw UsageError("the JSON is nested too deeply");
    return true;
  };
  Json parsed = Json::parse(body, is_shallow, false);
  if (!parsed.is_object()) throw UsageError("it is not a JSON object");
  return parsed;
}

Json description_of(const std::vector<Route>& routes) {
  Json description{{"openapi", "3.0.3"}, {"info", {{"title", "Blindspot"}, {"version", "1"}}}};
  description["components"]["securitySchemes"] = {{"header", {{"type", "http"}, {"scheme", "bearer"}}},
                                                  {"query", {{"type", "apiKey"}, {"in", "query"}, {"name", "key"}}}};
  for (const char* scheme : {"header", "query"}) description["security"].push_back({{scheme, Json::array()}});
  for (const Route& route : routes) description["paths"][route.path][to_lower(route.method)] = operation_json(route);
  return description;
}

}  // namespace blindspot::server
