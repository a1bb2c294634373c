#pragma once

#include <string>
#include <vector>

#include "plugin/api/sources/origin.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::cli {

/// One of several runs that share a batch.
struct Shard : api::Slice {
  bool is_given = false;
  /// The command, and every flag that bears on the result.
  std::string flags;
  std::vector<std::string> files;

  /// Those, with the files' checksums in place of their paths: the same for all shards of a batch.
  std::string batch() const;
  /// Adds `--shard`. The command must have all its other flags.
  void attach_to(Command& command);
};

}  // namespace blindspot::cli
