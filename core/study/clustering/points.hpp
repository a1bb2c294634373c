#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace blindspot::study {

struct Coordinate {
  std::uint32_t axis;
  float value;
};
/// A sparse vector, in the order of its axes.
using Point = std::vector<Coordinate>;

/// Sorts the coordinates, adds up those of one axis, and drops the zeros.
Point tidied(Point point);
double dot(const Point& a, const Point& b);
double squared_distance(const Point& a, const Point& b);

/// The mean of some points.
class Centre {
 public:
  Centre(std::span<const Point> points, std::span<const std::size_t> members);
  double squared_distance(const Point& point) const;

 private:
  std::vector<double> values_;
  double squared_length_ = 0;
};

/// Each point's cluster, from 0.
using Clustering = std::vector<std::size_t>;
/// Each cluster's points.
std::vector<std::vector<std::size_t>> members_of(const Clustering& clustering);

}  // namespace blindspot::study
