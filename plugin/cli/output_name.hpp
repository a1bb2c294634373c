#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"

// What the name of an output file says about its content.
namespace blindspot::cli {

/// `--format`, whose default is the one that the output file's ending names, and else the first of them.
struct FormatChoice {
  std::vector<std::string> formats;
  std::string given;

  Flag flag();
  /// Throws UsageError if none is given and the ending names a format that is not among them.
  std::string for_output(const std::string& path) const;
};

/// In small letters: "jsonl" for "A.JSONL" and "a.ndjson". Empty if the ending is no format's.
std::string format_named_by(const std::string& path);

/// For a command that has only one format.
void note_if_misnamed(const std::string& path, std::string_view format, Console& console);

}  // namespace blindspot::cli
