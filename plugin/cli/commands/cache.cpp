#include <fmt/core.h>

#include <memory>
#include <vector>

#include "plugin/api/cache_control.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::cli {
namespace {

void use_cache(const api::SettingSources& sources, bool clear) {
  const api::Config config = api::load_config(sources);
  if (clear) api::clear_cache(config);
  const api::CacheInfo info = api::cache_info(config);
  api::write_file("-", fmt::format("file: {}\nformat version: {}\nsearches: {}\nsize: {:.1f} MB\nlimit: {} MB\n",
                                   info.file.string(), info.format_version, info.searches,
                                   static_cast<double>(info.bytes) / 1e6, info.most_bytes / 1'000'000));
}

}  // namespace

Command cache_command() {
  const auto sources = std::make_shared<api::SettingSources>();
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

}  // namespace blindspot::cli
