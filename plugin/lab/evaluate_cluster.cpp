#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/study/clustering/game_space.hpp"
#include "core/study/clustering/linkage.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/clustering/points.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/cluster_job.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

void evaluate(const cli::ClusterJob& options, const std::string& truth_tag, cli::Console& console) {
  constexpr std::array<std::size_t, 4> kPlies{20, 30, 40, 60};
  api::Output output(options.output, options.files);
  api::GameInput input = options.selection.open(options.files, console, options.sources);
  const api::OpeningGames all = api::read_openings(input, kPlies.back(), SIZE_MAX, truth_tag, console.job());
  const std::set<std::string> truths(all.tags.begin(), all.tags.end());
  if (truths.contains("")) throw Error("every game needs the tag " + in_quotes(truth_tag));
  study::ClusteringOptions wanted = options.clusters;
  wanted.threads = api::load_config(options.sources).pool.jobs;
  wanted.count = wanted.count.value_or(truths.size());
  output.write(fmt::format("Purity of {} clusters of {} games, in percent\n", *wanted.count, all.games.size()));
  output.write(table_line("", {"20 plies", "30 plies", "40 plies", "60 plies"}));
  for (const bool linkage : {false, true}) {
    for (std::size_t kind = 0;
         kind < study::kGameDistanceNames.size() && (!linkage || all.games.size() <= study::kMostForLinkage); ++kind) {
      wanted.complete_linkage = linkage;
      wanted.distance = static_cast<study::GameDistance>(kind);
      std::vector<std::string> cells;
      for (const std::size_t plies : kPlies) {
        std::vector<History> cut;
        for (const History& game : all.games) cut.push_back(game.first(std::min(game.plies(), plies)));
        cells.push_back(
            fmt::format("{:.1f}", 100 * study::purity(study::OpeningClusters(cut, wanted).of_game, all.tags)));
      }
      output.write(
          table_line(fmt::format("{}, {}", linkage ? "complete" : "kmeans", study::kGameDistanceNames[kind]), cells));
    }
  }
  output.write(table_line("one cluster",
                          {fmt::format("{:.1f}", 100 * study::purity(study::Clustering(all.games.size()), all.tags))}));
  output.commit();
}

}  // namespace

cli::Command evaluate_cluster_command() {
  const auto job = std::make_shared<cli::ClusterJob>();
  const auto truth_tag = std::make_shared<std::string>("Opening");
  cli::Command command{"cluster", "The purity of every method and distance, against a tag", job->flags()};
  command.add(cli::text_flag("--tag", "NAME", "The tag that holds the truth (Opening)", *truth_tag));
  command.run = [job, truth_tag](cli::Console& console) { evaluate(*job, *truth_tag, console); };
  return command;
}

}  // namespace blindspot::lab
