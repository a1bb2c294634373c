#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "core/analysis/search.hpp"

namespace blindspot {

class CacheDatabase;

/// Remembers searches across runs and processes. It holds whole traces, and replays a request's stopping rule over
/// them, so that it gives exactly what the engine would. At the first fault it warns once and stands aside.
class SearchCache {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// `engine` must tell apart any two engines, or sets of options, that could search differently.
  SearchCache(const std::filesystem::path& file, std::string engine, Warn warn);
  ~SearchCache();

  std::optional<Search> find(const SearchRequest& request);
  void store(const SearchRequest& request, const Search& search);

 private:
  std::string key(const SearchRequest& request) const;
  void give_up(const std::exception& error);

  std::filesystem::path file_;
  std::string engine_;
  Warn warn_;
  std::mutex mutex_;
  std::unique_ptr<CacheDatabase> database_;
};

/// Under XDG_CACHE_HOME or ~/.cache; empty if the user has no home.
std::filesystem::path default_cache_file();

}  // namespace blindspot
