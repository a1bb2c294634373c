#include "plugin/api/toml_entries.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "core/base/error.hpp"
#include "core/formats/line_reader.hpp"
#include "engine_bridge/os/file_source.hpp"

namespace blindspot::api {
namespace {

void flatten(const toml::table& table, const std::string& prefix, std::vector<TomlEntry>& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    const std::size_t line = node.source().begin.line;
    if (const auto* inner = node.as_table()) {
      flatten(*inner, key + '.', entries);
    } else if (const auto* integer = node.as_integer()) {
      entries.push_back({key, SettingSpec::Type::Integer, std::to_string(integer->get()), line});
    } else if (const auto* real = node.as_floating_point()) {
      entries.push_back({key, SettingSpec::Type::Real, fmt::format("{}", real->get()), line});
    } else if (const auto* boolean = node.as_boolean()) {
      entries.push_back({key, SettingSpec::Type::Boolean, boolean->get() ? "true" : "false", line});
    } else if (const auto* text = node.as_string()) {
      entries.push_back({key, SettingSpec::Type::Text, text->get(), line});
    } else {
      entries.push_back({key, std::nullopt, "", line});
    }
  }
}

}  // namespace

std::vector<TomlEntry> toml_entries(std::string_view text, const std::string& origin) {
  std::vector<TomlEntry> entries;
  try {
    flatten(toml::parse(text), "", entries);
  } catch (const toml::parse_error& error) {
    const bool lacks_quotes = error.description().find("could not determine value type") != std::string_view::npos;
    if (error.description().find("unknown escape sequence") != std::string_view::npos)
      throw UsageError(
          fmt::format("{}:{}: put text with a backslash in single quotes", origin, error.source().begin.line));
    throw UsageError(
        fmt::format("{}:{}: {}", origin, error.source().begin.line,
                    lacks_quotes ? "text must stand in quotes, as in name = \"text\"" : error.description()));
  }
  return entries;
}

std::string read_toml_file(const std::string& path) {
  formats::LineReader lines(os::file_source(path));
  std::string text;
  for (std::string line; lines.next(line);) {
    // A key nests as deeply as it has dots, and the parser follows it by recursion.
    constexpr std::size_t kLongestLineBytes = 4 << 10;
    constexpr std::size_t kLargestFileBytes = 1 << 20;
    if (line.size() > kLongestLineBytes || text.size() > kLargestFileBytes)
      throw UsageError(
          fmt::format("{}:{}: a settings file may have 1 MB, and 4 kB in a line", path, lines.line_number()));
    text.append(line).append("\n");
  }
  return text;
}

}  // namespace blindspot::api
