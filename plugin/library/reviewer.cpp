#include "plugin/library/reviewer.hpp"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <limits>
#include <utility>

#include "core/base/parallel.hpp"

namespace blindspot::library {

Reviewer::Reviewer(Library& library, CurrentAnalyst& analyst, Studies& studies, const std::stop_token& closing)
    : library_(library), analyst_(analyst), studies_(studies), thread_([this, closing] { work(closing); }) {}

void Reviewer::wake() {
  const std::lock_guard lock(mutex_);
  step_.request_stop();
}

std::string Reviewer::fault() {
  const std::lock_guard lock(mutex_);
  return fault_;
}

std::vector<Reviewer::Window> Reviewer::windows() {
  std::vector<Window> all;
  for (const Person& person : library_.people.all()) {
    if (person.standing == Standing::Opponent) continue;
    Window& window =
        all.emplace_back(Window{person.id, library_.reviews.newest_counted(person.id, Studies::kPlannedGames)});
    for (const QueuedGame& game : window.games) {
      if (!game.is_ready() && game.state != ReviewState::Failed) window.unready.push_back(game.id);
    }
  }
  // Whoever has least to wait for comes first.
  std::stable_sort(all.begin(), all.end(),
                   [](const Window& a, const Window& b) { return a.unready.size() < b.unready.size(); });
  return all;
}

bool Reviewer::plan_if_due(const Window& window, const api::Job& job) {
  constexpr std::chrono::seconds kLongestLag{20};
  const std::string basis = library_.reviews.basis(window.person, "cards");
  if (basis == studies_.basis_of(window.games) || (basis.empty() && window.games.empty())) {
    if (window.unready.empty())
      library_.reviews.set_studied(window.person, library_.reviews.counts(window.person).reviewed);
    return false;
  }
  LastPlan next{.time = Clock::now()};
  bool is_being_redone = false;
  for (const QueuedGame& game : window.games) {
    if (game.is_ready() && next.games++ == 0) next.newest = game.id;
    is_being_redone = is_being_redone || game.state == ReviewState::Outdated;
  }
  // The old plan and cards serve until all their games are reviewed again, so that none of the cards vanishes
  // meanwhile.
  if (!window.unready.empty() && (next.games == 0 || (is_being_redone && !basis.empty()))) return false;
  const LastPlan& last = last_plans_[window.person];
  const bool has_doubled = next.games >= std::max(2 * last.games, study::Plan::kFewestGames);
  if (!window.unready.empty() && !has_doubled && next.newest == last.newest && next.time < last.time + kLongestLag)
    return false;
  studies_.make_plan(window.person, window.games, job);
  last_plans_[window.person] = next;
  return true;
}

void Reviewer::work_on(std::span<const Id> games, bool for_plan, const api::Job& job) {
  const int threads = analyst_->config().pool.jobs;
  games = games.first(std::min<std::size_t>(games.size(), threads));
  std::vector<std::string> faults(games.size());
  const auto attempt = [&](std::size_t at) {
    faults[at].clear();
    try {
      studies_.work_on(games[at], for_plan, job);
    } catch (const NotFound&) {
      // It was deleted meanwhile.
    } catch (const Cancelled&) {
      throw;
    } catch (const IoError&) {
      throw;
    } catch (const ModelError&) {
      throw;
    } catch (const Error& error) {
      faults[at] = error.what();
    }
  };
  in_parallel(games.size(), threads, attempt);
  for (std::size_t at = 0; at < games.size(); ++at) {
    if (faults[at].empty()) continue;
    // If the engine fails on the first position too, no game is to blame, and all of them wait.
    analyst_->check_engine(job);
    // It may only have shared its engine with a game that kills it, or have met a busy machine.
    attempt(at);
    if (!faults[at].empty()) library_.reviews.set_aside(games[at], faults[at]);
  }
}

bool Reviewer::take_step(const api::Job& job) {
  if (library_.settings().is_paused) return false;
  if (library_.database.number("SELECT 1 FROM games LIMIT 1")) studies_.check_stamp();
  const std::vector<Window> all = windows();
  for (const Window& window : all) {
    if (plan_if_due(window, job)) return true;
  }
  for (const Window& window : all) {
    if (window.unready.empty()) continue;
    work_on(window.unready, true, job);
    return true;
  }
  // Then the games that no plan needs, the shortest queue first.
  std::pair<std::size_t, Id> shortest{SIZE_MAX, kNobody};
  for (const Window& window : all) {
    if (const std::size_t waiting = library_.reviews.counts(window.person).waiting; waiting > 0)
      shortest = std::min(shortest, {waiting, window.person});
  }
  if (shortest.first == SIZE_MAX) return false;
  work_on(library_.reviews.waiting(shortest.second, analyst_->config().pool.jobs), false, job);
  return true;
}

void Reviewer::work(const std::stop_token& closing) {
  constexpr std::chrono::seconds kFirstPause{1};
  constexpr std::chrono::seconds kLongestPause{15};
  constexpr std::chrono::minutes kPauseForFailedGames{10};
  const std::stop_callback pass_on(closing, [this] { wake(); });
  Changes& changes = library_.database.changes();
  std::chrono::seconds pause = kFirstPause;
  Clock::time_point next_retry = Clock::now();
  for (;;) {
    std::unique_lock lock(mutex_);
    if (closing.stop_requested()) return;
    if (step_.stop_requested()) next_retry = Clock::now();
    step_ = {};
    const api::Job job{step_.get_token(), pool::Priority::Background};
    lock.unlock();
    const auto seen = changes.count();
    bool has_more = true;
    std::string fault;
    try {
      if (Clock::now() >= next_retry) {
        library_.games.erase_old_deletions();
        library_.sheets.erase_old_deletions();
        library_.reviews.retry_failed();
        next_retry = Clock::now() + kPauseForFailedGames;
      }
      has_more = take_step(job);
    } catch (const Cancelled&) {
      continue;
    } catch (const NotFound&) {
      continue;  // the person was removed meanwhile
    } catch (const std::exception& error) {
      fault = error.what();
    }
    lock.lock();
    if (std::exchange(fault_, fault) != fault) changes.announce();
    lock.unlock();
    if (!fault.empty()) changes.wait(std::numeric_limits<std::uint64_t>::max(), job.stop, pause);
    pause = fault.empty() ? kFirstPause : std::min(2 * pause, kLongestPause);
    if (!has_more) changes.wait(seen, job.stop, kPauseForFailedGames);
  }
}

}  // namespace blindspot::library
