#include <fmt/core.h>

#include <deque>

#include "core/error.hpp"
#include "core/puzzles/tag_audit.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/position_input.hpp"
#include "plugin/cli/recipe_flags.hpp"

namespace blindspot {
namespace {

struct AuditOptions {
  std::vector<std::string> files;
  std::string output;
  Themes themes;
  std::uint64_t seed = 1;
  SettingSources sources;
};

struct Tagged {
  std::size_t index;
  std::string id;
  std::uint64_t game;
  Puzzle puzzle;
  Themes tags;
};

void audit(const AuditOptions& options, Console& console) {
  // A long file is judged in blocks, for memory. A short last block is filled up from the one before.
  constexpr std::size_t kBlock = 50'000;
  const int threads = load_settings(options.sources).pool.jobs;
  Output output(options.output, options.files);
  PositionInput input(options.files, console);
  input.require_one_of(std::vector<std::string>{"Themes"});
  const Themes themes =
      options.themes.empty() ? Themes(kTacticalThemes.begin(), kTacticalThemes.end()) : options.themes;
  output.write("index,PuzzleId,theme,tagged,votes,rule\n");
  console.begin_progress("puzzles", input.count());
  std::deque<Tagged> block;
  std::size_t doubts = 0;
  Themes passed_over;
  for (std::size_t fresh = kBlock; fresh == kBlock;) {
    for (fresh = 0; fresh < kBlock; ++fresh) {
      auto next = input.next_puzzle();
      if (!next) break;
      if (block.size() == kBlock) block.pop_front();
      const PositionRecord& record = next->record;
      block.push_back({next->origin.index, std::string(record.cell("PuzzleId")), next->origin.game, record.puzzle,
                       parse_themes(record.cell("Themes"))});
    }
    if (block.size() < TagAudit::kFewest)
      throw Error(
          fmt::format("an audit needs at least {} puzzles to learn from, and has {}", TagAudit::kFewest, block.size()));
    if (fresh == 0) break;
    TagAudit judge;
    for (const Tagged& one : block) judge.add(one.puzzle, one.tags, one.game);
    for (const auto& doubt : judge.doubts(themes, options.seed, threads, passed_over)) {
      if (doubt.puzzle < block.size() - fresh) continue;
      ++doubts;
      output.write(
          csv_line(std::vector<std::string>{std::to_string(block[doubt.puzzle].index), block[doubt.puzzle].id,
                                            doubt.theme, doubt.tagged ? "1" : "0", fmt::format("{:.2f}", doubt.votes),
                                            !doubt.by_rule   ? ""
                                            : *doubt.by_rule ? "1"
                                                             : "0"}));
    }
    console.advance(static_cast<double>(fresh));
  }
  if (passed_over.size() == themes.size() && doubts == 0)
    throw Error("too few puzzles have these themes to audit them: " + join(themes, ", "));
  if (!passed_over.empty()) console.note("too rare to audit in full: " + join(passed_over, ", "));
  console.note(fmt::format("doubtful tags: {}", doubts));
  output.commit();
}

}  // namespace

Command puzzles_audit_command() {
  const auto options = std::make_shared<AuditOptions>();
  Command command{"audit", "List the tags that 90 of 100 trees dispute; no engine runs"};
  command.add(files_argument("puzzles", "CSV with FEN, Moves and Themes", options->files))
      .add(output_flag(options->output))
      .add(themes_flag("The themes to audit (the 13 tactical ones)", options->themes))
      .add(seed_flag(options->seed))
      .add(setting_flags("engine.jobs", options->sources));
  command.run = [options](Console& console) { audit(*options, console); };
  return command;
}

}  // namespace blindspot
