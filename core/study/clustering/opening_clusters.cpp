#include "core/study/clustering/opening_clusters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/openings/book.hpp"
#include "core/study/clustering/k_means.hpp"
#include "core/study/clustering/opening_tree.hpp"

namespace blindspot::study {
namespace {

/// The silhouette alone would part 1. e4 from the rest and stop, so take the finest split that is nearly as clean, or
/// in which every cluster stands well apart.
std::size_t choose_count(std::span<const Point> points, std::size_t most,
                         const std::function<Clustering(std::size_t)>& split) {
  constexpr std::size_t kSmallestMean = 5;
  std::vector<Silhouette> merits(2);
  while (merits.size() <= std::min(most, std::max<std::size_t>(2, points.size() / kSmallestMean)))
    merits.push_back(silhouette(points, split(merits.size())));
  double best = 0;
  for (const Silhouette& merit : merits) best = std::max(best, merit.mean);
  std::size_t count = merits.size() - 1;
  while (count > 1 && (best <= 0 || (merits[count].mean < 0.9 * best && merits[count].of_weakest_cluster < 0.5)))
    --count;
  return count;
}

/// Follows the commonest move while most of the games take it, and for at least `least_plies`.
std::string typical_line(const OpeningTree& tree, const OpeningCluster& cluster, std::size_t least_plies) {
  constexpr std::size_t kMostGamesAsked = 2000;
  const History typical = tree.route(cluster.typical_game);
  std::vector<History> routes;
  for (const std::size_t game : std::span(cluster.games).first(std::min(cluster.games.size(), kMostGamesAsked)))
    routes.push_back(tree.route(game));
  const std::size_t asked = routes.size();
  const auto begins_alike = [&](const History& route) {
    return route.first(std::min<std::size_t>(route.plies(), 1))
        .current()
        .repeats(typical.first(std::min<std::size_t>(typical.plies(), 1)).current());
  };
  const bool is_mixed = 2 * std::count_if(routes.begin(), routes.end(), begins_alike) <= std::ssize(routes);
  std::size_t plies = 0;
  for (; plies < typical.plies(); ++plies) {
    std::erase_if(routes, [&](const History& route) {
      return route.plies() <= plies || route.moves()[plies] != typical.moves()[plies];
    });
    if (plies >= least_plies && (2 * routes.size() <= asked || (routes.size() == 1 && plies >= 10))) break;
  }
  const std::string line = to_numbered_san(typical.start(), typical.moves().first(plies));
  const std::string start = typical.starts_as_usual()
                                ? (line.empty() ? "no moves" : "")
                                : to_fen(typical.start(), typical.variant()) + (line.empty() ? "" : ": ");
  const auto opening = openings::opening_of(typical.first(plies));
  return (opening ? fmt::format("{} ({}{})", opening->name, start, line) : start + line) +
         (is_mixed ? " and others" : "");
}

void name_clusters(const OpeningTree& tree, std::span<OpeningCluster> clusters) {
  constexpr std::size_t kLongestName = 60;  // plies
  std::map<std::string, int> taken;
  for (OpeningCluster& cluster : clusters) {
    for (std::size_t least = 1; least <= kLongestName && (least == 1 || taken.contains(cluster.name)); ++least)
      cluster.name = typical_line(tree, cluster, least);
    if (const int uses = ++taken[cluster.name]; uses > 1) cluster.name += " (" + std::to_string(uses) + ")";
  }
}

}  // namespace

OpeningClusters::OpeningClusters(std::span<const History> games, const ClusteringOptions& options)
    : of_game(games.size()) {
  const OpeningTree tree(games);
  const GameSpace space(games, tree, options.distance, options.seed);
  const auto points = space.points();
  Clustering clustering;
  if (options.complete_linkage) {
    game_tree = complete_linkage(
        games.size(), [&](std::size_t a, std::size_t b) { return space.distance(a, b); }, options.threads);
    const auto cut = [&](std::size_t count) { return game_tree->cut(count); };
    clustering = cut(options.count ? *options.count : choose_count(points, options.most_if_chosen, cut));
  } else {
    const auto sample = sample_of(points, 1500, options.seed);
    const auto split_sample = [&](std::size_t count) { return k_means(sample, count, options.seed, options.threads); };
    clustering =
        k_means(points, options.count ? *options.count : choose_count(sample, options.most_if_chosen, split_sample),
                options.seed, options.threads);
  }

  for (auto& members : members_of(clustering)) {
    if (members.empty()) continue;
    const Centre centre(points, members);
    const std::size_t typical = *std::min_element(members.begin(), members.end(), [&](std::size_t a, std::size_t b) {
      return centre.squared_distance(points[a]) < centre.squared_distance(points[b]);
    });
    list.push_back({"", std::move(members), typical});
  }
  std::sort(list.begin(), list.end(), [](const OpeningCluster& a, const OpeningCluster& b) {
    return std::pair(b.games.size(), a.games[0]) < std::pair(a.games.size(), b.games[0]);
  });
  name_clusters(tree, list);
  for (std::size_t cluster = 0; cluster < list.size(); ++cluster) {
    for (const std::size_t game : list[cluster].games) of_game[game] = cluster;
  }
  cluster_tree = complete_linkage(
      list.size(),
      [&](std::size_t a, std::size_t b) { return space.distance(list[a].typical_game, list[b].typical_game); }, 1);
}

OpeningClusters OpeningClusters::by_colour(std::span<const History> games, std::span<const Color> sides,
                                           const ClusteringOptions& options) {
  std::array<std::vector<std::size_t>, 2> members;  // White's, and Black's
  for (std::size_t game = 0; game < games.size(); ++game) members[sides[game] == Color::White ? 0 : 1].push_back(game);
  const auto cluster_part = [&](std::size_t part, ClusteringOptions own) {
    std::vector<History> played;
    for (const std::size_t game : members[part]) played.push_back(games[game]);
    OpeningClusters clusters(played, own);
    for (OpeningCluster& cluster : clusters.list) {
      cluster.name = fmt::format("As {}: {}", name(kColors[part]), cluster.name);
      cluster.typical_game = members[part][cluster.typical_game];
      for (std::size_t& game : cluster.games) game = members[part][game];
    }
    return clusters;
  };
  if (members[0].empty() || members[1].empty()) return cluster_part(members[0].empty() ? 1 : 0, options);

  ClusteringOptions shared = options;
  shared.most_if_chosen = std::max<std::size_t>(2, options.most_if_chosen / 2);
  const std::size_t count = std::max<std::size_t>(options.count.value_or(0), 2);
  if (options.count)
    shared.count = std::clamp<std::size_t>((count * members[0].size() + games.size() / 2) / games.size(), 1, count - 1);
  OpeningClusters all = cluster_part(0, shared);
  if (options.count) shared.count = count - all.list.size();
  const OpeningClusters black = cluster_part(1, shared);

  std::array<std::vector<std::size_t>, 2> numbers;
  for (const OpeningCluster& cluster : all.list) numbers[0].push_back(cluster.typical_game);
  for (const OpeningCluster& cluster : black.list) numbers[1].push_back(cluster.typical_game);
  all.list.insert(all.list.end(), black.list.begin(), black.list.end());
  std::stable_sort(all.list.begin(), all.list.end(),
                   [](const OpeningCluster& a, const OpeningCluster& b) { return a.games.size() > b.games.size(); });
  all.of_game.resize(games.size());
  for (std::size_t number = 0; number < all.list.size(); ++number) {
    for (const std::size_t game : all.list[number].games) all.of_game[game] = number;
  }
  // Each cluster's typical game leads to its new number.
  for (auto& part : numbers) {
    for (std::size_t& number : part) number = all.of_game[number];
  }
  all.cluster_tree = joined({all.cluster_tree, black.cluster_tree}, numbers);
  if (all.game_tree) all.game_tree = joined({*all.game_tree, *black.game_tree}, members);
  return all;
}

double purity(const Clustering& clustering, std::span<const std::string> labels) {
  double pure = 0;
  for (const auto& members : members_of(clustering)) {
    std::map<std::string_view, int> counts;
    int most = 0;
    for (const std::size_t member : members) most = std::max(most, ++counts[labels[member]]);
    pure += most;
  }
  return pure / static_cast<double>(labels.size());
}

}  // namespace blindspot::study
