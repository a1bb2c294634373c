#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/formats/position_record.hpp"
#include "core/learn/welch_test.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/ranking/arp.hpp"
#include "core/study/ranking/preference_model.hpp"
#include "core/study/ranking/top_half.hpp"
#include "core/study/ranking/traits.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/collections.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/rank_job.hpp"
#include "plugin/lab/lab_commands.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {
namespace {

constexpr std::size_t kRounds = 3;

struct EvaluateRankOptions {
  cli::RankJob job;
  std::size_t test_size = 20;
};

/// `scores` has the new liked, and then each round's disliked.
std::string result_line(std::string_view method, std::span<const double> scores, std::size_t size) {
  std::vector<std::string> cells;
  double sum = 0;
  const auto liked = scores.first(size);
  for (std::size_t round = 1; round <= kRounds; ++round) {
    const auto disliked = scores.subspan(round * size, size);
    const double share = study::top_half_share(liked, disliked);
    sum += share;
    cells.push_back(
        fmt::format("{:.1f} of {}, t {:.3f}", share * static_cast<double>(size), size,
                    learn::welch_test(learn::SampleMoments::of(liked), learn::SampleMoments::of(disliked)).t));
  }
  cells.insert(cells.begin(), fmt::format("{:.3f}", sum / kRounds));
  return table_line(method, cells);
}

void evaluate(const EvaluateRankOptions& options, cli::Console& console) {
  const cli::RankJob& job = options.job;
  const std::size_t size = options.test_size;
  const int threads = api::load_config(job.sources).pool.jobs;
  api::Output output(job.output, job.files());
  api::Collections known = job.read(console.job());
  if (known.liked.size() < size + study::PreferenceModel::kFewest ||
      known.disliked.size() < kRounds * size + study::PreferenceModel::kFewest) {
    throw Error(
        fmt::format("the test needs at least {} liked and {} disliked positions, and has {} and {}; give more, or a "
                    "smaller --test-size",
                    size + study::PreferenceModel::kFewest, kRounds * size + study::PreferenceModel::kFewest,
                    known.liked.size(), known.disliked.size()));
  }
  std::vector<formats::PositionRecord> unseen;
  for (const auto& [collection, count] : {std::pair{&known.liked, size}, {&known.disliked, kRounds * size}}) {
    unseen.insert(unseen.end(), collection->end() - static_cast<std::ptrdiff_t>(count), collection->end());
    collection->resize(collection->size() - count);
  }
  output.write(fmt::format(
      "The last {} liked, ranked among {} unseen disliked, three times; learnt from {} liked and {} disliked\n", size,
      size, known.liked.size(), known.disliked.size()));
  output.write(table_line("", {"share in the top half", "first round", "second round", "third round"}));

  api::Analyst analyst = job.analyst(console);
  const puzzles::PuzzleModels& models = analyst.puzzle_models();
  const study::PreferenceModel preferences(api::traits_of(known.liked, models, threads),
                                           api::traits_of(known.disliked, models, threads), job.seed);
  std::vector<double> scores;
  for (const study::Traits& traits : api::traits_of(unseen, models, threads))
    scores.push_back(preferences.score(traits));
  output.write(result_line("learned", scores, size));
  try {
    const study::Arp arp(api::boards_of(known.liked), api::boards_of(known.disliked), job.sample_sizes());
    std::transform(unseen.begin(), unseen.end(), scores.begin(),
                   [&](const formats::PositionRecord& record) { return arp.score(record.board); });
    output.write(result_line("ARP", scores, size));
  } catch (const ModelError& error) {
    console.note(error.what());
  }
  output.write(table_line("chance", {"0.500"}));
  output.commit();
}

}  // namespace

cli::Command evaluate_rank_command() {
  const auto options = std::make_shared<EvaluateRankOptions>();
  cli::Command command{"rank", "Iqbal's test of both rankers, on the newest of your liked and disliked positions"};
  command.add(options->job.flags())
      .add(cli::number_flag("--test-size", "Liked positions held out; three times as many disliked are (20)", 2,
                            1'000'000, options->test_size));
  command.run = [options](cli::Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot::lab
