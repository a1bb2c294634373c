#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/human/rating_scale.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"

namespace blindspot::api {

/// In place of what the configuration and the games' tags say.
struct GivenRating {
  std::optional<int> value;
  std::optional<human::RatingScale> scale;
};

/// One of a coach's students.
struct RosterRow {
  Origin origin;
  std::vector<std::string> names;  ///< their own first
  GivenRating rating;
};

/// From a CSV file with `name`, and perhaps `aliases`, `rating` and `scale`. Bad rows are told to the job as Refused.
std::vector<RosterRow> read_roster(const std::string& file, const Job& job);

}  // namespace blindspot::api
