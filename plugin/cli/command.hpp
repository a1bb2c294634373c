#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plugin/api/settings.hpp"
#include "plugin/api/sources/read_options.hpp"
#include "plugin/cli/console.hpp"

// Commands describe themselves as plain data; only program.cpp knows the library that parses flags.
namespace blindspot::cli {

struct Flag {
  enum class Takes : std::uint8_t { Nothing, One, OneEachTime, Many };
  std::string name;  ///< "--depth", "-o,--output", or a word for a required positional argument
  Takes takes;
  std::string placeholder;
  std::string help;
  std::function<void(const std::string&)> set;  ///< once for each value; may throw UsageError
  std::string group = "Options";
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Flag> flags;
  std::function<void(Console&)> run;  ///< empty if one of the subcommands must be chosen
  std::vector<Command> subcommands;
  std::shared_ptr<api::ReadOptions> reading;  ///< null unless it has flags for these

  Command& add(Flag flag) {
    flags.push_back(std::move(flag));
    return *this;
  }
  Command& add(const std::vector<Flag>& more) {
    flags.insert(flags.end(), more.begin(), more.end());
    return *this;
  }
};

// The targets must live as long as the flags.
Flag switch_flag(std::string name, std::string help, bool& target);
Flag text_flag(std::string name, std::string placeholder, std::string help, std::string& target);
Flag choice_flag(std::string name, std::vector<std::string> choices, std::string help, std::string& target);
template <std::size_t Count>
Flag choice_flag(std::string name, const std::array<std::string_view, Count>& choices, std::string help,
                 std::string& target) {
  return choice_flag(std::move(name), std::vector<std::string>(choices.begin(), choices.end()), std::move(help),
                     target);
}
/// The number of the choices if it is not among them.
std::size_t index_among(std::span<const std::string_view> choices, std::string_view chosen);
Flag repeated_flag(std::string name, std::string placeholder, std::string help, std::vector<std::string>& target);
Flag files_argument(std::string name, std::string help, std::vector<std::string>& target);
Flag output_flag(std::string& target);

template <class Target>
Flag number_flag(std::string name, std::string help, int low, int high, Target& target) {
  return {std::move(name), Flag::Takes::One, "N", std::move(help),
          [&target, low, high](const std::string& text) { target = api::number_within(text, low, high); }};
}

Flag seed_flag(std::uint64_t& target);
Flag no_engine_flag(bool& target);
Flag model_flag(std::vector<std::string>& target);

Flag config_flag(api::SettingSources& sources);
/// The flags of the settings whose keys begin with `prefix`.
std::vector<Flag> setting_flags(std::string_view prefix, api::SettingSources& sources);
/// For every command that runs an engine.
std::vector<Flag> engine_flags(api::SettingSources& sources);

}  // namespace blindspot::cli
