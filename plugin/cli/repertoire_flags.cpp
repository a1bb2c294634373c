#include "plugin/cli/repertoire_flags.hpp"

#include "core/base/error.hpp"
#include "plugin/api/sources/repertoire_input.hpp"
#include "plugin/cli/game_selection.hpp"

namespace blindspot::cli {

std::vector<Flag> RepertoireFlags::flags() {
  return {
      repeated_flag("--repertoire", "FILE", "Your openings: your games, or a study with variations", files),
      repeated_flag("--me", "NAME", "Your name in the repertoire's games or chapters, or else white or black", names)};
}

std::optional<study::Repertoires> RepertoireFlags::read(const GameJob& job, Console& console) const {
  if (!files.empty()) return api::read_repertoires(files, names, job_for_games(files, job.sources, console));
  if (!names.empty()) throw UsageError("--me goes with --repertoire FILE");
  return std::nullopt;
}

std::vector<std::string> RepertoireFlags::inputs_with(const GameJob& job) const {
  std::vector<std::string> all = job.files;
  all.insert(all.end(), files.begin(), files.end());
  return all;
}

}  // namespace blindspot::cli
