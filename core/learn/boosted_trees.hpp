#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "core/learn/classifier.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/tree_list.hpp"

namespace blindspot::learn {

/// A sum of trees. We walk them ourselves, since XGBoost's own files do not carry over between its versions.
class BoostedTrees : public Classifier {
 public:
  static constexpr std::uint16_t kNoAnchor = 0xFFFF;

  /// The sum starts from the column `anchor`, or from `base` where that is missing.
  BoostedTrees(std::uint16_t anchor, float base, TreeList trees = {})
      : anchor_(anchor), base_(base), trees_(std::move(trees)) {}
  BoostedTrees(ModelReader& reader, std::size_t columns);

  void save(ModelWriter& writer) const override;
  double log_odds(std::span<const float> row) const override;
  /// The log-odds before the first tree.
  float start(std::span<const float> row) const;

 private:
  std::uint16_t anchor_;
  float base_;
  TreeList trees_;
};

}  // namespace blindspot::learn
