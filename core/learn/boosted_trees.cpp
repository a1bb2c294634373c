#include "core/learn/boosted_trees.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/learn/model_file.hpp"

namespace blindspot::learn {

BoostedTrees::BoostedTrees(ModelReader& reader, std::size_t columns)
    : anchor_(reader.get<std::uint16_t>()), base_(reader.get<float>()), trees_(reader, columns) {
  ModelReader::require(std::isfinite(base_) && (anchor_ == kNoAnchor || anchor_ < columns));
}

void BoostedTrees::save(ModelWriter& writer) const {
  writer.put(anchor_);
  writer.put(base_);
  trees_.save(writer);
}

double BoostedTrees::log_odds(std::span<const float> row) const {
  double sum = start(row);
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) sum += trees_.leaf_value(tree, row);
  return sum;
}

float BoostedTrees::start(std::span<const float> row) const {
  return anchor_ == kNoAnchor || std::isnan(row[anchor_]) ? base_ : row[anchor_];
}

}  // namespace blindspot::learn
