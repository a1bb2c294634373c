#include <fmt/core.h>

#include <algorithm>

#include "core/formats/names.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/review_job.hpp"
#include "plugin/cli/row_input.hpp"
#include "plugin/models.hpp"
#include "plugin/report/report.hpp"

namespace blindspot {
namespace {

struct CoachOptions {
  GameJob job;
  std::string roster;
  std::vector<std::string> models;
};

struct RosterRow {
  Origin origin;
  std::vector<std::string> names;  // their own first
  std::optional<int> rating;
  std::string scale;
};

Expected<RosterRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  if (row["name"].empty()) return Problem{"the name is empty"};
  RosterRow student{origin, {std::string(row["name"])}, std::nullopt, std::string(row["scale"])};
  // Not at commas: PGN names a player "Family, Given".
  std::string aliases(row["aliases"].empty() ? row["alias"] : row["aliases"]);
  std::replace(aliases.begin(), aliases.end(), '|', ';');
  for (const auto alias : split(aliases, ';')) {
    if (!trim(alias).empty()) student.names.emplace_back(trim(alias));
  }
  if (!student.scale.empty() && !parse_rating_scale(student.scale))
    return Problem{"scale is " + in_quotes(student.scale) + ", not lichess, chess.com or fide"};
  const std::string_view cell = row["rating"].empty() ? row["elo"] : row["rating"];
  if (cell.empty()) return student;
  const auto rating = parse_decimal(cell);
  if (!rating || *rating < 100 || *rating > 4000)
    return Problem{"rating is " + in_quotes(cell) + ", not a plain number from 100 to 4000"};
  student.rating = static_cast<int>(*rating);
  return student;
}

/// Letters and digits only, so that a name can lead nowhere else. `taken` keeps names apart.
std::string file_for(const std::string& name, std::set<std::string>& taken) {
  std::string plain = bare_letters(name).substr(0, 60);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  std::string stem = join(words(plain), "-");
  if (stem.empty() || taken.contains(stem))
    stem += fmt::format("{}{:08x}", stem.empty() ? "" : "-", stable_hash(name) >> 32);
  taken.insert(stem);
  return stem + ".html";
}

/// The user named only the folder, so a page of theirs in it must not be lost.
std::filesystem::path free_or_ours(const std::filesystem::path& file) {
  if (std::filesystem::exists(file) && !is_our_page(read_all(file_source(file))))
    throw UsageError(file.string() + " is not a Blindspot report; choose another folder");
  return file;
}

void coach(const CoachOptions& options, Console& console) {
  if (options.roster.empty() || options.job.output.empty())
    throw UsageError("give the students with --roster FILE, and a folder for the reports with -o");
  const auto& files = options.job.files;
  if (std::any_of(files.begin(), files.end(), is_stream))
    throw UsageError("the games are read once for each student, so they must be in files");
  check_readable(files);
  RowInput roster({options.roster}, std::array<std::string_view, 1>{"name"}, console);
  const HumanModels human = ModelShelf(options.models).human();
  const PuzzleModels puzzles = ModelShelf().puzzles();
  Batch batch(options.job.settings().pool, console);
  const std::filesystem::path folder = options.job.output;
  std::filesystem::create_directories(folder);

  const auto overview = free_or_ours(folder / "index.html");
  std::vector<Student> students;
  std::set<std::string> taken{"index"};
  std::set<std::string> enrolled;
  while (const auto row = roster.next(parse_row)) {
    const std::string& name = row->names[0];
    const auto refuse = [&](const std::string& cause) {
      console.refuse(row->origin.file, {row->origin.line, row->origin.refusal(cause)});
    };
    if (!enrolled.insert(name).second) {
      refuse(in_quotes(name) + " is on the roster twice; give other names as aliases");
      continue;
    }
    GameJob job = options.job;
    job.selection.players = row->names;
    job.selection.one_name_suffices = true;
    if (row->rating) job.rating = row->rating;
    if (!row->scale.empty()) setting_flags("rating.scale", job.sources)[0].set(row->scale);
    std::optional<GameInput> input;
    try {
      input.emplace(job.files, console, job.selection);
    } catch (const Error& error) {
      refuse(error.what());
      continue;
    }
    Report report(name);
    review_games(job, *input, human, batch, console,
                 [&](InputGame& next, const Review& review) { report.add(next.origin.index, next.game, review); });
    const Student& student = students.emplace_back(Student{name, file_for(name, taken), report.profile()});
    write_file(free_or_ours(folder / student.file), report.html(student.profile, puzzles));
  }
  if (students.empty()) throw Error("no student has a game, so there is no report");
  write_file(overview, overview_html(students));
  console.note("open " + overview.string());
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
      .add(model_flag(options->models));
  command.run = [options](Console& console) { coach(*options, console); };
  return command;
}

}  // namespace blindspot
