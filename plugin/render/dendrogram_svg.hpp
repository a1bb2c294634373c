#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/study/clustering/linkage.hpp"

namespace blindspot::render {

struct LeafLabel {
  std::string text;
  std::size_t cluster;  ///< gives its colour
};

/// The root is on the left, and each leaf has a row.
std::string dendrogram_svg(const study::Dendrogram& tree, std::span<const LeafLabel> labels);

}  // namespace blindspot::render
