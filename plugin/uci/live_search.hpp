#pragma once

#include "engine_bridge/trace_builder.hpp"
#include "plugin/uci/commentary.hpp"
#include "plugin/uci/engine_slot.hpp"
#include "plugin/uci/host.hpp"
#include "plugin/uci/host_commands.hpp"
#include "plugin/uci/options.hpp"

namespace blindspot {

/// One `go`, from its start to its one `bestmove`. It passes the engine's lines on, adds the human information, and
/// stands in for an engine that dies or hangs.
class LiveSearch {
 public:
  /// All of it outlives the search, and no option changes while it runs.
  struct Surroundings {
    Host& host;
    EngineSlot& engine;
    const OwnOptions& options;
    const HumanModels& models;
    SearchMemory& memory;
  };

  LiveSearch(Surroundings surroundings, History history, Go go);

  /// With the engine, that is: a failed infinite search still owes its `bestmove` until `stop`.
  bool is_finished() const { return finished_; }
  /// Unless finished: the channel to watch, and when `advance` is due even if that stays quiet.
  LineChannel& channel() { return around_.engine.running()->output(); }
  Deadline next_deadline() const;
  /// Deals with one line that is ready, or with a deadline that has passed. Never waits.
  void advance();

  void stop();
  void ponder_hit();
  /// Stops, and waits until `bestmove` has been given.
  void finish();

 private:
  void start();
  void guarded(const std::function<void()>& action);
  void recover(const std::string& cause);
  void handle(const std::string& line);
  void handle_lines(const ScoredInfo& info, const std::string& line);
  void refresh_commentary();
  void tell_commentary();
  void conclude(const std::string& bestmove);
  void release_bestmove();

  Surroundings around_;
  History history_;
  Go go_;
  std::optional<TraceBuilder> builder_;
  Commentary commentary_;
  bool commentary_is_stale_ = true;
  Deadline started_;
  Deadline engine_deadline_ = kNever;
  Deadline next_telling_;
  bool telling_is_due_ = false;
  bool stopping_ = false;
  bool restarted_ = false;
  bool finished_ = false;
  std::optional<std::string> held_bestmove_;  // from a failed search that the host has yet to end
};

}  // namespace blindspot
