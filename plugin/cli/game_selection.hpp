#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/shards/shard.hpp"

namespace blindspot::cli {

/// The console's job, with the settings of the sites if any of the files stands for one.
api::Job job_for_games(std::span<const std::string> files, const api::SettingSources& sources, Console& console);

/// A filter with its flags.
struct GameSelection : formats::GameFilter {
  Shard shard;
  std::vector<Flag> flags();
  Flag first_flag();
  api::GameInput open(const std::vector<std::string>& files, Console& console,
                      const api::SettingSources& sources = {}) const {
    return {files, job_for_games(files, sources, console), *this, shard};
  }
};

}  // namespace blindspot::cli
