#include "engine_bridge/uci/live_search.hpp"

#include <fmt/core.h>

#include <chrono>
#include <future>
#include <mutex>
#include <utility>

#include "core/analysis/score.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"
#include "engine_bridge/uci/engine.hpp"

namespace blindspot::engine {
namespace {

/// An engine answers `stop` within milliseconds. Somebody is waiting, so one that does not is soon replaced.
constexpr auto kStopPatience = std::chrono::seconds(3);

}  // namespace

LiveSearch::LiveSearch(EngineSlot& engine, History history, Go go, int lines)
    : engine_(engine),
      history_(std::move(history)),
      go_(std::move(go)),
      lines_(lines),
      builder_(history_.current(), lines, go_.among) {}

LiveResult LiveSearch::run(LiveListener& listener, const std::stop_token& stop, const std::stop_token& ponder_hit) {
  for (bool is_first_try = true;; is_first_try = false) {
    try {
      start();
      return follow(listener, stop, ponder_hit);
    } catch (const EngineError& error) {
      const bool had_started = engine_.running() != nullptr;
      engine_.discard();
      if (had_started && is_first_try && !(stop.stop_requested() && !iterations().empty())) {
        engine_.warn(std::string(error.what()) + "; starting it again");
        if (stop.stop_requested()) go_ = {{{"depth", 1}}, go_.among};
        stopping_ = stop.stop_requested();
        continue;
      }
      engine_.warn(error.what());
      wait_for_caller(stop, ponder_hit);
      return {iterations().empty() ? Move() : iterations().back().best().move()};
    } catch (...) {
      engine_.discard();  // it is still searching
      throw;
    }
  }
}

void LiveSearch::start() {
  Engine& engine = engine_.get();
  if (const auto most = engine.offered("MultiPV")->max; most && lines_ > *most) {
    engine_.warn(fmt::format("{} searches at most {} lines", engine.name(), *most));
    lines_ = static_cast<int>(*most);
  }
  builder_ = IterationBuilder(history_.current(), lines_, go_.among, engine.scale());
  engine.prepare(history_, lines_);
  engine.send(go_.command(history_.variant()));
  started_ = os::Clock::now();
  deadline_ = engine.usual_deadline();
}

LiveResult LiveSearch::follow(LiveListener& listener, const std::stop_token& stop, const std::stop_token& ponder_hit) {
  while (true) {
    if (stop.stop_requested()) send_stop();
    if (go_.ponder && ponder_hit.stop_requested()) {
      go_.ponder = false;  // also in case the search has to be started again
      renew_deadline();
      engine_.running()->send("ponderhit");
    }
    const auto line = next_line(listener, stop, ponder_hit);
    if (line && line->starts_with("bestmove")) return conclude(*line);
    if (line && line->starts_with("info")) take_info(*line, listener);
    if (os::Clock::now() >= listener.alarm()) listener.on_alarm();
  }
}

/// Absent if the caller or the listener's alarm came first.
std::optional<std::string> LiveSearch::next_line(LiveListener& listener, const std::stop_token& stop,
                                                 const std::stop_token& ponder_hit) {
  std::stop_source wake;
  const auto interrupt = [&wake] { wake.request_stop(); };
  const std::stop_callback on_stop(stopping_ ? std::stop_token() : stop, interrupt);
  const std::stop_callback on_ponder_hit(go_.ponder ? ponder_hit : std::stop_token(), interrupt);
  return engine_.running()->receive(deadline_, wake.get_token(), listener.alarm());
}

void LiveSearch::take_info(const std::string& line, LiveListener& listener) {
  if (word_after(words(line), "score")) renew_deadline();
  const auto info = ScoredInfo::parse(line);
  if (info) builder_.add(*info);
  // Once it is stopped, the engine names depths that it has not finished.
  if (!info && !stopping_) builder_.reach(depth_of(line).value_or(0));
  listener.on_line(line, info ? &*info : nullptr);
  // Stockfish 15.1 looks for the mate in its last line, not its first.
  const auto mate = go_.limit("mate");
  if (mate && !go_.waits_for_caller() && !iterations().empty() &&
      iterations().back().best().score >= analysis::Score::mate_in(static_cast<int>(*mate)))
    send_stop();
}

LiveResult LiveSearch::conclude(const std::string& line) {
  const auto all = words(line);
  const auto best = parse_uci(history_.current(), all.size() > 1 ? all[1] : "");
  if (!best && has_legal_move(history_.current())) throw EngineError("the engine's best move is not legal");
  if (!best) return {};
  // A search that ends by its depth alone has finished its last batch.
  if (!stopping_ && go_.limits.size() == 1 && go_.limit("depth")) builder_.finish();
  const auto reply = parse_uci(history_.current().after(*best), word_after(all, "ponder").value_or(""));
  return {*best, reply ? *reply : Move()};
}

void LiveSearch::send_stop() {
  if (std::exchange(stopping_, true)) return;
  deadline_ = os::Clock::now() + kStopPatience;
  engine_.running()->send("stop");
}

void LiveSearch::renew_deadline() {
  if (!stopping_) deadline_ = go_.waits_for_caller() ? os::kNever : engine_.running()->iteration_deadline(started_);
}

void LiveSearch::wait_for_caller(const std::stop_token& stop, const std::stop_token& ponder_hit) const {
  if (!go_.waits_for_caller()) return;
  std::promise<void> released;
  std::once_flag once;
  const auto release = [&] { std::call_once(once, [&] { released.set_value(); }); };
  const std::stop_callback on_stop(stop, release);
  const std::stop_callback on_ponder_hit(go_.ponder ? ponder_hit : std::stop_token(), release);
  released.get_future().wait();
}

}  // namespace blindspot::engine
