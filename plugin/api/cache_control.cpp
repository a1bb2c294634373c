#include "plugin/api/cache_control.hpp"

#include <fmt/core.h>

#include "core/base/error.hpp"
#include "engine_bridge/cache/cache_database.hpp"

namespace blindspot::api {
namespace {

[[noreturn]] void fail(const std::filesystem::path& file, const IoError& error) {
  throw IoError(fmt::format("cannot use the cache {}: {}", file.string(), error.what()));
}

}  // namespace

CacheInfo cache_info(const Config& config) {
  CacheInfo info{.file = config.pool.cache.file,
                 .format_version = cache::CacheDatabase::kFormatVersion,
                 .most_bytes = config.pool.cache.most_bytes};
  if (!std::filesystem::exists(info.file)) return info;
  try {
    info.searches = cache::CacheDatabase(info.file).count();
  } catch (const IoError& error) {
    fail(info.file, error);
  }
  info.bytes = std::filesystem::file_size(info.file);
  return info;
}

void clear_cache(const Config& config) {
  const std::filesystem::path& file = config.pool.cache.file;
  try {
    if (std::filesystem::exists(file)) cache::CacheDatabase::clear(file);
  } catch (const IoError& error) {
    fail(file, error);
  }
}

}  // namespace blindspot::api
