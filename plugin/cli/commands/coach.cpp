#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/review/review.hpp"
#include "core/study/profile/player_record.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/roster.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_job.hpp"
#include "plugin/cli/report_folder.hpp"
#include "plugin/render/report.hpp"

namespace blindspot::cli {
namespace {

struct CoachOptions {
  GameJob job;
  std::string roster;
};

void coach(const CoachOptions& options, Console& console) {
  if (options.roster.empty() || options.job.output.empty())
    throw UsageError("give the students with --roster FILE, and a folder for the reports with -o");
  api::Analyst analyst = options.job.analyst(api::ModelSet::profile_kinds(), console);
  api::check_readable(options.job.files);
  const auto roster = api::read_roster(options.roster, console.job());
  ReportFolder folder(options.job.output);
  std::vector<render::Student> students;
  std::optional<render::Report> report;
  const auto report_of = [&](const api::RosterRow& row) -> render::Report& {
    return report ? *report : report.emplace(row.names[0]);
  };
  const auto add = [&](const api::RosterRow& row, api::InputGame& next, const review::GameReview& review) {
    report_of(row).add(next.origin.index, next.game, review);
  };
  const auto write = [&](const api::RosterRow& row) {
    study::PlayerProfile profile = analyst.profile(report_of(row).record());
    std::string file = folder.write(row.names[0], report->html(profile, analyst.drill(profile, console.job())));
    students.push_back({row.names[0], std::move(file), std::move(profile)});
    report.reset();
  };
  analyst.coach(roster, options.job.files, options.job.selection, add, write,
                job_for_games(options.job.files, options.job.sources, console));
  if (students.empty()) throw Error("no student has a game, so there is no report");
  api::write_file(folder.overview().string(), render::overview_html(students));
  console.note("open " + folder.overview().string());
}

}  // namespace

Command coach_command() {
  const auto options = std::make_shared<CoachOptions>();
  Command command{"coach", "Write a report for each student on a roster, and an overview", options->job.flags()};
  std::erase_if(command.flags, [](const Flag& flag) { return flag.name == "--player" || flag.name.starts_with("-o"); });
  command
      .add(text_flag("--roster", "FILE", "CSV with name, and perhaps aliases (separated by ; or |), rating and scale",
                     options->roster))
      .add(text_flag("-o,--output", "FOLDER", "Where the reports go; the overview is index.html", options->job.output))
      .add(model_flag(options->job.models));
  command.run = [options](Console& console) { coach(*options, console); };
  return command;
}

}  // namespace blindspot::cli
