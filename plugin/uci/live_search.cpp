#include "plugin/uci/live_search.hpp"

#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot {
namespace {

constexpr auto kFirstTelling = std::chrono::milliseconds(100);
constexpr auto kTellingInterval = std::chrono::milliseconds(500);
/// An engine answers `stop` within milliseconds. The host is waiting, so one that does not is soon replaced.
constexpr auto kStopPatience = std::chrono::seconds(3);

}  // namespace

LiveSearch::LiveSearch(Surroundings surroundings, History history, Go go)
    : around_(surroundings), history_(std::move(history)), go_(std::move(go)) {
  guarded([this] { start(); });
}

void LiveSearch::start() {
  const int lines = std::max(2, around_.options.lines());
  builder_.emplace(history_.current(), lines, go_.among);
  Engine& engine = around_.engine.get();
  engine.prepare(history_, lines);
  engine.send(go_.command);
  started_ = Clock::now();
  next_telling_ = started_ + kFirstTelling;
  telling_is_due_ = false;
  engine_deadline_ = engine.usual_deadline();
}

void LiveSearch::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const EngineError& error) {
    recover(error.what());
  }
}

void LiveSearch::recover(const std::string& cause) {
  const bool had_started = around_.engine.running() != nullptr;
  around_.engine.discard();
  const Trace trace = builder_->trace();
  if (had_started && !restarted_ && !(stopping_ && !trace.empty())) {
    restarted_ = true;
    around_.host.inform(cause + "; starting it again");
    if (stopping_) go_.command = go_command({.depth = 1}, go_.among, history_.variant());
    return guarded([this] { start(); });
  }
  around_.host.inform(cause);
  finished_ = true;
  held_bestmove_ = "bestmove " + to_uci(trace.empty() ? Move() : trace.back().best().move(), history_.variant());
  if (stopping_ || !go_.waits_for_host || !had_started) release_bestmove();
}

void LiveSearch::release_bestmove() {
  const auto bestmove = std::exchange(held_bestmove_, std::nullopt);
  if (!bestmove) return;
  if (builder_->trace().empty()) return around_.host.say(*bestmove);
  conclude(*bestmove);
}

Deadline LiveSearch::next_deadline() const {
  return std::min(engine_deadline_, telling_is_due_ ? next_telling_ : kNever);
}

void LiveSearch::advance() {
  guarded([this] {
    const auto line = channel().read(Clock::now());
    if (line) handle(*line);
    if (finished_) return;
    if (channel().is_closed()) throw EngineError("the engine died");
    // A line in hand excuses a late engine for a moment, in case it was we who were held up.
    if (Clock::now() - (line ? kStopPatience : Clock::duration()) >= engine_deadline_)
      throw EngineError("the engine fell silent");
    if (telling_is_due_ && Clock::now() >= next_telling_) {
      refresh_commentary();
      telling_is_due_ = false;
      tell_commentary();  // even if it is unchanged: in XBoard the last one scrolls out of sight
    }
  });
}

void LiveSearch::handle(const std::string& line) {
  const auto all = words(line);
  if (all.empty()) return;
  if (all[0] == "bestmove") {
    const bool legal = all.size() > 1 && parse_uci(history_.current(), all[1]);
    if (!legal && has_legal_move(history_.current())) throw EngineError("the engine's best move is not legal");
    return conclude(line);
  }
  if (all[0] != "info") return;
  if (!stopping_ && word_after(all, "score")) {
    engine_deadline_ = go_.waits_for_host ? kNever : around_.engine.running()->iteration_deadline(started_);
  }
  if (const auto info = ScoredInfo::parse(line)) return handle_lines(*info, line);
  around_.host.say(line);
}

void LiveSearch::handle_lines(const ScoredInfo& info, const std::string& line) {
  const std::size_t known = builder_->trace().size();
  builder_->add(info);
  if (info.rank <= around_.options.lines()) {
    const bool add_short_form = around_.options.scid_comments() && info.rank == 1 && known > 0;
    if (add_short_form) refresh_commentary();
    const bool fits =
        add_short_form && !commentary_.best.is_null() && info.pv[0] == to_uci(commentary_.best, history_.variant());
    around_.host.say(fits ? line + " {" + commentary_.short_form + '}' : line);
  }
  if (builder_->trace().size() == known) return;
  commentary_is_stale_ = true;
  telling_is_due_ = builder_->trace().back().depth >= StoppingRule::kLeastDepth;
}

void LiveSearch::refresh_commentary() {
  if (!commentary_is_stale_) return;
  const Player player{around_.options.rating(), std::nullopt, go_.clock};
  commentary_ = comment_on({history_, player, builder_->trace(), !go_.among.empty(), around_.options.only_move()},
                           around_.models, around_.memory);
  commentary_is_stale_ = false;
}

void LiveSearch::tell_commentary() {
  if (around_.options.nibbler_policy()) {
    for (const std::string& line : commentary_.policy_lines) around_.host.inform(line);
  }
  around_.host.inform(commentary_.sentence);
  next_telling_ = Clock::now() + kTellingInterval;
}

void LiveSearch::conclude(const std::string& bestmove) {
  finished_ = true;
  refresh_commentary();
  tell_commentary();
  around_.host.say(bestmove);
  if (go_.among.empty()) around_.memory.remember(history_.current(), builder_->trace());
}

void LiveSearch::stop() {
  release_bestmove();
  if (finished_ || stopping_) return;
  stopping_ = true;
  engine_deadline_ = Clock::now() + kStopPatience;
  guarded([this] { around_.engine.running()->send("stop"); });
}

void LiveSearch::ponder_hit() {
  const auto at = go_.command.find(" ponder");
  if (at == std::string::npos) return;
  if (finished_) return release_bestmove();
  go_.command.erase(at, std::string_view(" ponder").size());  // in case the search has to be started again
  go_.waits_for_host = go_.command == "go" || go_.command.find("infinite") != std::string::npos;
  if (!stopping_ && !go_.waits_for_host) engine_deadline_ = around_.engine.running()->iteration_deadline(started_);
  guarded([this] { around_.engine.running()->send("ponderhit"); });
}

void LiveSearch::finish() {
  stop();
  while (!finished_) {
    LineChannel::wait_for_any(std::array{&channel()}, next_deadline());
    advance();
  }
}

}  // namespace blindspot
