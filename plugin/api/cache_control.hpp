#pragma once

#include <cstdint>
#include <filesystem>

#include "plugin/api/config.hpp"

namespace blindspot::api {

struct CacheInfo {
  std::filesystem::path file;
  int format_version = 0;
  long long searches = 0;
  std::uint64_t bytes = 0;
  std::uint64_t most_bytes = 0;
};

// Both throw IoError.

CacheInfo cache_info(const Config& config);
/// Also while others use it.
void clear_cache(const Config& config);

}  // namespace blindspot::api
