#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "core/study/clustering/game_space.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/cluster_job.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/render/cluster_text.hpp"

namespace blindspot::cli {
namespace {

struct ClusterOptions {
  ClusterJob job;
  std::size_t plies = study::ClusteringOptions::kUsualPlies;
  std::string method = "kmeans";
  std::string distance = "opening";
  std::string dendrogram;
};

void cluster(const ClusterOptions& options, Console& console) {
  const ClusterJob& job = options.job;
  study::ClusteringOptions wanted = job.clusters;
  wanted.complete_linkage = options.method == "complete";
  wanted.distance = static_cast<study::GameDistance>(index_among(study::kGameDistanceNames, options.distance));
  api::Analyst analyst(api::load_config(job.sources));
  note_if_misnamed(job.output, "CSV", console);
  api::Output output(job.output, job.files);
  std::optional<api::Output> picture;
  if (!options.dendrogram.empty()) picture.emplace(options.dendrogram, job.files).must_differ_from(output);
  api::GameInput input = job.selection.open(job.files, console, job.sources);
  const api::ClusteredGames result = analyst.cluster(input, options.plies, wanted, console.job());
  output.write(render::cluster_csv(result));
  output.commit();
  console.show(render::cluster_summary(result));
  if (!picture) return;
  picture->write(render::cluster_drawing(result));
  picture->commit();
}

}  // namespace

Command cluster_command() {
  const auto options = std::make_shared<ClusterOptions>();
  Command command{"cluster", "Group games by their openings; no engine runs", options->job.flags()};
  command.add(number_flag("--plies", "How much of each game counts (40)", 1, 1000, options->plies))
      .add(choice_flag("--method", {"kmeans", "complete"},
                       "k-means (the default), or complete linkage for up to 10,000 games", options->method))
      .add(choice_flag("--distance", study::kGameDistanceNames,
                       "Ours (the default), Wijayanto's on boards, its counts of pieces by square, or move lists",
                       options->distance))
      .add(text_flag("--dendrogram", "FILE", "Also draw the tree, as SVG", options->dendrogram));
  command.run = [options](Console& console) { cluster(*options, console); };
  return command;
}

}  // namespace blindspot::cli
