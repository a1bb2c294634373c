#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/study/repertoire/repertoire.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"

namespace blindspot::cli {

/// Where the user's own openings are.
struct RepertoireFlags {
  std::vector<std::string> files;
  std::vector<std::string> names;

  std::vector<Flag> flags();
  /// Absent without a file.
  std::optional<study::Repertoires> read(const GameJob& job, Console& console) const;
  /// These files and the job's, none of which may be written over.
  std::vector<std::string> inputs_with(const GameJob& job) const;
};

}  // namespace blindspot::cli
