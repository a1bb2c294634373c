#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/model_file.hpp"

namespace blindspot::learn {

/// Decision trees with a number in each leaf, as boosting and the forest both store them.
class TreeList {
 public:
  TreeList() = default;
  TreeList(ModelReader& reader, std::size_t columns);
  void save(ModelWriter& writer) const;

  std::size_t size() const { return roots_.size(); }
  float leaf_value(std::size_t tree, std::span<const float> row) const {
    const Node* node = &nodes_[roots_[tree]];
    while (node->column != Node::kLeaf) {
      const float value = row[node->column];
      const bool right = std::isnan(value) ? node->missing_goes_right != 0 : value >= node->number;
      node = &nodes_[node->left + (right ? 1 : 0)];
    }
    return node->number;
  }

  /// Begins a tree of one leaf, and returns that node.
  std::uint32_t add_root();
  /// Gives a leaf two children, and returns the left one. The right one follows it.
  std::uint32_t split(std::uint32_t leaf, std::size_t column, float least_on_right, bool missing_goes_right);
  void set_value(std::uint32_t leaf, float value) { nodes_[leaf].number = value; }
  void append(const TreeList& other);

 private:
  struct Node {
    static constexpr std::uint16_t kLeaf = 0xFFFF;
    std::uint16_t column = kLeaf;
    std::uint16_t missing_goes_right = 0;
    std::uint32_t left = 0;
    float number = 0;  // a leaf's value, or the least value that goes right
  };

  std::vector<std::uint32_t> roots_;
  std::vector<Node> nodes_;
};

}  // namespace blindspot::learn
