#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine_bridge/uci/engine.hpp"

namespace blindspot::engine {

/// An engine for live analysis. It keeps the caller's options, so that a new process carries on like the old one.
class EngineSlot {
 public:
  using Warn = std::function<void(const std::string&)>;

  EngineSlot(EngineSettings settings, const std::map<std::string, std::string>& options, Warn warn);

  /// Starts the engine if none is running. Throws EngineError.
  Engine& get();
  /// Null if none is running.
  Engine* running() { return engine_ ? &*engine_ : nullptr; }
  void warn(const std::string& warning) const { warn_(warning); }
  void discard() { engine_.reset(); }

  void set_path(const std::string& path);
  /// Passed on now if the engine runs, and again at every start.
  void set_option(const std::string& name, const std::string& value);
  /// Does something to a running engine. If that fails, the engine is replaced when it is next needed.
  void if_running(const std::function<void(Engine&)>& action);

 private:
  /// False if there is nothing to repeat at the next start: the option was refused, or is a button.
  bool apply(Engine& engine, const std::string& name, const std::string& value) const;

  EngineSettings settings_;
  std::vector<std::pair<std::string, std::string>> options_;  // in the order given: Hash after Threads matters
  Warn warn_;
  std::optional<Engine> engine_;
};

}  // namespace blindspot::engine
