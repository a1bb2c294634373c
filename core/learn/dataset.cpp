#include "core/learn/dataset.hpp"

#include <algorithm>
#include <cstddef>

#include "core/base/error.hpp"

namespace blindspot::learn {
namespace {

std::string group_of(const std::string& column) { return column.substr(0, column.find('.')); }

}  // namespace

std::vector<float> Features::pick(std::span<const std::string> columns) const {
  std::vector<float> row;
  row.reserve(columns.size());
  // The order is nearly always the same, so each search goes on from the last.
  std::size_t at = 0;
  for (const std::string& column : columns) {
    for (std::size_t tried = 0; tried == names_.size() || !names_[at].is(column);
         ++tried, at = (at + 1) % names_.size()) {
      if (tried == names_.size()) throw ModelError("the model needs an input that this Blindspot lacks: " + column);
    }
    row.push_back(values_[at]);
  }
  return row;
}

std::size_t Dataset::count(float label) const { return std::count(labels_.begin(), labels_.end(), label); }

void Dataset::add(const Features& features, double label, std::uint64_t cluster) {
  if (labels_.empty()) {
    for (const FeatureName& name : features.names()) columns_.push_back(name.text());
  }
  values_.insert(values_.end(), features.values().begin(), features.values().end());
  labels_.push_back(static_cast<float>(label));
  clusters_.push_back(cluster);
}

std::vector<std::string> Dataset::groups() const {
  std::vector<std::string> found;
  for (const std::string& column : columns_) {
    if (std::find(found.begin(), found.end(), group_of(column)) == found.end()) found.push_back(group_of(column));
  }
  return found;
}

Dataset Dataset::only_groups(std::span<const std::string> groups) const {
  Dataset narrow;
  narrow.labels_ = labels_;
  narrow.clusters_ = clusters_;
  std::vector<std::size_t> kept;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (std::find(groups.begin(), groups.end(), group_of(columns_[column])) == groups.end()) continue;
    kept.push_back(column);
    narrow.columns_.push_back(columns_[column]);
  }
  for (std::size_t at = 0; at < size(); ++at) {
    for (const std::size_t column : kept) narrow.values_.push_back(row(at)[column]);
  }
  return narrow;
}

Dataset Dataset::only_rows(std::span<const std::size_t> rows) const {
  Dataset part;
  part.columns_ = columns_;
  for (const std::size_t at : rows) {
    part.values_.insert(part.values_.end(), row(at).begin(), row(at).end());
    part.labels_.push_back(labels_[at]);
    part.clusters_.push_back(clusters_[at]);
  }
  return part;
}

}  // namespace blindspot::learn
