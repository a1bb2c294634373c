#pragma once

#include <string>
#include <vector>

#include "plugin/cli/console.hpp"

namespace blindspot::cli {

/// Writes to `result` what a single run would have. Throws Error unless `files` are all the shards of one batch.
void merge_shards(const std::vector<std::string>& files, const std::string& result, Console& console);

}  // namespace blindspot::cli
