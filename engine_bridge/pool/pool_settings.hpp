#pragma once

#include <map>
#include <string>

#include "engine_bridge/cache/cache_settings.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/uci/engine_settings.hpp"

namespace blindspot::pool {

struct PoolSettings {
  engine::EngineSettings engine;
  std::map<std::string, std::string> options;
  int jobs = os::usable_cores();
  cache::CacheSettings cache;
  /// Most searches are shallow. Clearing the hash before each is then much of the work, so a small one is used if the
  /// engine needs few nodes.
  bool searches_are_short = false;
};

}  // namespace blindspot::pool
