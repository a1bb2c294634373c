#pragma once

#include <cstdint>
#include <string>

#include "plugin/cli/command.hpp"

namespace blindspot {

/// One of several runs that share a batch. Records are dealt out in turn, by their index.
struct Shard {
  std::size_t number = 1;  ///< from 1
  std::size_t count = 1;
  bool is_given = false;
  /// The command, and every flag that bears on the result.
  std::string flags;
  std::vector<std::string> files;

  bool takes(std::size_t index) const { return (index - 1) % count + 1 == number; }
  /// Those, with the files' checksums in place of their paths: the same for all shards of a batch.
  std::string batch() const;
  /// Adds `--shard`. The command must have all its other flags.
  void attach_to(Command& command);
};

}  // namespace blindspot
