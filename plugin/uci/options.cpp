#include "plugin/uci/options.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::uci {
namespace {
constexpr std::string_view kEmpty = "<empty>";  // UCI's way to write an empty string
}  // namespace

OwnOptions::OwnOptions(const api::Config& defaults) {
  declare("HumanRating", "spin", std::to_string(defaults.rating.fallback), " min 100 max 4000");
  declare("PlayLikeHuman", "check", "false");
  declare("MultiPV", "spin", "1", " min 1 max 256");
  declare("OnlyMoveGap", "spin", std::to_string(defaults.analysis.only_move.gap), " min 1 max 999");
  declare("ScidComments", "check", "false");
  declare("NibblerPolicy", "check", "false");
  declare("EnginePath", "string", defaults.pool.engine.path);
  declare("ModelFile", "string", "");
  declare("UCI_Chess960", "check", "false");
}

void OwnOptions::declare(std::string_view name, std::string_view type, const std::string& value,
                         std::string_view range) {
  offered_.push_back(*api::OfferedOption::parse(
      fmt::format("option name {} type {} default {}{}", name, type, value.empty() ? kEmpty : value, range)));
  values_.emplace(name, value);
}

const api::OfferedOption* OwnOptions::find(std::string_view name) const { return api::find_option(offered_, name); }

std::optional<Problem> OwnOptions::set(std::string_view name, std::string_view value) {
  const api::OfferedOption& option = *find(name);
  const std::string spelt = option.spelling_of(value);
  if (auto problem = option.check(spelt)) return problem;
  values_[option.name] = spelt == kEmpty ? "" : spelt;
  return std::nullopt;
}

std::string OwnOptions::text(const std::string& name) const { return values_.at(name); }

int OwnOptions::number(const std::string& name) const { return parse_number<int>(text(name)).value(); }

}  // namespace blindspot::uci
