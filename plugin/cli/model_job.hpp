#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/shards/shard.hpp"

namespace blindspot::cli {

/// What the commands that use or train models share: input files, an output, models and an engine.
struct ModelJob {
  std::vector<std::string> files;
  std::string output;
  std::vector<std::string> models;
  bool no_engine = false;
  api::SettingSources sources;
  Shard shard;

  /// All but `--no-engine`, which not every command can honour.
  std::vector<Flag> flags(std::string argument, std::string argument_help) {
    Command all;
    all.add(files_argument(std::move(argument), std::move(argument_help), files))
        .add(output_flag(output))
        .add(model_flag(models))
        .add(engine_flags(sources));
    return all.flags;
  }

  /// `kinds` are the models that the command takes.
  api::Analyst analyst(const std::vector<std::string_view>& kinds, Console& console) const {
    api::Config config = api::load_config(sources);
    config.models = models;
    config.use_engine = !no_engine;
    return make_analyst(std::move(config), kinds, console);
  }
};

}  // namespace blindspot::cli
