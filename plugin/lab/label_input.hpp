#pragma once

#include <string>
#include <vector>

#include "core/training/human_models.hpp"
#include "plugin/api/config.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::lab {

/// The rows of `label`'s output. They do not hold the shallow search: `with_search` runs it, or finds it in the cache.
std::vector<training::MissExample> read_labels(const std::vector<std::string>& files, const api::Config& settings,
                                               bool with_search, cli::Console& console);

}  // namespace blindspot::lab
