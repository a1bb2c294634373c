#pragma once

#include <span>
#include <string>

#include "plugin/library/games.hpp"
#include "plugin/library/importing.hpp"
#include "plugin/library/people.hpp"
#include "plugin/render/json.hpp"
#include "plugin/server/app.hpp"

// The library's own results as JSON text. schemas.json describes them.
namespace blindspot::server {

std::string state_text(App& app);
std::string player_text(App& app, library::Id person);
std::string rows_text(std::span<const library::ListedGame> games);
std::string record_text(App& app, library::Id game);
std::string import_text(const library::Import& import);
std::string survey_text(const library::Survey& survey);

}  // namespace blindspot::server
