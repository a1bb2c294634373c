#include "plugin/api/live_analysis.hpp"

#include <fmt/core.h>

#include <chrono>
#include <exception>
#include <utility>

#include "core/analysis/draw_claims.hpp"
#include "core/analysis/stopping_rule.hpp"
#include "core/base/error.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "plugin/api/analyst.hpp"

namespace blindspot::api {

/// The mutex guards all but the first three.
struct LiveAnalysis::Search {
  using Clock = std::chrono::steady_clock;

  std::string key;
  WatchRequest request;
  std::stop_source stop;
  LiveLines lines{LiveLines::State::Searching};
  std::exception_ptr failure;
  int askers = 0;
  Clock::time_point last_asked = Clock::now();

  bool is_abandoned() const { return askers == 0 && Clock::now() > last_asked + std::chrono::seconds(2); }
};

LiveAnalysis::LiveAnalysis(Analyst& analyst)
    : watcher_(analyst.watch([this](const std::string& warning) { warning_ = warning; })),
      thread_([this](const std::stop_token& closing) { work(closing); }) {}

LiveLines LiveAnalysis::lines(const History& history, const Player& player, int most_depth, int known_depth,
                              const Job& job) {
  constexpr int kLines = 3;
  if (!has_legal_move(history.current())) return {};
  const std::string key = fmt::format("{} {} {} {}", to_fen(history.start()),
                                      to_uci(history.moves(), history.variant()), player.rating, most_depth);
  std::unique_lock lock(mutex_);
  job.throw_if_stopped();
  if (!newest_ || newest_->key != key || newest_->stop.stop_requested()) {
    if (known_depth > 0) return {LiveLines::State::Interrupted};
    if (newest_) newest_->stop.request_stop();
    newest_ = std::make_shared<Search>(
        Search{key, {analysis::played_on(history), {{{"depth", most_depth}}}, player, kLines}});
    changed_.notify_all();
  }
  const std::shared_ptr<Search> search = newest_;
  ++search->askers;
  changed_.wait(lock, job.stop, [&] {
    return search->lines.depth() > known_depth || search->lines.state != LiveLines::State::Searching ||
           search != newest_;
  });
  search->last_asked = Search::Clock::now();
  if (--search->askers == 0 && job.stop.stop_requested()) search->stop.request_stop();
  job.throw_if_stopped();
  if (search->failure) std::rethrow_exception(search->failure);
  return search == newest_ ? search->lines : LiveLines{LiveLines::State::Interrupted};
}

void LiveAnalysis::run(Search& search) {
  bool has_lines = false;
  const auto publish = [&](const PositionReport& report) {
    has_lines = has_lines || !report.iterations.empty();
    const std::lock_guard lock(mutex_);
    search.lines.report = report;
    if (search.is_abandoned()) search.stop.request_stop();
    changed_.notify_all();
  };
  // The first lines do not wait for the watcher's first report.
  const auto on_line = [&](const std::string& /*line*/, const ScoredInfo* info, const WatchListener::Report& report) {
    if (!has_lines && info != nullptr && info->depth > analysis::StoppingRule::kLeastDepth) publish(report());
  };
  watcher_.search(search.request, {on_line, publish}, {search.stop.get_token()});
  if (!has_lines && !search.stop.stop_requested()) throw EngineError(warning_);
}

void LiveAnalysis::work(const std::stop_token& closing) {
  std::shared_ptr<Search> search;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return newest_ != search; })) {
    search = newest_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      const std::stop_callback on_closing(closing, [&] { search->stop.request_stop(); });
      if (!search->stop.stop_requested()) run(*search);
    } catch (const std::exception&) {
      failure = std::current_exception();
      search->stop.request_stop();  // so that the next question tries again
    }
    lock.lock();
    search->failure = std::move(failure);
    search->lines.state = search->stop.stop_requested() ? LiveLines::State::Interrupted : LiveLines::State::Finished;
    changed_.notify_all();
  }
}

}  // namespace blindspot::api
