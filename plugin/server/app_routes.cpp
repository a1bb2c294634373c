#include <map>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/library/archive.hpp"
#include "plugin/server/library_json.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

/// An empty one leaves the depth to the flags and the file of settings.
bool is_preset(const std::string& name) {
  return name.empty() || name == "quick" || name == "default" || name == "deep";
}

std::string get_state(App& app, const Request& /*request*/) { return state_text(app); }

std::string put_settings(App& app, const Request& request) {
  constexpr int kMostCores = 1024;
  const Json changes = request.json();
  app.library.database.transaction([&] {
    library::Settings settings = app.library.settings();
    const std::map<std::string, std::string*> texts{{"contact", &settings.sites.contact},
                                                    {"lichess_token", &settings.sites.lichess_token},
                                                    {"proxy", &settings.sites.proxy}};
    for (const auto& entry : changes.items()) {
      const Json& value = entry.value();
      if (entry.key() == "paused" && value.is_boolean()) {
        settings.is_paused = value;
      } else if (entry.key() == "player" && value.is_number_unsigned()) {
        settings.person = value.get<Id>();
      } else if (entry.key() == "theme" && (value == "system" || value == "light" || value == "dark")) {
        settings.theme = value;
      } else if (entry.key() == "looks" && settings.looks.change(nlohmann::json(value))) {
        continue;
      } else if (entry.key() == "preset" && value.is_string() && is_preset(value.get<std::string>())) {
        settings.engine.preset = value;
      } else if (entry.key() == "cores" && value.is_number_unsigned() && value <= kMostCores) {
        settings.engine.cores = value;
      } else if (texts.contains(entry.key()) && value.is_string()) {
        *texts.at(entry.key()) = printable(trim(value.get<std::string>()));
      } else {
        throw UsageError("there is no setting " + in_quotes(entry.key()) + " with such a value");
      }
    }
    app.library.put_settings(settings);
    app.analyst.choose(settings.engine);
  });
  if (changes.contains("paused") || changes.contains("preset") || changes.contains("cores")) app.reviewer.wake();
  return state_text(app);
}

std::string get_export(App& app, const Request& /*request*/) { return library::export_library(app.library); }

std::string post_import(App& app, const Request& request) {
  return import_text(library::restore_library(app.library, request.body, request.job));
}

std::string post_restore(App& app, const Request& request) {
  return import_text(app.backups.restore(request.text("day"), request.job));
}

std::string delete_loss(App& app, const Request& /*request*/) {
  app.library.set_loss("");
  return state_text(app);
}

std::string post_cancel(App& app, const Request& request) {
  app.errands.named(request.text("name")).request_stop();
  return "{}";
}

}  // namespace

std::vector<Route> app_routes() {
  return {{"GET",
           "/api/state",
           "The players with the counts of their games, the settings, and any fault",
           {},
           get_state,
           "State"},
          {"PUT",
           "/api/settings",
           "Change any of the settings; gives the state",
           {},
           put_settings,
           "State",
           "SettingsChange"},
          {"GET",
           "/api/export",
           "Every player with their games and drill progress, and the settings",
           {},
           get_export,
           "Export"},
          {"POST",
           "/api/import",
           "Add what `/api/export` gave, of this release or an earlier one; it may be compressed",
           {},
           post_import,
           "Imported",
           "Export"},
          {"POST",
           "/api/restore",
           "Add what a backup holds",
           {{"day", "string", "One of the state's `backups.days` or a name in `backups.copies`"}},
           post_restore,
           "Imported"},
          {"DELETE",
           "/api/loss",
           "Go on without restoring a library that was lost; gives the state",
           {},
           delete_loss,
           "State"},
          {"POST",
           "/api/cancel",
           "End a request, which then fails with status 409",
           {{"name", "string", "What it gave as `errand`"}},
           post_cancel,
           "Nothing"}};
}

}  // namespace blindspot::server
