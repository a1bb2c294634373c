#include "plugin/uci/session.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/watcher.hpp"
#include "plugin/uci/host.hpp"
#include "plugin/uci/host_commands.hpp"
#include "plugin/uci/options.hpp"
#include "plugin/uci/search_thread.hpp"

namespace blindspot::uci {
namespace {

constexpr auto kCommands = std::to_array<std::string_view>(
    {"uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"});

/// Turns the host's commands into calls. It touches the watcher only while no search runs.
class Session {
 public:
  Session(const api::Config& config, std::string settings_fault)
      : settings_fault_(std::move(settings_fault)),
        options_(config),
        watcher_(api::Analyst(config).watch([this](const std::string& warning) { host_.inform(warning); })) {}

  void run() {
    const auto input = api::LineChannel::of_standard_input();
    while (const auto line = input->read(api::kNever, failed_.get_token())) {
      if (!obey(*line)) break;
    }
    finish_search();
  }

 private:
  bool is_searching() const { return search_ && search_->is_searching(); }

  /// Stockfish deadlocks on `go`, `ucinewgame` and some options during a search, so each of them comes after this.
  void finish_search() {
    if (search_) search_->finish();
    search_.reset();
    if (std::exchange(owes_bestmove_, false)) host_.say("bestmove 0000");
  }

  /// False for `quit`.
  bool obey(const std::string& line) {
    const auto all = words(line);
    // The protocol has unknown words skipped.
    const auto found = std::find_first_of(all.begin(), all.end(), kCommands.begin(), kCommands.end());
    if (found == all.end()) return true;
    const std::string_view command = *found;
    const std::span arguments(found + 1, all.end());
    if (command == "uci") {
      finish_search();
      introduce();
    } else if (command == "isready") {
      get_ready();
    } else if (command == "setoption") {
      finish_search();
      set_option(parse_setoption(line));
    } else if (command == "ucinewgame") {
      finish_search();
      watcher_.new_game();
    } else if (command == "position") {
      position_ = parse_position(arguments, options_.variant());
      if (!position_) host_.inform(position_.cause());
    } else if (command == "go") {
      finish_search();
      go(arguments);
    } else if ((command == "stop" || command == "ponderhit") && !search_) {
      finish_search();
    } else if (command == "stop") {
      search_->stop();
    } else if (command == "ponderhit") {
      search_->ponder_hit();
    }
    return command != "quit";
  }

  void introduce() {
    host_.say("id name Blindspot " + std::string(api::version()));
    host_.say("id author the Blindspot authors");
    for (const api::OfferedOption& option : options_.offered()) host_.say(option.declaration);
    try {
      for (const api::OfferedOption& option : watcher_.engine_options()) {
        if (!options_.has(option.name)) host_.say(option.declaration);
      }
    } catch (const EngineError& error) {  // a host reads the options once, and the user is about to set EnginePath
      host_.say("option name Threads type spin default 1 min 1 max 1024");
      host_.say("option name Hash type spin default 16 min 1 max 33554432");
      host_.inform(error.what());
    }
    if (!settings_fault_.empty()) host_.inform("using the built-in settings: " + settings_fault_);
    host_.say("uciok");
  }

  void get_ready() {
    if (!is_searching()) {
      if (search_) finish_search();
      watcher_.get_ready();
    }
    host_.say("readyok");
  }

  void set_option(const SetOption& option) {
    if (!options_.has(option.name)) return watcher_.set_engine_option(option.name, option.value);
    const std::string old_path = options_.engine_path();
    const std::string old_model = options_.model_file();
    if (const auto problem = options_.set(option.name, option.value)) return host_.inform(problem->cause);
    if (options_.model_file() != old_model) load_model(options_.model_file());
    if (options_.engine_path() != old_path) watcher_.set_engine_path(options_.engine_path());
  }

  void load_model(const std::string& file) {
    try {
      if (!file.empty())
        return watcher_.set_models(
            api::ModelSet(std::array{file}, [this](const std::string& warning) { host_.inform(warning); }));
    } catch (const Error& error) {
      host_.inform(std::string(error.what()) + "; using the built-in models");
    }
    watcher_.set_models(api::ModelSet());
  }

  void go(std::span<const std::string_view> arguments) {
    // The host may have switched Chess960 on or off since it sent the position.
    if (position_) position_->declare(options_.variant());
    Expected<api::Go> parsed = position_ ? parse_go(arguments, *position_) : position_.failure();
    if (parsed) {
      search_.emplace(watcher_, host_, options_, *position_, std::move(*parsed), failed_);
      return;
    }
    host_.inform(parsed.cause());
    // The protocol lets only the host end these.
    owes_bestmove_ = std::any_of(arguments.begin(), arguments.end(),
                                 [](std::string_view word) { return word == "infinite" || word == "ponder"; });
    if (!owes_bestmove_) host_.say("bestmove 0000");
  }

  std::string settings_fault_;
  Host host_;
  OwnOptions options_;
  api::Watcher watcher_;
  Expected<History> position_ = History();
  bool owes_bestmove_ = false;
  std::stop_source failed_;
  std::optional<SearchThread> search_;
};

}  // namespace

void serve_uci() {
  api::Config config;
  std::string fault;
  try {
    config = api::load_config({});
  } catch (const Error& error) {
    fault = error.what();
  }
  Session(config, fault).run();
}

}  // namespace blindspot::uci
