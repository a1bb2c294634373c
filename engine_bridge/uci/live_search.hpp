#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/uci/engine_slot.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/protocol.hpp"

namespace blindspot::engine {

/// Told on the searching thread.
class LiveListener {
 public:
  virtual ~LiveListener() = default;
  /// Each of the engine's `info` lines, after the search has taken it in. `info` is null if it has no variation.
  virtual void on_line(const std::string& line, const ScoredInfo* info) = 0;
  /// When the listener next wants `on_alarm`.
  virtual os::Deadline alarm() const = 0;
  virtual void on_alarm() = 0;
};

/// One `go`, which keeps the engine's hash and runs by the engine's own limits. It starts an engine that dies or hangs
/// once more, and after that answers with what it has. Faults go to the slot's warnings.
class LiveSearch {
 public:
  LiveSearch(EngineSlot& engine, History history, Go go, int lines);

  /// Returns when the search has ended. One that waits for the caller does so even if the engine has failed.
  LiveResult run(LiveListener& listener, const std::stop_token& stop, const std::stop_token& ponder_hit);

  /// So far.
  analysis::Iterations iterations() const { return builder_.iterations(); }

 private:
  void start();
  LiveResult follow(LiveListener& listener, const std::stop_token& stop, const std::stop_token& ponder_hit);
  std::optional<std::string> next_line(LiveListener& listener, const std::stop_token& stop,
                                       const std::stop_token& ponder_hit);
  void take_info(const std::string& line, LiveListener& listener);
  LiveResult conclude(const std::string& line);
  void send_stop();
  void renew_deadline();
  void wait_for_caller(const std::stop_token& stop, const std::stop_token& ponder_hit) const;

  EngineSlot& engine_;
  History history_;
  Go go_;
  int lines_;
  IterationBuilder builder_;
  os::Deadline started_;
  os::Deadline deadline_ = os::kNever;
  bool stopping_ = false;
};

}  // namespace blindspot::engine
