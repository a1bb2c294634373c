#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/api/job.hpp"
#include "plugin/render/json.hpp"
#include "plugin/server/app.hpp"

// Routes describe themselves as plain data; only serve.cpp knows the HTTP library.
namespace blindspot::server {

using library::Id;
using render::Json;

struct Request {
  Id id = 0;  ///< from the path
  std::map<std::string, std::string> query;
  std::string body;
  api::Job job;  ///< is stopped when the request is cancelled

  // All but the first throw UsageError.

  /// Empty if it is absent.
  std::string text(const std::string& name) const { return query.contains(name) ? query.at(name) : ""; }
  /// Absent if it is.
  std::optional<int> number(const std::string& name, int low, int high) const;
  std::optional<Id> id_in(const std::string& name) const;
  /// The body, which must be an object, with so many levels at most.
  Json json(int deepest = 8) const;
  /// For searches that the user is waiting for at the board.
  api::Job interactive() const { return {job.stop, pool::Priority::Interactive}; }
};

struct Parameter {
  std::string_view name;
  std::string_view type;  ///< as JSON Schema names it
  std::string_view help;
};

inline constexpr Parameter kFen{"fen", "string", "By default the usual first position"};
inline constexpr Parameter kMoves{"moves", "string", "Played from there, in SAN or UCI"};

/// From those two, and `try`, `rating`, `scale` and `depth`. Throws UsageError.
api::PositionQuestion question_of(const Request& request);

/// A schema's name in schemas.json, which stands for JSON, or else a media type.
using Content = std::string_view;
inline constexpr Content kPgn = "application/x-chess-pgn";
inline constexpr Content kAnyFile = "application/octet-stream";

std::string_view media_type_of(Content content);

struct Route {
  std::string_view method;
  std::string_view path;  ///< may hold {id}
  std::string_view summary;
  std::vector<Parameter> query;
  std::string (*answer)(App&, const Request&);
  Content gives;
  Content takes;  ///< empty without a body
};

/// The state, the settings, the export and the backups.
std::vector<Route> app_routes();
std::vector<Route> people_routes();
/// For bringing games in, and for one game.
std::vector<Route> game_routes();
/// For one position, and for puzzles.
std::vector<Route> board_routes();
/// For the user's notes in a game, and for analyses.
std::vector<Route> note_routes();
/// For games against Blindspot.
std::vector<Route> play_routes();
/// For cards, practice, progress and homework.
std::vector<Route> training_routes();
/// For the tree of openings, repertoires and preparation.
std::vector<Route> opening_routes();
std::vector<Route> all_routes();

/// OpenAPI 3.1.
Json description_of(const std::vector<Route>& routes);

}  // namespace blindspot::server
