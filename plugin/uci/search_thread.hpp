#pragma once

#include <atomic>
#include <future>
#include <stop_token>
#include <string>

#include "core/chess/history.hpp"
#include "plugin/api/position_report.hpp"
#include "plugin/api/watcher.hpp"
#include "plugin/uci/host.hpp"
#include "plugin/uci/options.hpp"

namespace blindspot::uci {

/// One `go`, from its start to its one `bestmove`, while the session goes on listening to the host.
class SearchThread {
 public:
  /// The arguments outlive it, and no option changes while it runs. `on_failure` is told if the host cannot be
  /// answered.
  SearchThread(api::Watcher& watcher, Host& host, const OwnOptions& options, History history, api::Go go,
               std::stop_source on_failure);
  SearchThread(const SearchThread&) = delete;
  SearchThread& operator=(const SearchThread&) = delete;
  ~SearchThread() { stop(); }

  /// False from just before the `bestmove`.
  bool is_searching() const { return is_searching_; }
  void stop() { stop_.request_stop(); }
  void ponder_hit() { ponder_hit_.request_stop(); }
  /// Stops, and waits until `bestmove` has been given. Passes a failure on.
  void finish();

 private:
  void run(const api::WatchRequest& request);
  void pass_on(const std::string& line, const api::ScoredInfo* info, const api::WatchListener::Report& report);
  void tell(const api::PositionReport& report);

  api::Watcher& watcher_;
  Host& host_;
  const OwnOptions& options_;
  std::stop_source stop_;
  std::stop_source ponder_hit_;
  std::atomic<bool> is_searching_ = true;
  std::future<void> done_;  // last, so that its thread has ended before the rest goes
};

}  // namespace blindspot::uci
