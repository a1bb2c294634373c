#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "core/chess/history.hpp"
#include "core/chess/player.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/position_report.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::api {

class Analyst;

struct LiveLines {
  enum class State : std::uint8_t {
    Searching,
    Finished,
    Interrupted,  ///< another position was asked about, or nobody asked for a while
  };

  State state = State::Finished;
  std::optional<PositionReport> report;

  int depth() const { return report && !report->iterations.empty() ? report->iterations.back().depth : 0; }
};

/// The three best lines of one position at a time, deepening for as long as somebody keeps asking. It has an engine of
/// its own, so it never waits for other work. Safe on any thread.
class LiveAnalysis {
 public:
  explicit LiveAnalysis(Analyst& analyst);

  /// Waits for lines that are deeper than `known_depth`, or for the search's end. Only a `known_depth` of 0 begins a
  /// search. Throws EngineError and Cancelled.
  LiveLines lines(const History& history, const Player& player, int most_depth, int known_depth, const Job& job);

 private:
  struct Search;

  void work(const std::stop_token& closing);
  void run(Search& search);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::shared_ptr<Search> newest_;
  std::string warning_;  // these two belong to the thread
  Watcher watcher_;
  std::jthread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace blindspot::api
