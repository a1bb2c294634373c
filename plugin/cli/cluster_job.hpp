#pragma once

#include <string>
#include <vector>

#include "core/study/clustering/opening_clusters.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/game_selection.hpp"

namespace blindspot::cli {

/// What `cluster` and `evaluate cluster` share.
struct ClusterJob {
  std::vector<std::string> files;
  std::string output;
  GameSelection selection;
  study::ClusteringOptions clusters;
  api::SettingSources sources;

  std::vector<Flag> flags() {
    Command all;
    all.add(files_argument("games", "PGN files", files))
        .add(output_flag(output))
        .add(number_flag("--clusters", "How many (default: chosen from the games)", 1, 1000, clusters.count))
        .add(seed_flag(clusters.seed))
        .add(selection.flags())
        .add(setting_flags("engine.jobs", sources));
    return all.flags;
  }
};

}  // namespace blindspot::cli
