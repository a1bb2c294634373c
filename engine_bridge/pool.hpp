#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "engine_bridge/cache.hpp"
#include "engine_bridge/engine.hpp"

namespace blindspot {

struct PoolSettings {
  EngineSettings engine;
  std::map<std::string, std::string> options;
  int jobs = 1;
  std::optional<std::filesystem::path> cache_file;
};

/// Several engines and the cache behind one Evaluator. Each engine has a thread that owns it, starts it when it is
/// first needed, and restarts it once for a position on which it fails.
class EnginePool : public Evaluator {
 public:
  /// Starts one engine at once, so that a wrong path or option fails here and not with every game.
  EnginePool(const PoolSettings& settings, const SearchCache::Warn& warn);
  ~EnginePool() override;

  std::vector<Search> search_all(std::span<const SearchRequest> requests) override;

  /// Makes every waiting and future request fail, so that the threads that wait for them can be joined.
  void abandon();

 private:
  struct Job {
    const SearchRequest* request;
    std::shared_ptr<std::atomic<bool>> batch_failed;
    std::promise<Search> answer;
  };

  void start_engine(std::optional<Engine>& engine) const;
  void serve(std::optional<Engine>& engine);
  Search answer(const SearchRequest& request, std::optional<Engine>& engine);

  PoolSettings settings_;
  std::optional<SearchCache> cache_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  bool abandoned_ = false;
  std::vector<std::jthread> workers_;  // last, so that they are joined before the rest goes
};

}  // namespace blindspot
