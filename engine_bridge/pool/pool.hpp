#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "engine_bridge/cache/search_cache.hpp"
#include "engine_bridge/pool/pool_settings.hpp"
#include "engine_bridge/pool/priority.hpp"
#include "engine_bridge/uci/engine.hpp"

namespace blindspot::pool {

/// Several engines and the cache. Each engine has a thread that owns it, starts it when it is first needed, and
/// restarts it once for a position on which it fails. Safe on any thread.
class EnginePool : public analysis::Evaluator {
 public:
  /// Starts one engine at once, so that a wrong path or option fails here and not with every game.
  EnginePool(const PoolSettings& settings, const cache::SearchCache::Warn& warn);
  /// No call may still be running.
  ~EnginePool() override;

  /// Fewer than were asked for, if the system does not allow that many threads.
  int jobs() const { return static_cast<int>(workers_.size()); }
  analysis::MateLimits mate_limits() const override { return mate_limits_; }
  /// The engine's name and all else that its answers depend on.
  const std::string& engine_identity() const { return identity_; }
  /// The searches that no engine has begun.
  std::size_t waiting();

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    return search_all(requests, Priority::Normal, {});
  }
  /// Throws Cancelled soon after `stop`, which ends these searches and no others.
  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests, Priority priority,
                                           const std::stop_token& stop);

 private:
  struct Call;
  struct Task {
    Call* call;
    std::size_t index;
  };

  std::unique_ptr<engine::Engine> start_engine(const cache::SearchCache::Warn& warn = {}) const;
  void serve(std::unique_ptr<engine::Engine> engine);
  analysis::Search answer(analysis::SearchRequest request, std::unique_ptr<engine::Engine>& engine,
                          const std::stop_token& stop);
  void withdraw(Call& call);

  PoolSettings settings_;
  analysis::MateLimits mate_limits_;
  std::string identity_;
  std::optional<cache::SearchCache> cache_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::multimap<Priority, Task, std::greater<>> queue_;
  bool closing_ = false;
  std::vector<std::jthread> workers_;  // last, so that they are joined before the rest goes
};

/// The pool as one piece of work uses it.
class PoolClient : public analysis::Evaluator {
 public:
  PoolClient(EnginePool& pool, Priority priority, std::stop_token stop)
      : pool_(pool), priority_(priority), stop_(std::move(stop)) {}

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    return pool_.search_all(requests, priority_, stop_);
  }
  analysis::MateLimits mate_limits() const override { return pool_.mate_limits(); }

 private:
  EnginePool& pool_;
  Priority priority_;
  std::stop_token stop_;
};

}  // namespace blindspot::pool
