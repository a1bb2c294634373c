#include "plugin/uci/search_thread.hpp"

#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/player.hpp"
#include "core/chess/uci_move.hpp"
#include "plugin/api/watcher.hpp"
#include "plugin/uci/commentary.hpp"

namespace blindspot::uci {

SearchThread::SearchThread(api::Watcher& watcher, Host& host, const OwnOptions& options, History history, api::Go go,
                           std::stop_source on_failure)
    : watcher_(watcher), host_(host), options_(options) {
  Player player{options.rating()};
  if (const auto milliseconds = go.limit(history.current().turn() == Color::White ? "wtime" : "btime"))
    player.clock = static_cast<double>(*milliseconds) / 1000;
  api::WatchRequest request{std::move(history),        std::move(go),       player,
                            options.lines(),           options.only_move(), ponder_hit_.get_token(),
                            options.plays_like_human()};
  done_ = std::async(std::launch::async,
                     [this, request = std::move(request), on_failure = std::move(on_failure)]() mutable {
                       try {
                         run(request);
                       } catch (...) {
                         on_failure.request_stop();
                         throw;
                       }
                     });
}

void SearchThread::finish() {
  stop();
  if (done_.valid()) done_.get();
}

void SearchThread::run(const api::WatchRequest& request) {
  const api::WatchListener listener{std::bind_front(&SearchThread::pass_on, this),
                                    std::bind_front(&SearchThread::tell, this)};
  const auto [best, ponder] = watcher_.search(request, listener, {stop_.get_token()});
  const Variant variant = request.history.variant();
  is_searching_ = false;
  // Stockfish's own word for a game that is over.
  const std::string move = has_legal_move(request.history.current()) ? to_uci(best, variant) : "(none)";
  host_.say("bestmove " + move + (ponder.is_null() ? "" : " ponder " + to_uci(ponder, variant)));
}

void SearchThread::pass_on(const std::string& line, const api::ScoredInfo* info,
                           const api::WatchListener::Report& report) {
  if (info != nullptr && info->rank > options_.lines()) return;
  if (info == nullptr || info->rank != 1 || !options_.scid_comments()) return host_.say(line);
  const Commentary commentary = comment_on(report());
  const bool fits = !commentary.best.is_null() && info->pv[0] == to_uci(commentary.best, report().history.variant());
  host_.say(fits ? line + " {" + commentary.short_form + '}' : line);
}

/// Even if it is unchanged: in XBoard the last one scrolls out of sight.
void SearchThread::tell(const api::PositionReport& report) {
  const Commentary commentary = comment_on(report);
  if (options_.nibbler_policy()) {
    for (const std::string& line : commentary.policy_lines) host_.inform(line);
  }
  host_.inform(commentary.sentence);
}

}  // namespace blindspot::uci
