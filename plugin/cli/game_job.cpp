#include "plugin/cli/game_job.hpp"

#include <utility>

#include "plugin/api/config.hpp"
#include "plugin/cli/make_analyst.hpp"

namespace blindspot::cli {

std::vector<Flag> GameJob::flags() {
  Command all;
  all.add(files_argument("games", "PGN files", files))
      .add(output_flag(output))
      .add(number_flag("--rating", "The players' rating (default: from the tags, else 1500 on Lichess)", 100, 4000,
                       rating))
      .add(setting_flags("rating.", sources))
      .add(selection.flags())
      .add(engine_flags(sources));
  return all.flags;
}

api::Analyst GameJob::analyst(const std::vector<std::string_view>& kinds, Console& console) const {
  api::Config config = api::load_config(sources);
  config.rating.given = rating;
  config.models = models;
  config.use_engine = !no_engine;
  return make_analyst(std::move(config), kinds, console);
}

}  // namespace blindspot::cli
