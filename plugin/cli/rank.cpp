#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/error.hpp"
#include "core/ranking/arp.hpp"
#include "core/ranking/top_half.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/rank_job.hpp"

namespace blindspot {
namespace {

struct RankOptions {
  std::vector<std::string> files;
  RankJob job;
  std::string method = "learned";
  std::string format;
  std::size_t top = SIZE_MAX;
};

struct Ranked {
  std::size_t index;
  std::string text;  // the FEN, or the whole record
  double score;
};

using Scorer = std::function<std::vector<double>(std::span<const PositionRecord>)>;

void tell_trust(double share, const Collections& known, Console& console) {
  console.note(fmt::format(
      "cross-validated on your {} liked and {} disliked, {:.0f}% of the liked land in the top half (chance: 50%)",
      known.liked.size(), known.disliked.size(), 100 * share));
  if (is_near_chance(share, known.liked.size(), known.disliked.size()))
    console.note("warning: that is near chance, so do not rely on this order");
}

/// Scores each fifth of both collections by the rest, which keep their order. Absent if the rest is too small.
std::optional<double> cross_validate_arp(const std::array<std::vector<Board>, 2>& collections,
                                         std::span<const std::size_t> sizes) {
  constexpr std::size_t kFolds = 5;
  double sum = 0;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    std::array<std::vector<Board>, 2> seen;
    std::array<std::vector<Board>, 2> unseen;
    for (std::size_t kind = 0; kind < 2; ++kind) {
      const auto& boards = collections[kind];
      for (std::size_t at = 0; at < boards.size(); ++at)
        (at * kFolds / boards.size() == fold ? unseen : seen)[kind].push_back(boards[at]);
      if (unseen[kind].empty() || seen[kind].size() < *std::max_element(sizes.begin(), sizes.end()))
        return std::nullopt;
    }
    const Arp arp(seen[0], seen[1], sizes);
    std::array<std::vector<double>, 2> scores;
    for (std::size_t kind = 0; kind < 2; ++kind) {
      for (const Board& board : unseen[kind]) scores[kind].push_back(arp.score(board));
    }
    sum += top_half_share(scores[0], scores[1]);
  }
  return sum / kFolds;
}

Scorer arp_scorer(const RankJob& job, const Collections& known, Console& console) {
  const std::array boards{boards_of(known.liked), boards_of(known.disliked)};
  const auto sizes = job.sample_sizes();
  Arp arp(boards[0], boards[1], sizes);
  std::vector<std::string> numbers;
  numbers.reserve(sizes.size());
  for (const std::size_t size : sizes) numbers.push_back(std::to_string(size));
  console.note("sample sizes: " + join(numbers, ","));
  if (const auto share = cross_validate_arp(boards, sizes)) {
    tell_trust(*share, known, console);
  } else {
    console.note(
        "warning: the collections are too small to check the order by cross-validation, so it may be no better than "
        "chance");
  }
  return [arp = std::move(arp)](std::span<const PositionRecord> records) {
    std::vector<double> scores;
    for (const PositionRecord& record : records) scores.push_back(arp.score(record.board));
    return scores;
  };
}

Scorer learned_scorer(const RankJob& job, const Collections& known, bool with_solutions, Console& console) {
  const int threads = load_settings(job.sources).pool.jobs;
  PuzzleModels models = job.puzzle_models();
  Taste taste(traits_of(known.liked, models, threads), traits_of(known.disliked, models, threads), job.seed);
  const Taste::Lesson& lesson = taste.lesson(with_solutions);
  console.note(lesson.likes.empty() ? "you like: nothing that stands out" : "you like: " + join(lesson.likes, ", "));
  if (!lesson.dislikes.empty()) console.note("you dislike: " + join(lesson.dislikes, ", "));
  tell_trust(lesson.top_half_share, known, console);
  return [models = std::move(models), taste = std::move(taste), threads](std::span<const PositionRecord> records) {
    std::vector<double> scores;
    for (const Traits& traits : traits_of(records, models, threads)) scores.push_back(taste.score(traits));
    return scores;
  };
}

void warn_of_ties(std::span<const Ranked> ranked, Console& console) {
  std::map<double, std::size_t> by_score;
  for (const Ranked& one : ranked) ++by_score[one.score];
  std::size_t tied = 0;
  // In a long list every score has a few equals, which do no harm.
  for (const auto& [score, count] : by_score) tied += count > std::max<std::size_t>(1, ranked.size() / 20) ? count : 0;
  if (2 * tied > ranked.size())
    console.note(
        fmt::format("warning: most scores tie ({} of {}); those keep the order of the input", tied, ranked.size()));
}

void rank(const RankOptions& options, Console& console) {
  constexpr std::size_t kAtOnce = 1000;
  const RankJob& job = options.job;
  if (options.files.size() > 1) throw UsageError("give one file to rank");
  const auto ends_with = [&](std::string_view ending) { return job.output.ends_with(ending); };
  const bool as_input =
      options.format.empty() ? ends_with(".pgn") || ends_with(".epd") || ends_with(".fen") : options.format == "input";
  auto inputs = job.files();
  inputs.push_back(options.files[0]);
  Output output(job.output, inputs);
  PositionInput input(options.files, console);
  const auto format = input.reader().format();
  if (options.format.empty() && as_input &&
      format != (ends_with(".pgn") ? PositionReader::Format::Pgn : PositionReader::Format::Epd))
    throw UsageError("records are written back in their own format, which the ending of " + job.output +
                     " does not fit");
  const Collections known = job.read(console);
  auto next = input.next();
  const Scorer scorer = options.method == "arp"
                            ? arp_scorer(job, known, console)
                            : learned_scorer(job, known, next && !next->record.puzzle.solution.empty(), console);

  std::vector<Ranked> ranked;
  console.begin_progress("positions", input.count());
  while (next) {
    std::vector<PositionRecord> records;
    for (; next && records.size() < kAtOnce; next = input.next()) {
      ranked.push_back({next->origin.index, std::move(as_input ? next->record.text : next->record.fen), 0});
      records.push_back(std::move(next->record));
    }
    const auto scores = scorer(records);
    for (std::size_t at = 0; at < scores.size(); ++at) ranked[ranked.size() - scores.size() + at].score = scores[at];
    console.advance(static_cast<double>(scores.size()));
  }
  console.end_progress();
  warn_of_ties(ranked, console);
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Ranked& a, const Ranked& b) { return a.score > b.score + 1e-9; });
  output.write_heading(as_input ? input.reader().heading() : "index,fen,score\n");
  for (const auto& [index, text, score] : std::span(ranked).first(std::min(options.top, ranked.size())))
    output.write(as_input ? text : csv_line(std::vector{std::to_string(index), text, fmt::format("{:.4f}", score)}));
  output.commit();
}

}  // namespace

Command rank_command() {
  const auto options = std::make_shared<RankOptions>();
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

}  // namespace blindspot
