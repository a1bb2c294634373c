#include "plugin/library/current_analyst.hpp"

#include <utility>

#include "plugin/api/settings.hpp"

namespace blindspot::library {

CurrentAnalyst::CurrentAnalyst(api::Config config, api::Analyst::Warn warn, const EngineChoices& choices)
    : config_(std::move(config)), warn_(std::move(warn)) {
  choose(choices);
}

void CurrentAnalyst::choose(const EngineChoices& choices) {
  const std::lock_guard lock(mutex_);
  if (current_.analyst && choices == choices_) return;
  api::Config config = config_;
  if (!choices.preset.empty()) api::apply_preset(config, choices.preset);
  if (choices.cores > 0) config.pool.jobs = choices.cores;
  const auto analyst = std::make_shared<api::Analyst>(std::move(config), warn_);
  current_ = {analyst, analyst->settings_stamp()};
  choices_ = choices;
}

std::shared_ptr<api::Analyst> CurrentAnalyst::get() { return stamped().analyst; }

CurrentAnalyst::Stamped CurrentAnalyst::stamped() {
  const std::lock_guard lock(mutex_);
  return current_;
}

}  // namespace blindspot::library
