#include "engine_bridge/engine.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "engine_bridge/locate.hpp"
#include "engine_bridge/trace_builder.hpp"

namespace blindspot {

Engine::Engine(const EngineSettings& settings)
    : program_(locate_engine(settings.path)), process_(program_), patience_(settings.patience) {
  try {
    shake_hands();
  } catch (const EngineError& error) {
    throw EngineError(fmt::format("{} does not answer as a UCI engine: {}", program_.string(), error.what()));
  }
  // It would look for an engine of its own, and might find itself again without end.
  if (name_.starts_with("Blindspot")) throw EngineError(program_.string() + " is Blindspot itself, not a chess engine");
  if (offered("MultiPV") == nullptr) throw EngineError(name_ + " has no MultiPV option, and only moves need two lines");
}

void Engine::shake_hands() {
  send("uci");
  const Deadline deadline = usual_deadline();
  for (std::string line; trim(line) != "uciok"; line = receive(deadline)) {
    if (line.starts_with("id name ")) name_ = printable(trim(std::string_view(line).substr(8)));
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
  send(fmt::format("setoption name {} value {}", known->name, value));
}

void Engine::new_game() {
  send("ucinewgame");
  synchronise();
}

void Engine::synchronise() {
  send("isready");
  const Deadline deadline = usual_deadline();
  while (trim(receive(deadline)) != "readyok") {
  }
}

void Engine::prepare(const History& history, int lines) {
  const bool chess960 = history.variant() == Variant::Chess960;
  if (offered("UCI_Chess960") != nullptr) {
    set_option("UCI_Chess960", chess960 ? "true" : "false");
  } else if (chess960) {
    throw EngineError(name_ + " does not play Chess960");
  }
  set_option("MultiPV", std::to_string(lines));
  send(position_command(history));
}

void Engine::send(std::string_view command) { process_.write_line(command, usual_deadline()); }

std::string Engine::receive(Deadline deadline) {
  // Lines that are waiting count a little after the deadline, but an engine may not chatter for ever.
  const bool long_overdue = Clock::now() - patience_ > deadline;
  auto line = long_overdue ? std::nullopt : output().read(deadline);
  if (!line) throw EngineError(output().is_closed() ? "the engine died" : "the engine fell silent");
  return std::move(*line);
}

Search Engine::search(const SearchRequest& request) {
  new_game();
  prepare(request.history, request.limits.lines);
  send(go_command(request.limits, request.among, request.history.variant()));
  Search found = follow_search(request);
  if (!found.iterations.empty()) return found;
  if (!request.limits.nodes) throw EngineError("the engine finished without a complete set of scored lines");
  // The node limit did not cover even the first iteration.
  return search({request.history, {1, request.limits.lines, std::nullopt}, request.among});
}

Search Engine::follow_search(const SearchRequest& request) {
  TraceBuilder builder(request.history.current(), request.limits.lines, request.among);
  std::optional<Search> enough;
  std::uint64_t nodes = 0;
  std::size_t iterations_seen = 0;
  const Deadline start = Clock::now();
  Deadline deadline = usual_deadline();
  while (true) {
    const std::string line = receive(deadline);
    if (line.starts_with("bestmove")) break;
    const auto info = ScoredInfo::parse(line);
    if (!info) continue;
    nodes = std::max(nodes, info->nodes);
    // Lines that come after the node limit has struck may look whole, and are not.
    if (enough || (request.limits.nodes && nodes >= *request.limits.nodes)) continue;
    builder.add(*info);
    if (builder.trace().size() == iterations_seen) continue;
    iterations_seen = builder.trace().size();
    deadline = iteration_deadline(start);
    if (request.is_enough) enough = answer_from(builder.trace(), request);
    if (enough && !enough->reached_limit) send("stop");
  }
  if (!enough && (!request.limits.nodes || nodes < *request.limits.nodes)) builder.finish();
  if (!enough) enough = answer_from(builder.trace(), request);
  Search found = enough ? std::move(*enough) : Search{{builder.trace().begin(), builder.trace().end()}, true};
  found.nodes_spent = nodes;
  return found;
}

}  // namespace blindspot
