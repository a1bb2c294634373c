#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/study/clustering/game_space.hpp"
#include "core/study/clustering/linkage.hpp"
#include "core/study/clustering/points.hpp"

namespace blindspot::study {

struct ClusteringOptions {
  /// Callers cut their games to so many plies, unless the user says otherwise.
  static constexpr std::size_t kUsualPlies = 40;

  GameDistance distance = GameDistance::Opening;
  bool complete_linkage = false;  ///< or else k-means
  std::optional<std::size_t> count;
  std::size_t most_if_chosen = 16;
  std::uint64_t seed = 1;
  int threads = 1;
};

struct OpeningCluster {
  std::string name;  ///< the opening, and its typical line: "French Defense (1. e4 e6 2. d4)"
  std::vector<std::size_t> games;
  std::size_t typical_game;
};

/// Games grouped by their openings.
struct OpeningClusters {
  /// There must be a game.
  OpeningClusters(std::span<const History> games, const ClusteringOptions& options);
  /// Keeps apart the games that a player had as White and as Black. A count is shared out between the colours.
  static OpeningClusters by_colour(std::span<const History> games, std::span<const Color> sides,
                                   const ClusteringOptions& options);

  std::vector<OpeningCluster> list;  ///< largest first
  Clustering of_game;
  /// With complete linkage, over the games.
  std::optional<Dendrogram> game_tree;
  /// Complete linkage over the families' typical games.
  Dendrogram cluster_tree;
};

/// The share of the games that have their cluster's commonest label.
double purity(const Clustering& clustering, std::span<const std::string> labels);

}  // namespace blindspot::study
