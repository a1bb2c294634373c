#include "plugin/cli/command.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/api/toml_entries.hpp"

namespace blindspot::cli {

Flag switch_flag(std::string name, std::string help, bool& target) {
  return {std::move(name), Flag::Takes::Nothing, "", std::move(help), [&target](const std::string&) { target = true; }};
}

Flag text_flag(std::string name, std::string placeholder, std::string help, std::string& target) {
  return {std::move(name), Flag::Takes::One, std::move(placeholder), std::move(help),
          [&target](const std::string& text) { target = text; }};
}

Flag choice_flag(std::string name, std::vector<std::string> choices, std::string help, std::string& target) {
  Flag flag = text_flag(std::move(name), join(choices, "|"), std::move(help), target);
  flag.set = [&target, choices = std::move(choices)](const std::string& text) {
    if (std::find(choices.begin(), choices.end(), text) == choices.end()) {
      throw UsageError(in_quotes(text) + " is not one of " + join(choices, ", "));
    }
    target = text;
  };
  return flag;
}

std::size_t index_among(std::span<const std::string_view> choices, std::string_view chosen) {
  return std::find(choices.begin(), choices.end(), chosen) - choices.begin();
}

Flag repeated_flag(std::string name, std::string placeholder, std::string help, std::vector<std::string>& target) {
  return {std::move(name), Flag::Takes::OneEachTime, std::move(placeholder), std::move(help),
          [&target](const std::string& text) { target.push_back(text); }};
}

Flag files_argument(std::string name, std::string help, std::vector<std::string>& target) {
  help += "; may be .gz or .zst, or - for standard input";
  if (name == "games") help += ", or lichess:NAME, chess.com:NAME or a link";
  return {std::move(name), Flag::Takes::Many, "FILE", std::move(help),
          [&target](const std::string& path) { target.push_back(path); }};
}

Flag output_flag(std::string& target) {
  const auto set = [&target](const std::string& path) {
    for (const std::string_view ending : {".gz", ".zst", ".zip", ".xz", ".bz2"}) {
      if (to_lower(path).ends_with(ending))
        throw UsageError("results are not compressed; drop the ending, or leave out -o and pipe into gzip or zstd");
    }
    target = path;
  };
  return {"-o,--output", Flag::Takes::One, "FILE", "Write here, and only once the result is whole", set};
}

Flag seed_flag(std::uint64_t& target) {
  return number_flag("--seed", "For every random choice (1)", 0, 2'000'000'000, target);
}

Flag no_engine_flag(bool& target) {
  return switch_flag("--no-engine", "Answer without an engine: faster, and a little less accurate", target);
}

Flag model_flag(std::vector<std::string>& target) {
  return repeated_flag("--model", "FILE", "A model from `train` in place of the built-in one of its kind, or `thesis`",
                       target);
}

Flag config_flag(api::SettingSources& sources) {
  return {"--config", Flag::Takes::One, "FILE", "A TOML file of settings", [&sources](const std::string& path) {
            sources.config_file = path;
            sources.config_text = api::read_toml_file(path);
          }};
}

std::vector<Flag> setting_flags(std::string_view prefix, api::SettingSources& sources) {
  std::vector<Flag> flags;
  for (const api::SettingSpec& spec : api::setting_specs()) {
    if (spec.flag.empty() || !spec.key.starts_with(prefix)) continue;
    const bool is_switch = spec.type == api::SettingSpec::Type::Boolean;
    flags.push_back(
        {std::string(spec.flag), is_switch ? Flag::Takes::Nothing : Flag::Takes::One,
         spec.type == api::SettingSpec::Type::Text ? "TEXT" : "N", std::string(spec.help),
         [&sources, &spec, is_switch](const std::string& text) {
           sources.flags.emplace_back(&spec, !is_switch ? text : spec.flag.starts_with("--no-") ? "false" : "true");
         }});
  }
  return flags;
}

std::vector<Flag> engine_flags(api::SettingSources& sources) {
  Command all;
  all.add(choice_flag("--profile", {"quick", "default", "deep"}, "A built-in set of search settings", sources.preset))
      .add(config_flag(sources))
      .add(setting_flags("engine.", sources))
      .add(Flag{"--engine-option", Flag::Takes::OneEachTime, "NAME=VALUE", "One of the engine's own options",
                [&sources](const std::string& option) { sources.engine_options.push_back(option); }})
      .add(setting_flags("search.", sources))
      .add(setting_flags("cache.", sources));
  for (Flag& flag : all.flags) flag.group = "Engine";
  return all.flags;
}

}  // namespace blindspot::cli
