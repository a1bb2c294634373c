#include "plugin/server/app.hpp"

#include <span>
#include <utility>

#include "plugin/render/drill_json.hpp"
#include "plugin/render/json.hpp"
#include "plugin/render/profile_json.hpp"
#include "plugin/render/repertoire_json.hpp"

namespace blindspot::server {
namespace {

using render::to_text;

constexpr library::Forms kJsonForms{
    [](const study::PlayerProfile& profile) { return to_text(render::profile_json(profile)); },
    [](std::span<const study::Card> cards) { return to_text(render::cards_json(cards)); },
    [](const study::PlayerProfile& profile) { return to_text(render::exercises_json(profile)); },
    [](const ByColor<study::OpeningSurvey>& surveys) { return to_text(render::openings_json(surveys)); },
    [](const api::Preparation& preparation) { return to_text(render::preparation_json(preparation)); }};

/// Its user has neither flags nor a file of settings.
api::Config in_the_apps_words(api::Config config) {
  config.pool.engine.path_remedy.clear();
  config.sites.are_on_screen = true;
  return config;
}

}  // namespace

App::App(api::Config config, const std::filesystem::path& folder, api::Analyst::Warn warn)
    : library(library::prepare_folder(folder)),
      analyst(in_the_apps_words(std::move(config)), std::move(warn), library.settings().engine),
      live(*analyst.get()),
      studies(library, analyst, kJsonForms),
      openings(library, analyst, studies, kJsonForms),
      playing(library, analyst, studies),
      backups(library, folder, closing.get_token()),
      fetcher(library, analyst->config().sites, closing.get_token()),
      reviewer(library, analyst, studies, closing.get_token()) {}

}  // namespace blindspot::server
