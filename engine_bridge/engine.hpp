#pragma once

#include <map>

#include "engine_bridge/process.hpp"
#include "engine_bridge/protocol.hpp"

namespace blindspot {

struct EngineSettings {
  std::string path;  ///< empty: find Stockfish
  /// How long the engine may take to answer before it counts as hung. A long search is allowed more.
  std::chrono::milliseconds patience{15'000};
};

/// One running UCI engine, for one thread. After an EngineError it is of no further use.
class Engine {
 public:
  /// Starts the program and shakes hands. Throws EngineError.
  explicit Engine(const EngineSettings& settings);

  const std::string& name() const { return name_; }
  const std::filesystem::path& program() const { return program_; }
  const std::vector<OfferedOption>& offered_options() const { return offered_; }
  const OfferedOption* offered(std::string_view option) const { return find_option(offered_, option); }

  /// Sends nothing if the option has that value already. Throws UsageError for a bad name or value.
  void set_option(std::string_view option, std::string_view given);
  /// Clears the hash, and waits until that is done.
  void new_game();
  /// Waits until the engine has dealt with all that it was sent. Not during a search.
  void synchronise();
  /// Sets the position, the castling notation and the number of lines for the next `go`.
  void prepare(const History& history, int lines);

  /// A search from a cleared hash, stopped as soon as the request has seen enough.
  Search search(const SearchRequest& request);

  /// For a caller that follows a search itself.
  void send(std::string_view command);
  LineChannel& output() { return process_.output(); }
  /// The next line. Throws if the engine dies or the deadline passes.
  std::string receive(Deadline deadline);
  Deadline usual_deadline() const { return Clock::now() + patience_; }
  /// For the next iteration of a search, which may take many times as long as all before it.
  Deadline iteration_deadline(Deadline search_start) const {
    return usual_deadline() + 20 * (Clock::now() - search_start);
  }

 private:
  void shake_hands();
  Search follow_search(const SearchRequest& request);

  std::filesystem::path program_;
  Process process_;
  std::chrono::milliseconds patience_;
  std::string name_;
  std::vector<OfferedOption> offered_;
  std::map<std::string, std::string> values_;  // as last sent
};

}  // namespace blindspot
