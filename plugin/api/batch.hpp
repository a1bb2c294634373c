#pragma once

#include <cstddef>
#include <deque>
#include <future>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

/// One call's use of the engines, if any, and the way that it works through many records.
class Batch {
 public:
  /// `pool` may be null.
  Batch(pool::EnginePool* pool, int threads, Job job)
      : job_(std::move(job)), threads_(pool != nullptr ? pool->jobs() : threads), link_(job_.stop, Abandon{abandon_}) {
    if (pool != nullptr) client_.emplace(*pool, job_.priority, abandon_.get_token());
  }

  /// Null without an engine.
  analysis::Evaluator* evaluator() { return client_ ? &*client_ : nullptr; }

  /// Runs `work` on each record from `next`, several at a time, and gives `emit` the results in input order, on this
  /// thread. Records have an `origin`. One on which the engine fails is refused, and the rest go on.
  template <class Next, class Work, class Emit>
  void run(Next next, Work work, Emit emit) {
    using Record = typename decltype(next())::value_type;
    using Result = decltype(work(std::declval<Record&>()));
    struct Pending {
      Record record;
      std::future<Result> result;  // last, so that its thread has ended before the record goes
    };
    // Enough in flight to keep every engine fed while one record waits for its last search; no more, for memory.
    const std::size_t window = 2 * static_cast<std::size_t>(threads_) + 2;
    std::deque<Pending> pending;
    try {
      for (bool more = true; more || !pending.empty();) {
        job_.throw_if_stopped();
        if (more && pending.size() < window) {
          auto record = next();
          more = record.has_value();
          if (!more) continue;
          Pending& added = pending.emplace_back(Pending{std::move(*record), {}});
          // Where no thread can be started, this one does the work when its turn comes.
          added.result =
              std::async(std::launch::async | std::launch::deferred, [&work, &added] { return work(added.record); });
          continue;
        }
        Pending& oldest = pending.front();
        try {
          Result result = oldest.result.get();
          emit(oldest.record, result);
        } catch (const EngineError& error) {
          job_.tell(oldest.record.origin.refused(error.what()));
        }
        pending.pop_front();
      }
    } catch (...) {
      abandon_.request_stop();  // so that the threads in `pending` end
      throw;
    }
    job_.tell(WorkEnded{});
  }

 private:
  struct Abandon {
    std::stop_source source;
    void operator()() { source.request_stop(); }
  };

  Job job_;
  int threads_;
  std::stop_source abandon_;
  std::stop_callback<Abandon> link_;
  std::optional<pool::PoolClient> client_;
};

}  // namespace blindspot::api
