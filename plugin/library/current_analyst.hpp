#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "plugin/api/analyst.hpp"
#include "plugin/library/settings.hpp"

namespace blindspot::library {

/// The Analyst for the depth and the cores that the user has chosen. After a change there is a new one, and calls that
/// are under way end on the old. Safe on any thread.
class CurrentAnalyst {
 public:
  CurrentAnalyst(api::Config config, api::Analyst::Warn warn, const EngineChoices& choices);

  void choose(const EngineChoices& choices);
  /// The pointer keeps it alive for the length of the call, or of a variable.
  std::shared_ptr<api::Analyst> get();
  std::shared_ptr<api::Analyst> operator->() { return get(); }

  struct Stamped {
    std::shared_ptr<api::Analyst> analyst;
    std::string settings_stamp;  ///< which takes some time to work out
  };
  Stamped stamped();

 private:
  api::Config config_;
  api::Analyst::Warn warn_;
  std::mutex mutex_;
  EngineChoices choices_;
  Stamped current_;
};

}  // namespace blindspot::library
