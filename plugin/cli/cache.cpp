#include <fmt/core.h>

#include "engine_bridge/cache_database.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"

namespace blindspot {
namespace {

std::string describe(const std::filesystem::path& file) {
  const bool exists = std::filesystem::exists(file);
  const long long searches = exists ? CacheDatabase(file).count() : 0;
  return fmt::format("file: {}\nformat version: {}\nsearches: {}\nsize: {:.1f} MB\n", file.string(),
                     CacheDatabase::kFormatVersion, searches,
                     exists ? static_cast<double>(std::filesystem::file_size(file)) / 1e6 : 0.0);
}

void use_cache(const SettingSources& sources, bool clear) {
  const auto file = load_settings(sources).cache_file;
  std::string description;
  try {
    if (clear && std::filesystem::exists(file)) CacheDatabase::clear(file);
    description = describe(file);
  } catch (const IoError& error) {
    throw IoError(fmt::format("cannot use the cache {}: {}", file.string(), error.what()));
  }
  write_file("-", description);
}

}  // namespace

Command cache_command() {
  const auto sources = std::make_shared<SettingSources>();
  const auto show = [sources](Console& /*console*/) { use_cache(*sources, false); };
  const auto clear = [sources](Console& /*console*/) { use_cache(*sources, true); };
  const std::vector flags{config_flag(*sources)};
  return {"cache",
          "Show or clear the cache of searches",
          flags,
          show,
          {{"show", "Say where it is and how much it holds (the default)", flags, show},
           {"clear", "Empty it", flags, clear}}};
}

}  // namespace blindspot
