#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "plugin/library/current_analyst.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/studies.hpp"

namespace blindspot::library {

/// Reviews the library's games, and keeps each person's plan and cards up to date, on a thread of its own that gives
/// way to all other use of the engines. Each step is a few games, so that new work never waits long.
class Reviewer {
 public:
  Reviewer(Library& library, CurrentAnalyst& analyst, Studies& studies, const std::stop_token& closing);

  /// Ends the step under way, or the pause after a fault, and looks at the settings and the queue again.
  void wake();
  /// Why the work waits; empty if it does not. It is tried again and again, at growing intervals.
  std::string fault();

 private:
  using Clock = std::chrono::steady_clock;

  /// The games of one person's plan.
  struct Window {
    Id person;
    std::vector<QueuedGame> games;
    std::vector<Id> unready;
  };
  struct LastPlan {
    std::size_t games = 0;
    Id newest = 0;
    Clock::time_point time;
  };

  void work(const std::stop_token& closing);
  /// False if there was nothing to do.
  bool take_step(const api::Job& job);
  std::vector<Window> windows();
  /// False if it is up to date, or not yet worth making.
  bool plan_if_due(const Window& window, const api::Job& job);
  void work_on(std::span<const Id> games, bool for_plan, const api::Job& job);

  Library& library_;
  CurrentAnalyst& analyst_;
  Studies& studies_;
  std::map<Id, LastPlan> last_plans_;

  std::mutex mutex_;
  std::stop_source step_;
  std::string fault_;
  std::jthread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace blindspot::library
