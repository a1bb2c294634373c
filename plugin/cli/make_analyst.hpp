#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/api/config.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::cli {

/// One that warns on the console. Throws ModelError if the user gave a model that is not of these kinds.
inline api::Analyst make_analyst(api::Config config, const std::vector<std::string_view>& kinds, Console& console) {
  api::Analyst analyst(std::move(config), [&console](const std::string& warning) { console.note(warning); });
  analyst.models().expect_only(kinds);
  return analyst;
}

/// The same for the models alone.
inline api::ModelSet make_models(const std::vector<std::string>& chosen, const std::vector<std::string_view>& kinds,
                                 Console& console) {
  api::ModelSet models(chosen, [&console](const std::string& warning) { console.note(warning); });
  models.expect_only(kinds);
  return models;
}

}  // namespace blindspot::cli
