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
    [](const ByColor<study::Repertoire>& repertoires) { return to_text(render::openings_json(repertoires)); },
    [](const api::Preparation& preparation) { return to_text(render::preparation_json(preparation)); }};

}  // namespace

App::App(api::Config config, const std::filesystem::path& folder, api::Analyst::Warn warn)
    : library(library::prepare_folder(folder)),
      analyst(std::move(config), std::move(warn)),
      studies(library, analyst, kJsonForms),
      backups(library, folder, closing.get_token()),
      fetcher(library, analyst.config().sites, closing.get_token()),
      reviewer(library, analyst, studies, closing.get_token()) {}

}  // namespace blindspot::server
