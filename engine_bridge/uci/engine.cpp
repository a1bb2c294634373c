#include "engine_bridge/uci/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/move.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/locate.hpp"

namespace blindspot::engine {

namespace {

constexpr std::string_view kRemark = "info string ";

}  // namespace

Engine::Engine(const EngineSettings& settings)
    : program_(locate_engine(settings.path, settings.path_remedy)), process_(program_), patience_(settings.patience) {
  try {
    shake_hands();
  } catch (const EngineError& error) {
    throw EngineError(fmt::format("{} does not answer as a UCI engine: {}", program_.string(), error.what()));
  }
  // It would look for an engine of its own, and might find itself again without end.
  if (name_.starts_with("Blindspot")) throw EngineError(program_.string() + " is Blindspot itself, not a chess engine");
  if (offered("MultiPV") == nullptr) throw EngineError(name_ + " has no MultiPV option, and only moves need two lines");
}

Engine::~Engine() {
  const os::Deadline deadline = os::Clock::now() + std::chrono::milliseconds(300);
  if (has_failed_ || !process_.write_line("quit", deadline)) return;
  while (os::Clock::now() < deadline && process_.output().read(deadline)) {
  }
}

void Engine::shake_hands() {
  send("uci");
  const os::Deadline deadline = usual_deadline();
  for (std::string line; line != "uciok"; line = *receive(deadline)) {
    const auto all = words(line);
    if (all.size() > 2 && all[0] == "id" && all[1] == "name") name_ = printable(join(std::span(all).subspan(2), " "));
    if (auto option = OfferedOption::parse(line)) offered_.push_back(std::move(*option));
  }
}

void Engine::set_option(std::string_view option, std::string_view given) {
  const OfferedOption* known = offered(option);
  if (known == nullptr) throw UsageError(fmt::format("{} has no option {}", name_, in_quotes(option)));
  if (known->type == "button") return send("setoption name " + known->name);
  const std::string value = known->spelling_of(given);
  if (const auto problem = known->check(value)) throw UsageError(problem->cause);
  if (const auto sent = values_.find(known->name); sent != values_.end() && sent->second == value) return;
  values_[known->name] = value;
  // A path, or much memory.
  if (known->type == "string" || (known->type == "spin" && known->name != "MultiPV")) may_be_loading_ = true;
  send(fmt::format("setoption name {} value {}", known->name, value));
}

void Engine::new_game() {
  send("ucinewgame");
  synchronise();
}

std::vector<std::string> Engine::synchronise() {
  send("isready");
  // Tablebases, a network or a large hash can take minutes.
  const os::Deadline deadline = os::Clock::now() + patience_ * (std::exchange(may_be_loading_, false) ? 20 : 1);
  std::vector<std::string> remarks;
  try {
    for (std::string line; (line = *receive(deadline)) != "readyok";) {
      if (line.starts_with(kRemark) && remarks.size() < 100) remarks.push_back(printable(line.substr(kRemark.size())));
    }
  } catch (const EngineError& error) {
    if (process_.output().is_closed()) throw;
    throw EngineError(std::string(error.what()) +
                      " (if it only needs longer to get ready, raise the setting engine.timeout)");
  }
  return remarks;
}

void Engine::prepare(const History& history, int lines) {
  const bool chess960 = history.variant() == Variant::Chess960;
  if (offered("UCI_Chess960") != nullptr) {
    set_option("UCI_Chess960", chess960 ? "true" : "false");
  } else if (chess960) {
    throw EngineError(name_ + " does not play Chess960");
  }
  set_option("MultiPV", std::to_string(lines));
  if (may_be_loading_) synchronise();
  send(position_command(history));
}

void Engine::send(std::string_view command) {
  if (process_.write_line(command, usual_deadline())) return;
  // If it has died, its reason may still be waiting to be read.
  for (const os::Deadline soon = os::Clock::now() + std::chrono::milliseconds(100); true;) receive(soon);
}

std::optional<std::string> Engine::receive(os::Deadline deadline, const std::stop_token& stop, os::Deadline alarm) {
  // Lines that are waiting count a little after the deadline, in case it was we who were held up. But an engine may
  // not chatter for ever.
  const bool long_overdue =
      os::Clock::now() - std::min<os::Clock::duration>(patience_, std::chrono::seconds(3)) > deadline;
  const auto line = long_overdue ? std::nullopt : process_.output().read(std::min(deadline, alarm), stop);
  const bool is_early = alarm < deadline && !long_overdue && !process_.output().is_closed();
  if (!line && (stop.stop_requested() || is_early)) return std::nullopt;
  if (!line) fail();
  const std::string_view text = trim(*line);
  // Stockfish gives its reason in the first two lines, and then advice.
  const bool is_complaint = text.starts_with("info string ERROR") || text.starts_with("info string CRITICAL ERROR");
  if (is_complaint && complaints_.size() < 2) complaints_.push_back(printable(text.substr(kRemark.size())));
  return std::string(text);
}

void Engine::fail() {
  has_failed_ = true;
  if (!process_.output().is_closed()) throw EngineError("the engine fell silent");
  const std::string reason = complaints_.empty() ? process_.last_words() : join(complaints_, " ");
  throw EngineError(reason.empty() ? "the engine died" : "the engine died, saying: " + reason);
}

analysis::Search Engine::search(const analysis::SearchRequest& request, const std::stop_token& stop) {
  new_game();
  prepare(request.history, request.limits.lines);
  send(go_command(request.limits, request.among, request.history.variant()));
  analysis::Search found = follow_search(request, stop);
  if (!found.iterations.empty()) return found;
  if (!request.limits.nodes) throw EngineError("the engine finished without a complete set of scored lines");
  // The node limit did not cover even the first iteration.
  return search({request.history, {1, request.limits.lines, std::nullopt}, request.among}, stop);
}

void Engine::abort_search() {
  send("stop");
  for (const os::Deadline deadline = usual_deadline(); !receive(deadline)->starts_with("bestmove");) {
  }
}

analysis::Search Engine::follow_search(const analysis::SearchRequest& request, const std::stop_token& stop) {
  IterationBuilder builder(request.history.current(), request.limits.lines, request.among, scale());
  std::optional<analysis::Search> enough;
  std::uint64_t nodes = 0;
  const auto is_within_limit = [&] { return !request.limits.nodes || nodes < *request.limits.nodes; };
  int deepest_begun = 0;
  const os::Deadline start = os::Clock::now();
  os::Deadline deadline = usual_deadline();
  while (true) {
    const auto line = receive(deadline, stop);
    if (!line) {
      abort_search();
      throw Cancelled();
    }
    if (line->starts_with("bestmove")) break;
    const auto info = ScoredInfo::parse(*line);
    if (info) nodes = std::max(nodes, info->nodes);
    if (enough) continue;
    const std::size_t known = builder.iterations().size();
    const int depth = info ? info->depth : depth_of(*line).value_or(0);
    builder.reach(depth);
    // Lines that come after the node limit has struck may look whole, and are not.
    if (info && is_within_limit()) builder.add(*info);
    if (depth > deepest_begun || builder.iterations().size() > known) deadline = iteration_deadline(start);
    deepest_begun = std::max(deepest_begun, depth);
    if (builder.iterations().size() > known && request.is_enough)
      enough = analysis::answer_from(builder.iterations(), request);
    if (enough && !enough->reached_limit) send("stop");
  }
  if (!enough && is_within_limit()) builder.finish();
  if (!enough) enough = analysis::answer_from(builder.iterations(), request);
  analysis::Search found =
      enough ? std::move(*enough) : analysis::Search{{builder.iterations().begin(), builder.iterations().end()}, true};
  found.nodes_spent = nodes;
  return found;
}

}  // namespace blindspot::engine
