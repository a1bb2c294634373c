#include "plugin/cli/theme_flag.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace blindspot::cli {

Flag themes_flag(std::string help, tactics::Themes& target) {
  return {"--themes", Flag::Takes::OneEachTime, "THEME,...", std::move(help),
          [&target](const std::string& text) { target.merge(tactics::parse_themes(text)); }};
}

void check_themes_are_known(const tactics::Themes& themes) {
  for (const std::string& theme : themes) {
    if (!tactics::known_themes().contains(theme))
      throw UsageError("--themes: " + in_quotes(theme) + " is not one of " + join(tactics::known_themes(), ", "));
  }
}

}  // namespace blindspot::cli
