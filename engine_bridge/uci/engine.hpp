#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/os/process.hpp"
#include "engine_bridge/uci/engine_settings.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "engine_bridge/uci/score_scale.hpp"

namespace blindspot::engine {

/// One running UCI engine, for one thread at a time. After an EngineError it is of no further use.
class Engine {
 public:
  /// Starts the program and shakes hands. Throws EngineError.
  explicit Engine(const EngineSettings& settings);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  /// Asks it to quit, and kills it if it does not.
  ~Engine();

  const std::string& name() const { return name_; }
  ScoreScale scale() const { return ScoreScale::of(name_); }
  const std::filesystem::path& program() const { return program_; }
  const std::vector<OfferedOption>& offered_options() const { return offered_; }
  const OfferedOption* offered(std::string_view option) const { return find_option(offered_, option); }

  /// Sends nothing if the option has that value already. Throws UsageError for a bad name or value.
  void set_option(std::string_view option, std::string_view given);
  /// Clears the hash, and waits until that is done.
  void new_game();
  /// Waits until the engine has dealt with all that it was sent. Not during a search.
  /// Returns the text of its `info string` lines meanwhile.
  std::vector<std::string> synchronise();
  /// Sets the position, the castling notation and the number of lines for the next `go`.
  void prepare(const History& history, int lines);

  /// A search from a cleared hash, stopped as soon as the request has seen enough.
  /// Throws Cancelled on `stop`, and stays usable.
  analysis::Search search(const analysis::SearchRequest& request, const std::stop_token& stop = {});

  /// For a caller that follows a search itself.
  void send(std::string_view command);
  /// The next line, trimmed; absent on `stop` or at `alarm`. Throws if the engine dies or the deadline passes.
  std::optional<std::string> receive(os::Deadline deadline, const std::stop_token& stop = {},
                                     os::Deadline alarm = os::kNever);
  os::Deadline usual_deadline() const { return os::Clock::now() + patience_; }
  /// For the next iteration of a search, which may take many times as long as all before it.
  os::Deadline iteration_deadline(os::Deadline search_start) const {
    return usual_deadline() + 20 * (os::Clock::now() - search_start);
  }

 private:
  void shake_hands();
  analysis::Search follow_search(const analysis::SearchRequest& request, const std::stop_token& stop);
  void abort_search();
  [[noreturn]] void fail();

  std::filesystem::path program_;
  os::Process process_;
  std::chrono::milliseconds patience_;
  std::string name_;
  std::vector<OfferedOption> offered_;
  std::map<std::string, std::string> values_;  // as last sent
  std::vector<std::string> complaints_;
  bool may_be_loading_ = false;
  bool has_failed_ = false;
};

}  // namespace blindspot::engine
