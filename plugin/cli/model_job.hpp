#pragma once

#include "plugin/cli/batch.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/shard.hpp"
#include "plugin/models.hpp"

namespace blindspot {

/// What the commands that use or train models share: input files, an output, models and an engine.
struct ModelJob {
  std::vector<std::string> files;
  std::string output;
  std::vector<std::string> models;
  bool no_engine = false;
  SettingSources sources;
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
};

}  // namespace blindspot
