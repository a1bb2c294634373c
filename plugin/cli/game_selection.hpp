#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/formats/game_filter.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/shards/shard.hpp"

namespace blindspot::cli {

/// A filter with its flags.
struct GameSelection : formats::GameFilter {
  Shard shard;
  std::vector<Flag> flags();
  Flag first_flag();
  api::GameInput open(std::vector<std::string> files, Console& console) const {
    return {std::move(files), console.job(), *this, shard};
  }
};

}  // namespace blindspot::cli
