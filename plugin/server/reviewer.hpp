#pragma once

#include <cstddef>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "plugin/api/analyst.hpp"
#include "plugin/server/library.hpp"

namespace blindspot::server {

/// Reviews the library's games, and keeps each player's plan and cards up to date, on a thread of its own that gives
/// way to all other use of the engines. What is asked for is done at once, on the caller's thread, and kept.
class Reviewer {
 public:
  /// A plan and a drill are made from so many of a player's newest games.
  static constexpr std::size_t kStudiedGames = 200;

  Reviewer(Library& library, api::Analyst& analyst);

  // Each returns JSON.
  std::string review(Id game);
  std::string openings(Id player, const api::Job& job = {});
  std::string preparation(Id player);

  void set_paused(bool paused);
  /// Why the work has stopped; empty if it has not. It is tried again after the library's next change.
  std::string fault();

 private:
  void work(const std::stop_token& stop);
  /// False if there was nothing to do.
  bool take_step(const api::Job& job);
  void review_some(const std::vector<StoredGame>& games, const api::Job& job);
  void study(Id player, std::size_t reviewed, const api::Job& job);
  api::GameInput games_for_openings(Id player);

  Library& library_;
  api::Analyst& analyst_;
  std::mutex mutex_;
  std::stop_source step_;
  std::string fault_;
  std::jthread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace blindspot::server
