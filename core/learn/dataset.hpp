#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/learn/sampling.hpp"

namespace blindspot::learn {

inline constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

/// Both parts must outlive the list they are in, as string literals do.
struct FeatureName {
  std::string_view group;
  std::string_view item;

  std::string text() const { return std::string(group).append(".").append(item); }
  bool is(std::string_view full) const {
    return full.size() == group.size() + 1 + item.size() && full.starts_with(group) && full.ends_with(item);
  }
};

/// Named numbers that describe one example. Models store the names, so they keep working when features are added.
class Features {
 public:
  /// Names the group of the features that follow.
  void begin(std::string_view group) { group_ = group; }

  template <class Number>
  void add(std::string_view item, Number value) {
    names_.push_back({group_, item});
    values_.push_back(static_cast<float>(value));
  }
  template <class Number>
  void add(std::string_view item, const std::optional<Number>& value) {
    add(item, value ? static_cast<float>(*value) : kMissing);
  }

  std::span<const FeatureName> names() const { return names_; }
  std::span<const float> values() const { return values_; }
  /// The values of a model's columns. Throws ModelError if one is not among these features.
  std::vector<float> pick(std::span<const std::string> columns) const;

 private:
  std::string_view group_;
  std::vector<FeatureName> names_;
  std::vector<float> values_;
};

/// Examples with a label: 1 for yes and 0 for no, or any number for a regressor. Those of one cluster, such as a
/// game, never part between training and testing.
class Dataset {
 public:
  /// Every example has the same features.
  void add(const Features& features, double label, std::uint64_t cluster);
  void set_label(std::size_t at, float label) { labels_[at] = label; }

  std::size_t size() const { return labels_.size(); }
  std::size_t count(float label) const;
  const std::vector<std::string>& columns() const { return columns_; }
  std::span<const float> row(std::size_t at) const {
    return std::span(values_).subspan(at * columns_.size(), columns_.size());
  }
  std::span<const float> values() const { return values_; }
  std::span<const float> labels() const { return labels_; }
  std::span<const std::uint64_t> clusters() const { return clusters_; }

  /// The names' first parts, in order.
  std::vector<std::string> groups() const;
  Dataset only_groups(std::span<const std::string> groups) const;
  Dataset only_rows(std::span<const std::size_t> rows) const;

 private:
  std::vector<std::string> columns_;
  std::vector<float> values_;
  std::vector<float> labels_;
  std::vector<std::uint64_t> clusters_;
};

}  // namespace blindspot::learn
