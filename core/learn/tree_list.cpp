#include "core/learn/tree_list.hpp"

#include <cstddef>

namespace blindspot::learn {

TreeList::TreeList(ModelReader& reader, std::size_t columns)
    : roots_(reader.get_list<std::uint32_t>()), nodes_(reader.get_list<Node>()) {
  for (const std::uint32_t root : roots_) ModelReader::require(root < nodes_.size());
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    const Node& node = nodes_[at];  // children stand after their parent, so a walk always ends
    ModelReader::require(std::isfinite(node.number));
    ModelReader::require(node.column == Node::kLeaf ||
                         (node.column < columns && node.left > at && node.left < nodes_.size() - 1));
  }
}

void TreeList::save(ModelWriter& writer) const {
  writer.put_list<std::uint32_t>(roots_);
  writer.put_list<Node>(nodes_);
}

std::uint32_t TreeList::add_root() {
  roots_.push_back(static_cast<std::uint32_t>(nodes_.size()));
  nodes_.emplace_back();
  return roots_.back();
}

std::uint32_t TreeList::split(std::uint32_t leaf, std::size_t column, float least_on_right, bool missing_goes_right) {
  const auto left = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(nodes_.size() + 2);
  nodes_[leaf] = {static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(missing_goes_right ? 1 : 0), left,
                  least_on_right};
  return left;
}

void TreeList::append(const TreeList& other) {
  const auto offset = static_cast<std::uint32_t>(nodes_.size());
  for (const std::uint32_t root : other.roots_) roots_.push_back(root + offset);
  for (Node node : other.nodes_) {
    if (node.column != Node::kLeaf) node.left += offset;
    nodes_.push_back(node);
  }
}

}  // namespace blindspot::learn
