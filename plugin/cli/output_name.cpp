#include "plugin/cli/output_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"

namespace blindspot::cli {

Flag FormatChoice::flag() {
  return choice_flag("--format", formats, "The output's format (by the ending of -o, else " + formats[0] + ")", given);
}

std::string FormatChoice::for_output(const std::string& path) const {
  if (!given.empty()) return given;
  std::string named = format_named_by(path);
  if (named.empty()) return formats[0];
  if (std::find(formats.begin(), formats.end(), named) != formats.end()) return named;
  throw UsageError(
      fmt::format("the name {} asks for {}, but this command writes {}; change the ending, or give --format", path,
                  named, join(formats, " or ")));
}

std::string format_named_by(const std::string& path) {
  const std::string ending = to_lower(std::filesystem::path(path).extension().string());
  if (ending == ".ndjson") return "jsonl";
  if (ending == ".fen") return "epd";
  constexpr std::array<std::string_view, 8> kKnown{".pgn", ".json", ".jsonl", ".csv", ".epd", ".html", ".xlsx", ".pdf"};
  return index_among(kKnown, ending) < kKnown.size() ? ending.substr(1) : "";
}

void note_if_misnamed(const std::string& path, std::string_view format, Console& console) {
  const std::string named = format_named_by(path);
  if (!named.empty() && !equal_ignoring_case(named, format))
    console.note(fmt::format("the result is {}, whatever the ending of {}", format, path));
}

}  // namespace blindspot::cli
