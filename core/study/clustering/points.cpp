#include "core/study/clustering/points.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace blindspot::study {

Point tidied(Point point) {
  std::stable_sort(point.begin(), point.end(), [](Coordinate a, Coordinate b) { return a.axis < b.axis; });
  Point tidy;
  for (const Coordinate coordinate : point) {
    if (tidy.empty() || tidy.back().axis != coordinate.axis) tidy.push_back({coordinate.axis, 0});
    tidy.back().value += coordinate.value;
  }
  std::erase_if(tidy, [](Coordinate coordinate) { return coordinate.value == 0; });
  tidy.shrink_to_fit();
  return tidy;
}

double dot(const Point& a, const Point& b) {
  double sum = 0;
  auto other = b.begin();
  for (const auto [axis, value] : a) {
    while (other != b.end() && other->axis < axis) ++other;
    if (other != b.end() && other->axis == axis) sum += static_cast<double>(value) * other->value;
  }
  return sum;
}

double squared_distance(const Point& a, const Point& b) {
  double sum = 0;
  for (auto x = a.begin(), y = b.begin(); x != a.end() || y != b.end();) {
    const bool from_a = x != a.end() && (y == b.end() || x->axis <= y->axis);
    const bool from_b = y != b.end() && (x == a.end() || y->axis <= x->axis);
    const double gap = (from_a ? (x++)->value : 0) - (from_b ? (y++)->value : 0);
    sum += gap * gap;
  }
  return sum;
}

Centre::Centre(std::span<const Point> points, std::span<const std::size_t> members) {
  for (const std::size_t member : members) {
    const Point& point = points[member];
    if (!point.empty() && point.back().axis >= values_.size()) values_.resize(point.back().axis + 1);
    for (const auto [axis, value] : point) values_[axis] += value;
  }
  for (double& value : values_) {
    value /= static_cast<double>(members.size());
    squared_length_ += value * value;
  }
}

double Centre::squared_distance(const Point& point) const {
  double sum = squared_length_;
  auto beyond = point.end();  // the centre's last axis, after which it is 0
  while (beyond != point.begin() && std::prev(beyond)->axis >= values_.size()) --beyond;
  for (const auto [axis, value] : std::span(point.begin(), beyond)) sum += value * (value - 2 * values_[axis]);
  for (const auto [axis, value] : std::span(beyond, point.end())) sum += value * static_cast<double>(value);
  return std::max(sum, 0.0);
}

std::vector<std::vector<std::size_t>> members_of(const Clustering& clustering) {
  std::vector<std::vector<std::size_t>> members;
  for (std::size_t point = 0; point < clustering.size(); ++point) {
    members.resize(std::max(members.size(), clustering[point] + 1));
    members[clustering[point]].push_back(point);
  }
  return members;
}

}  // namespace blindspot::study
