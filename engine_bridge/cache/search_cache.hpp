#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "core/analysis/search.hpp"
#include "engine_bridge/cache/cache_settings.hpp"

namespace blindspot::cache {

class CacheDatabase;

/// Remembers searches across runs and processes. It holds whole iterations, and replays a request's stopping rule over
/// them, so that it gives exactly what the engine would. At the first fault it warns once and stands aside.
class SearchCache {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// `engine` must tell apart any two engines, or sets of options, that could search differently.
  SearchCache(const CacheSettings& settings, std::string engine, Warn warn);
  ~SearchCache();

  std::optional<analysis::Search> find(const analysis::SearchRequest& request);
  void store(const analysis::SearchRequest& request, const analysis::Search& search);

 private:
  std::string key(const analysis::SearchRequest& request) const;
  void give_up(const std::exception& error);

  std::filesystem::path file_;
  std::string engine_;
  Warn warn_;
  std::mutex mutex_;
  bool has_warned_ = false;
  std::set<std::string> distrusted_;  // keys whose entries give way even to shallower ones
  std::unique_ptr<CacheDatabase> database_;
};

}  // namespace blindspot::cache
