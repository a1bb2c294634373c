#include "plugin/uci/session.hpp"

#include <unistd.h>

#include "plugin/models.hpp"
#include "plugin/uci/live_search.hpp"

namespace blindspot {
namespace {

/// One thread, and one loop that waits for the host or the engine, so that nothing can race.
class Session {
 public:
  Session(const Settings& settings, std::string settings_fault)
      : settings_fault_(std::move(settings_fault)),
        options_(settings),
        engine_(settings.pool.engine, settings.pool.options,
                [this](const std::string& warning) { host_.inform(warning); }) {}

  void run() {
    LineChannel input(STDIN_FILENO);
    while (!input.is_closed()) {
      if (is_searching()) {
        LineChannel::wait_for_any(std::array{&input, &search_->channel()}, search_->next_deadline());
        search_->advance();
      }
      const auto line = input.read(is_searching() ? Clock::now() : kNever);
      if (line && !obey(*line)) break;
    }
    finish_search();
  }

 private:
  bool is_searching() const { return search_ && !search_->is_finished(); }

  /// Stockfish deadlocks on `go`, `ucinewgame` and some options during a search, so each of them comes after this.
  void finish_search() {
    if (search_) search_->finish();
    search_.reset();
  }

  /// False for `quit`.
  bool obey(const std::string& line) {
    const auto all = words(line);
    if (all.empty()) return true;
    const std::string_view command = all[0];
    const auto arguments = std::span(all).subspan(1);
    if (command == "uci") {
      introduce();
    } else if (command == "isready") {
      get_ready();
    } else if (command == "setoption") {
      finish_search();
      set_option(parse_setoption(line));
    } else if (command == "ucinewgame") {
      finish_search();
      engine_.if_running(&Engine::new_game);
    } else if (command == "position") {
      position_ = parse_position(arguments, options_.variant());
      if (!position_) host_.inform(position_.cause());
    } else if (command == "go") {
      finish_search();
      go(arguments);
    } else if (command == "stop" && search_) {
      search_->stop();
    } else if (command == "ponderhit" && search_) {
      search_->ponder_hit();
    }
    return command != "quit";
  }

  /// Absent if the engine is running.
  std::optional<std::string> start_engine() {
    try {
      engine_.get();
      return std::nullopt;
    } catch (const EngineError& error) {
      return error.what();
    }
  }

  void introduce() {
    host_.say("id name Blindspot " BLINDSPOT_VERSION);
    host_.say("id author the Blindspot authors");
    for (const OfferedOption& option : options_.offered()) host_.say(option.declaration);
    const auto fault = start_engine();
    if (!fault) {
      for (const OfferedOption& option : engine_.get().offered_options()) {
        if (!options_.has(option.name)) host_.say(option.declaration);
      }
    } else {  // a host reads the options once, and the user is about to set EnginePath
      host_.say("option name Threads type spin default 1 min 1 max 1024");
      host_.say("option name Hash type spin default 16 min 1 max 33554432");
      host_.inform(*fault);
    }
    if (!settings_fault_.empty()) host_.inform("using the built-in settings: " + settings_fault_);
    host_.say("uciok");
  }

  /// Does the slow things now, not on the clock.
  void get_ready() {
    if (!is_searching()) {
      models();
      if (engine_path_is_new_) start_engine();  // a fault is told with the next `go`
      engine_path_is_new_ = false;
      engine_.if_running(&Engine::synchronise);
    }
    host_.say("readyok");
  }

  void set_option(const SetOption& option) {
    if (!options_.has(option.name)) return engine_.set_option(option.name, option.value);
    const std::string old_path = options_.engine_path();
    const std::string old_model = options_.model_file();
    if (const auto problem = options_.set(option.name, option.value)) return host_.inform(problem->cause);
    if (options_.model_file() != old_model) models_.reset();
    if (options_.engine_path() != old_path) {
      engine_.set_path(options_.engine_path());
      engine_path_is_new_ = true;
    }
  }

  const HumanModels& models() {
    if (!models_ && !options_.model_file().empty()) {
      try {
        models_ = ModelShelf(std::array{options_.model_file()}).human();
      } catch (const Error& error) {
        host_.inform(std::string(error.what()) + "; using the built-in models");
      }
    }
    if (!models_) models_ = ModelShelf().human();
    return *models_;
  }

  void go(std::span<const std::string_view> arguments) {
    // The host may have switched Chess960 on or off since it sent the position.
    if (position_) position_->declare(options_.variant());
    Expected<Go> parsed = position_ ? parse_go(arguments, *position_) : position_.failure();
    if (!parsed) {
      host_.inform(parsed.cause());
      return host_.say("bestmove 0000");
    }
    search_.emplace(LiveSearch::Surroundings{host_, engine_, options_, models(), memory_}, *position_,
                    std::move(*parsed));
  }

  std::string settings_fault_;
  Host host_;
  OwnOptions options_;
  EngineSlot engine_;
  bool engine_path_is_new_ = false;
  std::optional<HumanModels> models_;
  SearchMemory memory_;
  Expected<History> position_ = History();
  std::optional<LiveSearch> search_;
};

}  // namespace

void serve_uci() {
  Settings settings;
  std::string fault;
  try {
    settings = load_settings({});
  } catch (const Error& error) {
    settings = built_in_settings();
    fault = error.what();
  }
  Session(settings, fault).run();
}

}  // namespace blindspot
