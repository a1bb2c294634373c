#pragma once

#include <string>

#include "plugin/api/results.hpp"

namespace blindspot::render {

std::string cluster_csv(const api::ClusteredGames& result);
/// For the terminal: each cluster's name, size, score and most typical game.
std::string cluster_summary(const api::ClusteredGames& result);
/// SVG: the tree of the games if there is one and it is small enough, or else that of the clusters.
std::string cluster_drawing(const api::ClusteredGames& result);

}  // namespace blindspot::render
