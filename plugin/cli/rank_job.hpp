#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/collections.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::cli {

/// What `rank` and `evaluate rank` share: the two collections, and how to learn from them.
struct RankJob {
  std::vector<std::string> liked;
  std::vector<std::string> disliked;
  std::vector<std::string> labels;
  std::vector<std::string> difficulty_columns{"Difficulty", "EngineDifficulty", "Rating"};
  std::vector<std::size_t> given_sizes;
  std::uint64_t seed = 1;
  std::string output;
  std::vector<std::string> models;
  api::SettingSources sources;

  std::vector<Flag> flags();
  std::vector<std::string> files() const;
  api::Collections read(const api::Job& job) const;
  std::vector<std::size_t> sample_sizes() const;
  api::Analyst analyst(Console& console) const;
};

/// Narrows a list of columns for `is_difficult` to one.
Flag label_by_flag(std::vector<std::string>& columns);

}  // namespace blindspot::cli
