#pragma once

#include <cstdint>
#include <filesystem>

namespace blindspot::cache {

/// In the user's cache folder; empty if they have no home.
std::filesystem::path default_cache_file();

struct CacheSettings {
  bool enabled = true;
  std::filesystem::path file = default_cache_file();
  std::uint64_t most_bytes = 2'000'000'000;
};

}  // namespace blindspot::cache
