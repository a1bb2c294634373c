#include "plugin/render/cluster_text.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/csv.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "plugin/render/dendrogram_svg.hpp"

namespace blindspot::render {
namespace {

std::string title_of(const api::OpeningGames& all, std::size_t game) {
  return fmt::format("game {}{}{}", all.indices[game], all.players[game].empty() ? "" : ", ", all.players[game]);
}

}  // namespace

std::string cluster_csv(const api::ClusteredGames& result) {
  const auto& [all, clusters] = result;
  std::string text = "index,cluster,name\n";
  for (std::size_t game = 0; game < all.games.size(); ++game) {
    const std::size_t number = clusters.of_game[game];
    text += formats::csv_line(
        std::vector{std::to_string(all.indices[game]), std::to_string(number + 1), clusters.list[number].name});
  }
  return text;
}

std::string cluster_summary(const api::ClusteredGames& result) {
  const auto& [all, clusters] = result;
  std::string text;
  for (std::size_t number = 0; number < clusters.list.size(); ++number) {
    const study::OpeningCluster& cluster = clusters.list[number];
    double points = 0;
    int finished = 0;
    for (const std::size_t game : cluster.games) {
      points += all.points[game].value_or(0);
      finished += all.points[game] ? 1 : 0;
    }
    text += fmt::format(
        "{:>3}  {}\n     games: {}{}; most typical: {}\n", number + 1, cluster.name, cluster.games.size(),
        finished == 0 ? "" : fmt::format("; score: {} of {} ({:.0f}%)", points, finished, 100 * points / finished),
        printable(title_of(all, cluster.typical_game)));
  }
  return text;
}

std::string cluster_drawing(const api::ClusteredGames& result) {
  const auto& [all, clusters] = result;
  constexpr std::size_t kMostGamesDrawn = 500;
  const bool of_games = clusters.game_tree && all.games.size() <= kMostGamesDrawn;
  std::vector<LeafLabel> labels;
  for (std::size_t leaf = 0; leaf < (of_games ? all.games.size() : clusters.list.size()); ++leaf) {
    const std::size_t number = of_games ? clusters.of_game[leaf] : leaf;
    const study::OpeningCluster& cluster = clusters.list[number];
    labels.push_back({fmt::format("{}: {} ({})", number + 1, cluster.name,
                                  of_games ? title_of(all, leaf) : fmt::format("games: {}", cluster.games.size())),
                      number});
  }
  return dendrogram_svg(of_games ? *clusters.game_tree : clusters.cluster_tree, labels);
}

}  // namespace blindspot::render
