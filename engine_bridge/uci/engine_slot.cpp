#include "engine_bridge/uci/engine_slot.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "engine_bridge/uci/score_scale.hpp"

namespace blindspot::engine {

EngineSlot::EngineSlot(EngineSettings settings, const std::map<std::string, std::string>& options, Warn warn)
    : settings_(std::move(settings)), options_(options.begin(), options.end()), warn_(std::move(warn)) {}

Engine& EngineSlot::get() {
  if (engine_) return *engine_;
  try {
    engine_.emplace(settings_);
    if (const auto warning = scale_warning(engine_->name())) warn_(*warning);
    for (const auto& [name, value] : options_) apply(*engine_, name, value);
  } catch (const EngineError&) {
    engine_.reset();
    throw;
  }
  return *engine_;
}

void EngineSlot::set_path(const std::string& path) {
  if (path != settings_.path) discard();
  settings_.path = path;
}

bool EngineSlot::apply(Engine& engine, const std::string& name, const std::string& value) const {
  try {
    engine.set_option(name, value);
    return engine.offered(name)->type != "button";
  } catch (const UsageError& error) {
    warn_(error.what());
    return false;
  }
}

void EngineSlot::set_option(const std::string& name, const std::string& value) {
  bool keep = true;
  if_running([&](Engine& engine) { keep = apply(engine, name, value); });
  if (!keep) return;
  std::erase_if(options_, [&](const auto& option) { return equal_ignoring_case(option.first, name); });
  options_.emplace_back(name, value);
}

void EngineSlot::if_running(const std::function<void(Engine&)>& action) {
  try {
    if (engine_) action(*engine_);
  } catch (const EngineError& error) {
    warn_(std::string(error.what()) + "; it will be started again");
    discard();
  }
}

}  // namespace blindspot::engine
