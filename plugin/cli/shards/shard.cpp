#include "plugin/cli/shards/shard.hpp"

#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/reading_flags.hpp"

namespace blindspot::cli {

std::string Shard::batch() const {
  std::string text = flags;
  for (const std::string& file : files) {
    // A pipe cannot be read twice, and a built-in model is no file.
    std::error_code ignored;
    text += std::filesystem::is_regular_file(file, ignored)
                ? fmt::format(" {}", formats::checksum(api::file_source(file)))
                : " -";
  }
  return text;
}

void Shard::attach_to(Command& command) {
  constexpr std::array<std::string_view, 7> kMayDiffer{"-o,--output", "--cache-path",     "--jobs",   "--no-cache",
                                                       "--engine",    "--engine-timeout", "--summary"};
  flags = command.name;
  add_reading_flags(command);
  for (Flag& flag : command.flags) {
    if (index_among(kMayDiffer, flag.name) < kMayDiffer.size()) continue;
    flag.set = [this, name = flag.name, is_file = flag.placeholder == "FILE",
                set = std::move(flag.set)](const std::string& value) {
      flags += fmt::format(" {}={}", name, is_file ? "" : value);
      if (is_file) files.push_back(value);
      set(value);
    };
  }
  command.add(Flag{"--shard", Flag::Takes::One, "I/N",
                   "Do only every Nth record, from the Ith on; `merge` joins the results",
                   [this](const std::string& text) {
                     const auto parts = split(text, '/');
                     if (parts.size() != 2) throw UsageError(in_quotes(text) + " is not I/N, such as 3/8");
                     count = api::number_within(parts[1], 1, 1'000'000);
                     number = api::number_within(parts[0], 1, static_cast<int>(count));
                     is_given = true;
                   }});
}

}  // namespace blindspot::cli
