#pragma once

#include "core/human/miss_model.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/model_job.hpp"

namespace blindspot {

/// The rows of `label`'s output. They do not hold the shallow search: `with_search` runs it, or finds it in the cache.
std::vector<MissExample> read_labels(const std::vector<std::string>& files, const Settings& settings, bool with_search,
                                     Console& console);

}  // namespace blindspot
