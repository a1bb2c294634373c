#pragma once

#include <string>

#include "core/clustering/linkage.hpp"

namespace blindspot {

struct LeafLabel {
  std::string text;
  std::size_t cluster;  ///< gives its colour
};

/// The root is on the left, and each leaf has a row.
std::string dendrogram_svg(const Dendrogram& tree, std::span<const LeafLabel> labels);

}  // namespace blindspot
