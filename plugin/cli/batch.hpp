#pragma once

#include <deque>
#include <future>

#include "core/error.hpp"
#include "engine_bridge/pool.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot {

/// An engine pool, or none, and the way that every batch command uses it.
class Batch {
 public:
  Batch(const PoolSettings& settings, Console& console, bool with_engine = true)
      : console_(console), jobs_(settings.jobs) {
    if (with_engine) pool_.emplace(settings, [&console](const std::string& warning) { console.note(warning); });
  }

  /// Null without an engine.
  Evaluator* evaluator() { return pool_ ? &*pool_ : nullptr; }

  /// Runs `work` on each record from `next`, several at a time, and gives `emit` the results in input order.
  /// Records have an `origin`. One on which the engine fails is refused, and the rest go on.
  template <class Next, class Work, class Emit>
  void run(Next next, Work work, Emit emit) {
    using Record = typename decltype(next())::value_type;
    using Result = decltype(work(std::declval<Record&>()));
    struct Pending {
      Record record;
      std::future<Result> result;  // last, so that its thread has ended before the record goes
    };
    // Enough in flight to keep every engine fed while one record waits for its last search; no more, for memory.
    const std::size_t window = 2 * static_cast<std::size_t>(jobs_) + 2;
    std::deque<Pending> pending;
    try {
      for (bool more = true; more || !pending.empty();) {
        if (more && pending.size() < window) {
          auto record = next();
          more = record.has_value();
          if (!more) continue;
          Pending& added = pending.emplace_back(Pending{std::move(*record), {}});
          added.result = std::async(std::launch::async, [&work, &added] { return work(added.record); });
          continue;
        }
        Pending& oldest = pending.front();
        try {
          Result result = oldest.result.get();
          emit(oldest.record, result);
        } catch (const EngineError& error) {
          const auto& origin = oldest.record.origin;
          console_.refuse(origin.file, {origin.line, origin.refusal(error.what())});
        }
        pending.pop_front();
      }
    } catch (...) {
      if (pool_) pool_->abandon();
      throw;
    }
    console_.end_progress();
  }

 private:
  Console& console_;
  int jobs_;
  std::optional<EnginePool> pool_;
};

}  // namespace blindspot
