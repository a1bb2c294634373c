#include "plugin/api/analyst.hpp"

#include <mutex>
#include <utility>

#include "core/base/error.hpp"
#include "core/puzzles/tag_model.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::api {
namespace {

/// Made by its first user. If that throws, the next one tries again.
template <class Value>
class Lazy {
 public:
  template <class Make>
  Value& get(Make make) {
    const std::lock_guard lock(mutex_);
    if (!value_) value_.reset(new Value(make()));
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<Value> value_;
};

}  // namespace

struct Analyst::Parts {
  Parts(Config given, Warn warning) : config(std::move(given)), warn(std::move(warning)), models(config.models, warn) {}

  Config config;
  Warn warn;
  ModelSet models;
  Lazy<human::HumanModels> human;
  Lazy<puzzles::PuzzleModels> puzzles;
  Lazy<std::optional<puzzles::DifficultyModel>> difficulty;
  Lazy<pool::EnginePool> pool;
};

Analyst::Analyst(Config config, Warn warn)
    : parts_(std::make_unique<Parts>(
          std::move(config), warn ? std::move(warn) : [](const std::string& /*warning*/) {})) {}
Analyst::Analyst(Analyst&&) noexcept = default;
Analyst& Analyst::operator=(Analyst&&) noexcept = default;
Analyst::~Analyst() = default;

const Config& Analyst::config() const { return parts_->config; }

const ModelSet& Analyst::models() const { return parts_->models; }

const human::HumanModels& Analyst::human_models() {
  return parts_->human.get([this] { return models().human(); });
}

const puzzles::PuzzleModels& Analyst::puzzle_models() {
  return parts_->puzzles.get([this] { return models().puzzles(); });
}

puzzles::PuzzleRater Analyst::rater(std::optional<int> verify_depth) {
  const auto& classifier =
      parts_->difficulty.get([this] { return models().load_if_given<puzzles::DifficultyModel>(); });
  return {puzzle_models(), classifier ? &*classifier : nullptr, config().analysis, verify_depth};
}

pool::EnginePool& Analyst::pool() {
  return parts_->pool.get([this] {
    pool::PoolSettings settings = config().pool;
    settings.searches_are_short =
        !config().analysis.exact && config().analysis.limits.depth <= analysis::SearchLimits().depth;
    return pool::EnginePool(settings, parts_->warn);
  });
}

Batch Analyst::batch(const Job& job, bool wants_engines) {
  job.throw_if_stopped();
  if (!wants_engines || !config().use_engine) return {nullptr, config().pool.jobs, job};
  return {&pool(), pool().jobs(), job};
}

Batch Analyst::batch_with_engines(const Job& job) {
  if (!config().use_engine) throw UsageError("this needs an engine, and the configuration uses none");
  return batch(job);
}

Watcher Analyst::watch(Warn warn) { return {config().pool, models(), warn ? std::move(warn) : parts_->warn}; }

}  // namespace blindspot::api
