#include <fmt/core.h>

#include <memory>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/cli/theme_flag.hpp"
#include "plugin/render/puzzle_text.hpp"

namespace blindspot::cli {
namespace {

struct AuditFlags {
  std::vector<std::string> files;
  std::string output;
  api::AuditOptions audit;
  api::SettingSources sources;
};

void audit(const AuditFlags& options, Console& console) {
  api::Analyst analyst(api::load_config(options.sources));
  note_if_misnamed(options.output, "CSV", console);
  api::Output output(options.output, options.files);
  api::PositionInput input(options.files, console.job());
  output.write(render::audit_header());
  const auto write = [&](const api::DoubtedTag& doubted) { output.write(render::audit_line(doubted)); };
  const api::AuditSummary summary = analyst.audit(input, options.audit, write, console.job());
  if (!summary.too_rare.empty()) console.note("too rare to audit in full: " + join(summary.too_rare, ", "));
  console.note(fmt::format("doubtful tags: {}", summary.doubts));
  output.commit();
}

}  // namespace

Command puzzles_audit_command() {
  const auto options = std::make_shared<AuditFlags>();
  Command command{"audit", "List the tags that 90 of 100 trees dispute; no engine runs"};
  command.add(files_argument("puzzles", "CSV with FEN, Moves and Themes", options->files))
      .add(output_flag(options->output))
      .add(themes_flag("The themes to audit (the 13 tactical ones)", options->audit.themes))
      .add(seed_flag(options->audit.seed))
      .add(setting_flags("engine.jobs", options->sources));
  command.run = [options](Console& console) { audit(*options, console); };
  return command;
}

}  // namespace blindspot::cli
