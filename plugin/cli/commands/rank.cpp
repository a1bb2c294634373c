#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/formats/position_reader.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/collections.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/rank_job.hpp"
#include "plugin/render/ranking_text.hpp"

namespace blindspot::cli {
namespace {

struct RankFlags {
  std::vector<std::string> files;
  RankJob job;
  std::string method = "learned";
  std::string format;
  std::size_t top = SIZE_MAX;
};

void rank(const RankFlags& options, Console& console) {
  const RankJob& job = options.job;
  if (options.files.size() > 1) throw UsageError("give one file to rank");
  const auto ends_with = [&](std::string_view ending) { return job.output.ends_with(ending); };
  const bool as_input =
      options.format.empty() ? ends_with(".pgn") || ends_with(".epd") || ends_with(".fen") : options.format == "input";
  auto inputs = job.files();
  inputs.push_back(options.files[0]);
  api::Output output(job.output, inputs);
  api::PositionInput input(options.files, console.job());
  const auto format = input.reader().format();
  if (options.format.empty() && as_input &&
      format != (ends_with(".pgn") ? formats::PositionReader::Format::Pgn : formats::PositionReader::Format::Epd))
    throw UsageError("records are written back in their own format, which the ending of " + job.output +
                     " does not fit");
  api::Analyst analyst = job.analyst(console);
  const api::Collections known = job.read(console.job());
  const auto method = options.method == "arp" ? api::RankOptions::Method::Arp : api::RankOptions::Method::Learned;
  const api::Ranking ranking = analyst.rank(input, known, {method, job.seed, job.given_sizes, as_input}, console.job());
  for (const std::string& note : render::ranking_notes(ranking, known)) console.note(note);
  output.write_heading(as_input ? input.reader().heading() : "index,fen,score\n");
  for (const auto& entry : std::span(ranking.entries).first(std::min(options.top, ranking.entries.size())))
    output.write(as_input ? entry.text : render::ranking_line(entry));
  output.commit();
}

}  // namespace

Command rank_command() {
  const auto options = std::make_shared<RankFlags>();
  Command command{"rank", "Put first the positions or puzzles that are most like those you like; no engine runs"};
  command.add(files_argument("new", "One file of EPD, FENs, PGN, puzzle CSV or the output of `label`", options->files))
      .add(options->job.flags())
      .add(
          choice_flag("--method", {"learned", "arp"}, "A learned taste (the default), or Iqbal's ARP", options->method))
      .add(choice_flag("--format", {"csv", "input"},
                       "Scores as CSV, or the records as they came (the default if -o ends in .pgn, .epd or .fen)",
                       options->format))
      .add(number_flag("--top", "Write only the best N", 1, 1'000'000'000, options->top));
  command.run = [options](Console& console) { rank(*options, console); };
  return command;
}

}  // namespace blindspot::cli
