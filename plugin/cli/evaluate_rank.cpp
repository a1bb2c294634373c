#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/learn/welch_test.hpp"
#include "core/ranking/arp.hpp"
#include "core/ranking/top_half.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/rank_job.hpp"
#include "plugin/cli/scoreboard.hpp"

namespace blindspot {
namespace {

constexpr std::size_t kRounds = 3;

struct EvaluateRankOptions {
  RankJob job;
  std::size_t test_size = 20;
};

/// `scores` has the new liked, and then each round's disliked.
std::string result_line(std::string_view method, std::span<const double> scores, std::size_t size) {
  std::vector<std::string> cells;
  double sum = 0;
  const auto liked = scores.first(size);
  for (std::size_t round = 1; round <= kRounds; ++round) {
    const auto disliked = scores.subspan(round * size, size);
    const double share = top_half_share(liked, disliked);
    sum += share;
    cells.push_back(fmt::format("{:.1f} of {}, t {:.3f}", share * static_cast<double>(size), size,
                                welch_test(SampleMoments::of(liked), SampleMoments::of(disliked)).t));
  }
  cells.insert(cells.begin(), fmt::format("{:.3f}", sum / kRounds));
  return table_line(method, cells);
}

void evaluate(const EvaluateRankOptions& options, Console& console) {
  const RankJob& job = options.job;
  const std::size_t size = options.test_size;
  const int threads = load_settings(job.sources).pool.jobs;
  Output output(job.output, job.files());
  Collections known = job.read(console);
  if (known.liked.size() < size + Taste::kFewest || known.disliked.size() < kRounds * size + Taste::kFewest) {
    throw Error(
        fmt::format("the test needs at least {} liked and {} disliked positions, and has {} and {}; give more, or a "
                    "smaller --test-size",
                    size + Taste::kFewest, kRounds * size + Taste::kFewest, known.liked.size(), known.disliked.size()));
  }
  std::vector<PositionRecord> unseen;
  for (const auto& [collection, count] : {std::pair{&known.liked, size}, {&known.disliked, kRounds * size}}) {
    unseen.insert(unseen.end(), collection->end() - static_cast<std::ptrdiff_t>(count), collection->end());
    collection->resize(collection->size() - count);
  }
  output.write(fmt::format(
      "The last {} liked, ranked among {} unseen disliked, three times; learnt from {} liked and {} disliked\n", size,
      size, known.liked.size(), known.disliked.size()));
  output.write(table_line("", {"share in the top half", "first round", "second round", "third round"}));

  const PuzzleModels models = job.puzzle_models();
  const Taste taste(traits_of(known.liked, models, threads), traits_of(known.disliked, models, threads), job.seed);
  std::vector<double> scores;
  for (const Traits& traits : traits_of(unseen, models, threads)) scores.push_back(taste.score(traits));
  output.write(result_line("learned", scores, size));
  try {
    const Arp arp(boards_of(known.liked), boards_of(known.disliked), job.sample_sizes());
    std::transform(unseen.begin(), unseen.end(), scores.begin(),
                   [&](const PositionRecord& record) { return arp.score(record.board); });
    output.write(result_line("ARP", scores, size));
  } catch (const ModelError& error) {
    console.note(error.what());
  }
  output.write(table_line("chance", {"0.500"}));
  output.commit();
}

}  // namespace

Command evaluate_rank_command() {
  const auto options = std::make_shared<EvaluateRankOptions>();
  Command command{"rank", "Iqbal's test of both rankers, on the newest of your liked and disliked positions"};
  command.add(options->job.flags())
      .add(number_flag("--test-size", "Liked positions held out; three times as many disliked are (20)", 2, 1'000'000,
                       options->test_size));
  command.run = [options](Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot
