#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/server/importer.hpp"
#include "plugin/server/library.hpp"
#include "plugin/server/reviewer.hpp"
#include "plugin/server/sparring_partner.hpp"

// Routes describe themselves as plain data; only serve.cpp knows the HTTP library.
namespace blindspot::server {

/// What the routes work on.
struct App {
  App(api::Config config, const std::filesystem::path& file, api::Analyst::Warn warn = {})
      : library(file),
        analyst(std::move(config), std::move(warn)),
        importer(library, analyst.config().sites),
        reviewer(library, analyst),
        partner(library, analyst) {}

  Library library;
  api::Analyst analyst;
  Importer importer;
  Reviewer reviewer;
  SparringPartner partner;
};

struct Request {
  Id id = 0;  ///< from the path
  std::map<std::string, std::string> query;
  std::string body;

  /// Empty if it is absent.
  std::string text(const std::string& name) const { return query.contains(name) ? query.at(name) : ""; }
  /// Absent if it is. Throws UsageError.
  std::optional<int> number(const std::string& name, int low, int high) const;
  /// The body, which must be an object. Throws UsageError.
  Json json() const;
};

struct Parameter {
  std::string_view name;
  std::string_view type;  ///< as JSON Schema names it
  std::string_view help;
};

struct Route {
  std::string_view method;
  std::string_view path;  ///< may hold {id}
  std::string_view summary;
  std::vector<Parameter> query;
  std::string (*answer)(App&, const Request&);
  std::string_view takes;  ///< the type of the body, if it has one
  std::string_view gives = "application/json";
};

/// For players, games and settings.
std::vector<Route> library_routes();
/// For one position, and for puzzles.
std::vector<Route> board_routes();

/// What `/api/state` gives, and each event of `/api/events`.
std::string state_text(App& app);

/// OpenAPI 3.0.
Json description_of(const std::vector<Route>& routes);

}  // namespace blindspot::server
